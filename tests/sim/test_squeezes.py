"""What gives way when a held ball, a pinned ball or a paddle has no room."""

from math import dist

import pytest
from pytest import approx

from ecs_pong import Ball, Collider, Command, Held, Position, Rotation, Served
from ecs_pong.sim.physics.body import Body
from tests.support.courts import box, circle, court, place, play
from tests.support.referee import Referee, gap

STICKY = 'entities.left.bounce = { kind = "catch", hold = 60 }'
UP, DOWN = {"left": Command(y=1)}, {"left": Command(y=-1)}


def gap_to(match, name):
    parts = match.component(name, Position), match.component(name, Collider)
    return gap(match.component("ball", Position), 5, *parts)


def caught(y, *changes):
    match = court(STICKY, *changes, ball=(60, y), velocity=(-600, 0))
    play(match, 5)
    assert match.query(Held)
    return match


@pytest.mark.parametrize("y", [348, 352, 354.5])
def test_a_ball_held_at_the_end_of_a_paddle_stays_there_when_that_is_driven_at_a_wall(y):
    referee = Referee(match := caught(y))
    for _ in range(80):
        before = place(match)
        referee.step(UP)
        assert dist(before, place(match)) <= 7 + 1e-6
        assert gap_to(match, "left") == approx(0, abs=1e-6)
    assert place(match)[1] > 587
    play(match, 10, DOWN)
    assert place(match)[1] < 526


@pytest.mark.parametrize("size", [{"height": 30}, {"height": 240}, {"width": 50}, {"width": 2}])
def test_a_held_ball_stays_on_a_paddle_that_changes_size(size):
    match = caught(345)
    for name, value in size.items():
        setattr(match.component("left", Collider), name, value)
    match.step()
    assert gap_to(match, "left") == approx(0, abs=1e-6)
    assert match.query(Held)


@pytest.mark.parametrize("floor", ["", "entities.floor.goal = {}"])
def test_a_wall_knocks_a_held_ball_off_a_solid_that_goes_on_through_it(floor):
    lift = 'velocity.y = -300\nbounce = { kind = "catch", hold = 60 }'
    match = court(floor, box("lift", 300, 200, 20, 80, lift), ball=(280, 195), velocity=(300, -300))
    play(match, 5)
    assert match.query(Held)
    for _ in range(90):
        match.step()
        assert place(match)[1] >= 5 - 1e-6
    assert not match.query(Held)
    assert place(match, "lift")[1] == approx(200 - 5 * 95)


def test_a_serve_waits_on_the_near_side_of_a_wall():
    serve = "entities.ball.serve = { held = true, speed = 100, delay = 5 }"
    assert place(court(serve, box("net", 37, 300, 2, 600)))[0] <= 31


def test_a_paddle_fires_no_ball_through_a_wall():
    gun = """
    prefabs.pea = { collider.radius = 5, ball = {} }
    entities.left.spawner = { prefabs = ["pea"], speed = 100 }
    """
    match = court(gun, box("net", 37, 300, 2, 600))
    play(match, 30)
    assert match.query(Ball, Position)[-1][1][1].x < 36


@pytest.mark.parametrize("width", [80, 2000])
def test_a_solid_on_a_path_keeps_to_it_and_squeezes_out_a_ball_that_it_pins(width):
    press = box("press", 400, 108, width, 20, "path = { points = [{ y = -100 }], speed = 240 }")
    resting = "entities = { left = false, ball.gravity = {}, floor.bounce.restitution = 0 }"
    referee = Referee(match := court(resting, press, ball=(410, 5)))
    heights = [place(match, "press")[1] for _ in range(50) if referee.step() is not None]
    assert heights == approx([8 + 4 * abs(tick - 25) for tick in range(1, 51)])
    assert place(match)[0] == approx(445 if width == 80 else 410)


def test_a_rotor_keeps_turning_over_a_ball_that_it_pins():
    resting = "entities = { ball.gravity = {}, floor.bounce.restitution = 0 }"
    wedge = box("stop", 500, 50, 20, 100)
    match = court(resting, wedge, box("arm", 400, 40, 260, 8, "rotor.speed = -90"), ball=(480, 5))
    play(match, 60)
    assert match.component("arm", Rotation).y == approx(-1)


def overlaps(match, name):
    """By points along the bar, so that it does not rest on the game's own test of two boxes."""
    (x, y), (bar_x, bar_y) = place(match, "left"), place(match, name)
    bar = Body(0, match.component(name, Collider).shape(), bar_x, bar_y, False)
    points = [(x + dx, y + dy / 2) for dx in (-4.9, 0, 4.9) for dy in range(-99, 100)]
    return any(bar.penetration(*point, 0.0, 1.0)[0] > 0 for point in points)


def with_bar(y, angle, paddle_y=300):
    maker = f"""
    prefabs.bar.collider = {{ width = 160, height = 3, angle = {angle} }}
    entities.left.position.y = {paddle_y}
    entities.maker = {{ position = {{ x = 30, y = {y} }}, spawner.prefabs = ["bar"] }}
    """
    match = court(maker)
    match.step()
    return match, match.name(match.game.entities()[-1])


@pytest.mark.parametrize("angle", [0, 30, 83, 97, -70])
@pytest.mark.parametrize("y", [300, 320])
def test_a_bar_that_appears_across_a_paddle_pushes_it_out(y, angle):
    match, bar = with_bar(y, angle)
    assert not overlaps(match, bar)
    play(match, 60, UP if place(match, "left")[1] > y else DOWN)
    assert place(match, "left")[1] in (50, 550)


def test_and_to_its_far_side_if_there_is_no_room_on_the_near_one():
    match, _ = with_bar(70, 0, paddle_y=50)
    assert place(match, "left")[1] == approx(121.5)


def test_a_paddle_that_has_grown_too_big_for_its_gap_jumps_no_wall():
    grow = 'entities.left.grant = { on = "start", stat = "paddle_size", factor = 2.5, seconds = 1 }'
    match = court(grow, "entities.left.position.y = 60", box("shelf", 30, 150, 60, 4))
    play(match, 90)
    assert place(match, "left")[1] < 150


def test_a_thing_that_has_stopped_being_a_ball_holds_up_no_serve():
    ice = 'prefabs.ice.ball = false\nentities.ball.becomes = { on = "start", prefab = "ice" }'
    serve = "serve = { speed = 300, delay = 0.2 }"
    other = circle("other", 500, 100, 5, f"ball = {{}}\n{serve}")
    match = court(
        ice, f"[entities.ball]\n{serve}", other, "entities.end = { edge = 'right', goal = {} }"
    )
    assert len(play(match, 200, of=Served)) == 3


def test_a_heap_of_colliding_balls_costs_each_only_a_few_tests(monkeypatch):
    if not hasattr(Body.impact, "__code__"):
        pytest.skip("a compiled method cannot be counted")
    gun = """
    prefabs.pea = { collider.radius = 6, ball.collides = true }
    entities.gun.position = { x = 400, y = 200 }
    entities.gun.spawner = { count = 400, prefabs = ["pea"], speed = 200, angle = [0, 360] }
    """
    match, tests, impact = court(gun), [], Body.impact
    monkeypatch.setattr(Body, "impact", lambda *both: tests.append(1) or impact(*both))
    match.step()
    assert len(tests) < 5 * 400
    assert len({(at.x, at.y) for _, (_, at) in match.query(Ball, Position)}) == 401
