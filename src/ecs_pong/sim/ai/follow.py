"""The simplest way to play: stay level with the ball."""

from typing import Final

from ecs_pong.sim import rng
from ecs_pong.sim.ai.intercept import intercept
from ecs_pong.sim.ai.player import Player
from ecs_pong.sim.ai.predict import predict
from ecs_pong.sim.ai.shoot import baskets, is_pinned
from ecs_pong.sim.ai.strike import can_strike, guard_goal, strike
from ecs_pong.sim.ai.track import place_to_meet
from ecs_pong.sim.command import REST, Command
from ecs_pong.sim.units import TICK

_LAST_MOMENT: Final = 4 * TICK


def follow(player: Player) -> Command:
    level, memory, home = player.level, player.memory, player.home
    if level.outrun and baskets(player):
        return predict(player)  # Never missing the ball scores no baskets.
    if level.attention < 1 and rng.fraction(memory) >= level.attention:
        return REST
    ball = player.most_urgent_ball()
    if not ball or (is_pinned(player, ball) and baskets(player)):
        return player.move_to(home.x, home.y)
    player.is_new_shot(ball)
    if player.track:
        at = player.balls[ball][1]
        place = place_to_meet(player, player.track, ball) if level.outrun else None
        x, y = place or (at.x + memory.lean * max(player.half_sizes()), at.y)
        return player.move_to(x, y)
    if player.control.axis == "both" and can_strike(player, ball):
        return strike(player, ball)

    _, position, velocity, _ = player.balls[ball]
    along, across = player.split(position.x, position.y)
    line = player.line()
    half_length, half_thickness = player.half_sizes()
    if level.outrun or len(player.paddles) > 1:
        # Being level with a fast ball is not enough, and a seat of many paddles must pick one.
        drift, closing = player.split(velocity.x, velocity.y)
        along += drift * TICK
        gap = abs(across - line) - 2 * half_thickness - half_length
        imminent = gap < abs(closing) * _LAST_MOMENT
        if (imminent or len(player.paddles) > 1) and (meeting := intercept(player, ball)):
            along = meeting.stand
    along -= player.lean() * half_length
    if player.control.axis == "both":
        along = guard_goal(player, along)
    return player.move_to(*player.split(along, line))
