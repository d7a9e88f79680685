"""Slanted, rounded, hollow and turning shapes, and balls that collide, at up to 60,000 units/s."""

import math
from itertools import combinations

from hypothesis import example, given, reject, settings
from hypothesis import strategies as st
from pytest import approx

from ecs_pong import Ball, Bounced, Collider, Command, ModeError, Position, Velocity
from tests.sim.test_collision_properties import sizes, speeds, started, xs, ys
from tests.support.courts import circle, court, motion, place, play
from tests.support.referee import Referee, gap, hard_solids

OPEN = "entities = { left = false, roof = false, floor = false }"

angles = st.one_of(st.floats(-360, 360), st.sampled_from([0, 30, 45, 90, 180]))
roundings = st.one_of(st.floats(0, 1), st.sampled_from([0, 1]))
slanted = st.tuples(xs, ys, sizes, sizes, angles, roundings)
hollows = st.tuples(st.floats(200, 480), st.floats(200, 340), angles, roundings, st.booleans())
offsets = st.floats(-50, 50)


def solid(name, shape, more="", inside="false"):
    x, y, width, height, angle, rounding = shape
    corner = min(width, height) / 2 * rounding
    keys = f"width = {width}, height = {height}, angle = {angle}, corner = {corner}"
    return f"""[entities.{name}]
    position = {{ x = {x}, y = {y} }}
    collider = {{ {keys}, inside = {inside} }}
    {more}"""


def arena(width, height, angle, rounding, is_round):
    if is_round:
        return circle("arena", 400, 300, f"{height / 2}, inside = true")
    return solid("arena", (400, 300, width, height, angle, rounding), inside="true")


def keeps_its_speed_and_touches_what_it_hits(match, speed):
    referee = Referee(match)
    for _ in range(20):
        for bounce in referee.step():
            touched = Position(bounce.x, bounce.y)
            assert gap(touched, 0, *hard_solids(match)[bounce.entity]) == approx(0, abs=1e-6)
        assert math.hypot(*motion(match)) == approx(speed, rel=1e-9, abs=1e-9)


@settings(max_examples=120)
@given(st.lists(slanted, max_size=10), xs, ys, speeds, speeds, st.floats(0.5, 20))
def test_slanted_boxes_and_capsules_are_exact_mirrors(shapes, x, y, speed_x, speed_y, radius):
    solids = [solid(f"solid{index}", shape) for index, shape in enumerate(shapes)]
    size = f"entities.ball.collider.radius = {radius}"
    match = started(size, *solids, ball=(x, y), velocity=(speed_x, speed_y))
    keeps_its_speed_and_touches_what_it_hits(match, math.hypot(speed_x, speed_y))


@settings(max_examples=120)
@given(hollows, offsets, offsets, speeds, speeds, st.floats(0.5, 20))
def test_a_hollow_keeps_a_ball_in(shape, x, y, speed_x, speed_y, radius):
    size = f"entities.ball.collider.radius = {radius}"
    match = court(OPEN, size, arena(*shape), ball=(400 + x, 300 + y), velocity=(speed_x, speed_y))
    keeps_its_speed_and_touches_what_it_hits(match, math.hypot(speed_x, speed_y))


@settings(max_examples=40)
@given(st.floats(0, 1e-3), st.floats(100, 60_000))
def test_a_ball_that_skims_the_inside_of_a_circle_goes_round_it(clearance, speed):
    ring = circle("arena", 400, 300, "200, inside = true")
    match = court(OPEN, ring, ball=(400, 105 + clearance), velocity=(speed, 0))
    before = complex(0, -1)
    keeps_its_speed_and_touches_what_it_hits(match, speed)
    x, y = place(match)
    expected = before * complex(math.cos(speed / 3 / 195), math.sin(speed / 3 / 195))
    assert abs(complex(x - 400, y - 300) / 195 - expected) < 0.01 + speed / 1e6


@settings(max_examples=150)
@given(slanted, xs, ys, st.floats(-9000, 9000), st.floats(-9000, 9000))
def test_a_ball_bounces_off_a_slanted_shape_if_and_only_if_its_path_touches(shape, x, y, dx, dy):
    try:
        match = court(OPEN, solid("solid", shape), ball=(x, y), velocity=(dx, dy))
    except ModeError:
        reject()
    obstacle = match.component("solid", Position), match.component("solid", Collider)
    path = (Position(x + dx / 60 * step / 400, y + dy / 60 * step / 400) for step in range(401))
    gaps = [gap(point, 5, *obstacle) for point in path]
    if gaps[0] < 0 or 0 <= min(gaps) < 0.3:  # Too near a graze for sampling to decide.
        reject()
    assert bool(match.step()) == (min(gaps) < 0)


