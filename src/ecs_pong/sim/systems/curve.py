from typing import Final

from ecs_pong.ecs.system import System
from ecs_pong.sim.components import Ball, Flight, Spin, Velocity
from ecs_pong.sim.game import Game
from ecs_pong.sim.units import TICK, rotated, unit

_SPIN_FOR_A_RADIAN: Final = 500  # This much turns a ball with a `curve` of 1 by a radian a second.
_FADING: Final = 0.5  # The share of its spin that it loses a second.


class CurveSystem(System[Game]):
    """Bends the flight of a spinning ball, and leaves its speed as it is."""

    needs = Spin
    is_force = True

    def start(self) -> None:
        self.spinning = self.game.query(Spin, Ball, Velocity, Flight)

    def process(self) -> None:
        for spin, ball, velocity, _ in self.spinning.values():
            turn = unit(1.0, ball.curve * spin.speed / _SPIN_FOR_A_RADIAN * TICK)
            velocity.x, velocity.y = rotated((velocity.x, velocity.y), turn)
            spin.speed *= 1 - _FADING * TICK
