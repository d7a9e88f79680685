"""Moves a body that stops at others and does not bounce, as a paddle does."""

from collections.abc import Sequence
from math import copysign

from ecs_pong.sim.physics.body import Body
from ecs_pong.sim.physics.geometry import INSIDE, SLOP, Impact, penetration, time_of_impact
from ecs_pong.sim.units import Vector, rotated


def move_and_slide(body: Body, others: Sequence[Body], axis: str) -> Vector:
    """Where its move ends. It slides along what it meets only if `axis` is "both"."""
    if all(_is_beside(body, other) for other in others):
        return body.x, body.y
    dx, dy = body.x - body.from_x, body.y - body.from_y
    push_x, push_y = _way_out(body, body.from_x, body.from_y, others, axis)
    x, y, end = body.from_x + push_x, body.from_y + push_y, (body.x + push_x, body.y + push_y)
    # A straight slide cannot follow the inside of a curve, so there it is pushed back in instead.
    hollows = [other for other in others if other.shape.is_hollow and axis == "both"]
    others = [other for other in others if other not in hollows]
    for _ in range(3):  # Enough to slide along one body and into a corner.
        impacts = [impact for other in others for impact in _stops(body, x, y, dx, dy, other)]
        if not impacts:
            x, y = end
            break
        time, normal_x, normal_y = min(impacts, key=lambda impact: impact[0])
        x, y = x + dx * time, y + dy * time
        dx, dy = dx * (1 - time), dy * (1 - time)
        into = dx * normal_x + dy * normal_y
        dx, dy = (dx - into * normal_x, dy - into * normal_y) if axis == "both" else (0.0, 0.0)
        end = x + dx, y + dy
    push_x, push_y = _way_out(body, x, y, hollows * 3, axis)
    return x + push_x, y + push_y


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


def _way_out(body: Body, x: float, y: float, others: Sequence[Body], axis: str) -> Vector:
    """The shift that frees a body at (x, y) from the fixed ones that it has grown into.

    One that keeps to an axis backs away along it, unless the other runs alongside, as a floor does.
    """
    push_x = push_y = 0.0
    for wall in others:
        from_x, from_y = x + push_x - wall.x, y + push_y - wall.y
        depth, normal_x, normal_y = _penetration(body, from_x, from_y, wall)
        if depth <= SLOP or wall.moves:
            continue
        if axis == "both":
            push_x, push_y = push_x + normal_x * depth, push_y + normal_y * depth
        elif not (body.is_plain and wall.is_plain):
            push_x += depth / normal_x if axis == "x" and abs(normal_x) > 0.2 else 0.0
            push_y += depth / normal_y if axis == "y" and abs(normal_y) > 0.2 else 0.0
        elif axis == "x" and abs(from_x) > wall.extent_x:
            push_x += copysign(body.shape.plus(wall.shape).extent()[0], from_x) - from_x
        elif axis == "y" and abs(from_y) > wall.extent_y:
            push_y += copysign(body.shape.plus(wall.shape).extent()[1], from_y) - from_y
    return push_x, push_y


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
    overlaps = [(-1.0, 0.0, 0.0)]
    for at_x, at_y in _corners(body):
        corner_x, corner_y = other.x + x + at_x, other.y + y + at_y
        overlaps.append(other.penetration(corner_x, corner_y, body.shape.radius, 1.0))
    for at_x, at_y in _corners(other):
        corner_x, corner_y = body.x - x + at_x, body.y - y + at_y
        depth, normal_x, normal_y = body.penetration(corner_x, corner_y, other.shape.radius, 1.0)
        overlaps.append((depth, -normal_x, -normal_y))
    return max(overlaps)


def _corners(body: Body) -> list[Vector]:
    """From its centre. Those of a hollow shape point away, and can touch nothing."""
    x, y = body.shape.half_width, body.shape.half_height
    corners = [] if body.shape.is_hollow else [(x, y), (-x, y), (-x, -y), (x, -y)]
    return [rotated(corner, body.axis) for corner in corners]
