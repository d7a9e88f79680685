"""Moves a body that stops at others and does not bounce, as a paddle does."""

from collections.abc import Sequence
from math import inf
from typing import Final

from ecs_pong.sim.physics.body import Body
from ecs_pong.sim.physics.geometry import INSIDE, SLOP, Impact, penetration, time_of_impact
from ecs_pong.sim.units import Vector, dot, rotated, unrotated

_ANYWHERE: Vector = -inf, inf  # Not Final, which mypyc miscompiles for a pair of floats.
_GENTLE: Final = 0.2  # The sine of the least slope at which a hollow pushes along an axis.


def move_and_slide(
    body: Body, others: Sequence[Body], axis: str, span: Vector = _ANYWHERE
) -> Vector:
    """Where its move ends. It slides along what it meets only if `axis` is "both".

    Otherwise `span` has the least and greatest places on its axis to which it may be pushed.
    """
    if all(_is_beside(body, other) for other in others):
        return body.x, body.y
    dx, dy = body.x - body.from_x, body.y - body.from_y
    push_x = push_y = 0.0
    hollows, walls = list[Body](), list[Body]()
    for other in others:
        push = _way_out(body, body.from_x + push_x, body.from_y + push_y, other, axis, span)
        if push is not None:  # Or else there is no way out of it, so it must not hold the body.
            push_x, push_y = push_x + push[0], push_y + push[1]
            # A straight slide cannot follow the inside of a curve, so that pushes it back instead.
            (hollows if other.shape.is_hollow and axis == "both" else walls).append(other)
    x, y, end = body.from_x + push_x, body.from_y + push_y, (body.x + push_x, body.y + push_y)
    for _ in range(3):  # Enough to slide along one body and into a corner.
        impacts = [impact for wall in walls for impact in _stops(body, x, y, dx, dy, wall)]
        if not impacts:
            x, y = end
            break
        time, normal_x, normal_y = min(impacts, key=lambda impact: impact[0])
        x, y = x + dx * time, y + dy * time
        dx, dy = dx * (1 - time), dy * (1 - time)
        into = dx * normal_x + dy * normal_y
        dx, dy = (dx - into * normal_x, dy - into * normal_y) if axis == "both" else (0.0, 0.0)
        end = x + dx, y + dy
    for hollow in hollows * 3:
        push_x, push_y = _way_out(body, x, y, hollow, axis, span) or (0.0, 0.0)
        x, y = x + push_x, y + push_y
    return x, y


def meeting_time(body: Body, other: Body) -> float | None:
    """When in this tick two moving bodies first touch, if they do."""
    x, y = body.from_x - other.from_x, body.from_y - other.from_y
    impacts = _impacts(body, x, y, body.x - other.x - x, body.y - other.y - y, other)
    return min(impacts)[0] if impacts else None


def _is_beside(body: Body, other: Body) -> bool:
    """Whether it only runs along the other's bounding box, as along a floor."""
    if body.y == body.from_y and (body.bottom >= other.top or body.top <= other.bottom):
        return True
    return body.x == body.from_x and (body.left >= other.right or body.right <= other.left)


def _way_out(body: Body, x: float, y: float, wall: Body, axis: str, span: Vector) -> Vector | None:
    """The shift that frees a body at (x, y) from a fixed one that it overlaps.

    One that keeps to an axis backs away along it, unless the other runs alongside, as a floor does.
    """
    place, x, y = x if axis == "x" else y, x - wall.x, y - wall.y
    depth, normal_x, normal_y = _penetration(body, x, y, wall)
    if depth <= SLOP or wall.moves:
        return 0.0, 0.0
    if axis == "both":
        return normal_x * depth, normal_y * depth
    way_x, way_y = (1.0, 0.0) if axis == "x" else (0.0, 1.0)
    if wall.shape.is_hollow:
        slope = normal_x * way_x + normal_y * way_y
        shift = depth / slope if abs(slope) > _GENTLE else 0.0
        return way_x * shift, way_y * shift
    forward = _way_past(body, x, y, wall, way_x, way_y)
    shifts = sorted([forward, -_way_past(body, x, y, wall, -way_x, -way_y)], key=abs)
    along, across = (body.extent_x, body.extent_y) if way_x else (body.extent_y, body.extent_x)
    if depth < across and abs(shifts[0]) > along:
        return 0.0, 0.0
    for shift in shifts:
        if span[0] - SLOP <= place + shift <= span[1] + SLOP:
            return way_x * shift, way_y * shift
    return None


