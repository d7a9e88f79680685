from ecs_pong.sim.components import Ball, Flight, Gravity, Velocity
from ecs_pong.sim.systems.system import System
from ecs_pong.sim.units import TICK


class GravitySystem(System):
    """Pulls things, except a ball that is waiting to be served."""

    needs = Gravity

    def process(self) -> None:
        balls, flying = self.game.query(Ball), self.game.query(Flight)
        for entity, (gravity, velocity) in self.game.query(Gravity, Velocity).items():
            if entity in flying or entity not in balls:
                velocity.x += gravity.x * TICK
                velocity.y += gravity.y * TICK
