"""One esper world, with the three things that esper cannot do.

esper cannot give an entity back its old number after a restore, its queries come in no fixed
order, and it tells nobody what has changed. Its own functions work on this world as well.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from typing import Any, NoReturn, TypeVar, overload

import esper

from ecs_pong.ecs.changes import Changes
from ecs_pong.ecs.coercion import Extensible

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")
E = TypeVar("E")
F = TypeVar("F")

Entity = int
"""An entity is only a number. Numbers rise in order of creation, and are esper's too."""

Parts = dict[Any, Any]
"""The components of one entity, by type."""

_world_numbers = count(1)


@dataclass(frozen=True, slots=True)
class Identity:
    """On every entity."""

    name: str
    born: int = 0  # tick


class World(Extensible):
    def __init__(self) -> None:
        self.changes = Changes()
        """Marks each entity that comes, goes, or gains or loses a component."""
        self.kinds: list[Any] = []
        """Every type of component that it has ever held."""
        self.events: list[Any] = []
        """What has happened so far in this tick, in order."""
        self.next_entity: Entity = 1
        self._name = f"ecs-pong-{next(_world_numbers)}"
        self._parts: dict[Any, Parts] = {}  # By entity, as they were at the last `catch_up`.
        self._named: dict[object, Entity] = {}
        self._queries: dict[tuple[Any, ...], dict[Entity, Any]] = {}
        self._queries_by_kind: dict[Any, list[tuple[Any, ...]]] = {}
        self._out_of_order: set[tuple[Any, ...]] = set()
        self._in_bulk = self._is_closed = False
        self.enter()
        self._cached: object = esper.get_component(World)
        esper._entity_count = iter(self._take_number, None)  # type: ignore[assignment]

    def __reduce__(self) -> NoReturn:
        raise TypeError("a world lives inside esper; use Match.snapshot() to keep or move it")

    def __len__(self) -> int:
        return len(self._parts)

    def __contains__(self, entity: object) -> bool:
        return entity in self._parts

    def enter(self) -> None:
        """Make this the world that esper's functions act on. They act on one at a time."""
        if esper.current_world is not self._name:
            if self._is_closed:
                raise RuntimeError("this world went with its match; keep the Match, not its game")
            esper.switch_world(self._name)

    def close(self) -> None:
        if esper.current_world == self._name:
            esper.switch_world("default")
        esper.delete_world(self._name)
        self._is_closed = True

    def entities(self) -> list[Entity]:
        return sorted(self._parts)

    def find(self, name: object) -> Entity | None:
        return self._named.get(name)

    def get(self, entity: object, kind: type[A]) -> A | None:
        parts = self._parts.get(entity)
        return None if parts is None else parts.get(kind)

    def components(self, entity: object) -> Parts:
        """An entity that does not exist has none."""
        return self._parts.get(entity, {}).copy()

    def create(self, *components: object) -> Entity:
        """Make an entity with these components, and with all that they bring."""
        entity = self._take_number()
        self.insert(entity, self.completed(entity, list(components)))
        return entity

    def add(self, entity: Any, *components: object) -> None:
        """Give an entity components, in place of any of the same types, and all that they bring."""
        self.catch_up()
        if entity not in self._parts:
            raise KeyError(f"there is no entity {entity}")
        self.insert(int(entity), self.completed(int(entity), list(components)))

    def completed(self, entity: Entity, components: list[Any]) -> list[Any]:
        """These, and whatever else the entity must then have. A game says what that is."""
        raise NotImplementedError

    def insert(self, entity: Entity, components: list[Any]) -> None:
        """Put in exactly these, in place of any of the same types. A new number is a new entity."""
        self.catch_up()
        if entity not in self._parts:
            following, self.next_entity = self.next_entity, entity
            self._parts[esper.create_entity()] = {}
            self.next_entity = following
        for component in components:
            esper.add_component(entity, component)
            self._parts[entity][type(component)] = component
            if isinstance(component, Identity):
                self._named[component.name] = entity
        self._note_change(entity, [type(component) for component in components])

    def remove(self, entity: Any, kind: type[Any]) -> None:
        """Take a component from an entity, if it has one."""
        self.catch_up()
        if self.get(entity, kind) is not None:
            esper.remove_component(entity, kind)
            del self._parts[entity][kind]
            self._note_change(int(entity), [kind])

    def delete(self, entity: Any) -> None:
        self.catch_up()
        esper.delete_entity(entity, immediate=True)
        self._forget(int(entity))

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
    def query(
        self, a: type[A], b: type[B], c: type[C], d: type[D], e: type[E], /
    ) -> dict[Entity, tuple[A, B, C, D, E]]: ...
    @overload
    def query(
        self, a: type[A], b: type[B], c: type[C], d: type[D], e: type[E], f: type[F], /
    ) -> dict[Entity, tuple[A, B, C, D, E, F]]: ...
    @overload
    def query(self, *kinds: type) -> dict[Entity, tuple[Any, ...]]: ...
    def query(self, *kinds: type) -> dict[Entity, Any]:
        """The entities that have all of these components, in order of creation.

        The result is live: keep it, and it stays up to date. Loop over a copy if the loop
        creates or deletes what the query holds.
        """
        rows = self._queries.get(kinds)
        if rows is None:
            self.catch_up()
            rows = self._queries[kinds] = dict(sorted(esper.get_components(*kinds)))
            for kind in kinds:
                self._queries_by_kind.setdefault(kind, []).append(kinds)
        return rows

    @contextmanager
    def in_bulk(self) -> Iterator[None]:
        """Add components to many old entities. Queries are sorted once, at the end."""
        self._in_bulk = True
        try:
            yield
        finally:
            self._in_bulk = False
            self._sort_queries()

    def catch_up(self) -> None:
        """Take in what was done through esper's functions. Any of that empties its query cache."""
        self.enter()
        esper.clear_dead_entities()
        if esper.get_component(World) is self._cached:
            return
        self._cached = esper.get_component(World)
        held: dict[int, Any] = {it: esper.components_for_entity(it) for it in esper.get_entities()}
        for entity in sorted(self._parts.keys() | held.keys()):
            before = self._parts.setdefault(entity, {}).copy()
            if entity not in held:
                self._forget(entity)
                continue
            for kind in before.keys() - map(type, held[entity]):
                del self._parts[entity][kind]
                self._note_change(entity, [kind])
            new = [each for each in held[entity] if before.get(type(each)) is not each]
            if new or not before:
                self.add(entity, *new)

    def after_outside_code(self) -> None:
        """Call when a plug-in or a bot may have changed anything."""
        self.catch_up()

    def _take_number(self) -> Entity:
        self.next_entity += 1
        return self.next_entity - 1

    def _forget(self, entity: Entity) -> None:
        parts = self._parts.pop(entity)
        if self._named.get(parts[Identity].name) == entity:
            del self._named[parts[Identity].name]
        self._note_change(entity, parts)

    def _note_change(self, entity: Entity, changed: Iterable[Any]) -> None:
        self._cached = esper.get_component(World)
        self.changes.mark(entity)
        held = self._parts.get(entity, {})
        affected: set[tuple[Any, ...]] = set()
        for kind in changed:
            if kind not in self.kinds:
                self.kinds.append(kind)
            affected.update(self._queries_by_kind.get(kind, ()))
        for kinds in affected:
            rows = self._queries[kinds]
            row = [held[kind] for kind in kinds if kind in held]
            if len(row) < len(kinds):
                rows.pop(entity, None)
                continue
            if entity not in rows and rows and entity < next(reversed(rows)):
                self._out_of_order.add(kinds)
            rows[entity] = tuple(row)
        if not self._in_bulk:
            self._sort_queries()

    def _sort_queries(self) -> None:
        while self._out_of_order:
            rows = self._queries[self._out_of_order.pop()]
            in_order = sorted(rows.items())
            rows.clear()
            rows.update(in_order)
