"""Choosing the return that a rival will find hardest to reach."""

from typing import Final

from ecs_pong.ecs.world import Entity
from ecs_pong.sim.ai.intercept import Crossing, crossing_of
from ecs_pong.sim.ai.player import Player
from ecs_pong.sim.collision.bounce import steer
from ecs_pong.sim.components import Bounce, Owner, PaddleControl, Position
from ecs_pong.sim.units import WAYS

_CHOICES: Final[tuple[float, ...]] = (-1.0, -0.6, -0.2, 0.2, 0.6, 1.0)


def best_lean(player: Player, ball: Entity, meeting: Crossing) -> float:
    """Where on the paddle to take the ball, from -1 to 1."""
    game = player.game
    bounce = game.get(player.paddle, Bounce)
    rivals = [
        player.split(position.x, position.y)
        for _, owner, position in game.query(PaddleControl, Owner, Position).values()
        if owner.side != player.side
    ]
    if not (bounce and bounce.kind != "mirror" and rivals):
        return player.memory.lean
    rival_along, rival_line = max(rivals, key=lambda rival: rival[1] * player.facing)
    _, _, velocity, collider = player.balls[ball]
    half_length, half_thickness = player.half_sizes()
    # A rival that shares its end waits for the ball to come back.
    shares_end = all(end == player.end for end in game.mode.ends.values())
    facing = player.facing if shares_end else -player.facing
    line = rival_line + (half_thickness + collider.radius) * facing
    way_x, way_y = WAYS[player.level.aim_way] if player.level.aim_way else (0.0, 0.0)
    favoured = player.split(way_x, way_y)[0]
    far_side = player.split(game.mode.court.width, game.mode.court.height)[0]

    def worth(lean: float) -> float:
        """How near to its favoured side that return ends, or else how fast the rival must be."""
        shot = steer(
            (velocity.x, velocity.y),
            player.split(0.0, player.facing),
            player.split(lean * half_length, 0.0),
            player.collider.shape(),
            collider.radius,
            bounce,
        )
        if shot:
            path = player.forecaster.path(ball, (player.split(meeting.along, meeting.across), shot))
            for leg in path:
                if arrival := crossing_of(player, leg, line, facing):
                    if favoured:
                        return 1 + (arrival.along if favoured > 0 else far_side - arrival.along)
                    return abs(arrival.along - rival_along) / (arrival.seconds + 0.01)
        return 0.0

    return max((choice * player.level.aim for choice in _CHOICES), key=worth)
