from math import sqrt

from ecs_pong.ecs.system import System
from ecs_pong.ecs.world import Entity
from ecs_pong.sim.components import Ball, Difficulty, Flight, Held, Position, Velocity
from ecs_pong.sim.events import PaddleHit, SpedUp
from ecs_pong.sim.game import Game
from ecs_pong.sim.units import length, times_due


class DifficultySystem(System[Game]):
    """Speeds balls up, by the hit or by the clock."""

    needs = Difficulty

    def start(self) -> None:
        self.balls = self.game.query(Difficulty, Flight)

    def process(self) -> None:
        game = self.game
        for event in game.events:
            if isinstance(event, PaddleHit) and event.ball in self.balls:
                self._on_hit(event.ball, event.rally)
        for ball, (difficulty, flight) in self.balls.items():
            if difficulty.every_seconds:
                flown = game.progress.tick - flight.served_at
                for _ in range(times_due(flown, difficulty.every_seconds)):
                    self._speed_up(ball, difficulty)

    def _on_hit(self, ball: Entity, hits: int) -> None:
        difficulty, _ = self.balls[ball]
        if hits in difficulty.at_hits:
            step = difficulty.at_hits.index(hits)
            self._speed_up(ball, difficulty, difficulty.speeds[step] if difficulty.speeds else None)
        elif difficulty.every_hits and hits % difficulty.every_hits == 0:
            self._speed_up(ball, difficulty)

    def _speed_up(self, ball: Entity, difficulty: Difficulty, listed: float | None = None) -> None:
        """To the `listed` speed, or else by the factor. Only the chosen axes change."""
        limits, position, velocity = self.game.query(Ball, Position, Velocity)[ball]
        held = self.game.get(ball, Held)
        if held:  # A caught ball stands still, so it is the throw that gets faster.
            velocity = Velocity(held.velocity_x, held.velocity_y)
        x = 0.0 if difficulty.axis == "y" else velocity.x
        y = 0.0 if difficulty.axis == "x" else velocity.y
        speed = length(x, y)
        wanted = speed * difficulty.factor if listed is None else listed
        # Together with the axis that does not change, it must stay within the ball's top speed.
        unchanged = length(velocity.x - x, velocity.y - y)
        most = sqrt(max(0.0, limits.max_speed * limits.max_speed - unchanged * unchanged))
        wanted = min(wanted, max(speed, most))
        if not speed or wanted == speed:
            return
        if x:
            velocity.x = x / speed * wanted
        if y:
            velocity.y = y / speed * wanted
        if held:
            held.velocity_x, held.velocity_y = velocity.x, velocity.y
        self.game.events.append(SpedUp(ball, position.x, position.y, wanted))
