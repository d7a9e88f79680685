"""A set of bodies, and the question "what does this circle meet first?"."""

from ecs_pong.sim.physics.body import Body, Contact, Sweep
from ecs_pong.sim.physics.broad_phase import BroadPhase
from ecs_pong.sim.physics.geometry import SLOP


class Space(BroadPhase):
    def move(self, body: Body, from_x: float, from_y: float, x: float, y: float) -> None:
        if x != body.x or y != body.y or from_x != body.from_x or from_y != body.from_y:
            body.place(from_x, from_y, x, y)
            if body.cells:
                self.remove(body)
                self.add(body)

    def along(self, x: float, y: float, to_x: float, to_y: float, radius: float) -> list[Body]:
        """The bodies that a circle may touch on its way from one place to another."""
        left, right = (x, to_x) if x < to_x else (to_x, x)
        bottom, top = (y, to_y) if y < to_y else (to_y, y)
        return self.near(left - radius, bottom - radius, right + radius, top + radius)

    def first_contact(self, sweep: Sweep) -> Contact | None:
        """Ties go to the older entity."""
        first: Contact | None = None
        x, y = sweep.x, sweep.y
        for body in self.along(x, y, x + sweep.dx, y + sweep.dy, sweep.radius):
            impact = body.impact(sweep)
            if impact is None or not sweep.stops_at(body, impact):
                continue
            if (
                first is None
                or impact[0] < first.time
                or (impact[0] == first.time and body.entity < first.body.entity)
            ):
                first = Contact(body, impact)
        return first

    def overlapping(self, sweep: Sweep, x: float, y: float) -> list[Body]:
        """The bodies that the circle must avoid and would be in at this place, oldest first."""
        found = [
            body
            for body in self.along(x, y, x, y, sweep.radius)
            if body.penetration(x, y, sweep.radius, sweep.elapsed)[0] > SLOP
            and sweep.must_avoid(body)
        ]
        return sorted(found, key=lambda body: body.entity)
