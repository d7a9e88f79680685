"""Moves a body that stops at others and does not bounce, as a paddle does."""

from collections.abc import Sequence
from math import copysign

from ecs_pong.sim.physics.body import Body
from ecs_pong.sim.physics.geometry import INSIDE, SLOP, Impact, penetration, time_of_impact


def move_and_slide(body: Body, others: Sequence[Body], axis: str) -> tuple[float, float]:
    """Where its move ends. It slides along what it meets only if `axis` is "both"."""
    dx, dy = body.x - body.from_x, body.y - body.from_y
    push_x, push_y = _way_out(body, others, axis)
    x, y, end = body.from_x + push_x, body.from_y + push_y, (body.x + push_x, body.y + push_y)
    for _ in range(3):  # Enough to slide along one body and into a corner.
        impacts = [impact for other in others if (impact := _impact(body, x, y, dx, dy, other))]
        if not impacts:
            return end
        time, normal_x, normal_y = min(impacts, key=lambda impact: impact[0])
        x, y = x + dx * time, y + dy * time
        dx, dy = dx * (1 - time), dy * (1 - time)
        into = dx * normal_x + dy * normal_y
        dx, dy = (dx - into * normal_x, dy - into * normal_y) if axis == "both" else (0.0, 0.0)
        end = x + dx, y + dy
    return x, y


def meeting_time(body: Body, other: Body) -> float | None:
    """When in this tick two moving bodies first touch, if they do."""
    x, y = body.from_x - other.from_x, body.from_y - other.from_y
    dx, dy = body.x - other.x - x, body.y - other.y - y
    impact = time_of_impact(body.shape.plus(other.shape), x, y, dx, dy, 0.0)
    return impact[0] if impact else None


def _way_out(body: Body, others: Sequence[Body], axis: str) -> tuple[float, float]:
    """The shift that frees a body that has grown into a fixed one.

    One that keeps to an axis backs away along it, unless the other runs alongside, as a floor does.
    """
    push_x = push_y = 0.0
    for wall in others:
        x, y = body.from_x + push_x - wall.x, body.from_y + push_y - wall.y
        both = body.shape.plus(wall.shape)
        depth, normal_x, normal_y = penetration(both, x, y, 0.0)
        if depth <= SLOP or wall.moves:
            continue
        if axis == "both":
            push_x, push_y = push_x + normal_x * depth, push_y + normal_y * depth
        elif axis == "x" and abs(x) > wall.extent_x:
            push_x += copysign(both.extent()[0], x) - x
        elif axis == "y" and abs(y) > wall.extent_y:
            push_y += copysign(both.extent()[1], y) - y
    return push_x, push_y


def _impact(body: Body, x: float, y: float, dx: float, dy: float, other: Body) -> Impact | None:
    """A body that overlaps another is free to move out of it, but not further in."""
    # Older bodies have had their turn. Younger ones may yet be stopped where they were.
    other_x, other_y = other.at(1.0 if other.entity < body.entity else 0.0)
    impact = time_of_impact(body.shape.plus(other.shape), x - other_x, y - other_y, dx, dy, 0.0)
    if impact and impact[0] == INSIDE:
        _, normal_x, normal_y = impact
        return (0.0, normal_x, normal_y) if dx * normal_x + dy * normal_y < 0 else None
    return impact
