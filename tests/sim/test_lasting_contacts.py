"""Balls that rest, jam or start inside something."""

import pytest
from pytest import approx

from ecs_pong import Bounced, Collider, Command, Flight, Missed, Position, Scored
from tests.support.courts import box, circle, court, motion, place, play, throw
from tests.support.referee import Referee

SCORING = 'owner = { side = "left" }\npoints = { to = "owner" }\n'


@pytest.mark.parametrize("shape", ["angle = 0", "angle = 4", "corner = 6"])
def test_a_ball_that_lies_or_rolls_on_a_shelf_scores_once(shape):
    shelf = box("shelf", 400, 280, 700, 12, SCORING + "bounce.restitution = 0")
    changes = (
        "entities.left.score = {}\nentities.ball.gravity = {}",
        f"entities.shelf.collider.{shape}",
    )
    match = court(shelf, *changes)
    play(match, 150)
    assert (match.scores, place(match)[1] > 260) == ({"left": 1}, True)


def test_a_ball_that_bounces_to_rest_then_scores_no_more():
    shelf = box("shelf", 400, 200, 300, 12, SCORING + "bounce.restitution = 0.6")
    match = court(shelf, "entities.left.score = {}\nentities.ball.gravity = {}")
    assert 3 <= len(play(match, 240, of=Scored)) <= 12
    assert not play(match, 240, of=Scored | Bounced)


@pytest.mark.parametrize("bounce", ["mirror", "aimed"])
@pytest.mark.parametrize("off_centre", [0, 3])
def test_a_ball_jammed_between_two_paddles_scores_little_and_gets_free(bounce, off_centre):
    jaws = [
        box(name, x, 300, 60, 20)
        + f"""paddle_control = {{ seat = "{name}", axis = "x", speed = 300 }}
        bounce.kind = "{bounce}"
        points.to = "owner"
        score = {{}}"""
        for name, x in (("left", 362), ("right", 438))
    ]
    match = court(*jaws, ball=(400, 300 + off_centre), velocity=(200, 0))
    play(match, 90, {"left": Command(x=1), "right": Command(x=-1)})
    assert sum(match.scores.values()) <= 6
    assert abs(place(match)[1] - 300) > 15


@pytest.mark.parametrize("bounce", ["mirror", "aimed"])
@pytest.mark.parametrize("speed", [200, 600, 3000])
def test_a_ball_that_a_paddle_pins_to_a_wall_scores_no_more(bounce, speed):
    paddle = f"""paddle_control = {{ axis = "x", speed = 300 }}
    bounce.kind = "{bounce}"
    score = {{}}"""
    parts = box("left", 700, 300, 60, 20, paddle), box("wall", 790, 300, 20, 600, SCORING)
    match = court(*parts, ball=(755, 300), velocity=(speed, 0))
    assert 1 <= len(play(match, 10, {"left": Command(x=1)}, of=Scored)) <= 3
    assert not play(match, 120, {"left": Command(x=1)}, of=Scored)


@pytest.mark.parametrize("start", [(100, 12), (400, 8), (790, 500), (130, 300)])
def test_freeing_a_ball_never_takes_it_out_of_a_closed_court(start):
    tiles = """
    entities.left = false
    entities.west.edge = "left"
    entities.east.edge = "right"
    prefabs.tile = { collider = { width = 100, height = 100 }, health.hits = 3 }
    [grids.tiles]
    position = { x = 400, y = 550 }
    cell = { width = 100, height = 100 }
    key = { t = "tile" }
    rows = "tttttttt\\ntttttttt\\ntttttttt\\ntttttttt\\ntttttttt\\ntttttttt"
    """
    match = court(tiles, ball=start, velocity=(-350, -240))
    for _ in range(240):
        match.step()
        x, y = place(match)
        assert 5 - 1e-6 <= x <= 795 + 1e-6
        assert 5 - 1e-6 <= y <= 595 + 1e-6


@pytest.mark.parametrize(("one_way", "goals"), [("right", 0), ("left", 1)])
def test_a_ball_passes_through_a_goal_that_is_one_way_its_way(one_way, goals):
    goal = box("goal", 500, 300, 8, 80, f'goal = {{}}\nbounce.one_way = "{one_way}"')
    match = court(goal, velocity=(700, 0))
    assert len(play(match, 20, of=Missed)) == goals
    assert motion(match) == ((0, 0) if goals else (700, 0))


@pytest.mark.parametrize("form", ["", 'becomes = { on = "start", prefab = "spun" }'])
@pytest.mark.parametrize("shape", ["radius = 120", "width = 240, height = 200, corner = 30"])
def test_a_hollow_paddle_moves_as_any_does_and_keeps_its_ball_even_if_it_turns(shape, form):
    cup = f"""
    prefabs.spun.rotor.speed = 200
    entities.left = false
    [entities.cup]
    position = {{ x = 400, y = 300 }}
    collider = {{ {shape}, inside = true }}
    paddle_control = {{ seat = "cup", axis = "x", speed = 60 }}
    {form}"""
    match = court(cup, velocity=(300, 40))
    referee = Referee(match)
    for _ in range(120):
        referee.step({"cup": Command(x=1)})
    assert place(match, "cup") == (approx(520, abs=10), 300)


