"""When the computer presses: to serve, throw and fire, and to work flippers and plungers."""

from typing import Final

from ecs_pong.ecs.world import Entity
from ecs_pong.sim.ai.player import Player
from ecs_pong.sim.command import Command
from ecs_pong.sim.components import Countdown, Track
from ecs_pong.sim.paddles.course import course_of
from ecs_pong.sim.paddles.steering import pressing
from ecs_pong.sim.units import TICK, TICKS_PER_SECOND, length, ticks, unit, unrotated

_PAUSE: Final = 0.4  # Seconds, on top of its reaction time, for which it holds a ball.
_FIRST_SERVE: Final = 3 * TICKS_PER_SECOND  # A rival has this long to get ready for the match.
_FIRE_EVERY: Final = TICKS_PER_SECOND // 3
_STILL: Final = 30.0  # A ball on a plunger is slower than this, in units a second.


def with_buttons(player: Player, command: Command) -> Command:
    """The same command, with whichever buttons it should hold."""
    buttons: list[str] = []
    for paddle, track in player.tracks.items():
        if track.button and (_should_flip if track.around else _should_pull)(player, paddle, track):
            buttons.append(track.button)
    is_free = "action" not in player.seat.buttons and not player.control.jump
    if (is_free or _holds_a_ball(player)) and _should_act(player):
        buttons.append("action")
    return pressing(buttons, command)


def _holds_a_ball(player: Player) -> bool:
    return any(it.by in player.paddles and not it.is_frozen for (it,) in player.held.values())


def _should_act(player: Player) -> bool:
    """It lets a ball go after a moment. With none in hand, it fires whatever it may have."""
    memory, now = player.memory, player.progress.tick
    if not _holds_a_ball(player):
        if memory.press_at != -1:
            memory.press_at = -1
        return now % _FIRE_EVERY == 0 and "fires" in player.seat.actions
    if memory.press_at < now:
        is_serving = bool(player.game.query(Countdown))
        memory.press_at = now + ticks(player.level.reaction + _PAUSE * (2 if is_serving else 1))
        if len(player.game.mode.sides) > 1:
            memory.press_at = max(memory.press_at, _FIRST_SERVE)
    return now == memory.press_at


def _is_on_its_way(track: Track, stroke: float, share: float) -> bool:
    """Whether it is moving out, and has yet to make this share of its whole stroke."""
    end = min(abs(stroke) * share, abs(stroke) - 1e-6)
    return (track.at - track.was_at) * stroke > 0 and abs(track.at) < end


def _should_flip(player: Player, paddle: Entity, track: Track) -> bool:
    """When a ball is about to be on the outer part of the flipper. A swing runs to its end."""
    course = course_of(track)
    swing = course.far_end - course.start
    if track.at:
        return _is_on_its_way(track, swing, 1.0)
    control, _, _, collider, home = player.paddles[paddle]
    hinge = track.around
    if hinge is None or not control.speed:
        return False
    arm = unit(-hinge.x, -hinge.y)
    half_length, half_thickness = collider.shape().half_sides()
    tip = length(hinge.x, hinge.y) + half_length
    for ball, (_, position, velocity, size) in player.balls.items():
        x, y = position.x - home.x - hinge.x, position.y - home.y - hinge.y
        if length(x, y) > 3 * tip:
            continue
        player.is_new_shot(ball)
        lead = abs(swing) / control.speed / 4 + TICK  # seconds
        lead += player.memory.slip * player.level.error / 2
        out, above = unrotated((x + velocity.x * lead, y + velocity.y * lead), arm)
        gap = (above if swing > 0 else -above) - half_thickness - size.radius
        # One that would only graze the tip is met half way up, where the flipper reaches further.
        is_due = -tip < gap < (tip / 3 if out > 0.8 * tip else size.radius)
        if is_due and 0.55 + 0.3 * player.memory.lean < out / tip < 1 + 2 * size.radius / tip:
            return True
    return False


def _should_pull(player: Player, paddle: Entity, track: Track) -> bool:
    """A plunger is pulled back from a ball that lies on it, and a piston thrust at one."""
    course = course_of(track)
    stroke = course.far_end - course.start
    if track.at:
        return _is_on_its_way(track, stroke, 0.9 + 0.2 * player.memory.lean)
    player.game.obstacles.update()
    body = player.game.obstacles.by_entity.get(paddle)
    way_x, way_y = course.place(course.far_end)
    for ball, (_, position, velocity, collider) in player.balls.items():
        if body and body.penetration(position.x, position.y, 2 * collider.radius, 1.0)[0] > 0:
            is_ahead = (position.x - body.x) * way_x + (position.y - body.y) * way_y > 0
            if is_ahead or length(velocity.x, velocity.y) < _STILL:
                player.is_new_shot(ball)
                return True
    return False
