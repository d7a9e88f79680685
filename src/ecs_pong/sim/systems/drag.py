from ecs_pong.sim.components import Drag, Velocity
from ecs_pong.sim.physics.geometry import length
from ecs_pong.sim.systems.system import System
from ecs_pong.sim.units import TICK


class DragSystem(System):
    """Slows things down to their least speed."""

    needs = Drag

    def process(self) -> None:
        for drag, velocity in self.game.query(Drag, Velocity).values():
            speed = length(velocity.x, velocity.y)
            if speed > drag.min_speed:
                kept = max(1 - drag.rate * TICK, drag.min_speed / speed)
                velocity.x *= kept
                velocity.y *= kept
