from ecs_pong.sim import dice
from ecs_pong.sim.components import Flight, Nudge, PaddleControl, Position, Velocity
from ecs_pong.sim.events import Nudged
from ecs_pong.sim.game import Game
from ecs_pong.sim.physics.geometry import length
from ecs_pong.sim.systems.system import System
from ecs_pong.sim.units import TICKS_PER_SECOND, direction
from ecs_pong.sim.world import Entity

_RETRY = 3 * TICKS_PER_SECOND
_SCATTER = 25  # Degrees either way, so that a ball behind an obstacle does not repeat itself.


class NudgeSystem(System):
    """Turns a stalled ball toward the nearest paddle, and again every few seconds if need be."""

    needs = Nudge

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.balls = game.query(Nudge, Flight)

    def process(self) -> None:
        now = self.game.progress.tick
        for ball, (nudge, flight) in self.balls.items():
            overdue = now - flight.progress_at - nudge.after * TICKS_PER_SECOND
            if overdue >= 0 and int(overdue) % _RETRY == 0:
                self._turn(ball, nudge)

    def _turn(self, ball: Entity, nudge: Nudge) -> None:
        game = self.game
        position, velocity = game.query(Position, Velocity)[ball]
        gaps = [
            (
                length(place.x - position.x, place.y - position.y),
                place.x - position.x,
                place.y - position.y,
            )
            for _, place in game.query(PaddleControl, Position).values()
        ]
        distance, toward_x, toward_y = min(gaps, default=(0.0, 0.0, 0.0))
        if distance:
            toward_x, toward_y = toward_x / distance, toward_y / distance
        else:
            toward_x, toward_y = direction(dice.between(game.progress, 0, 360))
        cosine, sine = direction(dice.between(game.progress, -_SCATTER, _SCATTER))
        speed = max(length(velocity.x, velocity.y), nudge.min_speed)
        velocity.x = (toward_x * cosine - toward_y * sine) * speed
        velocity.y = (toward_x * sine + toward_y * cosine) * speed
        game.events.append(Nudged(ball, position.x, position.y))
