"""The shape that a thing has."""

from functools import lru_cache

from ecs_pong.ecs.declare import component, derived, setting, state
from ecs_pong.sim.components.body import Position
from ecs_pong.sim.physics.shape import Shape
from ecs_pong.sim.quantities import Degrees, Distance, Length, Names
from ecs_pong.sim.units import direction


@component(requires=[Position])
class Collider:
    """A circle (`radius`) or a box (`width` and `height`).

    It is solid, unless the thing is a ball, a goal, a portal or a pick-up.
    """

    radius: Length = setting("Of a circle.", 0.0)
    width: Length = setting("Of a box.", 0.0)
    height: Length = setting("Of a box.", 0.0)
    angle: Degrees = setting("Degrees anticlockwise, about its position.", 0.0)
    corner: Distance = setting(
        "The radius that rounds a box, within its size. Half its thickness makes a capsule.", 0.0
    )
    inside: bool = setting(
        "Makes it hollow: balls meet it from within, and all that is outside it is solid. "
        "A ball, or a thing with a `rotor` or a `track`, cannot be hollow.",
        False,
    )
    meets: Names | None = setting(
        "The only balls that touch it, by entity, prefab or side. "
        "With an empty list, paddles pass through it too.",
        None,
    )
    stretch: float = state(1.0)  # The product of the power-ups that lengthen or shorten it.
    cached_shape: Shape | None = derived()

    def __post_init__(self) -> None:
        is_circle = self.radius > 0 and not self.width and not self.height
        is_box = self.width > 0 and self.height > 0 and not self.radius
        if not (is_circle or is_box):
            raise ValueError("expected either a radius, or both a width and a height")
        if is_box and self.corner > min(self.width, self.height) / 2:
            raise ValueError("expected corner to be at most half of the width and of the height")

    def shape(self) -> Shape:
        """As it is now, with power-ups applied."""
        shape = self.cached_shape
        if shape is None:
            size = self.radius, self.width, self.height, self.stretch
            shape = self.cached_shape = _shape(*size, self.angle, self.corner, self.inside)
        return shape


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
