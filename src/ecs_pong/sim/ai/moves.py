"""When the computer smashes, curves and dashes. It means to be on time, and errs as people do."""

from math import inf
from typing import Final

from ecs_pong.ecs.world import Entity
from ecs_pong.sim import rng
from ecs_pong.sim.ai.player import Player
from ecs_pong.sim.command import Command
from ecs_pong.sim.components import Overspeed, Smash
from ecs_pong.sim.paddles.reach import SOON, has_ball_in_reach, seconds_to_meet
from ecs_pong.sim.units import MAX_SPEED, TICK, WAYS, dot, ticks

_PLANS_AT: Final = 0.25  # Seconds before a hit at which it settles when to press.
_PLANS_IN_A_JUMP_AT: Final = 0.07  # Later, since gravity soon spoils a straight-line guess.
_STROKE: Final = 2 * TICK  # A stroke that spins the ball starts at least this long before the hit.
_SLOW_SHARE: Final = 0.5  # Of its speed, going its `slow_way`.


def with_moves(player: Player, command: Command) -> Command:
    """The same command, or one that makes a move."""
    memory, now = player.memory, player.progress.tick
    if memory.ball in player.balls:
        seconds = _seconds_to_hit(player, memory.ball)
        if _should_dash(player, seconds):
            return Command(command.x, command.y, True)
        plans_at = _PLANS_IN_A_JUMP_AT if player.control.jump else _PLANS_AT
        if seconds <= plans_at and memory.planned != memory.shot:
            _plan(player, seconds)
        if memory.planned == memory.shot and memory.stroke and seconds <= abs(memory.stroke):
            x, y = player.split(1.0 if memory.stroke > 0 else -1.0, 0.0)
            command = Command(x, y, command.action)
    return Command(command.x, command.y, True) if now == memory.swing_at else command


def slowed(command: Command, way: str) -> Command:
    """For a level that is slow one way."""
    if dot((command.x, command.y), WAYS[way]) <= 0:
        return command
    return Command(command.x * _SLOW_SHARE, command.y * _SLOW_SHARE, command.action)


def _seconds_to_hit(player: Player, ball: Entity) -> float:
    """A lone paddle on a line times the ball to that line. Others must be able to get to it."""
    control = player.control
    is_on_a_line = len(player.paddles) == 1 and control.axis != "both"
    speed = float(MAX_SPEED) if is_on_a_line else 0.0 if control.axis == "both" else control.speed
    if control.jump and control.standing:
        return inf  # A press would be a jump.
    return seconds_to_meet(player.game, list(player.paddles), ball, speed)


def _plan(player: Player, seconds: float) -> None:
    memory, level = player.memory, player.level
    memory.planned, memory.stroke = memory.shot, 0.0
    smash = player.game.get(player.paddle, Smash)
    if smash and rng.fraction(memory) < _share_smashed(player) and _is_in_time(player, seconds):
        middle = (smash.late - smash.early) / 2
        wait = seconds + middle + rng.normal(memory) * level.timing
        memory.swing_at = player.progress.tick + max(0, ticks(wait - TICK / 2))
    curve = level.curve if player.grips else None
    if curve and rng.fraction(memory) < curve and _is_in_time(player, seconds):
        lasts = _STROKE + abs(rng.normal(memory)) * level.timing / 2
        memory.stroke = lasts if _stroke_way(player) > 0 else -lasts


def _share_smashed(player: Player) -> float:
    level, ball = player.level, player.memory.ball
    last = player.game.get(ball, Overspeed)
    comes_smashed = last is not None and last.hit == player.balls[ball][0].hits
    return level.smash_back if comes_smashed and level.smash_back is not None else level.smash


def _stroke_way(player: Player) -> float:
    """A ball bends back against the stroke. With no habit, it strokes toward the ball."""
    if player.level.curve_way:
        x, y = WAYS[player.level.curve_way]
        return -player.split(x, y)[0]
    return player.memory.lean


def _distance_left(player: Player) -> float:
    """To where it means to stand."""
    x, y, position = player.memory.target_x, player.memory.target_y, player.position
    return 0.0 if x is None or y is None else abs(player.split(x - position.x, y - position.y)[0])


def _is_in_time(player: Player, seconds: float) -> bool:
    stride: float = player.control.speed * player.velocity.tempo * seconds
    return _distance_left(player) <= stride + player.half_sizes()[0] / 2


def _should_dash(player: Player, seconds: float) -> bool:
    """At the last moment, for a ball that it would be late for. It thinks of that once a shot."""
    memory, level = player.memory, player.level
    dash = player.dash
    if dash is None or memory.dashed == memory.shot or not level.dash:
        return False
    if seconds > SOON + level.dash_early:
        return False
    seconds = max(0.0, seconds - level.dash_early)
    if seconds > dash.seconds + abs(memory.slip) * level.timing or _is_in_time(player, seconds):
        return False
    if has_ball_in_reach(player.game, player.paddle):
        return False
    memory.dashed = memory.shot
    return rng.fraction(memory) < level.dash
