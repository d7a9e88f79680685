"""Where a seat can meet a ball."""

from ecs_pong.ecs.world import Entity
from ecs_pong.sim.ai.forecast import Leg
from ecs_pong.sim.ai.player import Player
from ecs_pong.sim.units import length


class Crossing:
    """A path passing over a paddle's line, this share of the way along one leg."""

    def __init__(self, player: Player, leg: Leg, share: float, line: float) -> None:
        drift, travel = player.split(leg.dx, leg.dy)
        self.along = player.split(leg.x, leg.y)[0] + drift * share
        self.across = line
        self.seconds = leg.starts + leg.lasts * share
        self.speed = length(drift, travel) / leg.lasts
        self.bounces = leg.bounces


class Intercept:
    def __init__(self, crossing: Crossing, stand: float) -> None:
        self.crossing = crossing
        self.stand = stand  # Where along its line the main paddle must be.


def crossing_of(player: Player, leg: Leg, line: float, facing: float) -> Crossing | None:
    """Where a leg comes over a line from the side that the line faces, if it does."""
    gap = (player.split(leg.x, leg.y)[1] - line) * facing
    closing = -player.split(leg.dx, leg.dy)[1] * facing
    if 0 <= gap <= closing and closing and leg.lasts:
        return Crossing(player, leg, gap / closing, line)
    return None


def intercept(player: Player, ball: Entity, lift: float = 0.0) -> Intercept | None:
    """The first meeting that any of the seat's paddles has time for, or else its last chance.

    `lift` moves the line forward, for a paddle that will jump.
    """
    half_length, half_thickness = player.half_sizes()
    radius = player.balls[ball][3].radius
    ahead = (half_thickness + radius + lift) * player.facing
    lines = {
        paddle: player.split(home.x, home.y)[1] + ahead
        for paddle, (_, _, _, _, home) in player.paddles.items()
    }
    options: dict[Entity, tuple[bool, float, float, float, Entity, Intercept]] = {}
    for leg in player.forecaster.path(ball):
        for paddle, line in lines.items():
            crossing = crossing_of(player, leg, line, player.facing)
            if crossing is None or paddle in options:
                continue
            low, high = player.limits_along(paddle)
            beyond = max(max(low - crossing.along, crossing.along - high), 0.0)
            if beyond <= 2 * half_length + radius:
                control, position, _, _, _ = player.paddles[paddle]
                move = crossing.along - player.split(position.x, position.y)[0]
                late = abs(move) - half_length > control.speed * crossing.seconds
                hopeless = beyond > half_length or (late and not player.level.outrun)
                order = -crossing.seconds if hopeless else crossing.seconds
                meeting = Intercept(crossing, player.here() + move)
                options[paddle] = hopeless, order, abs(move), crossing.along, paddle, meeting
        if len(options) == len(lines):
            break
    return min(options.values())[-1] if options else None
