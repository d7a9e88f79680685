from typing import Final

from ecs_pong.ecs.system import System
from ecs_pong.sim.components import Position, Velocity
from ecs_pong.sim.game import Game
from ecs_pong.sim.units import MAX_SPEED, TICK, capped

_FAST: Final = MAX_SPEED / 4  # No power-up takes a slower thing past the limit.


class MovementSystem(System[Game]):
    """Moves everything in a straight line, and notes where it came from."""

    def start(self) -> None:
        self.movers = self.game.query(Position, Velocity)

    def process(self) -> None:
        for position, velocity in self.movers.values():
            seconds = velocity.tempo * TICK  # The tempo is 1, unless a power-up changes it.
            if abs(velocity.x) + abs(velocity.y) > _FAST:
                velocity.x, velocity.y = capped(
                    (velocity.x, velocity.y), MAX_SPEED / velocity.tempo
                )
            position.from_x = x = position.x
            position.from_y = y = position.y
            position.x = x + velocity.x * seconds
            position.y = y + velocity.y * seconds
