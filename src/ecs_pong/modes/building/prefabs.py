"""Fills in what an entity takes from its prefab (`is`) and from the court (`edge`)."""

from ecs_pong.ecs.declare import COMPONENTS
from ecs_pong.ecs.names import suggestion
from ecs_pong.modes.building.document import Shorthand
from ecs_pong.modes.building.inherit import MAX_DEPTH, is_removed, merged, pruned
from ecs_pong.modes.problems import Fault, Key, shown
from ecs_pong.modes.reading import validation
from ecs_pong.modes.reading.source import Table
from ecs_pong.modes.reading.validation import as_list
from ecs_pong.sim.mode import Court

SECTIONS = ("prefabs", "entities")

_COMPONENTS_WITH_NAMES = {"collider", "points", "penalty", "spawner", "grant", "becomes"}
_EDGE_THICKNESS = 40  # units


def fill_in(document: Table, faults: list[Fault]) -> Table:
    """The document with each `is` replaced by what it stands for, and removed things gone."""
    prefabs, entities = (_tables(document, section, faults) for section in SECTIONS)
    done: dict[str, Table] = {}

    def filled(key: Key, own: Table, chain: tuple[str, ...]) -> Table:
        own = dict(own)
        base = own.pop("is", False)
        if base is False or is_removed(base):
            return own
        name = base.strip().lower() if isinstance(base, str) else ""
        if name not in prefabs:
            message = f"there is no prefab {shown(base)}; {suggestion(name, prefabs)}"
        elif name in chain:
            message = f"prefabs go in a cycle: {' -> '.join((*chain, name))}"
        elif len(chain) >= MAX_DEPTH:
            message = f"prefabs are nested past the limit of {MAX_DEPTH}"
        else:
            # A prefab's collider adjusts an edge, where a parent file's would give way to it.
            edge = {"edge": own.pop("edge")} if isinstance(own.get("edge"), str) else {}
            return merged(prefab(name, chain), own) | edge
        faults.append(Fault((*key, "is"), message))
        return own

    def prefab(name: str, chain: tuple[str, ...] = ()) -> Table:
        if name not in done:
            done[name] = filled(("prefabs", name), prefabs[name], (*chain, name))
        return done[name]

    rest = pruned({key: each for key, each in document.items() if key not in SECTIONS})
    filled_prefabs = {name: prefab(name) for name in prefabs}
    filled_entities = {name: filled(("entities", name), own, ()) for name, own in entities.items()}
    everything = [*prefabs.values(), *entities.values()]
    targets = _names_under(everything, ("prefab",))
    if wanted := _names_under(everything, ("meets", "by", "entity")) & prefabs.keys():
        for name, table in filled_prefabs.items():
            filled_prefabs[name] = _tagged(table, wanted & _ancestors(name, prefabs))
        for name, table in filled_entities.items():
            bases = _ancestors(entities[name].get("is"), prefabs)
            filled_entities[name] = _tagged(table, wanted & bases)
    return rest | {
        "prefabs": {
            name: _without_false(table) | (_taken_away(table) if name in targets else {})
            for name, table in filled_prefabs.items()
        },
        "entities": {name: _without_false(table) for name, table in filled_entities.items()},
    }


def _names_under(entities: list[Table], keys: tuple[str, ...]) -> set[str]:
    """The names that any collider or rule gives for these keys."""
    found: set[str] = set()
    for entity in entities:
        for component in entity.keys() & _COMPONENTS_WITH_NAMES:
            for table in as_list(entity[component]):
                for key in table.keys() & keys if isinstance(table, dict) else ():
                    found.update(str(name).strip().lower() for name in as_list(table[key]))
    return found


def _ancestors(name: object, prefabs: dict[str, Table]) -> set[str]:
    """A prefab, and those that it builds on."""
    found: set[str] = set()
    while isinstance(name, str) and (name := name.strip().lower()) in prefabs and name not in found:
        found.add(name)
        name = prefabs[name].get("is")
    return found


def _tagged(entity: Table, names: set[str]) -> Table:
    """`is` is gone once it is filled in, so the prefabs that others ask about are kept as tags."""
    tags = pruned(entity).get("tags") or {}
    if not (names and isinstance(tags, dict)):
        return entity
    own = as_list(tags.get("names", []))
    return entity | {"tags": tags | {"names": [*own, *sorted(it for it in names if it not in own)]}}


def _taken_away(prefab: Table) -> Table:
    """What a thing loses as it becomes this prefab."""
    gone = (key for key, value in prefab.items() if value is False or is_removed(value))
    return {key: False for key in gone if key in COMPONENTS}


def _tables(document: Table, section: str, faults: list[Fault]) -> dict[str, Table]:
    named = document.get(section, {})
    if is_removed(named):
        return {}
    if not isinstance(named, dict):
        faults.append(Fault((section,), f"expected tables such as [{section}.ball]"))
        return {}
    tables = {name: each for name, each in named.items() if isinstance(each, dict)}
    for name, each in named.items():
        if each is False:
            advice = suggestion(name, tables)
            faults.append(Fault((section, name), f"nothing inherited has this name; {advice}"))
        elif name not in tables and not is_removed(each):
            faults.append(
                Fault((section, name), f"expected a table, not {shown(each)}", unknown=True)
            )
    return tables


def _without_false(entity: Table) -> Table:
    """`false` is allowed even for a component that was not inherited."""
    return {
        key: value
        for key, value in pruned(entity).items()
        if value is not False or key not in COMPONENTS
    }


def place_on_edge(entity: Table, court: Court, key: Key, faults: list[Fault]) -> Table:
    """The entity with `edge` turned into a position and a collider, which its own may adjust."""
    if "edge" not in entity:
        return entity
    own = dict(entity)
    shorthand = validation.read(Shorthand, {"edge": own.pop("edge")}, key, faults)
    edge = shorthand.edge if shorthand else "top"
    outside = _EDGE_THICKNESS / 2
    x = {"left": -outside, "right": court.width + outside}.get(edge or "", court.width / 2)
    y = {"bottom": -outside, "top": court.height + outside}.get(edge or "", court.height / 2)
    if edge in ("left", "right"):
        collider = {"width": _EDGE_THICKNESS, "height": court.height + 2 * _EDGE_THICKNESS}
    else:
        collider = {"width": court.width + 2 * _EDGE_THICKNESS, "height": _EDGE_THICKNESS}
    return merged({"position": {"x": x, "y": y}, "collider": collider}, own)
