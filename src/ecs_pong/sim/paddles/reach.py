"""Whether a paddle can get to a ball, if that flies straight on, or has just hit one."""

from math import inf
from typing import Final

from ecs_pong.ecs.world import Entity
from ecs_pong.sim.components import (
    Bounce,
    Collider,
    Flight,
    Held,
    Overspeed,
    PaddleControl,
    Position,
    Velocity,
)
from ecs_pong.sim.game import Game
from ecs_pong.sim.units import WAYS, dot

SOON: Final = 0.35
"""Seconds. A ball that is further off than this is out of reach."""


def seconds_to_meet(game: Game, paddles: list[Entity], ball: Entity, speed: float) -> float:
    """Until one can first touch it, if they steer at this speed. Infinite if none can."""
    rows, bounces = game.query(PaddleControl, Position, Velocity, Collider), game.query(Bounce)
    _, position, velocity, shape = game.query(Flight, Position, Velocity, Collider)[ball]
    soonest, radius = inf, shape.radius
    for paddle in paddles:
        if paddle not in rows:  # It has lost its collider.
            continue
        control, place, own, collider = rows[paddle]
        steers_x, steers_y = control.axis != "y", control.axis != "x"
        x, y = position.x - place.x, position.y - place.y
        speed_x = velocity.x * velocity.tempo - (0.0 if steers_x else own.x)
        speed_y = velocity.y * velocity.tempo - (0.0 if steers_y else own.y)
        if not ((x * speed_x < 0 and steers_y) or (y * speed_y < 0 and steers_x)):
            continue
        one_way = bounces[paddle][0].one_way if paddle in bounces else None
        if one_way and dot((speed_x, speed_y), WAYS[one_way]) > 0:
            continue
        if collider.meets is not None and not game.is_any_of(ball, collider.meets):
            continue
        half_width, half_height = collider.shape().extent()
        from_x, to_x = _overlap(x, speed_x, half_width + radius, speed if steers_x else 0.0)
        from_y, to_y = _overlap(y, speed_y, half_height + radius, speed if steers_y else 0.0)
        first = max(from_x, from_y)
        if first <= min(to_x, to_y):
            soonest = min(soonest, first)
    return soonest


def has_ball_in_reach(game: Game, paddle: Entity) -> bool:
    """Whether its ordinary speed is enough to meet some ball soon."""
    control, velocity = game.query(PaddleControl, Velocity)[paddle]
    speed = control.speed * velocity.tempo
    balls = game.query(Flight, Position, Velocity, Collider)
    return any(seconds_to_meet(game, [paddle], ball, speed) <= SOON for ball in balls)


def just_hit(game: Game, paddle: Entity, within: int) -> Entity:
    """A ball that it has hit in the last so many ticks, and not yet smashed. 0 if none."""
    for ball, (flight,) in game.query(Flight).items():
        if flight.paddle == paddle and game.progress.tick - flight.touched_at <= within:
            last = game.get(ball, Overspeed)
            if not (last and last.hit == flight.hits) and not game.get(ball, Held):
                return ball
    return 0


def _overlap(gap: float, drift: float, half_size: float, speed: float) -> tuple[float, float]:
    """On one axis, the first and last t for which |gap + drift t| <= half_size + speed t."""
    first, last = 0.0, inf
    for sign in [1.0, -1.0]:
        excess, closing = sign * gap - half_size, speed - sign * drift
        if closing > 0:
            first = max(first, excess / closing)
        elif excess > 0:
            return inf, 0.0
        elif closing < 0:
            last = min(last, excess / closing)
    return first, last
