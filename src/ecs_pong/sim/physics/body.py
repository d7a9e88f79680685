"""A shape and its move through one tick, and a circle that is swept against such bodies."""

from math import inf, sqrt
from typing import Final

from ecs_pong.sim.physics import geometry, hollow
from ecs_pong.sim.physics.geometry import INSIDE, SLOP, Impact
from ecs_pong.sim.physics.shape import Shape
from ecs_pong.sim.units import Vector, length, rotated, unit, unrotated

_MOST_ADVANCES: Final = 200
_CLEAR_FOR: Final = 1 / 32  # The share of a tick for which a rebound stays off a curving surface.


class Body:
    """Its centre goes in a straight line, and so does the tip of its axis, scaled to length 1."""

    def __init__(self, entity: int, shape: Shape, x: float, y: float, moves: bool) -> None:
        self.entity = entity
        self.shape = shape
        self.moves = moves
        self.cells: list[int] = []  # Where the broad phase has filed it.
        self.turn((1.0, 0.0), (1.0, 0.0))
        self.place(x, y, x, y)

    def turn(self, before: Vector, after: Vector) -> None:
        """By these unit vectors, on top of its shape's own angle. Call `place` next."""
        shape = self.shape
        self.from_axis: Vector = rotated(before, (shape.axis_x, shape.axis_y))
        self.axis: Vector = rotated(after, (shape.axis_x, shape.axis_y))
        # Only a convex shape can be swept as it turns, so a hollow one is at its new angle at once.
        self.turns: bool = self.axis != self.from_axis and not shape.is_hollow
        self.is_plain: bool = self.axis[0] == 1 and not (self.turns or shape.is_hollow)
        self.extent_x, self.extent_y = shape.extent_at(self.axis[0], self.axis[1])
        if shape.is_hollow:  # It is solid all the way out.
            self.extent_x = self.extent_y = inf
        elif self.turns:
            self.extent_x = self.extent_y = (
                length(shape.half_width, shape.half_height) + shape.radius
            )

    def place(self, from_x: float, from_y: float, x: float, y: float) -> None:
        """Also sets the bounding box, which covers the whole move."""
        self.from_x, self.from_y = from_x, from_y
        self.x, self.y = x, y
        self.left: float = (x if x < from_x else from_x) - self.extent_x
        self.right: float = (x if x > from_x else from_x) + self.extent_x
        self.bottom: float = (y if y < from_y else from_y) - self.extent_y
        self.top: float = (y if y > from_y else from_y) + self.extent_y

    def at(self, elapsed: float) -> Vector:
        """Its centre when this share of the tick has gone."""
        return (
            self.from_x + (self.x - self.from_x) * elapsed,
            self.from_y + (self.y - self.from_y) * elapsed,
        )

    def axis_at(self, elapsed: float) -> Vector:
        if not self.turns:
            return self.axis
        x, y = self._unscaled_axis(elapsed)
        return unit(x, y)

    def to_local(self, x: float, y: float, elapsed: float) -> Vector:
        """A place as seen from its centre, with x along its width."""
        centre_x, centre_y = self.at(elapsed)
        return unrotated((x - centre_x, y - centre_y), self.axis_at(elapsed))

    def surface_motion(self, x: float, y: float, elapsed: float) -> Vector:
        """The velocity of its point at (x, y), in units a tick."""
        dx, dy = self.x - self.from_x, self.y - self.from_y
        if not self.turns:
            return dx, dy
        centre_x, centre_y = self.at(elapsed)
        rate = self._turn_rate(elapsed)
        return dx - (y - centre_y) * rate, dy + (x - centre_x) * rate

    def penetration(
        self, x: float, y: float, radius: float, elapsed: float
    ) -> tuple[float, float, float]:
        """How deep a circle lies in it at that moment, and the normal that leads out."""
        x, y = self.to_local(x, y, elapsed)
        if self.shape.is_hollow:
            depth, normal_x, normal_y = hollow.penetration(self.shape, x, y, radius)
        else:
            depth, normal_x, normal_y = geometry.penetration(self.shape, x, y, radius)
        normal_x, normal_y = rotated((normal_x, normal_y), self.axis_at(elapsed))
        return depth, normal_x, normal_y

    def impact(self, sweep: "Sweep") -> Impact | None:
        """Both may be moving, so the circle is swept as the body sees it."""
        if self.turns:
            return self._impact_while_turning(sweep)
        x, y = self.at(sweep.elapsed) if self.moves else (self.x, self.y)
        dx, dy = sweep.dx - (self.x - x), sweep.dy - (self.y - y)
        return self.impact_from_centre(sweep.x - x, sweep.y - y, dx, dy, sweep.radius)

    def impact_from_centre(
        self, x: float, y: float, dx: float, dy: float, radius: float
    ) -> Impact | None:
        """Of a circle that starts this far from its centre, as if it stood still."""
        if self.is_plain:
            return geometry.time_of_impact(self.shape, x, y, dx, dy, radius)
        x, y = unrotated((x, y), self.axis)
        dx, dy = unrotated((dx, dy), self.axis)
        if self.shape.is_hollow:
            impact = hollow.time_of_impact(self.shape, x, y, dx, dy, radius)
        else:
            impact = geometry.time_of_impact(self.shape, x, y, dx, dy, radius)
        if impact is None:
            return None
        normal_x, normal_y = rotated((impact[1], impact[2]), self.axis)
        return impact[0], normal_x, normal_y

    def clearance(self, x: float, y: float, dx: float, dy: float, elapsed: float) -> float:
        """How much faster than a turning surface a circle must leave it, in units a tick.

        Any slower, and the surface would swing into it again at once. (dx, dy) is a whole tick's.
        """
        return (
            self._most_acceleration(x, y, dx, dy, elapsed) * _CLEAR_FOR / 2 if self.turns else 0.0
        )

    def _impact_while_turning(self, sweep: "Sweep") -> Impact | None:
        """Conservative advancement: skip to the soonest moment at which they could touch."""
        left = 1 - sweep.elapsed
        dx, dy = (sweep.dx / left, sweep.dy / left) if left > 0 else (0.0, 0.0)
        pull = self._most_acceleration(sweep.x, sweep.y, dx, dy, sweep.elapsed)
        time = 0.0  # ticks
        for _ in range(_MOST_ADVANCES):
            x, y, now = sweep.x + dx * time, sweep.y + dy * time, sweep.elapsed + time
            depth, normal_x, normal_y = self.penetration(x, y, sweep.radius, now)
            if depth > SLOP and not time:
                return INSIDE, normal_x, normal_y
            surface_x, surface_y = self.surface_motion(x, y, now)
            parting = (dx - surface_x) * normal_x + (dy - surface_y) * normal_y
            if left <= 0 or (pull <= 0 and parting >= 0):
                return None
            if depth > -SLOP and parting < pull * _CLEAR_FOR / 8:
                break
            # The shape is convex, so the gap is at least gap + parting * t - pull * t * t / 2.
            # Each form of its root keeps its precision where the other would lose it.
            gap = max(0.0, -depth)
            root = sqrt(parting * parting + 2 * pull * gap)
            time += 2 * gap / (root - parting) if parting < 0 else (root + parting) / pull
            if time > left:
                return None
        return time / left, normal_x, normal_y

    def _most_acceleration(self, x: float, y: float, dx: float, dy: float, elapsed: float) -> float:
        """A bound on how a straight path seems to bend, as this turning body sees it."""
        centre_x, centre_y = self.at(elapsed)
        speed = length(dx - (self.x - self.from_x), dy - (self.y - self.from_y))
        distance = length(x - centre_x, y - centre_y) + speed * (1 - elapsed)
        rate = abs(self._turn_rate(0.5))  # It turns fastest half way.
        return 2 * rate * speed + rate * rate * (1 + rate) * distance

    def _turn_rate(self, elapsed: float) -> float:
        """Radians a tick, anticlockwise."""
        x, y = self._unscaled_axis(elapsed)
        return unrotated(self.axis, self.from_axis)[1] / (x * x + y * y)

    def _unscaled_axis(self, elapsed: float) -> Vector:
        from_x, from_y = self.from_axis
        x, y = self.axis
        return from_x + (x - from_x) * elapsed, from_y + (y - from_y) * elapsed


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

    # The game answers these three questions. The kernel only asks them.

    def stops_at(self, body: Body, impact: Impact) -> bool:
        """Whether touching this body in this way is a contact."""
        return True

    def must_avoid(self, body: Body) -> bool:
        """Whether it may never be inside this body."""
        return True

    def is_walled_by(self, body: Body) -> bool:
        """Whether it may not cross this body even to get free."""
        return True


class Contact:
    """`time` is the share of the sweep that comes before it, or INSIDE."""

    def __init__(self, body: Body, impact: Impact) -> None:
        self.body = body
        self.time, self.normal_x, self.normal_y = impact
