from ecs_pong.sim.components import Lifetime
from ecs_pong.sim.events import LevelStarted, Missed
from ecs_pong.sim.systems.system import System
from ecs_pong.sim.units import ticks


class LifetimeSystem(System):
    """Removes what has had its time."""

    needs = Lifetime

    def process(self) -> None:
        game = self.game
        round_over = any(isinstance(event, Missed | LevelStarted) for event in game.events)
        for entity, (lifetime,) in list(game.query(Lifetime).items()):
            lifetime.age += 1
            if lifetime.age > ticks(lifetime.seconds) or (
                round_over and not lifetime.outlasts_goal
            ):
                game.delete(entity)
