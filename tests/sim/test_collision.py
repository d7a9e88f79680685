from math import atan2, degrees, hypot

import pytest
from pytest import approx

from ecs_pong import (
    Bounced,
    Collected,
    Collider,
    Command,
    Missed,
    PaddleHit,
    Passed,
    Position,
    Rotation,
    Teleported,
    Velocity,
)
from tests.support.courts import GOAL, box, circle, court, motion, place, play, throw
from tests.support.referee import Referee

UP, DOWN = {"left": Command(y=1)}, {"left": Command(y=-1)}
AIMED = '[entities.left]\nbounce = { kind = "aimed", least = 10, greatest = 60 }'


def test_a_fast_ball_does_not_tunnel_through_a_paddle():
    match = court(ball=(100, 300), velocity=(-9000, 0))
    match.step()
    assert place(match) == approx((130, 300))
    assert motion(match) == (9000, 0)


def test_no_travel_is_lost_in_a_bounce():
    match = court(ball=(400, 594), velocity=(0, 2400))
    match.step()
    assert place(match) == approx((400, 556))


def test_a_ball_that_starts_in_a_wall_is_pushed_out_and_leaves():
    match = court(ball=(400, 598), velocity=(300, 20))
    assert len(play(match, 30, of=Bounced)) == 1
    assert motion(match) == (300, -20)
    assert place(match) == approx((550, 585))


def test_a_rising_paddle_does_not_trap_a_ball():
    match = court(ball=(30, 360), velocity=(-30, -200))
    referee = Referee(match)
    referee.step(UP)
    hits = match.game.events + [event for _ in range(25) for event in referee.step(UP)]
    assert sum(isinstance(event, PaddleHit) for event in hits) == 1
    assert motion(match)[1] == approx(420)


def test_a_paddle_gives_way_rather_than_crush_a_ball():
    match = court(ball=(30, 580), velocity=(0, 10))
    referee = Referee(match)
    for _ in range(120):
        referee.step(UP)
    assert 530 <= place(match, "left")[1] <= 540
    assert place(match)[0] == 30


def test_a_ball_slides_along_a_gap_of_its_own_width():
    match = court(box("lid", 400, 20, 600, 20), ball=(200, 5), velocity=(600, 60))
    play(match, 10)
    assert place(match) == approx((300, 5))


@pytest.mark.parametrize(
    ("start", "arriving", "leaving"),
    [
        pytest.param((300, 300), (600, 60), (-600, 60), id="side"),
        pytest.param((330, 230), (600, 600), (-600, -600), id="corner"),
        pytest.param((420, 200), (0, 600), (0, -600), id="seam, square on"),
        pytest.param((345, 200), (600, 600), (600, -600), id="seam, at a slant"),
    ],
)
def test_bricks_give_one_rebound_with_the_right_normal(start, arriving, leaving):
    bricks = box("one", 400, 300, 40, 40), box("other", 440, 300, 40, 40)
    match = court(*bricks, ball=start, velocity=arriving)
    assert len(play(match, 12, of=Bounced)) == 1
    assert motion(match) == approx(leaving)


def test_a_ball_rolls_over_a_seam_without_a_bump():
    bricks = box("one", 400, 300, 40, 40), box("other", 440, 300, 40, 40)
    match = court(*bricks, ball=(340, 325), velocity=(300, 0))
    assert play(match, 40, of=Bounced) == []


def test_a_circle_reflects_about_its_radius():
    match = court(circle("post", 400, 300, 45), ball=(300, 330), velocity=(6000, 0))
    (bounce,) = play(match, 1, of=Bounced)
    assert (bounce.normal_x, bounce.normal_y) == approx((-0.8, 0.6))
    assert (bounce.x, bounce.y) == approx((364, 327))
    assert motion(match) == approx((-1680, 5760))


def test_a_fast_solid_does_not_pass_through_a_resting_ball():
    match = court(box("bat", 300, 300, 2, 50, "velocity = { x = 12000 }"))
    match.step()
    assert place(match) == approx((506, 300))
    assert motion(match) == approx((12000, 0))


