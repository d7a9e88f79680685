from ecs_pong.ecs.system import System
from ecs_pong.sim.components import Rotation, Rotor
from ecs_pong.sim.game import Game
from ecs_pong.sim.units import TICK, direction, rotated, unit


class RotorSystem(System[Game]):
    """Turns things at a steady rate."""

    needs = Rotor

    def process(self) -> None:
        for rotor, rotation in self.game.query(Rotor, Rotation).values():
            x, y = rotated((rotation.x, rotation.y), direction(rotor.speed * TICK))
            rotation.turn_to(unit(x, y))
