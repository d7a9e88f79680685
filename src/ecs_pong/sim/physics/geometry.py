"""The narrow phase: one circle against one upright shape that is centred on the origin.

A circle touches a shape when its centre touches that shape grown by the circle's radius. So all
of this is about a point.
"""

from math import sqrt
from typing import Final

from ecs_pong.sim.physics.shape import Shape
from ecs_pong.sim.units import length

SLOP: Final = 1e-7
"""An overlap this shallow, in units, is rounding error and counts as touching."""

INSIDE: Final = -1.0
"""The time of impact of a circle that overlaps the shape from the start."""

GRAZE: Final = 1e-10  # A path that would sink no deeper than this does not touch.

Impact = tuple[float, float, float]
"""The share of a move that comes before it, then the unit normal, which points out of the shape."""


def penetration(shape: Shape, x: float, y: float, radius: float) -> tuple[float, float, float]:
    """How deep a circle lies (negative if it is clear), and the unit normal of the nearest face."""
    radius += shape.radius
    sign_x = 1.0 if x >= 0 else -1.0
    sign_y = 1.0 if y >= 0 else -1.0
    past_x = x * sign_x - shape.half_width
    past_y = y * sign_y - shape.half_height
    if past_x > 0 and past_y > 0 and (distance := sqrt(past_x * past_x + past_y * past_y)):
        return radius - distance, sign_x * past_x / distance, sign_y * past_y / distance
    if past_x > past_y:
        return radius - past_x, sign_x, 0.0
    return radius - past_y, 0.0, sign_y


def time_of_impact(
    shape: Shape, x: float, y: float, dx: float, dy: float, radius: float
) -> Impact | None:
    """Where a circle that moves by (dx, dy) first touches, if it does.

    One that only slides along the surface, or leaves it, does not touch.
    """
    depth, normal_x, normal_y = penetration(shape, x, y, radius)
    if depth > SLOP:
        return INSIDE, normal_x, normal_y
    # The shape is convex, so it lies wholly behind its nearest face.
    approach = -(dx * normal_x + dy * normal_y)
    if approach <= GRAZE or approach < -depth:
        return None

    half_width, half_height, radius = shape.half_width, shape.half_height, radius + shape.radius
    time_x = _time_to_slab(x, dx, half_width + radius)
    time_y = _time_to_slab(y, dy, half_height + radius)
    time = time_x if time_x > time_y else time_y
    if time > 1:
        return None
    if time < 0:
        time = 0.0
    elif time_x > time_y and abs(y + dy * time) < half_height - SLOP:
        return time, 1.0 if x > 0 else -1.0, 0.0
    elif time_y >= time_x and abs(x + dx * time) < half_width - SLOP:
        return time, 0.0, 1.0 if y > 0 else -1.0
    corner_x = half_width if x + dx * time > 0 else -half_width
    corner_y = half_height if y + dy * time > 0 else -half_height
    return _impact_on_circle(x - corner_x, y - corner_y, dx, dy, radius)


def _time_to_slab(start: float, travel: float, half_size: float) -> float:
    """When it enters -half_size..half_size: negative if it is within, above 1 if it never does."""
    gap, closing = (start - half_size, -travel) if start > 0 else (-start - half_size, travel)
    if gap < -SLOP:
        return -1.0
    if closing <= 0:
        return 2.0 if gap >= -GRAZE else -1.0
    return gap / closing if gap > 0 else 0.0


def _impact_on_circle(x: float, y: float, dx: float, dy: float, radius: float) -> Impact | None:
    travel_squared = dx * dx + dy * dy
    closing = -(x * dx + y * dy)
    miss = x * dy - y * dx
    room = travel_squared * radius * radius - miss * miss
    if closing <= 0 or room <= 2 * GRAZE * radius * travel_squared:
        return None
    time = max(0.0, (closing - sqrt(room)) / travel_squared)
    if time > 1:
        return None
    x += dx * time
    y += dy * time
    distance = length(x, y)
    return time, x / distance, y / distance
