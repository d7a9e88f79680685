from ecs_pong.ecs.system import System
from ecs_pong.sim.command import REST
from ecs_pong.sim.components import PaddleControl, Velocity
from ecs_pong.sim.game import Game
from ecs_pong.sim.units import length


class InputSystem(System[Game]):
    """Turns each seat's command into the velocity of its paddles."""

    def start(self) -> None:
        self.paddles = self.game.query(PaddleControl, Velocity)

    def process(self) -> None:
        commands = self.game.commands
        for control, velocity in self.paddles.values():
            x, y, action = commands.get(control.seat, REST)
            speed = control.speed * control.overdrive  # Only a computer's overdrive is above 1.
            if control.axis == "x":
                velocity.x = x * speed
            elif control.axis == "y":
                velocity.y = y * speed
            else:
                speed /= max(1.0, length(x, y))  # A diagonal is no faster.
                velocity.x, velocity.y = x * speed, y * speed
            if action or control.action_ticks:
                control.action_ticks = control.action_ticks + 1 if action else 0
            if action and control.jump and control.standing:  # It jumps only from the ground.
                velocity.y = control.jump
