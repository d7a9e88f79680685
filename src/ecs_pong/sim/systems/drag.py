from ecs_pong.ecs.system import System
from ecs_pong.sim.components import Drag, Velocity
from ecs_pong.sim.game import Game
from ecs_pong.sim.units import TICK, length


class DragSystem(System[Game]):
    """Slows things down to their least speed."""

    needs = Drag
    is_force = True

    def start(self) -> None:
        self.dragged = self.game.query(Drag, Velocity)

    def process(self) -> None:
        for drag, velocity in self.dragged.values():
            speed = length(velocity.x, velocity.y)
            if speed > drag.min_speed:
                kept = max(1 - drag.rate * TICK, drag.min_speed / speed)
                velocity.x *= kept
                velocity.y *= kept
