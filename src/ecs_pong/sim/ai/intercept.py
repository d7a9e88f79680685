"""Where a seat can meet a ball."""

from collections.abc import Iterable
from typing import NamedTuple

from ecs_pong.sim.ai.player import Player
from ecs_pong.sim.physics.forecast import Leg, forecast
from ecs_pong.sim.physics.geometry import length
from ecs_pong.sim.physics.paddles import limits
from ecs_pong.sim.world import Entity


class Crossing(NamedTuple):
    """A path passing over a paddle's line."""

    along: float
    across: float
    seconds: float
    speed: float
    bounces: int


class Intercept(NamedTuple):
    crossing: Crossing
    stand: float  # Where along its line the main paddle must be.


def crossings(
    player: Player, path: Iterable[Leg], line: float, facing: float
) -> Iterable[Crossing]:
    """Each time that the path comes over a line from the side that it faces."""
    for leg in path:
        along, across = player.split(leg.x, leg.y)
        drift, travel = player.split(leg.dx, leg.dy)
        gap, closing = (across - line) * facing, -travel * facing
        if 0 <= gap <= closing and closing and leg.lasts:
            share = gap / closing
            seconds, speed = leg.starts + leg.lasts * share, length(drift, travel) / leg.lasts
            yield Crossing(along + drift * share, line, seconds, speed, leg.bounces)


def intercept(player: Player, ball: Entity, lift: float = 0.0) -> Intercept | None:
    """The first meeting that any of the seat's paddles has time for, or else its last chance.

    `lift` moves the line forward, for a paddle that will jump.
    """
    game = player.game
    path = list(forecast(game, ball))
    half_length, half_thickness = player.half_sizes()
    *_, collider = player.balls[ball]
    radius = collider.radius
    here = player.split(player.position.x, player.position.y)[0]
    options = []
    for paddle, (control, position, _, _, home) in player.paddles.items():
        line = player.split(home.x, home.y)[1] + (half_thickness + radius + lift) * player.facing
        left, right, bottom, top = limits(game.space.bodies[paddle], control, home, game.mode.court)
        low, high = (left, right) if player.runs_along_x else (bottom, top)
        for crossing in crossings(player, path, line, player.facing):
            beyond = max(low - crossing.along, crossing.along - high, 0.0)
            if beyond <= 2 * half_length + radius:
                move = crossing.along - player.split(position.x, position.y)[0]
                late = abs(move) - half_length > control.speed * crossing.seconds
                hopeless = beyond > half_length or (late and not player.level.outrun)
                order = -crossing.seconds if hopeless else crossing.seconds
                options.append((hopeless, order, abs(move), Intercept(crossing, here + move)))
                break
    return min(options)[-1] if options else None
