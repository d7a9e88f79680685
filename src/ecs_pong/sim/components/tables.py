"""Small groups of settings that several components use."""

from ecs_pong.ecs.declare import setting, table
from ecs_pong.sim.quantities import Coordinate
from ecs_pong.sim.units import MAX_DISTANCE


@table
class Point:
    """A place, or a shift from one."""

    x: Coordinate = setting("To the right.", 0.0)
    y: Coordinate = setting("Upward.", 0.0)


@table
class Area:
    """A part of the court. An edge that is left out is the court's own."""

    left: Coordinate = setting("Its least x.", 0.0)
    right: Coordinate = setting("Its greatest x.", float(MAX_DISTANCE))
    bottom: Coordinate = setting("Its least y.", 0.0)
    top: Coordinate = setting("Its greatest y.", float(MAX_DISTANCE))

    def __post_init__(self) -> None:
        if self.left >= self.right or self.bottom >= self.top:
            raise ValueError("expected left to be less than right, and bottom less than top")
