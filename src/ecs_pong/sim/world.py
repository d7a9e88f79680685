"""One match's entities and components, kept in an esper world of its own.

esper's state is global, its queries come in no fixed order, and its entity numbers cannot be
restored. `World` hides all three, because a match must replay exactly.
"""

import weakref
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any, NoReturn, TypeVar, overload

import esper

from ecs_pong.sim.command import Command
from ecs_pong.sim.events import Event

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")

Entity = int
"""An entity is only a number. Numbers rise in order of creation and are never reused."""

_world_numbers = count(1)


def _discard(name: str) -> None:
    if esper.current_world == name:
        esper.switch_world("default")
    esper.delete_world(name)


class World:
    def __init__(self) -> None:
        self.events: list[Event] = []
        """What has happened so far in this tick, in order."""
        self.commands: dict[str, Command] = {}
        """What each seat asks for in this tick."""
        self.next_entity: Entity = 1
        self.revision = 0
        """Rises whenever an entity or a component comes or goes."""
        self._esper_ids: dict[Entity, int] = {}
        self._queries: dict[tuple[type, ...], dict[Entity, Any]] = {}
        self._queries_by_type: dict[type, list[tuple[type, ...]]] = {}
        self._out_of_order: set[tuple[type, ...]] = set()
        self._in_bulk = False
        self._watchers: weakref.WeakValueDictionary[int, set[Entity]] = (
            weakref.WeakValueDictionary()
        )
        self._name = f"ecs-pong-{next(_world_numbers)}"
        esper.switch_world(self._name)
        weakref.finalize(self, _discard, self._name)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a world lives inside esper; use Match.snapshot() to keep or move it")

    def __len__(self) -> int:
        return len(self._esper_ids)

    def __contains__(self, entity: Entity) -> bool:
        return entity in self._esper_ids

    def entities(self) -> list[Entity]:
        return list(self._esper_ids)

    def create(self, *components: object) -> Entity:
        entity = self.next_entity
        self.next_entity += 1
        self._enter()
        self._esper_ids[entity] = esper.create_entity(*components)
        self._changed(entity, components)
        return entity

    def delete(self, entity: Entity) -> None:
        components = self.components(entity)
        esper.delete_entity(self._esper_ids[entity], immediate=True)
        self._changed(entity, components)
        del self._esper_ids[entity]

    def add(self, entity: Entity, component: object) -> None:
        """Give an entity a component, in place of any that it has of the same type."""
        self._enter()
        esper.add_component(self._esper_ids[entity], component)
        self._changed(entity, [component])

    def remove(self, entity: Entity, kind: type) -> None:
        """Take a component from an entity, if it has one."""
        if self.get(entity, kind) is not None:
            self._changed(entity, [esper.remove_component(self._esper_ids[entity], kind)])

    def get(self, entity: Entity, kind: type[A]) -> A | None:
        self._enter()
        return esper.try_component(self._esper_ids.get(entity, 0), kind)

    def components(self, entity: Entity) -> tuple[Any, ...]:
        self._enter()
        return esper.components_for_entity(self._esper_ids[entity])

    @overload
    def query(self, a: type[A], /) -> dict[Entity, tuple[A]]: ...
    @overload
    def query(self, a: type[A], b: type[B], /) -> dict[Entity, tuple[A, B]]: ...
    @overload
    def query(self, a: type[A], b: type[B], c: type[C], /) -> dict[Entity, tuple[A, B, C]]: ...
    @overload
    def query(
        self, a: type[A], b: type[B], c: type[C], d: type[D], /
    ) -> dict[Entity, tuple[A, B, C, D]]: ...
    @overload
    def query(self, *kinds: type) -> dict[Entity, tuple[Any, ...]]: ...
    def query(self, *kinds: type) -> dict[Entity, Any]:
        """The entities that have all of these components, in order of creation.

        The result is live: keep it, and it stays up to date. Loop over a copy if the loop
        creates or deletes what the query holds.
        """
        if kinds not in self._queries:
            self._enter()
            found: dict[int, Any] = dict(esper.get_components(*kinds))
            self._queries[kinds] = {
                entity: found[esper_id]
                for entity, esper_id in (self._esper_ids.items() if found else ())
                if esper_id in found
            }
            for kind in kinds:
                self._queries_by_type.setdefault(kind, []).append(kinds)
        return self._queries[kinds]

    @contextmanager
    def in_bulk(self) -> Iterator[None]:
        """Add components to many old entities. Queries are put in order once, at the end."""
        self._in_bulk = True
        try:
            yield
        finally:
            self._in_bulk = False
            self._put_in_order()

    def watch(self) -> set[Entity]:
        """A set that gathers every entity that comes, goes, or gains or loses a component.

        It starts full. Whoever keeps a cache of the world empties it as they catch up.
        """
        changed = set(self._esper_ids)
        self._watchers[id(changed)] = changed
        return changed

    def replace_all(self, entities: dict[Entity, list[Any]], next_entity: Entity) -> None:
        """Make these, under their own numbers, the only entities."""
        for entity in self.entities():
            self.delete(entity)
        for entity, components in entities.items():
            self.next_entity = entity
            self.create(*components)
        self.next_entity = next_entity

    def _enter(self) -> None:
        if esper.current_world != self._name:
            esper.switch_world(self._name)

    def _changed(self, entity: Entity, components: Iterable[object]) -> None:
        self.revision += 1
        for watcher in self._watchers.values():
            watcher.add(entity)
        esper_id = self._esper_ids[entity]
        held: dict[type, object] = {}
        if esper.entity_exists(esper_id):
            held = {type(each): each for each in self.components(entity)}
        touched = {
            kinds for each in components for kinds in self._queries_by_type.get(type(each), ())
        }
        for kinds in touched:
            rows = self._queries[kinds]
            if not all(map(held.__contains__, kinds)):
                rows.pop(entity, None)
                continue
            if entity not in rows and rows and entity < next(reversed(rows)):
                self._out_of_order.add(kinds)
            rows[entity] = tuple(map(held.__getitem__, kinds))
        if self._out_of_order and not self._in_bulk:
            self._put_in_order()

    def _put_in_order(self) -> None:
        while self._out_of_order:
            rows = self._queries[self._out_of_order.pop()]
            in_order = sorted(rows.items())
            rows.clear()
            rows.update(in_order)
