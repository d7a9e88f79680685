"""Frees a circle that is inside a body, because one appeared, grew or was moved."""

from math import inf
from typing import Final

from ecs_pong.sim.physics.body import Body, Sweep
from ecs_pong.sim.physics.broad_phase import B
from ecs_pong.sim.physics.space import Space
from ecs_pong.sim.units import unrotated

_AXES: Final = ((0.0, 1.0), (0.0, -1.0), (1.0, 0.0), (-1.0, 0.0))
_MOST_STEPS: Final = 500


def depenetrate(space: Space[B], sweep: Sweep, width: float, height: float) -> bool:
    """Move the circle to the nearest place that is clear of all that it must avoid.

    A place that it can reach through no further body beats one that it cannot. It never leaves
    the box of `width` by `height`, and never crosses a wall. False if that leaves it nowhere.
    """
    started_in = space.overlapping(sweep, sweep.x, sweep.y)
    if not started_in:
        return True
    depth, normal_x, normal_y = started_in[0].penetration(
        sweep.x, sweep.y, sweep.radius, sweep.elapsed
    )
    was_outside = not (0 <= sweep.x <= width and 0 <= sweep.y <= height)
    options = []
    ways = [(normal_x, normal_y, depth)] + [(way_x, way_y, 0.0) for way_x, way_y in _AXES]
    for way_x, way_y, distance in ways:
        crossed_others = False
        for _ in range(_MOST_STEPS):
            x, y = sweep.x + way_x * distance, sweep.y + way_y * distance
            is_outside = not (0 <= x <= width and 0 <= y <= height)
            if is_outside and not was_outside:
                break
            blockers = space.overlapping(sweep, x, y)
            if not blockers:
                crossed = _crossed(space, sweep, x, y)
                if not any(sweep.is_walled_by(body) for body in crossed):
                    crosses_mover = any(body.moves for body in crossed)
                    options.append((is_outside, crossed_others, crosses_mover, distance, x, y))
                break
            crossed_others = crossed_others or not set(started_in).issuperset(blockers)
            distance += max([_distance_out(body, sweep, x, y, way_x, way_y) for body in blockers])
            if distance == inf:
                break
    if options:
        _, _, _, _, sweep.x, sweep.y = min(options)
    return bool(options)


def _crossed(space: Space[B], sweep: Sweep, x: float, y: float) -> list[B]:
    """The bodies that its centre enters on the way. Deep in a wall, it has no side to keep to."""
    centre = Sweep(sweep.x, sweep.y, x - sweep.x, y - sweep.y, 0.0)
    centre.elapsed, crossed = sweep.elapsed, []
    for body in space.near(sweep.x, sweep.y, x, y, 0.0, 0.0):
        impact = body.impact(centre) if sweep.must_avoid(body) else None
        if impact and impact[0] >= 0:
            crossed.append(body)
        elif impact and sweep.is_walled_by(body):
            return []
    return crossed


def _distance_out(
    body: Body, sweep: Sweep, x: float, y: float, way_x: float, way_y: float
) -> float:
    """How far the circle must go this way from (x, y) to leave the box around a body."""
    shape = body.shape
    if shape.is_hollow:  # It can get nearer only by going inward.
        depth, normal_x, normal_y = body.penetration(x, y, sweep.radius, sweep.elapsed)
        inward = way_x * normal_x + way_y * normal_y
        return depth / inward if inward > 0 else inf
    x, y = body.to_local(x, y, sweep.elapsed)
    way_x, way_y = unrotated((way_x, way_y), body.axis_at(sweep.elapsed))
    reach = shape.radius + sweep.radius
    return min(
        _distance_past(shape.half_width + reach, x, way_x),
        _distance_past(shape.half_height + reach, y, way_y),
    )


def _distance_past(half_size: float, offset: float, way: float) -> float:
    return (half_size - (offset if way > 0 else -offset)) / abs(way) if way else inf
