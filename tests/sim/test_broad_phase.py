from random import Random

import pytest

from ecs_pong.sim.physics.body import Body
from ecs_pong.sim.physics.shape import Shape
from ecs_pong.sim.physics.space import Space


@pytest.mark.parametrize("count", [5, 40, 300])
def test_the_broad_phase_finds_just_what_a_look_at_every_body_would(count):
    random, space, bodies = Random(count), Space(20.0), []

    def place():
        return random.uniform(-50, 850), random.uniform(-50, 650)

    for entity in range(count):
        shape = Shape(random.uniform(1, 60), random.uniform(1, 60))
        bodies.append(Body(entity, shape, *place(), random.random() < 0.3))
        space.add(bodies[-1])
    for _ in range(200):
        body = random.choice(bodies)
        if body.moves:
            space.move(body, body.x, body.y, *place())
        elif random.random() < 0.2 and len(bodies) > 3:
            space.remove(body)
            bodies.remove(body)
        (x, y), size = place(), random.choice([3.0, 60.0, 500.0])
        expected = [
            it.entity
            for it in bodies
            if it.left <= x + size and it.right >= x and it.bottom <= y + size and it.top >= y
        ]
        assert (
            sorted(it.entity for it in space.near(x, y, x + size, y + size, 0.0, 0.0)) == expected
        )
