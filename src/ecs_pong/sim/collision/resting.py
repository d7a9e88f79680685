"""Slow contacts: a ball that settles on a surface, rolls along it, or rides the inside of a curve.

Ticks are steps, so without this a ball would hop for ever on the little that gravity adds in each.
"""

from typing import Final

from ecs_pong.sim.collision.ball_sweep import BallSweep
from ecs_pong.sim.components import Gravity
from ecs_pong.sim.obstacles import Obstacle
from ecs_pong.sim.physics.hollow import is_in_corner
from ecs_pong.sim.units import TICK, Vector, dot, length, rotated, unit, unrotated

# Speeds, as multiples of what gravity adds in one tick.
_AT_REST: Final = 1.5
_SLOW: Final = 20.0

_ROLLING_LOSS: Final = 2.0  # A second, times what a hollow's restitution lacks of 1.
_WIDEST_CHORD: Final = 0.05  # radians
_MOST_CHORDS: Final = 64  # In one tick.


def settle(
    sweep: BallSweep,
    solid: Obstacle,
    gravity: Gravity,
    leaving: Vector,
    normal: Vector,
    surface: float,
) -> Vector:
    """A mirror's rebound under gravity. `surface` is how fast the solid moves along its normal."""
    pull, bounce = (gravity.x * TICK, gravity.y * TICK), solid.bounce
    step, approach = (
        length(pull[0], pull[1]),
        surface - dot((sweep.velocity.x, sweep.velocity.y), normal),
    )
    last = sweep.resting_on
    if approach > _SLOW * step or (dot(pull, normal) >= 0 and last is None):
        return leaving
    # A bounce within a tick can gain up to one step, so one that should lose must lose that too.
    loss = max(0.0, step - (1 - bounce.restitution) * approach) if bounce.restitution < 1 else 0.0
    outward = dot(leaving, normal)
    wanted = surface if approach <= _AT_REST * step else max(surface, outward - loss)
    wanted = min(outward, max(wanted, bounce.kick)) if bounce.kick else min(outward, wanted)
    x, y = leaving[0] + normal[0] * (wanted - outward), leaving[1] + normal[1] * (wanted - outward)
    if wanted > surface:
        return x, y

    sweep.resting_on = normal
    is_wedged = last is not None and unrotated(last, pull)[1] * unrotated(normal, pull)[1] <= 0
    if (
        is_wedged
        and last != normal
        and not solid.shape.is_hollow
        and length(x, y) <= _AT_REST * step
    ):
        return 0.0, 0.0
    # Rolling round a curve is a run of small bounces, each with its loss.
    if solid.shape.is_hollow:
        kept = 1 - max(0.0, 1 - bounce.restitution) * _ROLLING_LOSS * TICK
        return x * kept, y * kept
    return x, y


def follow_curve(sweep: BallSweep, solid: Obstacle, leaving: Vector, normal: Vector) -> Vector:
    """Inside a curve, a ball that left along the tangent would meet it again at once.

    So it leaves by a short chord at the least, at the same speed.
    """
    local_x, local_y = solid.to_local(sweep.x, sweep.y, sweep.elapsed)
    if not is_in_corner(solid.shape, local_x, local_y, sweep.radius):
        return leaving
    speed = length(leaving[0], leaving[1])
    surface_x, surface_y = solid.surface_motion(sweep.x, sweep.y, sweep.elapsed)
    travel = speed * sweep.velocity.tempo * TICK + length(surface_x, surface_y)
    whole_tick = travel / (2 * (solid.shape.radius - sweep.radius))
    slope = whole_tick / _MOST_CHORDS
    if sweep.resting_on or solid.bounce.restitution < 1:  # It hugs the wall, so few chords will do.
        slope = max(slope, min(whole_tick, _WIDEST_CHORD))
    outward, sideways = unrotated(leaving, normal)
    if outward >= slope * abs(sideways):
        return leaving
    outward, sideways = unit(slope, 1.0 if sideways >= 0 else -1.0)
    return rotated((outward * speed, sideways * speed), normal)
