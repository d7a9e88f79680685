"""A real key at the wrong depth is told where it belongs."""

from collections.abc import Iterable, Iterator
from dataclasses import is_dataclass, replace
from typing import Any, get_args, get_origin

from ecs_pong.ecs.declare import COMPONENTS
from ecs_pong.modes.building.document import ModeFile
from ecs_pong.modes.building.prefabs import SECTIONS
from ecs_pong.modes.problems import Fault
from ecs_pong.modes.reading.describe import hints_of, unwrapped
from ecs_pong.modes.reading.source import Table

Place = tuple[str, ...]
"""The way to a table. `_ANY` stands for a name that the author chooses."""

_ANY = "NAME"
_ENTITY: Place = ("entities", _ANY)
_MOST_NAMED = 5
_SYNONYMS = {"extends": "is", "image": "sheet"}  # Each is right in one table and wrong in another.


def with_right_places(faults: Iterable[Fault], root: type, document: Table) -> Iterator[Fault]:
    """`root` declares the top of the file: that of a mode or of a theme."""
    places: dict[str, list[Place]] = {}  # By key.
    for fault in faults:
        if fault.unknown and not places:
            for *place, key in _every_key(root):
                places.setdefault(key, []).append(tuple(place))
        is_misplaced = fault.unknown and fault.key[-1] in places
        yield replace(fault, message=_advice(fault, places, document)) if is_misplaced else fault


def _every_key(root: type) -> Iterator[Place]:
    yield from _keys_under(root, ())
    if root is ModeFile:
        yield from ((*_ENTITY, key) for key in ("is", "edge", *COMPONENTS))
        for key, kind in COMPONENTS.items():
            yield from _keys_under(kind, (*_ENTITY, key))


def _keys_under(hint: Any, place: Place) -> Iterator[Place]:
    base, _ = unwrapped(hint)
    if isinstance(base, type) and is_dataclass(base):
        for key, inner in hints_of(base).items():
            yield *place, key
            yield from _keys_under(inner, (*place, key))
    elif get_origin(base) is dict:
        yield from _keys_under(get_args(base)[1], (*place, _ANY))
    elif get_origin(base) in (tuple, list):
        yield from _keys_under(get_args(base)[0], place)


def _advice(fault: Fault, places: dict[str, list[Place]], document: Table) -> str:
    *above, key = (part for part in fault.key if isinstance(part, str))
    in_entity = len(above) >= 2 and above[0] in SECTIONS
    here = (*_ENTITY, *above[2:]) if in_entity else tuple(above)
    entity = document[above[0]][above[1]] if in_entity else {}

    def distance(place: Place) -> tuple[int, int]:
        """Least for a place in the same table as the key, and then for a shallow one."""
        pairs = enumerate(zip(here, place, strict=False))
        shortest = min(len(here), len(place))
        shared = next((at for at, (own, its) in pairs if its not in (own, _ANY)), shortest)
        return -shared, len(place)

    synonym = _SYNONYMS.get(key, "")
    if (-len(here), len(here)) in map(distance, places.get(synonym, ())):  # It is a key here.
        return f"unknown key; did you mean {synonym!r}?"
    least = min(map(distance, places[key]))
    nearest = [place for place in places[key] if distance(place) == least]
    nearest = [place for place in nearest if place[2:3] and place[2] in entity] or nearest
    named = [_spelled(place, in_entity) for place in nearest[:_MOST_NAMED]]
    advice = f"`{key}` belongs {' or '.join(named)}"
    # Inside a component, it may as well be a wrong guess at one of that component's own keys.
    is_unsure = len(here) > 2 and -least[0] < min(len(here), least[1])
    return f"{advice}; here, {fault.message.partition('; ')[2]}" if is_unsure else advice


def _spelled(place: Place, in_entity: bool) -> str:
    if not place:
        return "at the top of the file, above the first [table]"
    if place == _ENTITY:
        return "on the entity itself" if in_entity else "in an entity, such as `[entities.ball]`"
    if place[:2] == _ENTITY:
        inner = ".".join(place[2:])
        return f"in `{inner}`" if in_entity else f"in an entity's `{inner}`"
    return f"in `[{'.'.join(place)}]`"
