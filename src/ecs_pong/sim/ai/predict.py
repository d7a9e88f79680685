"""Playing as a person does: notice late, judge the path imperfectly, and go there."""

from math import copysign
from typing import Final

from ecs_pong.ecs.world import Entity
from ecs_pong.sim.ai.aim import best_lean
from ecs_pong.sim.ai.intercept import Intercept, intercept
from ecs_pong.sim.ai.player import Player
from ecs_pong.sim.ai.shoot import baskets, is_pinned, line_up_shot
from ecs_pong.sim.ai.strike import can_strike, guard_goal, strike
from ecs_pong.sim.ai.track import place_to_meet, place_to_wait
from ecs_pong.sim.command import REST, Command
from ecs_pong.sim.components import (
    Ball,
    Gravity,
    Health,
    Pickup,
    Position,
    Spawner,
    Spin,
    Velocity,
)
from ecs_pong.sim.obstacles import Obstacle
from ecs_pong.sim.units import TICKS_PER_SECOND, ticks

_JUMP_SHARE: Final = 0.6  # It meets the ball this far into the rise of a jump, in time.
_SERVE_LEAN: Final = 0.5  # It takes a dropped serve at least this far off centre, to clear a net.
_SWIPE_TICKS: Final = 3  # With a bat that grips, it is on the move for this long as the ball comes,
_SPINS_FROM: Final = 0.25  # on the shots that it takes this far off centre.
_SPIN_LIKE_A_BOUNCE: Final = 150.0  # Units a second, on a ball with a `curve` of 1.


def predict(player: Player) -> Command:
    memory, now = player.memory, player.progress.tick
    watched = player.balls.get(memory.ball)
    if watched is not None:
        velocity = watched[2]
        surprised = velocity.x != memory.seen_x or velocity.y != memory.seen_y
        surprised = surprised or len(player.balls) > 1
    else:
        surprised = bool(memory.ball or player.balls)
    if surprised and (soon := now + ticks(player.level.reaction)) < memory.look_at:
        memory.look_at = soon
    if now >= memory.look_at:
        memory.look_at = now + 2 * TICKS_PER_SECOND
        _look(player)
    elif watched is None and memory.attacking:
        memory.attacking = False

    if memory.attacking:
        return strike(player, memory.ball)
    if 0 <= memory.meet_at - now < _SWIPE_TICKS:
        return _swipe(player)
    if memory.target_x is None or memory.target_y is None:
        return REST
    command = player.move_to(memory.target_x, memory.target_y, action=now == memory.jump_at)
    if command is REST and now > memory.jump_at:
        memory.target_x = memory.target_y = None  # It has arrived.
    return command


def _look(player: Player) -> None:
    """Decide where to stand. Until the next look, it acts on that and nothing newer."""
    memory, home = player.memory, player.home
    ball, targets = player.most_urgent_ball(), baskets(player)
    is_in_the_air = player.control.jump and not player.control.standing
    if targets and ball and is_pinned(player, ball):
        memory.target_x, memory.target_y, memory.jump_at = home.x, home.y, -1
    elif not (targets and is_in_the_air and memory.ball == ball):  # A jump is seen through.
        memory.target_x, memory.target_y, memory.attacking = home.x, home.y, False
        if ball:
            _choose_play(player, ball, targets)
        else:
            _wait(player)


def _wait(player: Player) -> None:
    player.memory.ball = 0
    _go_to_fire(player)
    if player.track and (place := place_to_wait(player, player.track)):
        player.memory.target_x, player.memory.target_y = place


def _choose_play(player: Player, ball: Entity, targets: list[Obstacle]) -> None:
    memory, (_, _, velocity, _) = player.memory, player.balls[ball]
    player.is_new_shot(ball)
    memory.seen_x, memory.seen_y = velocity.x, velocity.y
    if player.track:
        if not player.track.button and (place := place_to_meet(player, player.track, ball)):
            memory.target_x, memory.target_y = place
    elif player.control.axis == "both" and can_strike(player, ball):
        memory.attacking = True
    elif not (targets and line_up_shot(player, ball, targets)):
        _plan_return(player, ball, has_baskets=bool(targets))


