"""Every collider but the balls, as bodies that the physics can search."""

from math import sqrt
from typing import Final, Literal

from ecs_pong.ecs.world import Entity, World
from ecs_pong.sim.components import (
    Ball,
    Becomes,
    Bounce,
    Collider,
    Goal,
    Health,
    Lifetime,
    PaddleControl,
    Pickup,
    Portal,
    Position,
    Rotation,
    Velocity,
)
from ecs_pong.sim.components.rules import rules_in
from ecs_pong.sim.mode import Blueprint, Mode
from ecs_pong.sim.physics.body import Body
from ecs_pong.sim.physics.shape import Shape
from ecs_pong.sim.physics.space import Space
from ecs_pong.sim.units import TICK

Role = Literal["solid", "goal", "portal", "pickup"]

_SENSORS: Final[dict[type, Role]] = {Goal: "goal", Portal: "portal", Pickup: "pickup"}
_MIRROR: Final = Bounce()
_USUAL_TRAVEL: Final = 6  # Units a tick, for a ball whose top speed says nothing of its usual one,
_FAST: Final = 1500  # because it is over this.


class Obstacle(Body):
    """A body, with the live components that say what a contact with it means."""

    def __init__(self, entity: Entity, parts: Blueprint) -> None:
        position: Position = parts[Position]
        x, y = float(position.x), float(position.y)
        super().__init__(entity, parts[Collider].shape(), x, y, Velocity in parts)
        self.position = position
        self.collider: Collider = parts[Collider]
        self.rotation: Rotation | None = parts.get(Rotation)
        self.is_permanent = not self.moves and parts.keys().isdisjoint((Health, Becomes, Lifetime))
        self.role: Role = next((role for kind, role in _SENSORS.items() if kind in parts), "solid")
        self.bounce: Bounce = parts.get(Bounce, _MIRROR)
        self.pickup: Pickup | None = parts.get(Pickup)

    def is_hard(self) -> bool:
        """Whether what it meets may never be inside it."""
        return self.role == "solid" and self.bounce.one_way is None and self.collider.meets != ()


class Obstacles(Space[Obstacle]):
    """A cache of the world. After `update` it matches the world, whoever changed what."""

    def __init__(self, world: World, mode: Mode) -> None:
        super().__init__(usual_reach(mode))
        self.by_entity: dict[Entity, Obstacle] = {}
        self.gates: set[Entity] = set()
        """The solids that report each ball that passes into them."""
        self._listed: list[Obstacle] = []  # The same, since a list is quicker to go through.
        self._moving: list[Obstacle] = []
        self._ball_shapes: dict[Entity, tuple[Collider, Shape]] = {}
        self._world = world
        self._changed = world.changes.watch(world.entities())

    def update(self) -> None:
        """Anyone may resize a collider or move a wall without saying so. This marks those."""
        for it in self._listed:
            is_moved = not it.moves and (it.position.x != it.x or it.position.y != it.y)
            if is_moved or it.collider.cached_shape is not it.shape:
                self._world.changes.mark(it.entity)
        if self._changed:
            for entity in sorted(self._changed):
                self._replace(entity)
            self._changed.clear()
            self._listed = list(self.by_entity.values())
            self._moving = [it for it in self._listed if it.moves]
        for it in self._moving:
            at = it.position
            if it.rotation is not None:
                self.follow(it)
            elif at.x != it.x or at.y != it.y or at.from_x != it.from_x or at.from_y != it.from_y:
                self.move(it, at.from_x, at.from_y, at.x, at.y)

    def mark_edits(self) -> None:
        """For a scene, which must also learn of a ball that is resized."""
        self.update()
        for entity, (collider, shape) in self._ball_shapes.items():
            if collider.cached_shape is not shape:
                self._world.changes.mark(entity)

    def follow(self, obstacle: Obstacle) -> None:
        """Call after changing the position or the rotation of one that moves."""
        position, rotation = obstacle.position, obstacle.rotation
        if rotation is not None:
            obstacle.turn((rotation.from_x, rotation.from_y), (rotation.x, rotation.y))
        self.move(obstacle, position.from_x, position.from_y, position.x, position.y)

    def _replace(self, entity: Entity) -> None:
        if entity in self.by_entity:
            self.remove(self.by_entity.pop(entity))
            self.gates.discard(entity)
        parts = self._world.components(entity)
        self._ball_shapes.pop(entity, None)
        if Collider in parts and Ball in parts:
            self._ball_shapes[entity] = parts[Collider], parts[Collider].shape()
        elif Collider in parts and Position in parts:
            self.by_entity[entity] = obstacle = Obstacle(entity, parts)
            self.add(obstacle)
            has_gate_rule = any(rule.on == "pass" for rule in rules_in(parts))
            is_open = obstacle.collider.meets == () and PaddleControl not in parts
            if obstacle.role == "solid" and (has_gate_rule or is_open):
                self.gates.add(entity)


def usual_reach(mode: Mode) -> float:
    """Room for a ball's usual move, but never so little that a big court has needless cells."""
    things = len(mode.blueprints) + max([len(level) for level in mode.levels], default=0)
    reach = sqrt(mode.court.width * mode.court.height / max(things, 2000))
    for each in mode.blueprints:
        if Ball in each and Collider in each:
            travel = each[Ball].max_speed * TICK if each[Ball].max_speed < _FAST else _USUAL_TRAVEL
            reach = max(reach, 2.0 * each[Collider].radius + travel)
    return reach
