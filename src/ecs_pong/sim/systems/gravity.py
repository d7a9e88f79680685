from ecs_pong.sim.components import Ball, Flight, Gravity, Held, Velocity
from ecs_pong.sim.game import Game
from ecs_pong.sim.system import System
from ecs_pong.sim.units import TICK


class GravitySystem(System):
    """Pulls things, except a ball that is held or waiting to be served."""

    needs = Gravity
    is_force = True

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.falling = game.query(Gravity, Velocity)
        self.balls, self.flying, self.held = game.query(Ball), game.query(Flight), game.query(Held)

    def process(self) -> None:
        for entity, (gravity, velocity) in self.falling.items():
            if (entity in self.flying and entity not in self.held) or entity not in self.balls:
                velocity.x += gravity.x * TICK
                velocity.y += gravity.y * TICK
