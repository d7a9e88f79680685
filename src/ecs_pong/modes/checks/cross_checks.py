"""Faults that no single value shows: names that refer to nothing, and unplayable rules."""

from collections.abc import Collection, Iterator
from functools import cached_property

from ecs_pong.ecs.names import no_such
from ecs_pong.modes.building.document import ModeFile
from ecs_pong.modes.checks.combinations import component_conflicts, keyed_parts
from ecs_pong.modes.checks.placement import starts_inside_walls
from ecs_pong.modes.keys import ACTIONS, GAME_KEYS, KEY_NAMES
from ecs_pong.modes.problems import Fault, Key
from ecs_pong.sim.ai import STRATEGIES
from ecs_pong.sim.components import (
    AIControl,
    Becomes,
    Collider,
    Health,
    Owner,
    Portal,
    Rule,
    Spawner,
    Tags,
    WhenOut,
)
from ecs_pong.sim.components.computer import DEFAULT_LEVEL, HUMAN
from ecs_pong.sim.mode import Blueprint, Mode

_NO_SIDE = ("start", "timer")  # The triggers that no side sets off.
_MOVE_A_BALL = ("velocity", "serve", "spawner", "gravity", "nudge", "path")


class CrossChecks:
    """Keys are taken from the document, so that a component with a bad value is not missed too."""

    def __init__(self, mode: Mode, top_level: ModeFile, unfinished: dict[str, list[Fault]]) -> None:
        self._mode = mode
        self._top_level = top_level
        self._unfinished = unfinished
        self._prefabs = mode.document.get("prefabs", {})
        self.used: dict[str, set[str]] = {}  # Each prefab in use, and what it is always given.
        self._created: set[str] = set()  # Those that are laid or spawned, so must be complete.

    def faults(self) -> Iterator[Fault]:
        mode = self._mode
        for name, grid in self._top_level.grids.items():
            for character, prefab in grid.key.items():
                key = ("grids", name, "key", character)
                if len(character) != 1:
                    yield Fault(key, "expected a single character before the =")
                yield from self._use(prefab, key, {"position"})
        for name, table in mode.document["entities"].items():
            if name in mode.entities:
                yield from self._entity(("entities", name), mode.entities[name], _keys(table))
        checked: set[str] = set()
        while waiting := [name for name in self.used if name not in checked]:
            for name in waiting:
                checked.add(name)
                yield from self._unfinished[name]
                held = _keys(self._prefabs[name]) | self.used[name]
                yield from self._entity(("prefabs", name), mode.prefabs[name], held)
        yield from self._tables()
        yield from self._rules()
        yield from starts_inside_walls(mode)

    def _entity(self, key: Key, blueprint: Blueprint, held: set[str]) -> Iterator[Fault]:
        is_whole = key[0] == "entities" or key[1] in self._created
        yield from component_conflicts(key, blueprint, held, is_whole)
        mode = self._mode
        if (owner := blueprint.get(Owner)) and held.isdisjoint(("score", "lives")):
            yield from _known(owner.side, self._sides, "side", (*key, "owner", "side"))
        if computer := blueprint.get(AIControl):
            yield from _known(
                computer.level, mode.ai_levels, "AI level", (*key, "ai_control", "level")
            )
        if portal := blueprint.get(Portal):
            yield from _known(
                portal.to, mode.document["entities"], "entity", (*key, "portal", "to")
            )
            way_out = mode.document["entities"].get(portal.to)
            if way_out is not None and "position" not in _keys(way_out):
                yield Fault((*key, "portal", "to"), f"{portal.to!r} needs a position")
        if (when_out := blueprint.get(WhenOut)) and when_out.becomes:
            at = (*key, "when_out", "becomes")
            yield from self._use(when_out.becomes, at, held & {"position", "collider", "owner"})
            if not {"ball", "paddle_control"}.isdisjoint(self._prefabs.get(when_out.becomes, ())):
                yield Fault(at, "it cannot become a ball or a paddle")
        for at, part in keyed_parts(key, blueprint):
            if isinstance(part, Collider | Rule):
                yield from self._names(at, part)
            if isinstance(part, Becomes):
                yield from self._use(part.prefab, (*at, "prefab"), None)
            elif isinstance(part, Spawner):
                yield from self._spawner(at, part)

    def _spawner(self, key: Key, spawner: Spawner) -> Iterator[Fault]:
        for name in spawner.prefabs:
            yield from self._use(name, (*key, "prefabs"), {"position"})
            shape = self._mode.prefabs.get(name, {}).get(Collider)
            if spawner.at == "goal" and (spawner.on in _NO_SIDE or not (shape and shape.width)):
                message = 'needs a side to set it off, as on = "break" has, and boxes to lay'
                yield Fault((*key, "at"), message)

    def _names(self, key: Key, part: Collider | Rule) -> Iterator[Fault]:
        for setting in ("meets", "by", "entity"):
            for name in getattr(part, setting, None) or ():
                yield from _known(name, self._all_names, "entity, prefab or side", (*key, setting))

    @cached_property
    def _all_names(self) -> dict[str, None]:
        mode = self._mode
        blueprints = *mode.entities.values(), *mode.prefabs.values()
        tags = [name for each in blueprints if Tags in each for name in each[Tags].names]
        return dict.fromkeys([*mode.document["entities"], *self._prefabs, *self._sides, *tags])

    @cached_property
    def _sides(self) -> dict[str, None]:
        """The lone seats, and whatever keeps a score or lives."""
        mode = self._mode
        with_score_or_lives = [
            mode.side_of(name, mode.entities.get(name, {})) or name
            for name, table in mode.document["entities"].items()
            if "score" in table or "lives" in table
        ]
        alone = [
            name for name in self._seats if name not in mode.seats or mode.seats[name].side == name
        ]
        return dict.fromkeys([*with_score_or_lives, *alone])

    @cached_property
    def _seats(self) -> dict[str, None]:
        tables = [each.get("paddle_control") for each in self._mode.document["entities"].values()]
        named = [str(each.get("seat")).lower() for each in tables if isinstance(each, dict)]
        return dict.fromkeys([*self._mode.seats, *named])

    def _use(self, prefab: str, key: Key, given: set[str] | None) -> Iterator[Fault]:
        """Notes a use of a prefab, which is `given` some components. None is for `becomes`."""
        if prefab not in self._prefabs:
            yield Fault(key, no_such("prefab", prefab, self._prefabs))
        elif given is None:
            self.used.setdefault(prefab, set())
        else:
            self.used[prefab] = self.used[prefab] & given if prefab in self._created else given
            self._created.add(prefab)

    def _tables(self) -> Iterator[Fault]:
        mode = self._mode
        for name, level in mode.ai_levels.items():
            yield from _known(
                level.strategy, STRATEGIES, "strategy", ("ai_levels", name, "strategy")
            )
        if mode.ai_levels and DEFAULT_LEVEL not in mode.ai_levels:
            yield Fault(("ai_levels", DEFAULT_LEVEL), "cannot be removed, as it is the usual one")
        if HUMAN in mode.ai_levels:
            yield Fault(("ai_levels", HUMAN), "this name is kept for people")
        for seat, keys in mode.controls.items():
            yield from _known(seat, self._seats, "seat", ("controls", seat))
            for action in ACTIONS:
                for name in getattr(keys, action):
                    key = ("controls", seat, action)
                    yield from _known(name, KEY_NAMES, "key", key)
                    for use in (use for use, taken in GAME_KEYS.items() if taken == name):
                        yield Fault(key, f"{name!r} is the {use} key; choose another")

    def _rules(self) -> Iterator[Fault]:
        tables = [*self._mode.document["entities"].values(), *map(self._prefabs.get, self.used)]
        held = {key for table in tables for key in table}
        if "ball" not in held:
            yield Fault(
                ("entities",), "nothing can be played: no ball is placed, served or spawned"
            )
        needs = {"first_to": "score", "last_standing": "lives", "levels_cleared": "health"}
        for rule, component in needs.items():
            if getattr(self._mode.rules, rule) and component not in held:
                yield Fault(("match", rule), f"needs an entity with {component}")
        can_be_hit = any(seat.axis == "both" for seat in self._mode.seats.values())
        needs_play = self._mode.rules.first_to or self._mode.rules.last_standing
        if "ball" in held and needs_play and held.isdisjoint(_MOVE_A_BALL) and not can_be_hit:
            yield Fault(("entities",), "no ball can ever move: give one a velocity or a serve")
        for number, level in enumerate(self._mode.levels, start=1):
            if not any(Health in each and each[Health].clears for each in level.values()):
                yield Fault(
                    ("grids",), f"level {number} has nothing to break, so it cannot be played"
                )


def _keys(table: dict[str, object]) -> set[str]:
    held = (key for key, value in table.items() if value is not False)
    return {*held, *(("position", "collider") if "edge" in table else ())}


def _known(name: str, valid: Collection[str], kind: str, key: Key) -> Iterator[Fault]:
    """A fault, unless the name is valid."""
    if name not in valid:
        yield Fault(key, no_such(kind, name, valid))