@settings(max_examples=150)
@given(st.floats(1, 2700), st.floats(2, 30), st.floats(-90, 90), angles, st.floats(0, 60_000))
def test_a_turning_solid_meets_a_ball_if_their_paths_touch(spin, thickness, x, heading, speed):
    blade = solid("blade", (400, 300, 200, thickness, 0, 1), f"rotor.speed = {spin}")
    dx, dy = math.cos(math.radians(heading)) * speed, math.sin(math.radians(heading)) * speed
    match = court(OPEN, blade, ball=(400 + x, 325), velocity=(dx, dy))
    centre, collider = match.component("blade", Position), match.component("blade", Collider)
    turned = complex(math.cos(math.radians(spin / 60)), math.sin(math.radians(spin / 60)))
    gaps = []
    for share in (step / 2000 for step in range(2001)):
        axis = 1 + (turned - 1) * share
        ball = Position(400 + x + dx / 60 * share, 325 + dy / 60 * share)
        gaps.append(gap(ball, 5, centre, collider, Position(*_parts(axis / abs(axis)))))
    if abs(min(gaps)) < 0.3:
        reject()
    assert bool(match.step()) == (min(gaps) < 0)


def _parts(number):
    return number.real, number.imag


@settings(max_examples=100)
@given(
    st.lists(st.tuples(slanted, st.floats(-2700, 2700)), max_size=4),
    st.lists(st.booleans(), min_size=6, max_size=6),
    st.floats(50, 3000),
    st.floats(0, 1),
    st.floats(200, 500),
    st.floats(20, 200),
    speeds,
    speeds,
)
def test_no_flipper_or_rotor_gets_a_ball_inside_anything(
    rotors, presses, flipper_speed, restitution, x, y, speed_x, speed_y
):
    solids = [
        solid(f"rotor{index}", shape, f"rotor.speed = {spin}\nbounce.carry = 1")
        for index, (shape, spin) in enumerate(rotors)
    ]
    flipper = solid(
        "left",
        (350, 80, 160, 20, -20, 1),
        f"""paddle_control.speed = {flipper_speed}
        track = {{ around = {{ x = -66, y = 24 }}, arc = [70], button = "action" }}
        bounce = {{ restitution = {restitution}, carry = 1 }}""",
    )
    falling = "entities.ball.gravity.y = -900"
    match = started(flipper, falling, *solids, ball=(x, y), velocity=(speed_x, speed_y))
    referee = Referee(match)
    for press in presses:
        for _ in range(6):
            referee.step({"left": Command(action=press)})


balls = st.lists(
    st.tuples(st.floats(2, 24), st.floats(0.1, 10), speeds, speeds), min_size=2, max_size=9
)


def colliding(balls, *changes, slowed_by=1):
    """On a grid, so that none starts in another."""
    tables = [
        circle(
            f"ball{index}",
            350 + index % 3 * 50,
            250 + index // 3 * 50,
            radius,
            f"""ball = {{ collides = true, mass = {mass} }}
            velocity = {{ x = {x / slowed_by}, y = {y / slowed_by} }}""",
        )
        for index, (radius, mass, x, y) in enumerate(balls)
    ]
    return court("entities.ball = false", *changes, *tables)


def momentum_and_energy(match):
    rows = [(ball.mass, complex(it.x, it.y)) for _, (ball, it) in match.query(Ball, Velocity)]
    return sum(mass * it for mass, it in rows), sum(mass * abs(it) ** 2 for mass, it in rows)


def assert_apart(match):
    rows = [row for _, row in match.query(Position, Collider, Ball)]
    for (one, size, _), (other, other_size, _) in combinations(rows, 2):
        assert gap(one, size.radius, other, other_size) > -1e-6


@settings(max_examples=100)
@given(balls)
@example([(10, 1, 0, 1e-299), (10, 1, -9000, 0), (10, 1, 0, 1e-299)])  # Its square is 0.
def test_colliding_balls_keep_momentum_and_energy(balls):
    # A light ball can leave a heavy one much faster than either came, and 60,000 is the limit.
    match = colliding(balls, OPEN, slowed_by=30)
    momentum, energy = momentum_and_energy(match)
    for _ in range(12):
        match.step()
        assert_apart(match)
    assert momentum_and_energy(match) == (approx(momentum, abs=1e-6), approx(energy))


@settings(max_examples=60)
@given(balls, hollows)
def test_colliding_balls_stay_apart_and_inside_at_any_speed(balls, shape):
    width, height, *rest = shape
    referee = Referee(colliding(balls, OPEN, arena(max(width, 300), max(height, 300), *rest)))
    for _ in range(6):
        referee.step()
        assert_apart(referee.match)


def test_a_fast_ball_does_not_pass_through_another():
    match = colliding([(2, 1, 60_000, 0), (2, 1, 0, 0)], OPEN)
    assert len(play(match, 1, of=Bounced)) == 1
    assert (motion(match, "ball0"), motion(match, "ball1")) == ((0, 0), (60_000, 0))
