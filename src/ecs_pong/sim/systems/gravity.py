from ecs_pong.ecs.system import System
from ecs_pong.sim.components import Ball, Flight, Gravity, Held, Velocity
from ecs_pong.sim.game import Game
from ecs_pong.sim.units import TICK


class GravitySystem(System[Game]):
    """Pulls things, except a ball that is held or waiting to be served."""

    needs = Gravity
    is_force = True

    def start(self) -> None:
        game = self.game
        self.falling = game.query(Gravity, Velocity)
        self.balls, self.flying, self.held = game.query(Ball), game.query(Flight), game.query(Held)

    def process(self) -> None:
        for entity, (gravity, velocity) in self.falling.items():
            if (entity in self.flying and entity not in self.held) or entity not in self.balls:
                velocity.x += gravity.x * TICK
                velocity.y += gravity.y * TICK
