"""Under gravity, a ball rolls and comes to rest without trembling or a rattle of events."""

import math

import pytest
from pytest import approx

from ecs_pong import Bounced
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
