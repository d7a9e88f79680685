from itertools import pairwise
from typing import Final

from ecs_pong.ecs.system import System
from ecs_pong.sim.components import Home, Path, Point, Position, Velocity
from ecs_pong.sim.game import Game
from ecs_pong.sim.physics.geometry import SLOP
from ecs_pong.sim.units import TICKS_PER_SECOND, length

_START: Final = Point()


class PathSystem(System[Game]):
    """Points each thing that has a path at the place where this tick's travel ends."""

    needs = Path

    def process(self) -> None:
        movers = self.game.query(Path, Home, Position, Velocity)
        for path, home, position, velocity in movers.values():
            _steer(path, home, position, velocity)


def _steer(path: Path, home: Home, position: Position, velocity: Velocity) -> None:
    """Speed that is left over at a point is spent on the next leg, so no lap runs slow."""
    stops, speed, x, y = [*path.points, _START], path.speed, position.x, position.y
    velocity.x = velocity.y = 0.0
    while speed > 0:
        stop = stops[path.leg % len(stops)]
        dx, dy = home.x + stop.x - x, home.y + stop.y - y
        if (distance := length(dx, dy)) > SLOP:
            pace = min(speed / distance, float(TICKS_PER_SECOND))
            velocity.x, velocity.y = velocity.x + dx * pace, velocity.y + dy * pace
            x, y, speed = x + dx, y + dy, speed - distance * TICKS_PER_SECOND
            if speed < SLOP * TICKS_PER_SECOND:
                return
        path.leg = (path.leg + 1) % len(stops)
        if path.leg == 0:  # Whole laps within one tick change nothing.
            lap = _lap(stops)
            speed = speed % (lap * TICKS_PER_SECOND) if lap > 2 * SLOP * len(stops) else 0.0


def _lap(stops: list[Point]) -> float:
    lap = 0.0
    for start, end in pairwise([_START, *stops]):
        lap += length(end.x - start.x, end.y - start.y)
    return lap