def test_balls_pass_through_each_other():
    other = circle("other", 500, 300, 5, "ball = {}\nvelocity = { x = -600 }")
    match = court(other, velocity=(600, 0))
    assert play(match, 10) == []
    assert place(match, "other") == approx((400, 300))


@pytest.mark.parametrize(("y", "angle"), [(300, 10), (327.5, 35), (272.5, -35), (353, 58.18)])
def test_where_the_ball_meets_the_paddle_aims_the_return(y, angle):
    match = court(AIMED, ball=(100, y), velocity=(-600, 0))
    play(match, 10)
    speed_x, speed_y = motion(match)
    assert degrees(atan2(speed_y, speed_x)) == approx(angle, abs=0.01)
    assert hypot(speed_x, speed_y) == approx(600)


def test_a_moving_paddle_changes_neither_the_speed_nor_the_limit_of_an_aimed_return():
    match = court(AIMED, ball=(41, 372), velocity=(-60, 0))
    referee = Referee(match)
    hits = [event for _ in range(20) for event in referee.step(UP) if isinstance(event, PaddleHit)]
    speed_x, speed_y = motion(match)
    assert len(hits) == 1
    assert hypot(speed_x, speed_y) == approx(60)
    assert 10 <= degrees(atan2(speed_y, speed_x)) <= 60 + 1e-9


@pytest.mark.parametrize(("y", "speed_y"), [(252, -90), (290, -30), (310, 30), (348, 90)])
def test_segments_set_the_speed_along_the_face(y, speed_y):
    segments = '[entities.left]\nbounce = { kind = "segments", segments = [-90, -30, 30, 90] }'
    match = court(segments, ball=(45, y), velocity=(-600, 0))
    match.step()
    assert motion(match) == (600, speed_y)


@pytest.mark.parametrize(
    ("bounce", "solid_speed", "leaving"),
    [
        ("restitution = 0.5", 0, -300),
        ("restitution = 0, kick = 80", 0, -80),
        ("carry = 1", -100, -800),
        ("restitution = 2, carry = 1", -100, -1000),
    ],
)
def test_a_mirror_can_damp_kick_or_pass_on_its_motion_up_to_the_top_speed(
    bounce, solid_speed, leaving
):
    solid = box("solid", 420, 300, 10, 100, f"bounce = {{ {bounce} }}\nvelocity.x = {solid_speed}")
    match = court(solid, "entities.ball.ball.max_speed = 1000", velocity=(600, 0))
    play(match, 2)
    assert motion(match) == approx((leaving, 0))


@pytest.mark.parametrize(("start", "speed", "bounces"), [(300, 600, 0), (500, -600, 1)])
def test_a_one_way_solid_stops_only_what_comes_the_other_way(start, speed, bounces):
    gate = box("gate", 400, 300, 10, 100, 'bounce = { one_way = "right" }')
    match = court(gate, ball=(start, 300), velocity=(speed, 0))
    assert len(play(match, 20, of=Bounced)) == bounces


def test_a_goal_takes_even_the_fastest_ball_where_it_touches():
    match = court(GOAL, ball=(700, 100), velocity=(-60_000, 0))
    assert len(play(match, 5, of=Missed)) == 1
    assert place(match) == approx((5, 100))
    assert motion(match) == (0, 0)


def test_a_portal_passes_on_the_rest_of_the_travel():
    ends = (
        circle("here", 450, 300, 15, 'portal.to = "there"'),
        circle("there", 200, 100, 15, 'portal.to = "here"'),
    )
    match = court(*ends, velocity=(3000, 0))
    assert len(play(match, 1, of=Teleported)) == 1
    assert place(match) == approx((220, 100))
    assert match.component("ball", Position).from_x == 200, (
        "the view must not blend across the jump"
    )


def test_a_pickup_is_taken_once_and_deflects_nothing():
    match = court(circle("gem", 450, 300, 5, "pickup = {}"), velocity=(6000, 0))
    assert len(play(match, 2, of=Collected)) == 1
    assert place(match) == approx((600, 300))


