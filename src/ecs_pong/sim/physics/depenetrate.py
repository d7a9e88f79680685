"""Frees a circle that is inside a body, because one appeared, grew or was moved."""

from math import inf
from typing import Final

from ecs_pong.sim.physics.body import Body, Sweep
from ecs_pong.sim.physics.broad_phase import B
from ecs_pong.sim.physics.space import Space

_AXES: Final = ((0.0, 1.0), (0.0, -1.0), (1.0, 0.0), (-1.0, 0.0))
_MOST_STEPS: Final = 500


def depenetrate(space: Space[B], sweep: Sweep, width: float, height: float) -> None:
    """Move the circle to the nearest place that is clear of all that it must avoid.

    A place within `width` by `height` beats one outside, and one that it can reach through no
    further body beats one that it cannot.
    """
    started_in = space.overlapping(sweep, sweep.x, sweep.y)
    if not started_in:
        return
    depth, normal_x, normal_y = started_in[0].penetration(
        sweep.x, sweep.y, sweep.radius, sweep.elapsed
    )
    options = []
    ways = [(normal_x, normal_y, depth)] + [(way_x, way_y, 0.0) for way_x, way_y in _AXES]
    for way_x, way_y, distance in ways:
        crossed_others = False
        for _ in range(_MOST_STEPS):
            x, y = sweep.x + way_x * distance, sweep.y + way_y * distance
            blockers = space.overlapping(sweep, x, y)
            if not blockers:
                break
            crossed_others = crossed_others or not set(started_in).issuperset(blockers)
            distance += max([_distance_out(body, sweep, x, y, way_x, way_y) for body in blockers])
        is_outside = not (0 <= x <= width and 0 <= y <= height)
        options.append((bool(blockers), is_outside, crossed_others, distance, x, y))
    sweep.x, sweep.y = min(options)[-2:]


def _distance_out(
    body: Body, sweep: Sweep, x: float, y: float, way_x: float, way_y: float
) -> float:
    """How far the circle must go this way from (x, y) to leave the box around a body."""
    centre_x, centre_y = body.at(sweep.elapsed)
    reach = body.shape.radius + sweep.radius
    return min(
        _distance_past(body.shape.half_width + reach, x - centre_x, way_x),
        _distance_past(body.shape.half_height + reach, y - centre_y, way_y),
    )


def _distance_past(half_size: float, offset: float, way: float) -> float:
    return (half_size - (offset if way > 0 else -offset)) / abs(way) if way else inf
