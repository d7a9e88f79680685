"""Bodies, sweeps and slides, with no match around them. Places are complex numbers here."""

import sys
from cmath import rect
from math import atan2, degrees, hypot, radians, sqrt
from random import Random

import pytest
from pytest import approx

from ecs_pong.sim.physics.body import Body, Sweep
from ecs_pong.sim.physics.depenetrate import depenetrate
from ecs_pong.sim.physics.geometry import INSIDE
from ecs_pong.sim.physics.shape import Shape
from ecs_pong.sim.physics.slide import meeting_time, move_and_slide
from ecs_pong.sim.physics.space import Space

ROOT_2 = sqrt(2)


def parts(number):
    return number.real, number.imag


def body(at, size=(0, 0), radius=0, angle=0, move=0, turn=0, hollow=False, entity=1):
    """`size` is half that of the box which the radius rounds."""
    shape = Shape(*size, radius, *parts(rect(1, radians(angle))), hollow)
    made = Body(entity, shape, *parts(at), bool(move or turn))
    made.turn((1.0, 0.0), parts(rect(1, radians(turn))))
    made.place(*parts(at), *parts(at + move))
    return made


def circle(at, move=0, radius=5, elapsed=0.0):
    sweep = Sweep(*parts(at), *parts(move), radius)
    sweep.elapsed = elapsed
    return sweep


def pose(it, moment):
    start, axis = complex(it.from_x, it.from_y), complex(*it.from_axis)
    axis += (complex(*it.axis) - axis) * moment
    return start + (complex(it.x, it.y) - start) * moment, axis / abs(axis)


def gap(it, point, moment):
    """From a point to the solid part of a body."""
    centre, axis = pose(it, moment)
    x, y = parts((point - centre) / axis)
    x, y = abs(x) - it.shape.half_width, abs(y) - it.shape.half_height
    outside = (hypot(x, y) if x > 0 and y > 0 else max(x, y)) - it.shape.radius
    return -outside if it.shape.is_hollow else outside


def anywhere(random, most):
    return complex(random.uniform(-most, most), random.uniform(-most, most))


def any_body(random, kind):
    grown, uniform = 4 if kind == "hollow" else 1, random.uniform
    return body(
        anywhere(random, 20),
        (uniform(1, 40) * grown, uniform(1, 20) * grown),
        random.choice([0, uniform(1, 15) * grown]),
        0 if kind == "upright" else uniform(-180, 180),
        anywhere(random, 30),
        uniform(-45, 45) if kind == "turning" else 0,
        hollow=kind == "hollow",
    )


@pytest.mark.parametrize("kind", ["upright", "slanted", "hollow", "turning"])
def test_a_circle_stops_where_it_first_touches_a_moving_body(kind):
    random, touches = Random(kind), 0
    for _ in range(120):
        it, gone = any_body(random, kind), random.choice([0, random.random()])
        at, move = anywhere(random, 70), anywhere(random, 120)
        impact = it.impact(circle(at, move, elapsed=gone))
        if gap(it, at, gone) < 5:
            assert impact[0] == INSIDE
            continue
        time = impact[0] if impact else 1
        path = [(at + move * time * n / 12, gone + (1 - gone) * time * n / 12) for n in range(13)]
        assert 0 <= time <= 1 and min(gap(it, *each) for each in path) > 5 - 1e-6
        if impact:
            (end, moment), touches = path[-1], touches + 1
            assert gap(it, end, moment) == approx(5)
            assert gap(it, end - 4 * complex(*impact[1:]), moment) == approx(1, abs=1e-5)
    assert touches > 12


def test_a_body_that_moves_and_turns_stays_in_its_box_and_knows_how_its_surface_moves():
    random = Random(1)
    for _ in range(30):
        it, moment = any_body(random, random.choice(["slanted", "turning"])), random.random()
        corner = complex(it.shape.half_width, random.choice([-1, 1]) * it.shape.half_height)
        poses = pose(it, moment), pose(it, moment + 1e-7)
        now, soon = (centre + corner * axis for centre, axis in poses)
        assert it.left + it.shape.radius <= now.real <= it.right - it.shape.radius
        assert it.bottom + it.shape.radius <= now.imag <= it.top - it.shape.radius
        motion = complex(*it.surface_motion(*parts(now), moment))
        assert motion == approx((soon - now) / 1e-7, abs=1e-3)


def test_the_clearance_from_a_turning_body_is_just_enough_for_a_32nd_of_a_tick():
    """At w radians a tick, a speed v and a distance r, a straight path bends by 2wv + wwr."""
    it, rate = body(50 + 20j, (40, 2), move=8 + 4j, turn=0.5), radians(0.5)
    assert it.clearance(54, 52, 8, 4, 0.5) == approx(rate * rate * 30 / 64, rel=0.02)
    bend = 2 * rate * 500 + rate * rate * (30 + 250)
    assert it.clearance(54, 52, 308, 404, 0.5) == approx(bend / 64, rel=1e-4)
    assert body(0, (40, 2), move=8).clearance(0, 7, 1, 1, 0) == 0


