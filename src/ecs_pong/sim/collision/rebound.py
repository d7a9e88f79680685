"""The velocity with which a ball leaves a solid."""

from ecs_pong.sim.components import Bounce
from ecs_pong.sim.physics.geometry import SLOP
from ecs_pong.sim.physics.shape import Shape
from ecs_pong.sim.units import Vector, clamp, direction, dot, length, unit


def reflect(
    velocity: Vector, normal: Vector, surface_speed: float, bounce: Bounce, max_speed: float
) -> Vector:
    """A mirror bounce. `surface_speed` is how fast the solid moves along its normal."""
    x, y = velocity
    normal_x, normal_y = normal
    arriving = x * normal_x + y * normal_y
    carried = surface_speed * bounce.carry
    leaving = carried + (carried - arriving) * bounce.restitution
    leaving = max(leaving, arriving, bounce.kick)
    x += (leaving - arriving) * normal_x
    y += (leaving - arriving) * normal_y
    if leaving > abs(arriving):
        speed, limit = length(x, y), max(max_speed, length(*velocity))
        if speed > limit:
            x, y, leaving = x * limit / speed, y * limit / speed, leaving * limit / speed
    return topped_up((x, y), normal, surface_speed - leaving)


def topped_up(velocity: Vector, normal: Vector, lacking: float) -> Vector:
    """A ball must leave as fast as the surface follows it, or it would be hit again at once."""
    if lacking <= 0:
        return velocity
    return velocity[0] + lacking * normal[0], velocity[1] + lacking * normal[1]


def deflected(velocity: Vector, way: Vector, push: float) -> Vector:
    """Turned by a sideways push of at most half its speed, which it keeps."""
    speed = length(velocity[0], velocity[1])
    push = clamp(push, -speed / 2, speed / 2)
    x, y = unit(velocity[0] + way[0] * push, velocity[1] + way[1] * push)
    return x * speed, y * speed


def squeezed_out(velocity: Vector, normal: Vector) -> Vector:
    """Along a gap with this wall, at the same speed: the way that it was drifting, or else up."""
    way = -normal[1], normal[0]
    sign = 1.0 if (dot(velocity, way) or way[1] or way[0]) > 0 else -1.0
    speed = length(velocity[0], velocity[1]) * sign
    return way[0] * speed, way[1] * speed


def steer(
    velocity: Vector, normal: Vector, offset: Vector, shape: Shape, radius: float, bounce: Bounce
) -> Vector | None:
    """An aimed or segmented return, by the ball's `offset` from the centre of a box.

    None if the ball met one of the box's ends, or a circle: those are mirrors.
    """
    is_flat = shape.half_width >= shape.half_height
    half_length = max(shape.half_width, shape.half_height) + shape.radius
    drift, approach = velocity if is_flat else (velocity[1], velocity[0])
    normal_along, normal_across = normal if is_flat else (normal[1], normal[0])
    along = offset[0] if is_flat else offset[1]
    if shape.is_circle() or shape.is_hollow or abs(normal_across) < SLOP:
        return None
    if bounce.kind == "segments":
        count = len(bounce.segments)
        segment = int(clamp((along / half_length + 1) / 2 * count, 0, count - 1))
        forward, sideways = abs(approach), bounce.segments[segment]
    else:
        share = clamp(along / (half_length + radius), -1, 1)
        forward, sideways = aimed_direction(share, bounce)
        if not share and drift < 0:
            sideways = -sideways
        speed = length(velocity[0], velocity[1])
        forward, sideways = forward * speed, sideways * speed
    if normal_across < 0:
        forward = -forward
    if forward * normal_across + sideways * normal_along <= 0:
        return None
    return (sideways, forward) if is_flat else (forward, sideways)


def aimed_direction(share: float, bounce: Bounce) -> Vector:
    """Forward and sideways parts of a return from this far along the face, -1 to 1."""
    forward, sideways = direction(bounce.least + abs(share) * (bounce.greatest - bounce.least))
    return forward, -sideways if share < 0 else sideways
