from ecs_pong.ecs.system import System
from ecs_pong.sim.components import (
    Becomes,
    Flight,
    Form,
    Grant,
    Gravity,
    Lifetime,
    Position,
    Shot,
    Velocity,
)
from ecs_pong.sim.events import LevelStarted, Missed
from ecs_pong.sim.game import Game
from ecs_pong.sim.rules.forms import turn_back
from ecs_pong.sim.rules.launch import retire
from ecs_pong.sim.units import ticks


class LifetimeSystem(System[Game]):
    """Removes what has had its time, and turns back what became a prefab for a time."""

    needs = Lifetime, Grant, Becomes, Shot  # A power-up in force has a lifetime.

    def start(self) -> None:
        self.lifetimes, self.forms = self.game.query(Lifetime), self.game.query(Form)
        self.shots = self.game.query(Shot, Flight, Position, Velocity)

    def process(self) -> None:
        game = self.game
        if self.shots:
            self._retire_stray_shots()
        if not (self.lifetimes or self.forms):
            return
        round_over = any(isinstance(event, Missed | LevelStarted) for event in game.events)
        for entity in list(self.forms):
            turn_back(game, entity, self.forms[entity][0], round_over)
        for entity, (lifetime,) in list(self.lifetimes.items()):
            lifetime.age += 1
            is_cut_short = round_over and not lifetime.outlasts_goal
            if is_cut_short or lifetime.age > ticks(lifetime.seconds):
                game.delete(entity)

    def _retire_stray_shots(self) -> None:
        """Those that are off the court and can never come back."""
        game, court = self.game, self.game.mode.court
        for shot, (_, _, at, velocity) in list(self.shots.items()):
            pull = game.get(shot, Gravity) or Gravity(0.0, 0.0)
            is_lost_in_x = _is_lost(at.x, velocity.x, pull.x, court.width)
            if is_lost_in_x or _is_lost(at.y, velocity.y, pull.y, court.height):
                retire(game, shot)


def _is_lost(place: float, speed: float, pull: float, size: float) -> bool:
    """Along one axis."""
    return (place < 0 and max(speed, pull) <= 0) or (place > size and min(speed, pull) >= 0)