@pytest.mark.parametrize(
    ("radius", "lift", "lasts"), [(5, 0.9, True), (5, 1.1, False), (1, 0.4, True), (1, 0.6, False)]
)
@pytest.mark.parametrize("up", [1j, 1])
def test_a_contact_lasts_until_the_ball_is_a_unit_away_or_half_its_radius(up, radius, lift, lasts):
    """The shelf and the ball both ride upward, and the ball rebounds a quarter of the way in."""
    at, start, pace = 400 + 300j - (10 + radius + lift / 3) * up, (600 - 80 * lift) * up, 600 * up
    moving = f"velocity = {{ x = {pace.real}, y = {pace.imag} }}\nbounce.carry = 1"
    size = f"entities.ball.collider.radius = {radius}"
    match = court(
        box("shelf", at.real, at.imag, 20, 20, moving), size, velocity=(start.real, start.imag)
    )
    assert len(play(match, 1, of=Bounced)) == 1
    assert bool(match.component("ball", Flight).touching) == lasts


def test_each_chord_across_a_ring_is_a_new_contact():
    ring = circle("ring", 400, 300, "25, inside = true")
    match = court("entities.left = false", ring, velocity=(6600, 0))
    assert len(play(match, 1, of=Bounced)) == 3


@pytest.mark.parametrize(("pause", "hits"), [(5, 1), (6, 4)])
def test_touches_of_a_paddle_that_the_ball_never_leaves_are_one_hit_unless_it_pauses(pause, hits):
    match, bounces = court(), []
    play(match, 10)
    for _ in range(4):
        throw(match, 40.01, 300, -2, 0)
        bounces += play(match, 1 + pause, of=Bounced)
    assert len(bounces) == hits


@pytest.mark.parametrize(("pause", "bounces"), [(0, 1), (10, 2)])
def test_a_wall_counts_once_for_a_ball_that_a_paddle_has_only_just_hit(pause, bounces):
    match, events = court(), []
    play(match, 10)
    throw(match, 41, 300, -300, 0)
    play(match, 1 + pause)
    for _ in range(2):
        throw(match, 400, 594, 0, 600)
        events += play(match, 1, of=Bounced)
    assert len(events) == bounces


@pytest.mark.parametrize("way", [1, 1j])
def test_a_ball_with_no_way_out_of_solids_moves_along_them_but_goes_no_deeper(way):
    """Its centre is in a slot that is narrower than it, between two solids that fill the court."""
    sides = 400 + 300j + 502 * way, 400 + 300j - 502 * way
    match = court("entities.left = false", box("one", 50, 50, 9, 9), box("other", 70, 50, 9, 9))
    for name, at in zip(("one", "other"), sides, strict=True):
        match.component(name, Position).jump_to(at.real, at.imag)
        match.component(name, Collider).width = match.component(name, Collider).height = 1000
    velocity = (60 + 120j) * way
    throw(match, 400, 300, velocity.real, velocity.imag)
    assert match.name(play(match, 2, of=Bounced)[0].entity) == "one"
    assert complex(*place(match)) == approx(400 + 300j + 4j * way)


@pytest.mark.parametrize(("drift", "way"), [(30, 1), (-30, -1), (0, 1)])
@pytest.mark.parametrize("along", [1, 1j])
def test_a_ball_that_rattles_between_two_moving_solids_is_squeezed_out_at_its_speed(
    along, drift, way
):
    jaws = [
        box(f"jaw{n}", at.real, at.imag, 40, 40, "velocity = {}")
        for n, at in enumerate((400 + 300j + 25j * along, 400 + 300j - 25j * along))
    ]
    velocity = (drift + 40j) * along
    match = court(*jaws, velocity=(velocity.real, velocity.imag))
    match.step()
    assert complex(*motion(match)) == approx(abs(velocity) * way * along)
    assert complex(*place(match)) == approx(400 + 300j + complex(*motion(match)) / 60)


@pytest.mark.parametrize("soft", ["pickup.by = 'paddle'", "bounce.one_way = 'left'"])
def test_a_ball_is_freed_into_what_cannot_crush_it(soft):
    match = court(box("post", 500, 300, 40, 40), box("soft", 530, 300, 20, 20, soft))
    throw(match, 515, 300, 0, 0)
    match.step()
    assert place(match) == approx((525, 300))


@pytest.mark.parametrize(("cover", "x"), [("health = {}", 529), ("", 475)])
def test_a_ball_may_be_freed_through_a_brick_but_not_through_a_wall(cover, x):
    post = box("post", 500, 300, 40, 500, "health = {}")
    match = court(post, box("cover", 522, 300, 4, 500, cover))
    throw(match, 519, 300, 0, 0)
    match.step()
    assert place(match) == approx((x, 300))
