"""The velocity with which a ball leaves a solid."""

from ecs_pong.sim.components import Bounce
from ecs_pong.sim.physics.geometry import length
from ecs_pong.sim.units import clamp, direction

Vector = tuple[float, float]

MIRROR = Bounce()


def reflect(
    velocity: Vector, normal: Vector, surface_speed: float, bounce: Bounce, max_speed: float
) -> Vector:
    """A mirror bounce. `surface_speed` is how fast the solid moves along its normal.

    The ball leaves at least as fast as the surface follows it, or it would be hit again at once.
    """
    (x, y), (normal_x, normal_y) = velocity, normal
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
    if leaving < surface_speed:
        x += (surface_speed - leaving) * normal_x
        y += (surface_speed - leaving) * normal_y
    return x, y


def steer(
    velocity: Vector,
    normal: Vector,
    offset: Vector,
    half_size: Vector,
    radius: float,
    bounce: Bounce,
) -> Vector | None:
    """An aimed or segmented return, by the ball's `offset` from the centre of a box.

    None if the ball met one of the box's ends, or a circle: those are mirrors.
    """
    along = 0 if half_size[0] >= half_size[1] else 1
    across = 1 - along
    half_length = half_size[along]
    if bounce.kind == "mirror" or not half_length or not normal[across]:
        return None
    if bounce.kind == "aimed":
        share = clamp(offset[along] / (half_length + radius), -1, 1)
        forward, sideways = aimed_direction(share, bounce)
        if not share and velocity[along] < 0:
            sideways = -sideways
        speed = length(*velocity)
        forward, sideways = forward * speed, sideways * speed
    else:
        count = len(bounce.segments)
        segment = int(clamp((offset[along] / half_length + 1) / 2 * count, 0, count - 1))
        forward, sideways = abs(velocity[across]), bounce.segments[segment]
    if normal[across] < 0:
        forward = -forward
    if forward * normal[across] + sideways * normal[along] <= 0:
        return None
    return (sideways, forward) if along == 0 else (forward, sideways)


def aimed_direction(share: float, bounce: Bounce) -> Vector:
    """Forward and sideways parts of a return from this far along the face, -1 to 1."""
    forward, sideways = direction(bounce.least + abs(share) * (bounce.greatest - bounce.least))
    return forward, -sideways if share < 0 else sideways