def test_a_paddle_catches_what_is_meant_for_paddles():
    drop = circle("drop", 200, 300, 5, 'pickup.by = "paddle"\nvelocity.x = -6000')
    match = court(drop, ball=(150, 300))
    (caught,) = play(match, 3, of=Collected)
    assert match.name(caught.by) == "left"


def test_a_paddle_stays_on_the_court():
    match = court("entities = { roof = false, floor = false }")
    play(match, 60, UP)
    assert place(match, "left") == (30, 550)
    play(match, 120, DOWN)
    assert place(match, "left") == (30, 50)


@pytest.mark.parametrize(
    "limit",
    [
        box("block", 30, 430, 20, 20),
        "entities.left.paddle_control.area.top = 420",
        "entities.left.paddle_control.reach = 70",
    ],
)
def test_a_paddle_stops_at_a_solid_its_area_or_its_reach(limit):
    match = court(limit)
    play(match, 60, UP)
    assert place(match, "left") == approx((30, 370))


def test_a_paddle_that_moves_freely_slides_along_a_solid_and_is_no_faster_on_a_diagonal():
    match = court(box("fence", 100, 300, 10, 600), 'entities.left.paddle_control.axis = "both"')
    play(match, 30, {"left": Command(1, 1)})
    assert place(match, "left") == approx((90, 300 + 210 / 2**0.5))


def test_a_wall_that_is_moved_or_resized_counts_from_the_next_tick():
    match = court(box("wall", 700, 100, 10, 10), velocity=(600, 0))
    match.step()
    wall = match.component("wall", Position)
    wall.x, wall.y = 425, 400
    match.component("wall", Collider).height = 400
    match.step()
    assert place(match) == approx((410, 300))
    wall.x = 0
    throw(match, 410, 300, 600, 0)
    assert play(match, 5, of=Bounced) == []


def test_a_wall_that_is_put_on_a_resting_paddle_or_ball_pushes_it_out():
    match = court(box("wall", 700, 100, 800, 20))
    play(match, 2)
    wall = match.component("wall", Position)
    wall.x, wall.y = 400, 260
    match.component("ball", Position).y = 268
    match.step()
    assert place(match, "left") == approx((30, 320))
    assert place(match) == approx((400, 275))


def test_a_ball_that_is_turned_counts_from_the_next_tick():
    match = court(velocity=(60, 0))
    match.step()
    match.component("ball", Velocity).y = 30_000
    match.step()
    assert place(match) == approx((402, 390))


def test_a_ball_slides_along_an_upright_gap_too_as_far_as_is_clear():
    sides = box("west", 385, 300, 20, 600), box("east", 415, 300, 20, 600)
    match = court(*sides, box("lid", 400, 350, 10, 10), velocity=(60, 900))
    play(match, 2)
    assert place(match) == approx((400, 330))
    match.step()
    assert place(match) == approx((400, 340))


@pytest.mark.parametrize(("speed", "paddle_y"), [(60, 300), (6000, 307)])
def test_a_paddle_waits_only_if_it_would_overtake_its_own_return(speed, paddle_y):
    match = court(AIMED, ball=(38.5, 354.5), velocity=(-speed, 0))
    assert len(play(match, 1, UP, of=PaddleHit)) == 1
    assert place(match, "left")[1] == approx(paddle_y)


@pytest.mark.parametrize("kind", ['"aimed"', '"segments", segments = [0]'])
def test_the_end_of_a_steering_paddle_and_any_circle_are_mirrors(kind):
    bounce = f"bounce = {{ kind = {kind} }}"
    match = court(f"[entities.left]\n{bounce}", ball=(30, 360), velocity=(30, -600))
    match.step()
    assert motion(match) == (30, 600)
    match = court(circle("post", 420, 300, 10, bounce), velocity=(600, 0))
    match.step()
    assert motion(match) == (-600, 0)


def test_beyond_its_end_a_paddle_has_its_last_segment():
    segments = '[entities.left]\nbounce = { kind = "segments", segments = [-90, 90] }'
    match = court(segments, ball=(45, 353), velocity=(-600, 0))
    match.step()
    assert motion(match) == (600, 90)


