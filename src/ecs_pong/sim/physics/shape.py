"""The one kind of shape: a box with rounded corners, at any angle, centred on the origin."""

from dataclasses import dataclass
from functools import lru_cache

from ecs_pong.sim.units import Vector


@dataclass(frozen=True, slots=True)
class Shape:
    """Every point within `radius` of a box. A plain box has no radius, and a circle no box."""

    half_width: float = 0.0
    half_height: float = 0.0
    radius: float = 0.0
    axis_x: float = 1.0  # The unit vector along its width. Angles are kept so, to need no sines.
    axis_y: float = 0.0
    is_hollow: bool = False  # If so, it is all that lies outside the outline that is solid.

    def is_circle(self) -> bool:
        return self.radius > 0 and not (self.half_width or self.half_height)

    def half_size(self) -> Vector:
        """Half its own width and height, whatever its angle."""
        return self.half_width + self.radius, self.half_height + self.radius

    def half_sides(self) -> tuple[float, float]:
        """Half its length, then half its thickness, whichever way it lies."""
        half_width, half_height = self.half_size()
        return max(half_width, half_height), min(half_width, half_height)

    def extent(self) -> Vector:
        """How far it reaches from its centre, along x and along y."""
        return self.extent_at(self.axis_x, self.axis_y)

    def extent_at(self, axis_x: float, axis_y: float) -> Vector:
        cosine, sine = abs(axis_x), abs(axis_y)
        return (
            self.half_width * cosine + self.half_height * sine + self.radius,
            self.half_width * sine + self.half_height * cosine + self.radius,
        )

    def plus(self, other: "Shape") -> "Shape":
        """The Minkowski sum of two upright shapes: they touch when one's centre touches this."""
        return _upright(
            self.half_width + other.half_width,
            self.half_height + other.half_height,
            self.radius + other.radius,
        )


@lru_cache(maxsize=256)  # A frozen dataclass is slow to make.
def _upright(half_width: float, half_height: float, radius: float) -> Shape:
    return Shape(half_width, half_height, radius)
