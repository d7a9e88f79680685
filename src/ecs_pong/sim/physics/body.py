"""A shape, and its straight move through one tick."""

from ecs_pong.sim.physics.geometry import Impact, penetration, time_of_impact
from ecs_pong.sim.physics.shape import Shape


class Body:
    def __init__(self, entity: int, shape: Shape, x: float, y: float, moves: bool) -> None:
        self.entity = entity
        self.shape = shape
        self.moves = moves
        self.extent_x, self.extent_y = shape.extent()
        self.cells: list[int] = []  # Where the broad phase has filed it.
        self.place(x, y, x, y)

    def place(self, from_x: float, from_y: float, x: float, y: float) -> None:
        """Also sets the bounding box, which covers the whole move."""
        self.from_x, self.from_y = from_x, from_y
        self.x, self.y = x, y
        self.left: float = (x if x < from_x else from_x) - self.extent_x
        self.right: float = (x if x > from_x else from_x) + self.extent_x
        self.bottom: float = (y if y < from_y else from_y) - self.extent_y
        self.top: float = (y if y > from_y else from_y) + self.extent_y

    def at(self, elapsed: float) -> tuple[float, float]:
        """Its centre when this share of the tick has gone."""
        return (
            self.from_x + (self.x - self.from_x) * elapsed,
            self.from_y + (self.y - self.from_y) * elapsed,
        )

    def penetration(
        self, x: float, y: float, radius: float, elapsed: float
    ) -> tuple[float, float, float]:
        """How deep a circle lies in it at that moment, and the normal that leads out."""
        centre_x, centre_y = self.at(elapsed)
        return penetration(self.shape, x - centre_x, y - centre_y, radius)

    def impact(self, sweep: "Sweep") -> Impact | None:
        """Both may be moving, so the circle is swept as the body sees it."""
        x, y = self.at(sweep.elapsed) if self.moves else (self.x, self.y)
        dx, dy = sweep.dx - (self.x - x), sweep.dy - (self.y - y)
        return time_of_impact(self.shape, sweep.x - x, sweep.y - y, dx, dy, sweep.radius)


class Sweep:
    """A circle at (x, y) that will move by (dx, dy) in what is left of the tick."""

    def __init__(self, x: float, y: float, dx: float, dy: float, radius: float) -> None:
        self.x, self.y = x, y
        self.dx, self.dy = dx, dy
        self.radius = radius
        self.elapsed = 0.0  # The share of the tick that has gone.

    def advance(self, time: float) -> None:
        """Make this share of the rest of the move."""
        if time > 0:
            self.x, self.y = self.x + self.dx * time, self.y + self.dy * time
            self.dx, self.dy = self.dx * (1 - time), self.dy * (1 - time)
            self.elapsed += (1 - self.elapsed) * time

    def stops_at(self, body: Body, impact: Impact) -> bool:
        """Whether touching this body in this way is a contact. The game overrides it."""
        return True

    def must_avoid(self, body: Body) -> bool:
        """Whether it may never be inside this body. The game overrides it."""
        return True


class Contact:
    """`time` is the share of the sweep that comes before it, or INSIDE."""

    def __init__(self, body: Body, impact: Impact) -> None:
        self.body = body
        self.time, self.normal_x, self.normal_y = impact
