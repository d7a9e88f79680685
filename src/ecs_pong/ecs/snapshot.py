"""The whole state of a world as plain values: to restore, or to hash.

It is kept by column, with one list for each field of each type of component, since a whole list
can be read and compared far faster than its items one by one.
"""

from hashlib import blake2b
from operator import attrgetter
from typing import Any, Final

from mypy_extensions import mypyc_attr

from ecs_pong.ecs.declare import LOOKS
from ecs_pong.ecs.values import field_names, from_values, is_immutable, unshared
from ecs_pong.ecs.world import Entity, Identity, World

_EXACT_AS_FLOAT: Final = 1 << 53


@mypyc_attr(serializable=True)
class Table:
    """The components of one type. Immutable ones are kept as they are, in a single column."""

    def __init__(self, kind: Any, rows: dict[Entity, Any]) -> None:
        self.kind = kind
        self.entities = list(rows)
        components = [row[0] for row in rows.values()]
        self.columns: list[list[Any]] = [components]
        if not is_immutable(kind):
            self.columns = [unshared(kind, _column(components, it)) for it in field_names(kind)]

    def component(self, index: int) -> Any:
        values = [column[index] for column in self.columns]
        if is_immutable(self.kind):
            return values[0]
        return from_values(self.kind, unshared(self.kind, values))


@mypyc_attr(serializable=True)
class Snapshot:
    """A moment of a world. It never changes, so it can be restored any number of times."""

    def __init__(self, world: World, tables: list[Table], origin: Any = None) -> None:
        self.origin = origin  # What it is a moment of, for the game to check.
        self.next_entity = world.next_entity
        self.tables = {table.kind: table for table in tables if table.entities}


def take(world: World, origin: object) -> Snapshot:
    world.catch_up()
    return Snapshot(world, [Table(kind, world.query(kind)) for kind in world.kinds], origin)


def restore(world: World, snapshot: Snapshot) -> None:
    """Writes in place, and only what differs. So references to components stay live."""
    world.catch_up()
    with world.in_bulk():
        _delete_unsaved(world, snapshot.tables[Identity])
        for kind in world.kinds:
            if kind not in snapshot.tables:
                for entity in list(world.query(kind)):
                    world.remove(entity, kind)
        missing: dict[Entity, list[Any]] = {}
        for table in snapshot.tables.values():
            _restore_table(world, table, missing)
        for entity in sorted(missing):
            world.insert(entity, missing[entity])
    world.next_entity = snapshot.next_entity


def _delete_unsaved(world: World, saved: Table) -> None:
    """Those made since the snapshot, and those whose number then meant another entity."""
    now = Table(Identity, world.query(Identity))
    if now.entities != saved.entities or now.columns != saved.columns:
        then = dict(zip(saved.entities, saved.columns[0], strict=True))
        for entity, identity in zip(now.entities, now.columns[0], strict=True):
            if then.get(entity) is not identity and then.get(entity) != identity:
                world.delete(entity)


def _restore_table(world: World, saved: Table, missing: dict[Entity, list[Any]]) -> None:
    """The components that must be put back whole are added to `missing`."""
    kind, columns, entities = saved.kind, saved.columns, saved.entities
    rows: dict[Entity, Any] = world.query(kind)
    if list(rows) != entities:
        for entity in sorted(rows.keys() - set(entities)):
            world.remove(entity, kind)
        kept = []
        for index, entity in enumerate(entities):
            if entity in rows:
                kept.append(index)
            else:
                missing.setdefault(entity, []).append(saved.component(index))
        entities, columns = list(rows), [[column[index] for index in kept] for column in columns]

    components = [row[0] for row in rows.values()]
    if is_immutable(kind):
        for index in _differences(components, columns[0]):
            missing.setdefault(entities[index], []).append(columns[0][index])
        return
    is_cached = not getattr(kind, "is_written_every_tick", False)
    for name, column in zip(field_names(kind), columns, strict=True):
        values = unshared(kind, column)
        for index in _differences(_column(components, name), values):
            setattr(components[index], name, values[index])
            if is_cached:
                world.changes.mark(entities[index])


def _column(components: list[Any], field: str) -> list[Any]:
    return [getattr(component, field) for component in components]


def _differences(now: list[Any], then: list[Any]) -> list[int]:
    try:
        if now == then:
            return []
        return [at for at in range(len(now)) if now[at] is not then[at] and now[at] != then[at]]
    except ValueError:  # A plug-in's NumPy array cannot say whether it is equal to another.
        return list(range(len(now)))


def digest(world: World) -> str:
    """A hash of everything that can affect a later tick. `repr` gives floats exactly."""
    world.catch_up()
    state = blake2b(str(world.next_entity).encode(), digest_size=16)
    for kind in sorted(set(world.kinds) - LOOKS, key=attrgetter("__name__")):
        rows: dict[Entity, Any] = world.query(kind)
        table = Table(kind, {entity: row for entity, row in rows.items() if entity > 0})
        if table.entities:
            columns = [[_canonical(value) for value in column] for column in table.columns]
            state.update(repr((kind.__name__, table.entities, columns)).encode())
    return state.hexdigest()


def _canonical(value: Any) -> Any:
    """1 and 1.0 play the same, and so do 0.0 and -0.0, so they must hash the same."""
    if isinstance(value, float) or (isinstance(value, int) and abs(value) < _EXACT_AS_FLOAT):
        return float(value) + 0.0
    return value
