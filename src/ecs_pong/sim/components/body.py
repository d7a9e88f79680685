"""Where a thing is, how fast it moves, and what shape it has."""

from dataclasses import dataclass
from functools import lru_cache

from ecs_pong.sim.declare import (
    Coordinate,
    Degrees,
    Distance,
    Length,
    Names,
    Rate,
    register,
    setting,
    state,
)
from ecs_pong.sim.physics.shape import Shape
from ecs_pong.sim.units import direction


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


@dataclass(slots=True)
class Collider:
    radius: float = setting("Of a circle.", 0.0, takes=Length)
    width: float = setting("Of a box.", 0.0, takes=Length)
    height: float = setting("Of a box.", 0.0, takes=Length)
    angle: float = setting("Degrees anticlockwise, about its position.", 0.0, takes=Degrees)
    corner: float = setting(
        "The radius that rounds a box, within its size. Half its thickness makes a capsule.",
        0.0,
        takes=Distance,
    )
    inside: bool = setting(
        "Makes it hollow: balls meet it from within, and all that is outside it is solid.", False
    )
    meets: Names | None = setting(
        "The only balls that touch it, by entity, prefab or side. "
        "With an empty list, paddles pass through it too.",
        None,
        takes=Names,
    )
    stretch: float = state(1.0)  # The product of the power-ups that lengthen or shorten it.

    def __post_init__(self) -> None:
        is_circle = self.radius > 0 and not self.width and not self.height
        is_box = self.width > 0 and self.height > 0 and not self.radius
        if not (is_circle or is_box):
            raise ValueError("expected either a radius, or both a width and a height")
        if is_box and self.corner > min(self.width, self.height) / 2:
            raise ValueError("expected corner to be at most half of the width and of the height")

    def shape(self) -> Shape:
        """As it is now, with power-ups applied."""
        return _shape(
            self.radius, self.width, self.height, self.stretch, self.angle, self.corner, self.inside
        )


register(
    Collider,
    "A circle (`radius`) or a box (`width` and `height`). "
    "It is solid, unless the thing is a ball, a goal, a portal or a pick-up.",
    requires=[Position],
)


@lru_cache(maxsize=1024)
def _shape(
    radius: float,
    width: float,
    height: float,
    stretch: float,
    angle: float,
    corner: float,
    inside: bool,
) -> Shape:
    axis_x, axis_y = direction(angle)
    if radius:
        return Shape(0.0, 0.0, radius * stretch, axis_x, axis_y, inside)
    width, height = (width * stretch, height) if width >= height else (width, height * stretch)
    corner = min(corner, min(width, height) / 2)
    return Shape(width / 2 - corner, height / 2 - corner, corner, axis_x, axis_y, inside)