def test_the_top_speed_keeps_the_direction_but_gives_way_to_a_faster_solid():
    limit = "entities.ball.ball.max_speed = 500"
    spring = box("spring", 410, 300, 10, 100, "bounce.kick = 800")
    match = court(spring, limit, velocity=(60, 150))
    match.step()
    assert motion(match) == approx((-500 * 800 / hypot(800, 150), 500 * 150 / hypot(800, 150)))
    match = court(spring + "\nvelocity.x = -600", limit, velocity=(60, 0))
    match.step()
    assert motion(match) == approx((-600, 0))


def test_a_portal_whose_far_end_has_gone_is_passed_through_until_it_is_back():
    ends = (
        circle("here", 450, 300, 15, 'portal.to = "there"'),
        "entities.there.position = { x = 200, y = 100 }",
    )
    match = court(*ends, velocity=(3000, 0))
    saved = match.snapshot()
    match.game.delete(match.game.find("there"))
    assert (match.step(), place(match)) == ([], approx((450, 300)))
    match.restore(saved)
    assert len(play(match, 1, of=Teleported)) == 1


def test_a_slowed_ball_is_slow_after_a_bounce_too_and_still_keeps_ahead_of_a_solid():
    match = court(ball=(400, 590), velocity=(0, 2400))
    match.component("ball", Velocity).tempo = 0.5
    match.step()
    assert place(match) == approx((400, 580))
    match = court(box("bat", 390, 300, 10, 50, "velocity.x = 600"))
    match.component("ball", Velocity).tempo = 0.5
    match.step()
    assert (place(match), motion(match)) == (approx((410, 300)), approx((1200, 0)))


@pytest.mark.parametrize(
    ("start", "velocity", "corner"),
    [((295, 262.5), (6000, 4400), (380, 320)), ((362.5, 195), (4400, 6000), (420, 280))],
)
def test_the_corner_that_is_met_need_not_be_the_nearest_at_the_start(start, velocity, corner):
    match = court(box("block", 400, 300, 40, 40), ball=start, velocity=velocity)
    (bounce,) = play(match, 1, of=Bounced)
    assert (bounce.x, bounce.y) == approx(corner)


@pytest.mark.parametrize(("speed_x", "paddle_x"), [(0, 400), (9000, 407)])
def test_a_flat_paddle_aims_and_waits_as_an_upright_one_does(speed_x, paddle_x):
    flat = box("left", 400, 30, 100, 10, 'paddle_control.axis = "x"\nbounce.kind = "aimed"')
    match = court(flat, ball=(454.5, 38.5), velocity=(-speed_x, -60))
    assert len(play(match, 1, {"left": Command(x=1)}, of=PaddleHit)) == 1
    assert place(match, "left")[0] == approx(paddle_x)
    throw(match, paddle_x - 27.5, 45, 0, -600)
    match.step()
    assert degrees(atan2(*motion(match))) == approx(-35)


def test_a_pickup_does_not_change_a_slanting_path():
    match = court(circle("gem", 430, 330, 5, "pickup = {}"), velocity=(3000, 3000))
    match.step()
    assert place(match) == approx((450, 350))


@pytest.mark.parametrize(
    ("one_way", "way"), [("up", 1j), ("down", -1j), ("left", -1), ("right", 1)]
)
def test_a_one_way_solid_stops_a_ball_only_on_its_far_face_and_going_against_it(one_way, way):
    def bounces(start, velocity):
        at, velocity = 400 + 300j + start * way, velocity * way
        gate = box("gate", 400, 300, 40, 40, f'bounce.one_way = "{one_way}"')
        return len(
            play(court(gate, ball=(at.real, at.imag), velocity=(velocity.real, velocity.imag)), 1)
        )

    assert [bounces(26, -300), bounces(-26, 300), bounces(26j, -100 - 300j)] == [1, 0, 0]


