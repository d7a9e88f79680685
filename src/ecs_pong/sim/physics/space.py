"""Everything that a ball can meet, and the question "what does it meet first?"."""

from collections.abc import Container
from math import sqrt
from typing import NamedTuple

from ecs_pong.sim.components import (
    Ball,
    Bounce,
    Collider,
    Goal,
    Pickup,
    Portal,
    Position,
    Velocity,
)
from ecs_pong.sim.mode import Mode
from ecs_pong.sim.physics.body import Body, Kind
from ecs_pong.sim.physics.geometry import INSIDE, SLOP, overlap, sweep
from ecs_pong.sim.physics.grid import Grid
from ecs_pong.sim.units import TICK
from ecs_pong.sim.world import Entity, World

_SENSORS = {Goal: Kind.GOAL, Portal: Kind.PORTAL, Pickup: Kind.PICKUP}
_WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
_MOST_LOOSE_MOVERS = 8  # Beyond this, filing them anew on each tick beats checking them all.
_USUAL_TRAVEL = 6  # Units a tick, for a ball whose top speed says nothing of its usual one,
_FAST = 1500  # because it is over this.


class Contact(NamedTuple):
    time: float  # The share of the path that comes before it, or INSIDE.
    normal_x: float
    normal_y: float
    body: Body


class Overlap(NamedTuple):
    depth: float
    normal_x: float
    normal_y: float
    body: Body


class Space:
    """A cache of the world. After `refresh` it matches the world, whoever changed what."""

    def __init__(self, world: World, mode: Mode) -> None:
        self.court = mode.court
        self.bodies: dict[Entity, Body] = {}
        self.grid = Grid(reach_for(mode))
        self.rearranged = True
        """Set when a fixed body may have come, moved or grown. Collision clears it."""
        self._changed = world.watch()
        self._components = world.components
        self._colliders = world.query(Position, Collider)
        self._bounces = world.query(Bounce)
        self._pickups = world.query(Pickup)
        self._movers = 0

    def refresh(self) -> None:
        if self._changed:
            for entity in sorted(self._changed):
                self._replace(entity)
            self._changed.clear()
            self.rearranged = True
        for body in self.bodies.values():
            position, collider = body.position, body.collider
            if (
                collider.width != body.width
                or collider.height != body.height
                or collider.radius != body.unstretched_radius
                or collider.stretch != body.stretch
            ):
                body.reshape()
            elif (
                position.x == body.x
                and position.y == body.y
                and position.from_x == body.x
                and position.from_y == body.y
            ):
                continue
            body.locate()
            if body.cells or not body.moves:
                self._refile(body)

    def relocate(self, body: Body) -> None:
        """Call after moving a body."""
        body.locate()
        if body.cells:
            self._refile(body)

    def _refile(self, body: Body) -> None:
        self.grid.remove(body)
        self.grid.add(body)
        self.rearranged = self.rearranged or not body.moves

    def bounce_of(self, body: Body) -> Bounce | None:
        row = self._bounces.get(body.entity)
        return row[0] if row else None

    def is_hard(self, body: Body) -> bool:
        """Whether nothing may ever be inside it."""
        if body.kind is not Kind.SOLID:
            return False
        bounce = self.bounce_of(body)
        return bounce is None or bounce.one_way is None

    def first_contact(
        self,
        x: float,
        y: float,
        dx: float,
        dy: float,
        radius: float,
        elapsed: float = 0.0,
        ignoring: Container[Entity] = (),
    ) -> Contact | None:
        """What a ball meets first as it moves by (dx, dy) in what is left of the tick.

        Ties go to the older entity.
        """
        left, right = (x, x + dx) if dx > 0 else (x + dx, x)
        bottom, top = (y, y + dy) if dy > 0 else (y + dy, y)
        first = None
        for body in self.grid.near(left - radius, bottom - radius, right + radius, top + radius):
            if body.entity in ignoring:
                continue
            body_x, body_y = body.at(elapsed) if body.moves else (body.x, body.y)
            touch = sweep(
                x - body_x,
                y - body_y,
                dx - (body.x - body_x),
                dy - (body.y - body_y),
                body.half_width,
                body.half_height,
                body.radius + radius,
            )
            if touch is None or not self._stops(body, touch, dx, dy):
                continue
            if first is None or (touch[0], body.entity) < (first.time, first.body.entity):
                first = Contact(*touch, body)
        return first

    def holding(self, x: float, y: float, radius: float, elapsed: float) -> list[Overlap]:
        """The hard solids that a circle overlaps, oldest first."""
        found = []
        for body in self.grid.near(x - radius, y - radius, x + radius, y + radius):
            body_x, body_y = body.at(elapsed)
            depth, normal_x, normal_y = overlap(
                x - body_x, y - body_y, body.half_width, body.half_height, body.radius + radius
            )
            if depth > SLOP and self.is_hard(body):
                found.append(Overlap(depth, normal_x, normal_y, body))
        return sorted(found, key=lambda each: each.body.entity)

    def _stops(self, body: Body, touch: tuple[float, float, float], dx: float, dy: float) -> bool:
        time, normal_x, normal_y = touch
        if body.kind is Kind.SOLID:
            bounce = self.bounce_of(body)
            if bounce is None or bounce.one_way is None:
                return True
            way_x, way_y = _WAYS[bounce.one_way]
            facing = normal_x * way_x + normal_y * way_y > 0
            return time != INSIDE and facing and dx * way_x + dy * way_y < 0
        if body.kind is Kind.PORTAL:
            return time != INSIDE  # A ball starts inside the portal that it comes out of.
        return body.kind is Kind.GOAL or self._pickups[body.entity][0].by == "ball"

    def _replace(self, entity: Entity) -> None:
        if old := self.bodies.pop(entity, None):
            self.grid.remove(old)
            self._movers -= old.moves
        if entity not in self._colliders:
            return
        held = set(map(type, self._components(entity)))
        if Ball not in held:
            kind = next((kind for sensor, kind in _SENSORS.items() if sensor in held), Kind.SOLID)
            body = Body(entity, kind, *self._colliders[entity], moves=Velocity in held)
            self.bodies[entity] = body
            self._movers += body.moves
            self.grid.add(body, loose=body.moves and self._movers <= _MOST_LOOSE_MOVERS)


def reach_for(mode: Mode) -> float:
    """Room for a ball's usual move, but never so little that a big court has needless cells."""
    blueprints = [*mode.entities.values(), *mode.prefabs.values()]
    balls = [
        (each[Ball], each[Collider]) for each in blueprints if Ball in each and Collider in each
    ]
    moves = (
        2 * collider.radius + (ball.max_speed * TICK if ball.max_speed < _FAST else _USUAL_TRAVEL)
        for ball, collider in balls
    )
    things = len(blueprints) + max(map(len, mode.levels), default=0)
    sparse = sqrt(mode.court.width * mode.court.height / max(things, 2000))
    return float(max(max(moves, default=0.0), sparse))
