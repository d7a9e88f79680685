from ecs_pong.sim.components import Grant, Lifetime
from ecs_pong.sim.events import LevelStarted, Missed
from ecs_pong.sim.system import System
from ecs_pong.sim.units import ticks


class LifetimeSystem(System):
    """Removes what has had its time."""

    needs = Lifetime, Grant  # A power-up in force has a lifetime.

    def process(self) -> None:
        game = self.game
        if not game.query(Lifetime):
            return
        round_over = any(isinstance(event, Missed | LevelStarted) for event in game.events)
        for entity, (lifetime,) in list(game.query(Lifetime).items()):
            lifetime.age += 1
            if lifetime.age > ticks(lifetime.seconds) or (
                round_over and not lifetime.outlasts_goal
            ):
                game.delete(entity)
