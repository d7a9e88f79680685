"""The one kind of shape: a box with rounded corners, centred on the origin."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Shape:
    """Every point within `radius` of a box. A plain box has no radius, and a circle no box."""

    half_width: float = 0.0
    half_height: float = 0.0
    radius: float = 0.0

    def extent(self) -> tuple[float, float]:
        """How far it reaches from its centre, along x and along y."""
        return self.half_width + self.radius, self.half_height + self.radius

    def plus(self, other: "Shape") -> "Shape":
        """The Minkowski sum: the two shapes touch when the centre of one touches this."""
        return Shape(
            self.half_width + other.half_width,
            self.half_height + other.half_height,
            self.radius + other.radius,
        )
