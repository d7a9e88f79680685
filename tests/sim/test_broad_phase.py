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


def crowded(count, size=4.0):
    space = Space(20.0)
    bodies = [
        Body(n, Shape(size, size), n % 30 * 30.0, n // 30 * 30.0, False) for n in range(count)
    ]
    for body in bodies:
        space.add(body)
    return space, bodies


def test_a_box_of_any_size_and_a_move_in_any_direction_find_what_they_touch_in_a_crowd():
    random, (space, bodies) = Random(1), crowded(300)
    for _ in range(150):
        x, y, most = random.uniform(0, 900), random.uniform(0, 300), random.choice([9, 19, 90])
        to_x, to_y = x + random.uniform(-most, most), y + random.uniform(-most, most)
        assert {it.entity for it in space.near(x, y, to_x, to_y, 1.0, 2.0)} == {
            it.entity
            for it in bodies
            if abs(it.x - (x + to_x) / 2) <= abs(to_x - x) / 2 + 5
            and abs(it.y - (y + to_y) / 2) <= abs(to_y - y) / 2 + 6
        }


def test_a_few_bodies_are_in_no_cell_and_in_a_crowd_only_a_few_that_move_or_are_huge():
    assert not any(body.cells for body in crowded(32)[1])
    space, bodies = crowded(33)
    assert all(0 < len(body.cells) <= 16 for body in bodies)
    others = [Body(0, Shape(300, 300), 900, 900, False), Body(0, Shape(100, 100), 900, 900, False)]
    others += [Body(0, Shape(4, 4), 0, 0, True) for _ in range(32)]
    others += [Body(0, Shape(4, 4, is_hollow=True), 0, 0, False)]
    for body in others:
        space.add(body)
    assert [number for number, body in enumerate(others) if body.cells] == [1, 33]
    space.move(others[33], 500, 0, 510, 0)
    assert others[33] in space.near(505, 0, 505, 0, 1, 1)


@pytest.mark.parametrize(("count", "size"), [(45, 170.0), (33, 1500.0)])
def test_memory_grows_with_the_number_of_bodies_and_not_with_their_area(count, size):
    assert 12_000 < sum(len(body.cells) for body in crowded(count, size)[1]) < 51_000


def test_cells_stay_small_however_often_a_body_is_filed_again():
    space, big = crowded(33)[0], Body(0, Shape(150, 150), 0, 0, False)
    space.add(big)
    cells = len(big.cells)
    for _ in range(30):
        space.move(big, 0, 0, 0, 0)
    assert len(big.cells) == cells
