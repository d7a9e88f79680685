"""Detects the changes that the world cannot mark: edits to a field.

Anyone may write `collider.width = 20`, or move a wall, without telling anybody. The only way to
notice is to compare each with a copy.
"""

from ecs_pong.sim.changes import COLLIDER_WRITES
from ecs_pong.sim.components import Ball, Collider, Position, Velocity
from ecs_pong.sim.world import Entity, World


class _Place:
    def __init__(self, entity: Entity, position: Position) -> None:
        self.entity, self.position = entity, position
        self.x, self.y = position.x, position.y


class EditWatcher:
    def __init__(self, world: World, watches_balls: bool) -> None:
        self._changed = world.changes.watch(world.entities())
        self._colliders = world.query(Position, Collider)
        self._moving, self._balls = world.query(Velocity), world.query(Ball)
        self._watches_balls = watches_balls
        self._places: dict[Entity, _Place] = {}  # Of what does not move.
        self._listed: list[_Place] = []  # The same, since a list is quicker to go through.
        self._sizes: dict[Entity, tuple[Collider, object]] = {}
        self._writes = 0

    def take(self) -> list[Entity]:
        """In order, the entities that were marked, resized or (if fixed) moved since last time."""
        changed = self._changed
        for seen in self._listed:
            if seen.position.x != seen.x or seen.position.y != seen.y:
                changed.add(seen.entity)
        if self._writes != COLLIDER_WRITES.count:
            self._writes = COLLIDER_WRITES.count
            changed.update([it for it, (now, was) in self._sizes.items() if _size(now) != was])
        if not changed:
            return []
        entities = sorted(changed)
        changed.clear()
        for entity in entities:
            self._places.pop(entity, None)
            self._sizes.pop(entity, None)
            row = self._colliders.get(entity)
            if row is not None and (self._watches_balls or entity not in self._balls):
                self._sizes[entity] = row[1], _size(row[1])
                if entity not in self._moving:
                    self._places[entity] = _Place(entity, row[0])
        self._listed = list(self._places.values())
        return entities


def _size(it: Collider) -> object:
    return it.radius, it.width, it.height, it.stretch, it.angle, it.corner, it.inside
