"""Where a thing is, and how fast it moves."""

from ecs_pong.ecs.declare import component, setting, state
from ecs_pong.sim.quantities import Coordinate, Rate


@component(is_written_every_tick=True)
class Position:
    """The centre of a thing. The origin is the court's bottom left corner, and y is up."""

    x: Coordinate = setting("Units from the left edge.")
    y: Coordinate = setting("Units from the bottom edge.")
    # Where this tick's move began. Collision sweeps the path, and Render interpolates along it.
    from_x: float = state(0.0)
    from_y: float = state(0.0)

    def __post_init__(self) -> None:
        self.jump_to(self.x, self.y)

    def jump_to(self, x: float, y: float) -> None:
        """Move without passing through the space between."""
        self.x = self.from_x = x
        self.y = self.from_y = y


@component(requires=[Position], is_written_every_tick=True)
class Velocity:
    """Makes a thing move."""

    x: Rate = setting("Units a second to the right.", 0.0)
    y: Rate = setting("Units a second upward.", 0.0)
    tempo: float = state(1.0)  # The product of the power-ups that speed or slow it.
