"""Under gravity, a ball rolls and comes to rest without trembling or a rattle of events."""

import math

import pytest
from pytest import approx

from ecs_pong import Bounced, Velocity
from tests.support.courts import box, circle, court, motion, place, play

FALLING = "entities = { left = false, ball.gravity.y = -900 }"
SOFT = "bounce.restitution = 0.5"


def slope(name, x, angle):
    return box(name, x, 200, 500, f"10, angle = {angle}", SOFT)


@pytest.mark.parametrize("angle", [3, 15, 40])
def test_a_ball_rolls_down_a_slope_as_gravity_says_and_touches_it_once(angle):
    sine, cosine = math.sin(math.radians(angle)), math.cos(math.radians(angle))
    start = 400 - 150 * cosine + 10 * sine, 200 + 150 * sine + 10 * cosine
    match = court(FALLING, slope("slope", 400, -angle), ball=start)
    assert len(play(match, 45, of=Bounced)) == 1
    x, y = motion(match)
    assert x * cosine - y * sine == approx(900 * sine * 0.75)
    assert x * sine + y * cosine == approx(0, abs=1e-6)


@pytest.mark.parametrize(
    "hollow",
    [
        [box("shelf", 400, 100, 790, 10, SOFT)],
        [slope("west", 250, -30), slope("east", 550, 30)],
        [slope("west", 330, -70), slope("east", 480, 20)],
        [slope("west", 200, -10), slope("east", 600, 10)],
        [circle("bowl", 400, 300, "200, inside = true", SOFT)],
        [circle("west", 345, 200, 42, SOFT), circle("east", 432, 200, 42, SOFT)],
    ],
    ids=["shelf", "vee", "lopsided", "shallow", "bowl", "two posts"],
)
def test_a_dropped_ball_comes_to_rest_in_silence(hollow):
    match = court(FALLING, *hollow, ball=(385, 330))
    assert len(play(match, 30 * 60, of=Bounced)) < 60
    rest = place(match)
    assert rest[1] > 50
    for _ in range(120):
        assert not match.step()
        assert place(match) == approx(rest, abs=0.01)


def test_a_heap_of_colliding_balls_settles_without_sinking_or_rattling():
    ball = "ball.collides = true\ngravity.y = -900\ndrag.rate = 1"
    heap = [
        circle(f"ball{n}", 340 + n % 4 * 33 + n, 200 + n // 4 * 40, 15, ball) for n in range(12)
    ]
    bowl = circle("bowl", 400, 250, "140, inside = true", SOFT)
    match = court("entities = { left = false, ball = false }", bowl, *heap)
    play(match, 20 * 60)
    assert len(play(match, 120, of=Bounced)) < 10
    places = [complex(*place(match, f"ball{n}")) for n in range(12)]
    assert min(abs(a - b) for a in places for b in places if a != b) > 29.9


def test_colliding_balls_that_are_put_on_each_other_come_apart_and_gain_no_speed():
    pair = [circle(name, 400, 300, 15, "ball.collides = true") for name in ("one", "other")]
    match = court("entities.ball = false", *pair)
    play(match, 20)
    assert math.dist(place(match, "one"), place(match, "other")) == approx(30, abs=1e-3)
    assert motion(match, "one") == motion(match, "other") == (0, 0)


@pytest.mark.parametrize("down", [-1j, 1])
@pytest.mark.parametrize(
    ("arriving", "bounce", "leaving"),
    [
        (20, "restitution = 1", 0),
        (25, "restitution = 1", 25),
        (100, "restitution = 0.95", 85),
        (200, "restitution = 0.5", 100),
        (310, "restitution = 0.99", 310 * 0.99),
        (20, "kick = 50", 50),
    ],
)
def test_a_slow_bounce_that_should_lose_loses_at_least_a_tick_of_gravity_and_the_slowest_rests(
    down, arriving, bounce, leaving
):
    """Gravity adds 15 in a tick."""
    pull, start, at = 900 * down, (arriving - 15) * down, 400 + 300j + 15.1 * down
    shelf = box("shelf", at.real, at.imag, 20, 20, f"bounce.{bounce}")
    gravity = f"entities.ball.gravity = {{ x = {pull.real}, y = {pull.imag} }}"
    match = court(shelf, gravity, velocity=(start.real, start.imag))
    match.step()
    assert complex(*motion(match)) == approx(-leaving * down)


def test_a_ball_does_not_rest_on_a_ceiling():
    match = court(FALLING, ball=(400, 594.9), velocity=(0, 35))
    match.step()
    assert motion(match) == approx((0, -20))


def test_a_ball_that_rolls_in_a_soft_hollow_loses_a_little_at_each_touch():
    tray = box("tray", 400, 300, 400, "100, inside = true, angle = 45", "bounce.restitution = 0.25")
    side = 45 / math.sqrt(2)
    match = court(FALLING, tray, ball=(400 + side, 300 - side), velocity=(305, 310))
    match.step()
    assert motion(match) == approx((292.5, 292.5))


@pytest.mark.parametrize(
    ("bounce", "speed", "tempo", "slope"),
    [
        ("", 600, 1, 0.05 / 64),
        ("", 600, 0.5, 0.025 / 64),
        (SOFT, 300, 1, 0.025),
        (SOFT, 900, 1, 0.05),
    ],
)
def test_a_ball_that_skims_a_ring_goes_by_64_chords_a_tick_or_by_few_if_it_hugs_the_wall(
    bounce, speed, tempo, slope
):
    ring = circle("ring", 400, 300, "105, inside = true", bounce)
    match = court("entities.left = false", ring, ball=(400, 200), velocity=(speed, 0))
    match.component("ball", Velocity).tempo = tempo
    match.step()
    # All the way along a chord, its line is the same distance from the centre.
    at, velocity = complex(*place(match)) - (400 + 300j), complex(*motion(match))
    cosine = abs((at / velocity).imag) * abs(velocity) / 100
    assert math.tan(math.acos(cosine)) == approx(slope, rel=0.01)
    assert abs(velocity) == approx(speed, rel=0.01)


def test_a_ball_rides_a_lift_down_and_touches_it_once():
    lift = box("lift", 400, 290, 100, 10, f"velocity.y = -120\n{SOFT}")
    match = court(FALLING, lift, velocity=(0, -120))
    assert len(play(match, 30, of=Bounced)) == 1
    assert place(match) == approx((400, 240))