def _plan_return(player: Player, ball: Entity, has_baskets: bool) -> None:
    memory, now = player.memory, player.progress.tick
    rise, lift = _jump(player)
    meeting = intercept(player, ball, lift) if lift else None
    if meeting is None:  # It stays on the ground, as the ball may not come high enough.
        lift, meeting = 0.0, intercept(player, ball)
    if meeting is None:
        _go_for_pickup(player)
        return
    stand = _place_to_stand(player, ball, meeting, has_baskets)
    if player.control.axis == "both":
        stand = guard_goal(player, stand)
    memory.target_x, memory.target_y = player.split(stand, player.line())
    if player.grips and player.level.curve is None and abs(memory.lean) > _SPINS_FROM:
        memory.meet_at = now + ticks(meeting.crossing.seconds) + 1
    if lift:
        memory.jump_at = now + max(0, ticks(meeting.crossing.seconds - rise))


def _place_to_stand(player: Player, ball: Entity, meeting: Intercept, has_baskets: bool) -> float:
    """Along its line, with its aim and its misjudgement."""
    memory, level, crossing = player.memory, player.level, meeting.crossing
    if level.aim and not memory.aimed and not crossing.bounces:
        memory.lean, memory.aimed = best_lean(player, ball, crossing), True
    lean, half_length = player.lean(), player.half_sizes()[0]
    if player.control.jump and not player.balls[ball][0].hits and not has_baskets:
        # A serve that drops on its own side is easy to judge, and it has practised it.
        return meeting.stand - copysign(_SERVE_LEAN + abs(lean) / 4, lean) * half_length
    bounces = crossing.bounces + _spin_to_read(player, ball)
    error = crossing.speed * level.error * (1 + level.bounce_error * bounces)
    return meeting.stand - lean * half_length + memory.slip * error


def _spin_to_read(player: Player, ball: Entity) -> float:
    """A spinning ball is as hard to judge as this many bounces."""
    spinning = player.game.query(Spin, Ball).get(ball)
    return abs(spinning[0].speed) * spinning[1].curve / _SPIN_LIKE_A_BOUNCE if spinning else 0.0


def _swipe(player: Player) -> Command:
    """Brush the ball, to spin it. It moves toward the ball, so as not to lose it."""
    x, y = player.split(1.0 if player.memory.lean > 0 else -1.0, 0.0)
    return Command(x, y)


def _go_for_pickup(player: Player) -> None:
    """With no ball coming, there is time to get under the nearest thing that is falling."""
    line = player.line()
    falling = []
    for pickup, position in player.game.query(Pickup, Position).values():
        along, across = player.split(position.x, position.y)
        if pickup.by == "paddle" and (across - line) * player.facing > 0:
            falling.append((abs(across - line), along))
    if falling:
        player.memory.target_x, player.memory.target_y = player.split(min(falling)[1], line)


def _go_to_fire(player: Player) -> None:
    """With no ball to mind, a paddle that can fire lines up on the nearest thing that breaks."""
    game, memory = player.game, player.memory
    spawner = game.get(player.paddle, Spawner)
    guns = [rule for rule in (spawner.all() if spawner else ()) if rule.on == "action"]
    if not guns or player.track:
        return
    here = player.here()
    line, speed = player.line(), max(guns[0].speed)
    places = []
    for entity, (_, position) in game.query(Health, Position).items():
        along, across = player.split(position.x, position.y)
        velocity = game.get(entity, Velocity)
        if velocity and speed:  # It will have moved on by the time that a shot gets there.
            along += player.split(velocity.x, velocity.y)[0] * abs(across - line) / speed
        if game.owner(entity) != player.side or len(game.mode.sides) == 1:
            places.append((abs(along - here), along))
    if places:
        memory.target_x, memory.target_y = player.split(min(places)[1], line)
        memory.look_at = player.progress.tick + ticks(player.level.reaction)


def _jump(player: Player) -> tuple[float, float]:
    """The seconds and the height of the jump with which it would take this shot, if any."""
    gravity, jump = player.game.get(player.paddle, Gravity), player.control.jump
    if not (jump and gravity and gravity.y < 0 and player.memory.lean > 0):
        return 0.0, 0.0
    rise = _JUMP_SHARE * jump / -gravity.y
    return rise, jump * rise + gravity.y * rise * rise / 2