@pytest.mark.parametrize("way", [1, -1, 1j, -1j])
def test_a_circle_that_touches_a_body_is_stopped_only_if_it_goes_further_in(way):
    for it in body(0, (10, 10)), body(0, radius=10):
        assert it.impact(circle(15 * way, -way)) == approx((0, *parts(way)))
        assert it.impact(circle(15 * way, 30j * way)) is None
        assert it.impact(circle(15 * way, way)) is None
        assert it.impact(circle((15j - 40) * way, 80 * way)) is None
    assert body(0, (20, 20), hollow=True).impact(circle(15 * way, 5j * way)) is None


def test_a_space_gives_the_earliest_contact_and_a_tie_goes_to_the_older_body():
    space = Space(20.0)
    for entity, at in (3, 50), (2, 50), (4, 50), (1, 80):
        space.add(body(at, (5, 5), entity=entity))
    contact = space.first_contact(circle(0, 100))
    assert (contact.body.entity, contact.time) == (2, approx(0.4))


def test_two_upright_shapes_touch_when_the_centre_of_one_touches_their_sum():
    assert Shape(1, 2, 3).plus(Shape(10, 20, 30)) == Shape(11, 22, 33)
    assert Shape(1, 2, 3).half_sides() == (5, 4)


WAYS = pytest.mark.parametrize("way", [1, 1j, -1, -1j])
ORIGIN = 300 + 200j


def slid(way, is_free, mover, *others):
    """Where a move ends, in a scene that is turned `way`. On an axis, that is the scene's x."""

    def turned(at, size, entity, move=0, **more):
        size = size[::-1] if way.imag else size
        return body(ORIGIN + at * way, size, move=move * way, entity=entity, **more)

    axis = "both" if is_free else "y" if way.imag else "x"
    others = [turned(**{"entity": 1, **each}) for each in others]
    return (complex(*move_and_slide(turned(entity=2, **mover), others, axis)) - ORIGIN) / way


def block(at, size=(10, 10), **more):
    return {"at": at, "size": size, **more}


@WAYS
def test_a_free_body_slides_along_a_wall_and_into_a_corner(way):
    wall, roof, mover = block(40, (10, 99)), block(50j, (99, 10)), block(0, move=50 + 40j)
    assert slid(way, True, mover, wall) == approx(20 + 40j)
    assert slid(way, True, mover, wall, roof) == approx(20 + 30j)


@WAYS
def test_a_body_on_an_axis_runs_along_a_floor_and_stops_dead_at_a_slope(way):
    floor, slope = block(-20j, (99, 10)), block(60, (99, 0), angle=45)
    assert slid(way, False, block(0, move=70), floor) == approx(70)
    assert slid(way, False, block(0, move=70), floor, block(50)) == approx(30)
    assert slid(way, False, block(0, move=70), slope) == approx(40)
    assert slid(way, True, block(0, move=70), slope) == approx(55 + 15j)


@WAYS
def test_the_corner_of_a_slanted_box_stops_the_face_of_another(way):
    diamond, stop = block(60 + 3j, angle=45), 50 - 10 * ROOT_2
    assert slid(way, True, block(0, move=70 + 2j), diamond) == approx(stop + 2j)
    assert slid(way, True, block(0, angle=45, move=70 + 2j), block(60 + 3j)) == approx(stop + 2j)


@WAYS
@pytest.mark.parametrize("is_free", [False, True])
def test_a_body_that_has_grown_into_a_wall_is_pushed_out_and_still_makes_its_move(way, is_free):
    assert slid(way, is_free, block(0, move=-3), block(16 + 1j)) == approx(-7)
    assert slid(way, is_free, block(0, move=3), block(16 + 1j), block(17)) == approx(-4)
    assert slid(way, is_free, block(0), block(20 + 3j, angle=45)) == approx(10 - 10 * ROOT_2)
    assert slid(way, is_free, block(0, angle=45), block(20 + 3j)) == approx(10 - 10 * ROOT_2)


@WAYS
def test_a_body_on_an_axis_backs_out_of_a_slope_but_not_out_of_a_floor(way):
    assert slid(way, False, block(0), block(26, (99, 9), angle=45)) == approx(6 - 9 * ROOT_2)
    for angle in 0, 2:
        assert slid(way, False, block(0), block(3 - 18j, (99, 10), angle=angle)) == 0


@WAYS
def test_a_body_may_move_out_of_one_that_moves_but_no_further_in(way):
    other = block(16, move=1j)
    assert slid(way, True, block(0, move=-2), other) == approx(-2)
    assert slid(way, True, block(0, move=2), other) == approx(0)


@pytest.mark.parametrize(("entity", "stop"), [(1, 40), (3, 30)])
def test_a_body_stops_where_an_older_one_has_gone_and_where_a_younger_one_was(entity, stop):
    assert slid(1, False, block(0, move=70), block(50, move=10, entity=entity)) == approx(stop)


