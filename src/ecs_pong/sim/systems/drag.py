from ecs_pong.sim.components import Drag, Velocity
from ecs_pong.sim.game import Game
from ecs_pong.sim.system import System
from ecs_pong.sim.units import TICK, length


class DragSystem(System):
    """Slows things down to their least speed."""

    needs = Drag
    is_force = True

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.dragged = game.query(Drag, Velocity)

    def process(self) -> None:
        for drag, velocity in self.dragged.values():
            speed = length(velocity.x, velocity.y)
            if speed > drag.min_speed:
                kept = max(1 - drag.rate * TICK, drag.min_speed / speed)
                velocity.x *= kept
                velocity.y *= kept
