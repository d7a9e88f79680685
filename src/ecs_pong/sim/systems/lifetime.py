from ecs_pong.sim.components import Becomes, Form, Grant, Lifetime
from ecs_pong.sim.events import LevelStarted, Missed
from ecs_pong.sim.forms import turn_back
from ecs_pong.sim.game import Game
from ecs_pong.sim.system import System
from ecs_pong.sim.units import ticks


class LifetimeSystem(System):
    """Removes what has had its time, and turns back what became a prefab for a time."""

    needs = Lifetime, Grant, Becomes  # A power-up in force has a lifetime.

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.lifetimes, self.forms = game.query(Lifetime), game.query(Form)

    def process(self) -> None:
        game = self.game
        if not (self.lifetimes or self.forms):
            return
        round_over = any(isinstance(event, Missed | LevelStarted) for event in game.events)
        for entity, (form,) in list(self.forms.items()):
            turn_back(game, entity, form, round_over)
        for entity, (lifetime,) in list(self.lifetimes.items()):
            lifetime.age += 1
            if lifetime.age > ticks(lifetime.seconds) or (
                round_over and not lifetime.outlasts_goal
            ):
                game.delete(entity)
