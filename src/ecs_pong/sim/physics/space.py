"""A set of bodies, and the question "what does this circle meet first?"."""

from ecs_pong.sim.physics.body import Body, Contact, Sweep
from ecs_pong.sim.physics.broad_phase import B, BroadPhase
from ecs_pong.sim.physics.geometry import SLOP


class Space(BroadPhase[B]):
    def move(self, body: B, from_x: float, from_y: float, x: float, y: float) -> None:
        body.place(from_x, from_y, x, y)
        if body.cells:
            self.remove(body)
            self.add(body)

    def near_body(self, body: Body) -> list[B]:
        """It is among them itself."""
        return self.near(body.from_x, body.from_y, body.x, body.y, body.extent_x, body.extent_y)

    def first_contact(self, sweep: Sweep) -> Contact | None:
        """Ties go to the older entity."""
        first: Contact | None = None
        x, y, radius = sweep.x, sweep.y, sweep.radius
        for body in self.near(x, y, x + sweep.dx, y + sweep.dy, radius, radius):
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

    def overlapping(self, sweep: Sweep, x: float, y: float) -> list[B]:
        """The bodies that the circle must avoid and would be in at this place, oldest first."""
        found = [
            body
            for body in self.near(x, y, x, y, sweep.radius, sweep.radius)
            if body.penetration(x, y, sweep.radius, sweep.elapsed)[0] > SLOP
            and sweep.must_avoid(body)
        ]
        return sorted(found, key=lambda body: body.entity)
