"""Frees a ball that finds itself inside a solid, because one appeared, grew or was moved."""

from ecs_pong.sim.physics.body import Body
from ecs_pong.sim.physics.space import Space

_AXES = ((0.0, 1.0), (0.0, -1.0), (1.0, 0.0), (-1.0, 0.0))
_MOST_STEPS = 500


def free_spot(
    space: Space, x: float, y: float, radius: float, elapsed: float
) -> tuple[float, float]:
    """The nearest place that is clear of every hard solid.

    A place on the court beats one off it, and one that passes through no further solid beats
    one that does.
    """
    holding = space.holding(x, y, radius, elapsed)
    if not holding:
        return x, y
    depth, normal_x, normal_y, _ = holding[0]
    started_in = {each.body for each in holding}
    options = []
    ways = [(normal_x, normal_y, depth)] + [(way_x, way_y, 0.0) for way_x, way_y in _AXES]
    for way_x, way_y, distance in ways:
        trespassed = False
        for _ in range(_MOST_STEPS):
            spot_x, spot_y = x + way_x * distance, y + way_y * distance
            blockers = [each.body for each in space.holding(spot_x, spot_y, radius, elapsed)]
            if not blockers:
                break
            trespassed = trespassed or not started_in.issuperset(blockers)
            distance += max(
                _distance_out(body, spot_x, spot_y, way_x, way_y, radius, elapsed)
                for body in blockers
            )
        on_court = 0 <= spot_x <= space.court.width and 0 <= spot_y <= space.court.height
        options.append((bool(blockers), not on_court, trespassed, distance, spot_x, spot_y))
    return min(options)[-2:]


def _distance_out(
    body: Body, x: float, y: float, way_x: float, way_y: float, radius: float, elapsed: float
) -> float:
    """How far a circle must go this way to leave the box around a body."""
    body_x, body_y = body.at(elapsed)
    reach = body.radius + radius
    return min(
        (half_size + reach - (offset if way > 0 else -offset)) / abs(way)
        for offset, way, half_size in (
            (x - body_x, way_x, body.half_width),
            (y - body_y, way_y, body.half_height),
        )
        if way
    )
