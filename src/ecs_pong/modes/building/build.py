"""Turns a mode's tables into a `Mode`, gathering every fault on the way."""

from itertools import zip_longest
from typing import Any

from ecs_pong.ecs.declare import COMPONENTS, LOOKS
from ecs_pong.ecs.names import suggestion
from ecs_pong.modes.building.document import ModeFile
from ecs_pong.modes.building.grids import cell_count, lay_out
from ecs_pong.modes.building.prefabs import place_on_edge
from ecs_pong.modes.media.art import AssetLoader
from ecs_pong.modes.problems import Fault, Key
from ecs_pong.modes.reading import validation
from ecs_pong.modes.reading.describe import hints_of
from ecs_pong.modes.reading.source import Table
from ecs_pong.modes.user_code.plugins import missing_plugins
from ecs_pong.sim.components import Rule
from ecs_pong.sim.mode import Blueprint, Court, Mode
from ecs_pong.sim.units import MAX_ENTITIES

MAX_LEVEL_ENTITIES = 4 * MAX_ENTITIES  # Over all levels together.
_MOST_FAULTS = 500  # Past this, more would only take time.
_PLACEHOLDER_COURT = {"width": 800, "height": 600}  # Lets checking go on when the real one is bad.


class Builder:
    def __init__(self, document: Table, asset_loader: AssetLoader, faults: list[Fault]) -> None:
        self._document = document
        self._asset_loader = asset_loader
        self._faults = faults
        self._validated: dict[tuple[int, type], tuple[object, Any]] = {}
        self.unfinished: dict[str, list[Fault]] = {}
        """What each prefab lacks. That is fine in one that only others build on."""

    def build(self, name: str) -> tuple[Mode, ModeFile]:
        """If there were faults, the mode holds just the parts that had none."""
        top_level = self._top_level()
        self._faults += missing_plugins(top_level.plugins)
        drawings = [each for grid in top_level.grids.values() for each in (grid.rows, *grid.levels)]
        total = len(self._document["entities"]) + len(self._document["prefabs"])
        if total > MAX_ENTITIES or sum(map(cell_count, drawings)) > MAX_LEVEL_ENTITIES:
            self._too_many()
            return Mode(name, name, top_level.court, {}), top_level

        prefabs = {each: self._prefab(each, top_level.court) for each in self._document["prefabs"]}
        entities = {
            each: self._blueprint(("entities", each), own, top_level.court, self._faults)
            for each, own in self._document["entities"].items()
            if len(self._faults) < _MOST_FAULTS
        }
        levels_by_grid = []
        for grid_name, grid in top_level.grids.items():
            key = ("grids", grid_name)
            entities |= lay_out(grid, grid.rows, prefabs, (*key, "rows"), self._faults)
            levels_by_grid.append(
                [
                    lay_out(grid, drawing, prefabs, (*key, "levels", index), self._faults)
                    for index, drawing in enumerate(grid.levels)
                ]
            )
        levels = tuple(
            {each: blueprint for layer in layers if layer for each, blueprint in layer.items()}
            for layers in zip_longest(*levels_by_grid)
        )
        if len(entities) + max(map(len, levels), default=0) > MAX_ENTITIES:
            self._too_many()
        if top_level.backdrop:
            self._asset_loader.theme_references.append((("backdrop",), "look", top_level.backdrop))
        mode = Mode(
            name=name,
            title=top_level.title or name,
            description=top_level.description,
            theme=top_level.theme,
            backdrop=top_level.backdrop,
            court=top_level.court,
            rules=top_level.match,
            effects=self._asset_loader.resolve(top_level.effects, ("effects",), self._faults),
            controls=top_level.controls,
            ai_levels=top_level.ai_levels,
            entities=entities,
            prefabs=prefabs,
            takes_away={
                each: tuple(COMPONENTS[key] for key in table if _is_taken_away(table, key))
                for each, table in self._document["prefabs"].items()
            },
            levels=levels,
            document=self._document,
        )
        return mode, top_level

    def _too_many(self) -> None:
        self._faults.append(
            Fault(("entities",), f"there are more than the limit of {MAX_ENTITIES:,}")
        )

    def _top_level(self) -> ModeFile:
        """With any bad key left at its default, so that the rest can still be checked."""
        known = [*hints_of(ModeFile), "prefabs", "entities"]
        table = {}
        for key, value in self._document.items():
            if key in self._document["entities"] and key not in known:
                self._faults.append(Fault((key,), f"unknown key; did you mean 'entities.{key}'?"))
            elif key not in known:
                self._faults.append(
                    Fault((key,), f"unknown key; {suggestion(key, known)}", unknown=True)
                )
            elif key not in ("prefabs", "entities"):
                table[key] = value
        faults: list[Fault] = []
        top_level = validation.read(ModeFile, table, (), faults)
        if top_level is None:
            self._faults += faults
            bad = {fault.key[0] for fault in faults}
            table = {"court": _PLACEHOLDER_COURT} | {k: v for k, v in table.items() if k not in bad}
            top_level = validation.validator(ModeFile).validate_python(table)
        assert top_level is not None
        return top_level

    def _prefab(self, name: str, court: Court) -> Blueprint:
        faults: list[Fault] = []
        blueprint = self._blueprint(
            ("prefabs", name), self._document["prefabs"][name], court, faults
        )
        self.unfinished[name] = [fault for fault in faults if fault.incomplete]
        self._faults += [fault for fault in faults if not fault.incomplete]
        return blueprint

    def _blueprint(self, key: Key, table: Table, court: Court, faults: list[Fault]) -> Blueprint:
        blueprint = {}
        for name, value in place_on_edge(table, court, key, faults).items():
            kind = COMPONENTS.get(name)
            if kind is None:
                advice = suggestion(name, [*COMPONENTS, "is", "edge"])
                if not advice.endswith("?"):
                    advice = "if a plug-in adds it, load that with --plugin"
                faults.append(Fault((*key, name), f"unknown component; {advice}", unknown=True))
            elif _is_taken_away(table, name):
                continue
            elif (component := self._component(kind, value, (*key, name), faults)) is not None:
                blueprint[kind] = component
        return blueprint

    def _component(self, kind: type, value: object, key: Key, faults: list[Fault]) -> Any:
        """Entities share the tables of their prefab, so each of those is validated only once."""
        if known := self._validated.get((id(value), kind)):
            return known[1]
        is_several = issubclass(kind, Rule) and isinstance(value, list)
        component: Any = (_rules if is_several else validation.read)(kind, value, key, faults)
        if component is not None:
            if kind in LOOKS:
                component = self._asset_loader.resolve(component, key, faults)
            self._validated[id(value), kind] = value, component  # Held, so its id is not reused.
        return component


def _is_taken_away(prefab: Table, key: str) -> bool:
    return prefab.get(key) is False and key in COMPONENTS


def _rules(kind: type, tables: Any, key: Key, faults: list[Fault]) -> Any:
    """A list of rules is kept as its first, which holds the others."""
    rules: list[Any] = [
        validation.read(kind, it, (*key, at), faults) for at, it in enumerate(tables)
    ]
    if not rules:
        faults.append(Fault(key, "expected at least one rule; false removes an inherited one"))
    if not rules or None in rules:
        return None
    rules[0].others = tuple(rules[1:])
    return rules[0]