def _way_past(body: Body, x: float, y: float, wall: Body, way_x: float, way_y: float) -> float:
    """How far along an axis a body must go to be clear. It would stop there if it came back."""
    if body.is_plain and wall.is_plain:
        return body.shape.plus(wall.shape).extent()[0 if way_x else 1] - (x * way_x + y * way_y)
    far = 2 * (body.extent_x + body.extent_y + wall.extent_x + wall.extent_y)
    back = _impacts(body, x + way_x * far, y + way_y * far, -way_x * far, -way_y * far, wall)
    return far * (1 - min(back)[0]) if back else 0.0


def _stops(body: Body, x: float, y: float, dx: float, dy: float, other: Body) -> list[Impact]:
    """A body that overlaps another is free to move out of it, but not further in."""
    # Older bodies have had their turn. Younger ones may yet be stopped where they were.
    other_x, other_y = other.at(1.0 if other.entity < body.entity else 0.0)
    return [
        (max(time, 0.0), normal_x, normal_y)
        for time, normal_x, normal_y in _impacts(body, x - other_x, y - other_y, dx, dy, other)
        if time != INSIDE or dx * normal_x + dy * normal_y < 0
    ]


def _impacts(body: Body, x: float, y: float, dx: float, dy: float, other: Body) -> list[Impact]:
    """Of a body that starts this far from another. Two boxes first touch at a corner of one."""
    if body.is_plain and other.is_plain:
        impact = time_of_impact(body.shape.plus(other.shape), x, y, dx, dy, 0.0)
        return [impact] if impact else []
    depth, normal_x, normal_y = _crossing(body, x, y, other)
    if depth > SLOP:
        return [(INSIDE, normal_x, normal_y)]
    impacts = []
    for at_x, at_y in _corners(body):
        if impact := other.impact_from_centre(x + at_x, y + at_y, dx, dy, body.shape.radius):
            impacts.append(impact)
    for at_x, at_y in _corners(other):
        if impact := body.impact_from_centre(at_x - x, at_y - y, -dx, -dy, other.shape.radius):
            impacts.append((impact[0], -impact[1], -impact[2]))
    return impacts


def _penetration(body: Body, x: float, y: float, other: Body) -> tuple[float, float, float]:
    """Of a body that is this far from another."""
    if body.is_plain and other.is_plain:
        return penetration(body.shape.plus(other.shape), x, y, 0.0)
    overlaps = [_crossing(body, x, y, other)]
    for at_x, at_y in _corners(body):
        corner_x, corner_y = other.x + x + at_x, other.y + y + at_y
        overlaps.append(other.penetration(corner_x, corner_y, body.shape.radius, 1.0))
    for at_x, at_y in _corners(other):
        corner_x, corner_y = body.x - x + at_x, body.y - y + at_y
        depth, normal_x, normal_y = body.penetration(corner_x, corner_y, other.shape.radius, 1.0)
        overlaps.append((depth, -normal_x, -normal_y))
    return max(overlaps)


def _crossing(body: Body, x: float, y: float, other: Body) -> tuple[float, float, float]:
    """Boxes can cross with no corner of one in the other. They do if no side's axis parts them."""
    if body.shape.is_hollow or other.shape.is_hollow:
        return -1.0, 0.0, 0.0
    overlaps = []
    for axis_x, axis_y in [body.axis, other.axis]:
        for way in [(axis_x, axis_y), (-axis_y, axis_x)]:
            gap = dot((x, y), way)
            depth = _reach_along(body, way) + _reach_along(other, way) - abs(gap)
            if depth <= body.shape.radius + other.shape.radius:
                return -1.0, 0.0, 0.0
            overlaps.append((depth, way[0], way[1]) if gap >= 0 else (depth, -way[0], -way[1]))
    return min(overlaps)


def _reach_along(body: Body, way: Vector) -> float:
    cosine, sine = unrotated(way, body.axis)
    return body.shape.extent_at(cosine, sine)[0]


def _corners(body: Body) -> list[Vector]:
    """From its centre. Those of a hollow shape point away, and can touch nothing."""
    x, y = body.shape.half_width, body.shape.half_height
    corners = [] if body.shape.is_hollow else [(x, y), (-x, y), (-x, -y), (x, -y)]
    return [rotated(corner, body.axis) for corner in corners]
