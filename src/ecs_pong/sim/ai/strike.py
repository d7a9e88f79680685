"""Play for a paddle that moves in both axes, and so can go and hit the ball."""

from typing import Final

from ecs_pong.ecs.world import Entity
from ecs_pong.sim.ai.player import Player
from ecs_pong.sim.command import Command
from ecs_pong.sim.components import Collider, Goal, Owner, Position
from ecs_pong.sim.units import clamp, length

_CATCHABLE: Final = 0.7  # It goes for a ball that is slower than this share of its own speed.
_LEAD: Final = 0.08  # Seconds ahead of the ball that it aims.


def can_strike(player: Player, ball: Entity) -> bool:
    """Whether the ball is within reach, and slow enough to leave the goal for."""
    _, position, velocity, collider = player.balls[ball]
    left, right, bottom, top = player.limits(player.paddle)
    reach = max(player.half_sizes()) + collider.radius
    inside = left - reach < position.x < right + reach and bottom - reach < position.y < top + reach
    is_clear_in_x = left + reach < position.x < right - reach
    is_clear_in_y = bottom + reach < position.y < top - reach
    is_behind = (player.split(position.x, position.y)[1] - player.line()) * player.facing < 0
    # It cannot get behind a ball in a corner, and would only pin it there.
    cornered = is_behind and not (is_clear_in_x or is_clear_in_y)
    slow = length(velocity.x, velocity.y) < player.control.speed * _CATCHABLE
    return inside and slow and not cornered


def strike(player: Player, ball: Entity) -> Command:
    """Get behind the ball, then drive through it at a rival's goal."""
    _, position, velocity, collider = player.balls[ball]
    ball_x, ball_y = position.x + velocity.x * _LEAD, position.y + velocity.y * _LEAD
    aim_x, aim_y = player.split(player.memory.lean * 0.8, player.facing)
    if goals := _goals(player, own=False):
        goal, _ = goals[0]
        spread = player.split(player.memory.slip * 2 * player.half_sizes()[0], 0.0)
        aim_x, aim_y = goal.x + spread[0] - ball_x, goal.y + spread[1] - ball_y
    distance = length(aim_x, aim_y) or 1.0
    aim_x, aim_y = aim_x / distance, aim_y / distance

    reach = max(player.half_sizes()) + collider.radius
    from_x, from_y = player.position.x - ball_x, player.position.y - ball_y
    ahead = from_x * aim_x + from_y * aim_y
    beside = from_y * aim_x - from_x * aim_y
    if ahead < -0.3 * reach:
        forward, sideways = (0.3 if abs(beside) < 0.5 * reach else -0.8) * reach, 0.0
    else:  # Go round it, so as not to knock it toward its own goal.
        forward, sideways = -1.2 * reach, (1.3 if beside > 0 else -1.3) * reach
    return player.move_to(
        ball_x + aim_x * forward - aim_y * sideways, ball_y + aim_y * forward + aim_x * sideways
    )


def guard_goal(player: Player, stand: float) -> float:
    """The nearest place to `stand`, along its line, that is in front of its own goal."""
    for position, collider in _goals(player, own=True):
        middle = player.split(position.x, position.y)[0]
        half_mouth = player.split(*collider.shape().extent())[0]
        return clamp(stand, middle - half_mouth, middle + half_mouth)
    return stand


def _goals(player: Player, own: bool) -> list[tuple[Position, Collider]]:
    goals = player.game.query(Goal, Owner, Position, Collider).values()
    return [
        (place, shape) for _, owner, place, shape in goals if (owner.side == player.side) == own
    ]
