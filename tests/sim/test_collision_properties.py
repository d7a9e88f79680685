"""Random courts, paddles and speeds up to 60,000 units a second."""

import math

from hypothesis import given, reject, settings
from hypothesis import strategies as st
from pytest import approx

from ecs_pong import Collider, Command, ModeError, Position
from ecs_pong.sim.units import direction
from tests.support.courts import box, circle, court, motion, place
from tests.support.referee import Referee, gap, hard_solids

CLOSED = 'entities = { west.edge = "left", east.edge = "right" }'

xs, ys = st.floats(30, 770), st.floats(30, 570)
sizes = st.floats(0.5, 150)
speeds = st.one_of(st.floats(-900, 900), st.floats(-42_000, 42_000))
shapes = st.one_of(st.tuples(xs, ys, sizes, sizes), st.tuples(xs, ys, st.floats(0.5, 80)))
axes = st.sampled_from([-1, -0.3, 0, 1])


def solid(index, shape, more=""):
    return (box if len(shape) == 4 else circle)(f"solid{index}", *shape, more)


def started(*changes, **ball):
    try:
        match = court(CLOSED, *changes, **ball)
    except ModeError:  # The ball or the paddle began wholly inside something.
        reject()
    match.step()  # Pushes out a ball that began partly inside.
    return match


@settings(max_examples=120)
@given(st.lists(shapes, max_size=12), xs, ys, speeds, speeds, st.floats(0.5, 20))
def test_among_fixed_mirrors_a_ball_keeps_its_speed_and_stays_outside(
    shapes, x, y, speed_x, speed_y, radius
):
    solids = [solid(*each) for each in enumerate(shapes)]
    size = f"entities.ball.collider.radius = {radius}"
    match = started(size, *solids, ball=(x, y), velocity=(speed_x, speed_y))
    referee = Referee(match)
    for _ in range(20):
        for bounce in referee.step():
            touched = Position(bounce.x, bounce.y)
            assert gap(touched, 0, *hard_solids(match)[bounce.entity]) == approx(0, abs=1e-6)
        assert math.hypot(*motion(match)) == approx(
            math.hypot(speed_x, speed_y), rel=1e-9, abs=1e-9
        )


@settings(max_examples=120)
@given(
    st.lists(st.tuples(shapes, speeds, speeds), max_size=12),
    st.lists(st.tuples(axes, axes), min_size=4, max_size=4),
    st.sampled_from(["mirror", "aimed"]),
    xs,
    ys,
    speeds,
    speeds,
)
def test_no_moving_solid_or_paddle_gets_a_ball_inside_anything(
    movers, pushes, kind, x, y, speed_x, speed_y
):
    solids = [
        solid(
            index,
            shape,
            f"path = {{ speed = {abs(pace)}, points = [{{ x = {dx / 100}, y = {pace / 100} }}] }}"
            * (index % 3 > 0),
        )
        for index, (shape, dx, pace) in enumerate(movers)
    ]
    paddle = f'[entities.left]\npaddle_control = {{ axis = "both", speed = 3000 }}\nbounce.kind = "{kind}"'
    second = circle(
        "second",
        800 - x,
        y,
        9,
        f"ball = {{}}\nvelocity = {{ x = {speed_y / 50}, y = {speed_x / 50} }}",
    )
    referee = Referee(started(paddle, second, *solids, ball=(x, y), velocity=(speed_x, speed_y)))
    for push in pushes:
        for _ in range(8):
            referee.step({"left": Command(*push)})


@settings(max_examples=200)
@given(shapes, xs, ys, st.floats(-9000, 9000), st.floats(-9000, 9000))
def test_a_ball_bounces_if_and_only_if_its_path_touches(shape, x, y, speed_x, speed_y):
    empty = "entities = { left = false, roof = false, floor = false }"
    try:
        match = court(empty, solid(0, shape), ball=(x, y), velocity=(speed_x, speed_y))
    except ModeError:
        reject()
    obstacle = match.component("solid0", Position), match.component("solid0", Collider)
    path = [
        Position(x + speed_x / 60 * step / 400, y + speed_y / 60 * step / 400)
        for step in range(401)
    ]
    gaps = [gap(point, 5, *obstacle) for point in path]
    if gaps[0] < 0 or 0 <= min(gaps) < 0.3:  # Too near a graze for sampling to decide.
        reject()
    assert bool(match.step()) == (min(gaps) < 0)
    if min(gaps) > 0:
        assert place(match) == approx((path[-1].x, path[-1].y))


@given(st.floats(-360, 360))
def test_directions_agree_with_trigonometry(degrees):
    radians = math.radians(degrees)
    assert direction(degrees) == approx((math.cos(radians), math.sin(radians)), abs=1e-14)
