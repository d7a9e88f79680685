"""The caches that make a crowd fast never change what happens."""

from random import Random

import pytest

from ecs_pong import Ball, Collider
from ecs_pong.sim.physics.body import Body
from ecs_pong.sim.physics.broad_phase import BroadPhase
from ecs_pong.sim.physics.shape import Shape
from tests.support.courts import box, circle, court, motion, play


@pytest.mark.parametrize(("count", "biggest"), [(90, 2000), (3000, 40)])
def test_a_search_finds_each_body_that_is_near_once_and_no_other(count, biggest):
    random, bodies, phase = Random(count), [], BroadPhase(12.0)
    for number in range(count):
        shape = Shape(random.uniform(1, biggest), random.uniform(1, biggest))
        place = random.uniform(-3000, 3000), random.uniform(-3000, 3000)
        bodies.append(Body(number, shape, *place, False))
        phase.add(bodies[-1])
        if number % 3 == 2:
            phase.remove(bodies.pop(random.randrange(len(bodies))))
    for _ in range(200):
        x, y = (random.uniform(-3000, 3000) for _ in "xy")
        size = random.choice([3.0, 3.0, 200.0])
        near = [
            it.entity
            for it in bodies
            if it.left - size <= x <= it.right + size and it.bottom - size <= y <= it.top + size
        ]
        assert sorted(it.entity for it in phase.near(x, y, x, y, size, size)) == near


def test_a_ball_that_is_told_to_collide_in_mid_flight_does():
    other = circle("other", 500, 300, 5, "ball.collides = true")
    match = court(other, velocity=(300, 0))
    play(match, 5)
    match.component("ball", Ball).collides = True
    play(match, 30)
    assert motion(match, "other")[0] == pytest.approx(300)


def test_a_ball_that_grows_in_mid_flight_meets_what_it_would_have_passed():
    match = court(box("post", 500, 340, 20, 50), velocity=(300, 0))
    play(match, 5)
    match.component("ball", Collider).radius = 30.0
    play(match, 30)
    assert motion(match)[1] < 0
