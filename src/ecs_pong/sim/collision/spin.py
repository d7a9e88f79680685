"""What a bounce does to a ball's spin, and what spin does to a bounce."""

from typing import Final

from ecs_pong.sim.collision.ball_sweep import BallSweep
from ecs_pong.sim.components import Spin
from ecs_pong.sim.obstacles import Obstacle
from ecs_pong.sim.units import Vector, capped, clamp, dot, length, unit

_SPIN_SPENT: Final = 0.5  # The share of its spin that a ball gives up in a bounce.


def with_spin(
    sweep: BallSweep,
    solid: Obstacle,
    leaving: Vector,
    normal: Vector,
    sliding: float,
    is_mirror: bool,
) -> Vector:
    """Spin that it had turns its rebound. The surface's own motion then gives it more."""
    rim = normal[1], -normal[0]  # The way that its near side goes if it spins anticlockwise.
    grip, world = solid.bounce.grip, sweep.home_world
    spin = world.get(sweep.entity, Spin)
    if spin:
        leaving = _deflected(leaving, rim, -spin.speed * _SPIN_SPENT)
        spin.speed *= (1 - _SPIN_SPENT) * (1 - grip)
    if grip and sliding:
        if spin:
            spin.speed += grip * sliding
        elif sweep.ball.curve:
            world.add(sweep.entity, Spin(grip * sliding))
        if is_mirror:  # It drags the ball toward its own speed, but never holds it back.
            gain = grip * clamp(sliding - dot(leaving, rim), min(sliding, 0.0), max(sliding, 0.0))
            most = max(sweep.ball.max_speed, length(leaving[0], leaving[1]))
            leaving = capped((leaving[0] + rim[0] * gain, leaving[1] + rim[1] * gain), most)
    return leaving


def _deflected(velocity: Vector, way: Vector, push: float) -> Vector:
    """Turned by a sideways push of at most half its speed, which it keeps."""
    speed = length(velocity[0], velocity[1])
    push = clamp(push, -speed / 2, speed / 2)
    x, y = unit(velocity[0] + way[0] * push, velocity[1] + way[1] * push)
    return x * speed, y * speed
