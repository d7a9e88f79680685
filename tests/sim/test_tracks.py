"""Paddles on lines, arcs and hinges."""

import pytest
from pytest import approx

from ecs_pong import Bounced, Command, Match, Missed, PaddleHit, Rotation, load_mode
from tests.support.courts import box, court, motion, place, play, play_until, throw

PADDLE = "[entities.left]\nposition = { x = 200, y = 300 }\n"
FAR_BALL = {"ball": (780, 580)}


def on(track, control="", **more):
    return court(f"{PADDLE}track = {track}\n{control}", **(FAR_BALL | more))


def facing(match, name="left"):
    rotation = match.component(name, Rotation)
    return rotation.x, rotation.y


def test_a_paddle_follows_its_points_round_a_corner_and_stops_at_the_end():
    match = on("{ points = [{}, { y = 100 }, { x = 100, y = 100 }] }")
    play(match, 20, {"left": Command(y=1)})
    assert place(match, "left") == approx((240, 400))
    play(match, 60, {"left": Command(y=1)})
    assert (*place(match, "left"), *facing(match)) == approx((300, 400, 0, -1))


def test_on_a_circle_it_keeps_facing_the_middle():
    match = on("{ around = { x = 200 } }")
    for _ in range(240):
        match.step({"left": Command(y=1)})
        x, y = place(match, "left")
        assert facing(match) == approx(((400 - x) / 200, (300 - y) / 200), abs=1e-3)


def test_on_a_loop_with_both_axes_it_goes_to_where_the_stick_points_and_stays():
    match = on("{ around = { x = 200 } }", 'paddle_control.axis = "both"')
    for x, y in ((0, 1), (0, -1), (1, 0)):
        play(match, 180, {"left": Command(x, y)})
        assert place(match, "left") == approx((400 + 200 * x, 300 + 200 * y), abs=4)


def test_a_hinge_goes_to_its_end_while_its_button_is_held_and_then_springs_back():
    match = on('{ around = { y = -50 }, arc = [-90], button = "action" }')
    play(match, 30, {"left": Command(action=True)})
    assert (*place(match, "left"), *facing(match)) == approx((250, 250, 0, -1))
    play(match, 30)
    assert (*place(match, "left"), *facing(match)) == approx((200, 300, 1, 0))


@pytest.mark.parametrize(("height", "speed"), [(275, 210), (300, 420), (325, 630)])
def test_a_flipper_gives_a_ball_the_speed_of_the_part_that_meets_it(height, speed):
    track = '{ around = { y = -50 }, arc = [-40], button = "action" }'
    match = on(track, "bounce = { restitution = 0, carry = 1 }", ball=(210.01, height))
    play_until(match, PaddleHit, {"left": Command(action=True)})
    assert speed <= motion(match)[0] < speed + 25  # A little more, to stay clear of the swing.


def test_in_pinball_both_flippers_can_be_up_together():
    match = Match(load_mode("pinball"))
    play(match, 20, {"bottom": Command(x=-1, action=True)})
    assert facing(match, "bottom")[1] > 0.8
    assert facing(match, "right_flipper")[1] < -0.8


def test_in_pinball_a_longer_pull_launches_harder_and_the_ball_waits_for_it():
    speeds = []
    for ticks in (15, 25, 40):
        match = Match(load_mode("pinball"))
        play(match, 20 * 60)
        assert motion(match) == approx((0, 0), abs=1e-6)
        play(match, ticks, {"bottom": Command(y=-1)})
        play(match, 3)
        speeds.append(motion(match)[1])
    assert 0 < speeds[0] < speeds[1] < speeds[2]


def test_in_orbit_whoever_has_just_hit_the_ball_cannot_hit_it_again():
    match = Match(load_mode("orbit"), players={"right": "human"})
    throw(match, 200, 320, -400, 0)
    assert play_until(match, PaddleHit).side == "left"
    throw(match, 200, 320, -400, 0)
    assert isinstance(play_until(match, PaddleHit | Missed), Missed)
    assert match.scores == {"left": 1, "right": 0}


def test_in_castles_a_shield_carries_a_caught_ball_round_its_corner_and_throws_it_outward():
    match = Match(load_mode("castles"))
    throw(match, 200, 200, -300, -300)
    play_until(match, PaddleHit)
    play(match, 40, {"bottom": Command(x=1)})
    assert place(match)[1] < 50
    match.step({"bottom": Command(action=True)})
    x, y = motion(match)
    assert x > 3 * abs(y)


def test_in_castles_a_hit_king_takes_its_castle_with_it():
    match = Match(load_mode("castles"))
    throw(match, 55, 55, -300, -300)
    play_until(match, Missed)
    assert match.lives == {"bottom": 0, "top": 1, "left": 1, "right": 1}
    throw(match, 150, 150, -300, -300)
    assert not play(match, 20, of=Bounced)


def test_a_paddle_on_a_track_goes_where_that_leads_even_through_a_solid():
    match = on("{ points = [{ y = 200 }] }", box("post", 200, 370, 20, 10))
    play(match, 20, {"left": Command(y=1)})
    assert place(match, "left") == approx((200, 440))
