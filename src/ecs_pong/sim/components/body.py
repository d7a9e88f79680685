"""Where a thing is, and how fast it moves."""

from dataclasses import dataclass

from ecs_pong.sim.declare import Coordinate, Rate, register, setting, state


@dataclass(slots=True)
class Position:
    x: float = setting("Units from the left edge.", takes=Coordinate)
    y: float = setting("Units from the bottom edge.", takes=Coordinate)
    # Where this tick's move began. Collision sweeps the path, and Render interpolates along it.
    from_x: float = state(0.0)
    from_y: float = state(0.0)

    def __post_init__(self) -> None:
        self.jump_to(self.x, self.y)

    def jump_to(self, x: float, y: float) -> None:
        """Move without passing through the space between."""
        self.x = self.from_x = x
        self.y = self.from_y = y


register(
    Position, "The centre of a thing. The origin is the court's bottom left corner, and y is up."
)


@dataclass(slots=True)
class Velocity:
    x: float = setting("Units a second to the right.", 0.0, takes=Rate)
    y: float = setting("Units a second upward.", 0.0, takes=Rate)
    tempo: float = state(1.0)  # The product of the power-ups that speed or slow it.


register(Velocity, "Makes a thing move.", requires=[Position])
