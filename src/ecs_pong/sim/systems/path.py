from typing import Final

from ecs_pong.sim.components import Home, Path, Point, Position, Velocity
from ecs_pong.sim.physics.geometry import SLOP
from ecs_pong.sim.system import System
from ecs_pong.sim.units import TICKS_PER_SECOND, length

_START: Final = Point()


class PathSystem(System):
    """Points each thing that has a path at its next point."""

    needs = Path

    def process(self) -> None:
        movers = self.game.query(Path, Home, Position, Velocity)
        for path, home, position, velocity in movers.values():
            stops = (*path.points, _START)
            for _ in range(2):  # Having arrived, it sets off again in the same tick.
                stop = stops[path.leg % len(stops)]
                dx, dy = home.x + stop.x - position.x, home.y + stop.y - position.y
                distance = length(dx, dy)
                if distance > SLOP:
                    break
                path.leg = (path.leg + 1) % len(stops)
            pace = min(path.speed / distance, float(TICKS_PER_SECOND)) if distance else 0.0
            velocity.x, velocity.y = dx * pace, dy * pace
