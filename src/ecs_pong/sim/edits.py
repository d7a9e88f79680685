"""Adds to the changes that the world marks those that it cannot see: edits to a field.

Anyone may write `collider.width = 20`, or move a wall, without telling anybody. The only way to
notice is to compare each collider with a copy.
"""

from ecs_pong.sim.components import Ball, Collider, Position, Velocity
from ecs_pong.sim.world import Entity, World


class _Seen:
    def __init__(self, entity: Entity, position: Position, collider: Collider, moves: bool) -> None:
        self.entity, self.position, self.collider, self.moves = entity, position, collider, moves
        self.x, self.y = position.x, position.y
        self.radius, self.width, self.height = collider.radius, collider.width, collider.height
        self.stretch, self.angle, self.corner = collider.stretch, collider.angle, collider.corner
        self.inside = collider.inside


class EditWatcher:
    def __init__(self, world: World, watches_balls: bool) -> None:
        self._changed = world.changes.watch(world.entities())
        self._colliders = world.query(Position, Collider)
        self._moving, self._balls = world.query(Velocity), world.query(Ball)
        self._watches_balls = watches_balls
        self._seen: dict[Entity, _Seen] = {}

    def take(self) -> list[Entity]:
        """In order, the entities that were marked, resized or (if fixed) moved since last time."""
        changed = self._changed
        for seen in self._seen.values():
            collider = seen.collider
            if (
                collider.width != seen.width
                or collider.height != seen.height
                or collider.radius != seen.radius
                or collider.stretch != seen.stretch
                or collider.angle != seen.angle
                or collider.corner != seen.corner
                or collider.inside is not seen.inside
                or (not seen.moves and (seen.position.x != seen.x or seen.position.y != seen.y))
            ):
                changed.add(seen.entity)
        if not changed:
            return []
        entities = sorted(changed)
        changed.clear()
        for entity in entities:
            row = self._colliders.get(entity)
            if row is not None and (self._watches_balls or entity not in self._balls):
                self._seen[entity] = _Seen(entity, row[0], row[1], entity in self._moving)
            else:
                self._seen.pop(entity, None)
        return entities
