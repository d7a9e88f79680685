"""One match's esper world, with the three things that esper cannot do.

esper holds the components. But it cannot give an entity back its old number after a restore,
its queries come in no fixed order, and it tells nobody what has changed.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any, NoReturn, TypeVar, overload

import esper

from ecs_pong.sim.changes import Changes
from ecs_pong.sim.components import Identity

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")
E = TypeVar("E")
F = TypeVar("F")

Entity = int
"""An entity is only a number. Numbers rise in order of creation and are never reused."""

_world_numbers = count(1)


class World:
    def __init__(self) -> None:
        self.changes = Changes()
        """Marks each entity that comes, goes, or gains or loses a component."""
        self.kinds: list[Any] = []
        """Every type of component that it has ever held."""
        self._name = f"ecs-pong-{next(_world_numbers)}"
        self._esper_ids: dict[Entity, int] = {}
        self._named: dict[str, Entity] = {}
        self._queries: dict[tuple[Any, ...], dict[Entity, Any]] = {}
        self._queries_by_kind: dict[Any, list[tuple[Any, ...]]] = {}
        self._out_of_order: set[tuple[Any, ...]] = set()
        self._in_bulk = False
        self._is_closed = False
        self.enter()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a world lives inside esper; use Match.snapshot() to keep or move it")

    def __len__(self) -> int:
        return len(self._esper_ids)

    def __contains__(self, entity: Entity) -> bool:
        return entity in self._esper_ids

    def enter(self) -> None:
        """Make this the world that esper's functions act on. They act on one at a time."""
        if esper.current_world != self._name:
            if self._is_closed:
                raise RuntimeError("this world went with its match; keep the Match, not its game")
            esper.switch_world(self._name)

    def close(self) -> None:
        if esper.current_world == self._name:
            esper.switch_world("default")
        esper.delete_world(self._name)
        self._is_closed = True

    def entities(self) -> list[Entity]:
        return sorted(self._esper_ids)

    def find(self, name: str) -> Entity | None:
        return self._named.get(name)

    def get(self, entity: Entity, kind: type[A]) -> A | None:
        self.enter()
        return esper.try_component(self._esper_ids.get(entity, 0), kind)

    def components(self, entity: Entity) -> dict[Any, Any]:
        """By type. An entity that does not exist has none."""
        if entity not in self._esper_ids:
            return {}
        self.enter()
        held: tuple[Any, ...] = esper.components_for_entity(self._esper_ids[entity])
        return {type(component): component for component in held}

    def insert(self, entity: Entity, components: list[Any]) -> None:
        """Put in exactly these, in place of any of the same types. A new number is a new entity."""
        self.enter()
        if entity not in self._esper_ids:
            self._esper_ids[entity] = esper.create_entity()
        for component in components:
            esper.add_component(self._esper_ids[entity], component)
            if isinstance(component, Identity):
                self._named[component.name] = entity
        self._update_queries(entity, [type(component) for component in components])

    def remove(self, entity: Entity, kind: type[Any]) -> None:
        """Take a component from an entity, if it has one."""
        if self.get(entity, kind) is not None:
            esper.remove_component(self._esper_ids[entity], kind)
            self._update_queries(entity, [kind])

    def delete(self, entity: Entity) -> None:
        held = self.components(entity)
        esper.delete_entity(self._esper_ids.pop(entity), immediate=True)
        if self._named.get(held[Identity].name) == entity:
            del self._named[held[Identity].name]
        self._update_queries(entity, held)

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
            self.enter()
            found: dict[int, Any] = dict(esper.get_components(*kinds))
            numbers = sorted(self._esper_ids.items()) if found else []
            rows = {entity: found[esper_id] for entity, esper_id in numbers if esper_id in found}
            self._queries[kinds] = rows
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

    def _update_queries(self, entity: Entity, changed: Iterable[Any]) -> None:
        self.changes.mark(entity)
        held = self.components(entity)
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
