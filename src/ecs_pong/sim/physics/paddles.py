"""What paddles meet: their limits, other solids and pick-ups."""

from collections.abc import Container

from ecs_pong.sim.components import Home, PaddleControl, Velocity
from ecs_pong.sim.mode import Court
from ecs_pong.sim.physics.body import Body, Kind
from ecs_pong.sim.physics.geometry import INSIDE, overlap, sweep
from ecs_pong.sim.physics.space import Space
from ecs_pong.sim.units import clamp

_SOLID = Kind.SOLID  # Looking it up on the enum each time is slow.


def limits(
    body: Body, control: PaddleControl, home: Home, court: Court
) -> tuple[float, float, float, float]:
    """The least x, greatest x, least y and greatest y of a paddle's centre."""
    half_width, half_height = body.half_width + body.radius, body.half_height + body.radius
    left, right = half_width, court.width - half_width
    bottom, top = half_height, court.height - half_height
    if area := control.area:
        left, right = max(left, area.left + half_width), min(right, area.right - half_width)
        bottom, top = max(bottom, area.bottom + half_height), min(top, area.top - half_height)
    if control.reach is not None:
        left, right = max(left, home.x - control.reach), min(right, home.x + control.reach)
        bottom, top = max(bottom, home.y - control.reach), min(top, home.y + control.reach)
    if left > right:  # It is bigger than its area.
        left = right = (left + right) / 2
    if bottom > top:
        bottom = top = (bottom + top) / 2
    return left, right, bottom, top


def confine(
    space: Space, body: Body, control: PaddleControl, velocity: Velocity, home: Home
) -> None:
    """Cut this tick's move short where it would break a limit or enter a solid."""
    position = body.position
    wanted_x, wanted_y = position.x, position.y
    left, right, bottom, top = limits(body, control, home, space.court)
    if not (left <= wanted_x <= right and bottom <= wanted_y <= top):
        position.x, position.y = clamp(wanted_x, left, right), clamp(wanted_y, bottom, top)
        space.relocate(body)
    solids = []
    for other in space.grid.near(body.left, body.bottom, body.right, body.top):
        if other.kind is _SOLID and other is not body and space.is_hard(other):
            solids.append(other)
    if solids:
        _stop_at(sorted(solids, key=lambda other: other.entity), body, control)
        position.x, position.y = clamp(position.x, left, right), clamp(position.y, bottom, top)
        space.relocate(body)
    body.is_settled = position.x == wanted_x and position.y == wanted_y
    control.standing = position.y > wanted_y
    if position.x != wanted_x:
        velocity.x = 0.0
    if position.y != wanted_y:
        velocity.y = 0.0


def _stop_at(solids: list[Body], body: Body, control: PaddleControl) -> None:
    position = body.position
    x, y = position.from_x, position.from_y
    dx, dy = position.x - x, position.y - y
    may_slide = control.axis == "both" or control.jump > 0
    for _ in range(3):  # Enough to slide along one solid and into a corner.
        first = None
        for other in solids:
            # Older paddles have had their turn. Younger ones may yet be stopped where they were.
            other_x, other_y = other.at(1.0 if other.entity < body.entity else 0.0)
            sums = _summed(body, other)
            touch = sweep(x - other_x, y - other_y, dx, dy, *sums)
            if touch and touch[0] == INSIDE:
                depth, normal_x, normal_y = overlap(x - other_x, y - other_y, *sums)
                on_axis = may_slide or not (normal_y if control.axis == "x" else normal_x)
                if on_axis and not other.moves:  # It has grown into a wall.
                    x, y = x + normal_x * depth, y + normal_y * depth
                    position.x, position.y = x + dx, y + dy
                touch = (0.0, normal_x, normal_y) if dx * normal_x + dy * normal_y < 0 else None
            if touch and (first is None or touch[0] < first[0]):
                first = touch
        if first is None:
            return
        time, normal_x, normal_y = first
        x, y = x + dx * time, y + dy * time
        dx, dy = dx * (1 - time), dy * (1 - time)
        into = dx * normal_x + dy * normal_y
        dx, dy = (dx - into * normal_x, dy - into * normal_y) if may_slide else (0.0, 0.0)
        position.x, position.y = x + dx, y + dy
    position.x, position.y = x, y


def first_to_catch(space: Space, pickup: Body, paddles: Container[int]) -> int | None:
    """The paddle that touches a pick-up first in this tick, if any does."""
    catches = []
    for paddle in space.grid.near(pickup.left, pickup.bottom, pickup.right, pickup.top):
        if paddle.entity in paddles and paddle is not pickup:
            x = pickup.position.from_x - paddle.position.from_x
            y = pickup.position.from_y - paddle.position.from_y
            dx, dy = pickup.x - paddle.x - x, pickup.y - paddle.y - y
            if touch := sweep(x, y, dx, dy, *_summed(pickup, paddle)):
                catches.append((touch[0], paddle.entity))
    return min(catches)[1] if catches else None


def _summed(one: Body, other: Body) -> tuple[float, float, float]:
    return (
        one.half_width + other.half_width,
        one.half_height + other.half_height,
        one.radius + other.radius,
    )