def test_a_ball_passes_a_gate_where_its_centre_goes_in_even_on_its_way_to_a_bounce():
    gate = box("gate", 415, 570, 20, 20), "entities.gate.collider.meets = []"
    match = court(*gate, ball=(400, 540), velocity=(1800, 3600))
    (passed,) = play(match, 1, of=Passed)
    assert (passed.x, passed.y) == approx((410, 560))


def test_a_ball_takes_a_whole_heap_of_pickups_in_order_but_none_beyond_a_wall():
    heap = [circle(f"p{n}", 110 + n, 110 + n, 1, "pickup = {}") for n in range(250)]
    wall = box("wall", 345.5, 300, 1, 500), circle("far", 360, 360, 1, "pickup = {}")
    other = circle("other", 200, 200, 1, 'pickup.by = "paddle"')
    match = court(*heap, *wall, other, ball=(100, 100), velocity=(18_000, 18_000))
    assert [event.x for event in play(match, 1, of=Collected)] == [110 + n for n in range(235)]
    assert place(match) == approx((280, 400))


def test_the_rounded_ends_of_a_paddle_count_in_its_length():
    def returned(corner):
        shape = f"entities.left.collider.corner = {corner}"
        match = court(AIMED, shape, ball=(42, 330), velocity=(-300, 0))
        match.step()
        return motion(match)

    assert returned(5) == approx(returned(0))


def test_a_paddle_that_gives_way_stops_its_own_seats_paddles_and_no_others():
    paddles = [
        box(
            name,
            x,
            300,
            10,
            100,
            f'paddle_control = {{ seat = "{seat}", axis = "y", speed = 420 }}',
        )
        for name, x, seat in (("twin", 200, "left"), ("rival", 600, "right"))
    ]
    match = court(*paddles, box("lid", 30, 375, 40, 20), ball=(30, 357))
    play(match, 1, UP | {"right": Command(y=1)})
    assert [place(match, name)[1] for name in ("left", "twin", "rival")] == [300, 300, 307]


def test_a_ball_that_has_gone_where_a_paddle_was_is_freed_when_that_gives_way():
    other = circle("other", 10, 248, 5, "ball = {}\nvelocity.x = 1200")
    match = court(
        "entities.ball = false",
        other,
        box("lid", 30, 375, 40, 20),
        circle("late", 30, 357, 5, "ball = {}"),
    )
    match.step(UP)
    assert (place(match, "left"), place(match, "other")) == ((30, 300), approx((30, 245)))


def test_a_paddle_that_jumps_springs_off_a_ball_that_it_lands_on():
    jumper = "paddle_control = { axis = 'x', jump = 400 }\ngravity = {}\nvelocity.y = -300"
    match = court(box("left", 400, 22, 100, 20, jumper), ball=(400, 5))
    match.step()
    assert (place(match, "left"), motion(match, "left")) == ((400, 22), (0, 200))


@pytest.mark.parametrize(("speed", "is_pushed"), [(1270, True), (1400, False)])
def test_a_turning_solid_that_aims_pushes_on_a_return_that_it_would_soon_catch(speed, is_pushed):
    """The part that meets the ball moves at about 1,260 units a second."""
    aimed = 'rotor.speed = 900\nbounce = { kind = "aimed", least = 0, greatest = 0 }'
    match = court(box("blade", 400, 300, 200, 10, aimed), ball=(480, 310.1), velocity=(0, -speed))
    match.step()
    assert match.component("blade", Rotation).y == approx(0.2588, abs=1e-4)
    assert (hypot(*motion(match)) != approx(speed)) == is_pushed


def test_a_circle_that_is_told_to_aim_is_a_mirror_off_centre_too():
    match = court(circle("post", 409, 312, 10, 'bounce.kind = "aimed"'), velocity=(0, 100))
    match.step()
    assert motion(match) == approx((-96, -28))


def test_a_paddle_does_not_catch_what_is_meant_for_balls():
    drop = circle("drop", 200, 300, 5, "pickup = {}\nvelocity.x = -6000")
    assert not play(court(drop), 3, of=Collected)
