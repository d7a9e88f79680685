from ecs_pong.sim import dice
from ecs_pong.sim.components import Flight, Nudge, PaddleControl, Position, Velocity
from ecs_pong.sim.events import Nudged
from ecs_pong.sim.game import Game
from ecs_pong.sim.physics.geometry import length
from ecs_pong.sim.systems.system import System
from ecs_pong.sim.units import TICKS_PER_SECOND, direction
from ecs_pong.sim.world import Entity

_RETRY = 2 * TICKS_PER_SECOND
_SCATTER = 25  # Degrees either way, so that a ball behind an obstacle does not repeat itself.


class NudgeSystem(System):
    """Turns a stalled ball toward a paddle, and again every two seconds until play resumes."""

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
        paddles = [place for _, place in game.query(PaddleControl, Position).values()]
        toward_x, toward_y = direction(dice.between(game.progress, 0, 360))
        if paddles:
            paddle = dice.pick(game.progress, paddles)
            if distance := length(paddle.x - position.x, paddle.y - position.y):
                toward_x = (paddle.x - position.x) / distance
                toward_y = (paddle.y - position.y) / distance
        cosine, sine = direction(dice.between(game.progress, -_SCATTER, _SCATTER))
        speed = max(length(velocity.x, velocity.y), nudge.min_speed)
        velocity.x = (toward_x * cosine - toward_y * sine) * speed
        velocity.y = (toward_x * sine + toward_y * cosine) * speed
        game.events.append(Nudged(ball, position.x, position.y))
