"""Where a thing is, what shape it has, and what moves it."""

from dataclasses import dataclass
from typing import Annotated

from ecs_pong.sim.declare import (
    Bounds,
    Coordinate,
    Length,
    Rate,
    Speed,
    component,
    setting,
    state,
    table,
)


@table
class Point:
    """A place, or a shift from one."""

    x: Coordinate = setting("To the right.", 0.0)
    y: Coordinate = setting("Upward.", 0.0)


@component
class Position:
    """The centre of a thing. The origin is the court's bottom left corner, and y is up."""

    x: Coordinate = setting("Units from the left edge.")
    y: Coordinate = setting("Units from the bottom edge.")
    # Where this tick's move began. Collision retraces the path, and Render blends along it.
    from_x: float = state(0.0)
    from_y: float = state(0.0)

    def __post_init__(self) -> None:
        self.jump_to(self.x, self.y)

    def jump_to(self, x: float, y: float) -> None:
        """Move without passing through the space between."""
        self.x = self.from_x = x
        self.y = self.from_y = y


@component
class Velocity:
    """Makes a thing move. Balls, paddles and things with a path or gravity always have one."""

    x: Rate = setting("Units a second to the right.", 0.0)
    y: Rate = setting("Units a second upward.", 0.0)
    tempo: float = state(1.0)  # The product of the power-ups that speed or slow it.


@component
class Collider:
    """A circle (`radius`) or a box (`width` and `height`).

    It is solid, unless the thing is a ball, a goal, a portal or a pick-up.
    """

    radius: Length = setting("Of a circle.", 0.0)
    width: Length = setting("Of a box.", 0.0)
    height: Length = setting("Of a box.", 0.0)
    stretch: float = state(1.0)  # The product of the power-ups that lengthen or shorten it.

    def __post_init__(self) -> None:
        is_circle = self.radius and not self.width and not self.height
        is_box = self.width and self.height and not self.radius
        if not (is_circle or is_box):
            raise ValueError("expected either a radius, or both a width and a height")

    def shape(self) -> tuple[float, float, float]:
        """Half the width, half the height and the radius, with power-ups applied."""
        if self.width >= self.height:
            return self.width * self.stretch / 2, self.height / 2, self.radius * self.stretch
        return self.width / 2, self.height * self.stretch / 2, 0.0

    def extent(self) -> tuple[float, float]:
        """How far it reaches from its centre, along x and along y."""
        half_width, half_height, radius = self.shape()
        return half_width + radius, half_height + radius


@component
class Gravity:
    """Pulls a thing down, or any other way."""

    x: Rate = setting("Units a second, each second, to the right.", 0.0)
    y: Rate = setting("Units a second, each second, upward.", -900.0)


@component
class Drag:
    """Slows a thing, as a table slows a puck."""

    rate: Annotated[float, Bounds(0, 60)] = setting("The share of its speed lost a second.")
    min_speed: Speed = setting("It is not slowed below this.", 0.0)


@component
class Path:
    """Carries a thing from where it starts through some points and back, over and over."""

    points: tuple[Point, ...] = setting("Each is a shift from where it starts.")
    speed: Speed = setting("Units a second.")
    leg: int = state(0)  # The point that it is heading for; one past the last is its start.


@dataclass(slots=True)
class Home:
    """Where a paddle, a served ball or a thing with a path began."""

    x: float
    y: float
