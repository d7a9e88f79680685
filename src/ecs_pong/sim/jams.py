"""A ball that rattles between two paddles. They would pin it there for as long as both press on."""

from typing import Final

from ecs_pong.sim.components import Collider, PaddleControl, Velocity
from ecs_pong.sim.events import Bounced
from ecs_pong.sim.game import Game
from ecs_pong.sim.units import TICK, dot, length
from ecs_pong.sim.world import Entity

_FACING: Final = -0.2  # The cosine of the angle between the two normals, at most.


def is_jammed(game: Game, bounce: Bounced, last_paddle: Entity) -> bool:
    """Whether the last paddle to hit the ball faces this one, as near as their moves allow."""
    paddles, other = game.query(PaddleControl), game.obstacles.by_entity.get(last_paddle)
    if other is None or last_paddle not in paddles:
        return False
    radius, normal = game.query(Collider)[bounce.ball][0].radius, (bounce.normal_x, bounce.normal_y)
    x, y = bounce.x + normal[0] * radius, bounce.y + normal[1] * radius
    depth, other_x, other_y = other.penetration(x, y, radius, 1.0)
    strides = (paddles[last_paddle][0].speed + paddles[bounce.entity][0].speed) * TICK
    return -depth < radius + strides and dot(normal, (other_x, other_y)) < _FACING


def squeeze_out(game: Game, bounce: Bounced) -> None:
    """Send it along the gap, the way that it was drifting or else upward."""
    (velocity,) = game.query(Velocity)[bounce.ball]
    way = -bounce.normal_y, bounce.normal_x
    sign = 1.0 if (dot((velocity.x, velocity.y), way) or way[1] or way[0]) > 0 else -1.0
    speed = length(velocity.x, velocity.y) * sign
    velocity.x, velocity.y = way[0] * speed, way[1] * speed