@WAYS
def test_a_free_body_follows_the_inside_of_a_ring(way):
    ring, puck = (
        block(0, (0, 0), radius=60, hollow=True),
        block(50, (0, 0), radius=10, move=10 + 45j),
    )
    assert slid(way, True, puck, ring) == approx(40 + 30j)
    assert slid(way, False, puck | {"at": 0, "move": 70}, ring) == approx(50)


@pytest.mark.parametrize("way", [1, 1j])
def test_two_moving_bodies_meet_when_the_gap_between_them_has_closed(way):
    one = body(ORIGIN, (10, 10), move=40 * way)
    assert meeting_time(one, body(ORIGIN + 50 * way, (10, 10), move=-20 * way)) == approx(0.5)
    assert meeting_time(one, body(ORIGIN + 50 * way, (10, 10), move=20 * way)) is None


class AmongBricks(Sweep):
    def is_walled_by(self, body):
        return body.entity == 0


def freed(at, *bodies, court=(800, 600)):
    """Only the body numbered 0 is a wall. None if there is no way out."""
    if not sys.modules[Sweep.__module__].__file__.endswith(".py"):
        pytest.skip("a compiled Sweep cannot be subclassed, so this runs on the plain source")
    space, sweep = Space(20.0), AmongBricks(*parts(at), 0.0, 0.0, 5.0)
    for each in bodies:
        space.add(each)
    return complex(sweep.x, sweep.y) if depenetrate(space, sweep, *court) else None


@pytest.mark.parametrize("angle", [0, 30, 90, 200])
def test_a_circle_in_a_body_leaves_by_the_nearest_face(angle):
    way = rect(1, radians(angle))
    assert freed(ORIGIN + 12 * way, body(ORIGIN, (20, 40), angle=angle)) == approx(
        ORIGIN + 25 * way
    )
    ring = body(ORIGIN, radius=50, hollow=True)
    assert freed(ORIGIN + 70 * way, ring) == approx(ORIGIN + 45 * way)


@WAYS
def test_a_way_out_through_no_other_body_beats_a_shorter_one(way):
    size = (20, 40) if way.real else (40, 20)
    brick, cover = body(ORIGIN, size, radius=1), body(ORIGIN + 23 * way, (1, 1), entity=2)
    assert freed(ORIGIN + 12 * way, brick, cover) == approx(ORIGIN - 26 * way)


@WAYS
def test_a_circle_is_freed_neither_out_of_the_court_nor_through_a_wall(way):
    middle, size = 100 + 100j, (20, 150) if way.real else (150, 20)
    brick = body(middle + 80 * way, size)
    assert freed(middle + 92 * way, brick, court=(200, 200)) == approx(middle + 55 * way)
    thin = (1, 150) if way.real else (150, 1)
    brick, wall = body(ORIGIN, size), body(ORIGIN + 21 * way, thin, entity=0)
    assert freed(ORIGIN + 17 * way, brick, wall) == approx(ORIGIN - 25 * way)


def test_a_circle_that_is_outside_the_court_is_freed_into_it_if_it_can_be():
    assert freed(-30 + 300j, body(-20 + 300j, (20, 400))) == approx(5 + 300j)
    assert freed(-130 + 300j, body(-120 + 300j, (20, 400))) == approx(-145 + 300j)
    assert freed(ORIGIN, body(ORIGIN, (900, 900))) is None


@WAYS
def test_a_circle_that_is_in_a_brick_and_beyond_a_ring_comes_straight_in(way):
    brick = body(ORIGIN + 68 * way, (8, 8))
    ring = body(ORIGIN, radius=50, hollow=True, entity=2)
    assert freed(ORIGIN + 70 * way, brick, ring) == approx(ORIGIN + 45 * way)


def test_the_bounding_box_of_a_slanted_shape_just_holds_its_corners():
    assert Shape(10, 5, 1, 0.8, -0.6).extent() == approx((12, 11))


@WAYS
def test_a_slanted_bar_meets_a_face_with_its_leading_corner(way):
    """That corner is 19 ahead of the bar's centre and 8 to its left."""
    bar, post = {"size": (20, 5), "angle": degrees(atan2(3, 4))}, (5, 3)
    assert slid(way, True, block(0, move=70, **bar), block(64 + 8j, post)) == approx(40)
    assert slid(way, True, block(64 + 8j, post, move=-70), block(0, **bar)) == approx(24 + 8j)
    assert slid(way, True, block(0, **bar), block(23 + 8j, post)) == approx(-1)
    assert slid(way, True, block(23 + 8j, post), block(0, **bar)) == approx(24 + 8j)


def test_the_clearance_covers_the_bend_in_a_straight_path_at_the_fastest_turn():
    it = body(0, (40, 2), turn=45)
    for moment in 0.1, 0.5:
        before, now, after = (30 / pose(it, moment + step)[1] for step in (-1e-3, 0, 1e-3))
        assert it.clearance(30, 0, 0, 0, 0) * 64 >= abs(before - 2 * now + after) / 1e-6


def test_a_turning_body_touches_nothing_once_the_tick_is_over():
    assert body(0, (40, 2), angle=-10, turn=10).impact(circle(30 + 7j, elapsed=1.0)) is None
