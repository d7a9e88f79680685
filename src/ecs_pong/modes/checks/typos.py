"""A mistyped name makes a new entity or prefab, where it was meant to change an inherited one."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from difflib import get_close_matches
from itertools import islice

from ecs_pong.modes.building.inherit import Layers
from ecs_pong.modes.building.prefabs import SECTIONS
from ecs_pong.modes.problems import Fault, Key
from ecs_pong.modes.reading.source import Table

_ALIKE = 0.8  # As difflib measures it: "padle" is this like "paddle", and "paddle_big" is not.
_MOST_COMPARED = 100  # Keeps a file with thousands of names quick to check.


def with_typos(faults: list[Fault], layers: Layers, made: Collection[str]) -> Iterator[Fault]:
    """The faults, and names that look mistyped. `made` has the prefabs that are spawned or laid."""
    lacking = dict.fromkeys(fault.key[:2] for fault in faults if fault.incomplete)
    guesses = {
        key: _in_other_section(key, layers.table) or _meant(key, layers)
        for key in islice(lacking, _MOST_COMPARED)
    }
    for fault in faults:
        if fault.incomplete and (meant := guesses.get(fault.key[:2])):
            hint = f"(by {fault.key[1]!r}, did you mean {meant!r}?)"
            yield replace(fault, message=f"{fault.message} {hint}")
        else:
            yield fault
    faulty = {fault.key[:2] for fault in faults}
    for key in islice(_unused(layers.table, made), _MOST_COMPARED):
        if key not in faulty and (meant := _meant(key, layers)):
            yield Fault(key, f"nothing uses this; did you mean {meant!r}?")


def in_wrong_section(layers: Layers, made: Collection[str]) -> Iterator[Fault]:
    """Warnings, as of a [prefabs.ball] that was meant to change [entities.ball]."""
    for key in _unused(layers.table, made):
        if meant := _in_other_section(key, layers.table):
            yield Fault(key, f"nothing uses this; did you mean {meant!r}?")


def _in_other_section(key: Key, document: Table) -> str | None:
    """The prefab that has an entity's name, or the reverse, unless one is built on the other."""
    if len(key) < 2 or key[0] not in SECTIONS:
        return None
    name, other = str(key[1]), "prefabs" if key[0] == "entities" else "entities"
    entity = _table(_table(document, "entities"), name)
    is_there = _table(_table(document, other), name)
    return f"{other}.{name}" if is_there and name not in _normalized([entity.get("is")]) else None


def _unused(document: Table, made: Collection[str]) -> Iterator[Key]:
    """Prefabs that nothing is made from, and entities that are nowhere and own nothing."""
    if document.get("plugins"):  # They can use anything.
        return
    prefabs, entities = (dict(_tables(document, section)) for section in SECTIONS)
    everything = [*entities.values(), *prefabs.values()]
    bases = _normalized(each.get("is") for each in everything)
    for name in prefabs:
        if name not in bases and name not in made:
            yield "prefabs", name
    sides = _normalized(_table(table, "owner").get("side") for table in everything)
    seats = _normalized(_table(table, "paddle_control").get("seat") for table in everything)
    for name, table in entities.items():
        is_placed = not table.keys().isdisjoint(("is", "edge", "position", "owner"))
        if not (is_placed or name in sides or name in seats):
            yield "entities", name


def _meant(key: Key, layers: Layers) -> str | None:
    """The inherited name that is nearly this one."""
    if len(key) < 2 or key[0] not in SECTIONS:
        return None
    inherited: list[str] = []
    for source in layers.sources:
        if source.has(key):
            break
        inherited += dict(islice(_tables(source.table, str(key[0])), _MOST_COMPARED))
    return next(iter(get_close_matches(str(key[1])[:100], inherited, 1, _ALIKE)), None)


def _table(table: Table, key: str) -> Table:
    found = table.get(key)
    return found if isinstance(found, dict) else {}


def _tables(document: Table, section: str) -> Iterator[tuple[str, Table]]:
    return (item for item in _table(document, section).items() if isinstance(item[1], dict))


def _normalized(names: Iterable[object]) -> set[str]:
    return {name.strip().lower() for name in names if isinstance(name, str)}
