"""The narrow phase for a hollow shape, which a circle meets from within."""

from math import inf, sqrt

from ecs_pong.sim.physics import geometry
from ecs_pong.sim.physics.geometry import GRAZE, INSIDE, SLOP, Impact
from ecs_pong.sim.physics.shape import Shape
from ecs_pong.sim.units import unit


def penetration(shape: Shape, x: float, y: float, radius: float) -> tuple[float, float, float]:
    """How far a circle sticks out (negative if it is clear), and the unit normal that leads in."""
    room, normal_x, normal_y = geometry.penetration(shape, x, y, 0.0)
    return radius - room, 0.0 - normal_x, 0.0 - normal_y


def time_of_impact(
    shape: Shape, x: float, y: float, dx: float, dy: float, radius: float
) -> Impact | None:
    """Where the circle's centre leaves the outline shrunk by its radius, if it does."""
    depth, normal_x, normal_y = penetration(shape, x, y, radius)
    if depth > SLOP:
        return INSIDE, normal_x, normal_y
    corner = shape.radius - radius
    time_x = _time_out_of_slab(x, dx, shape.half_width + corner)
    time_y = _time_out_of_slab(y, dy, shape.half_height + corner)
    time = min(time_x, time_y)
    if time == inf:
        return None
    out_x, out_y = x + dx * time, y + dy * time
    if not is_in_corner(shape, out_x, out_y, radius):
        if time > 1:
            return None
        if time_x < time_y:
            return time, -1.0 if dx > 0 else 1.0, 0.0
        return time, 0.0, -1.0 if dy > 0 else 1.0

    x -= shape.half_width if out_x > 0 else -shape.half_width
    y -= shape.half_height if out_y > 0 else -shape.half_height
    travel_squared, miss = dx * dx + dy * dy, x * dy - y * dx
    room = max(0.0, travel_squared * corner * corner - miss * miss)
    time = max(0.0, (sqrt(room) - x * dx - y * dy) / travel_squared)
    if time > 1:
        return None
    normal_x, normal_y = unit(-(x + dx * time), -(y + dy * time))
    return time, normal_x, normal_y


def is_in_corner(shape: Shape, x: float, y: float, radius: float) -> bool:
    """Whether the outline that a circle here would touch is curved."""
    return shape.radius > radius and abs(x) >= shape.half_width and abs(y) >= shape.half_height


def _time_out_of_slab(start: float, travel: float, half_size: float) -> float:
    if abs(travel) <= GRAZE:
        return inf
    return max(0.0, ((half_size if travel > 0 else -half_size) - start) / travel)
