"""Finds what a mode is allowed to say, but cannot mean. It still loads."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from ecs_pong.ecs.declare import COMPONENTS, key_of
from ecs_pong.modes import folders
from ecs_pong.modes.building.inherit import Layers
from ecs_pong.modes.checks.causes import impossible_causes
from ecs_pong.modes.checks.endings import ending_faults
from ecs_pong.modes.checks.forms import Forms
from ecs_pong.modes.checks.no_effect import NO_EFFECT, Case, Context
from ecs_pong.modes.checks.placement import balls_start_in_solids
from ecs_pong.modes.checks.typos import in_wrong_section
from ecs_pong.modes.problems import Fault, Key, ModeError, Problem
from ecs_pong.modes.reading.source import Table
from ecs_pong.sim.components import Ball, Becomes, Bounce, Collider, Rule, WhenOut
from ecs_pong.sim.mode import Blueprint, Mode


def find_warnings(mode: Mode, layers: Layers, used: dict[str, set[str]]) -> list[Problem]:
    """`used` has each prefab that is made or turned into, and what it is given when made.

    Raises ModeError for a form that a thing cannot take. The game itself makes the best of one.
    """
    forms = Forms(mode, used)
    if problems := layers.problems(forms.faults()):
        raise ModeError(problems)
    findings = list(_findings(mode, forms.things))
    flagged = {key[2:] for key, why in findings if why}
    # A prefab's key is worth having if it works for even one entity that is made from it.
    working = {layers.origin(key) for key, why in findings if not why and key[2:] in flagged}
    faults = [
        Fault(key, f"has no effect {why}")
        for key, why in findings
        if why and layers.origin(key) not in working
    ]
    faults += in_wrong_section(layers, used)
    if not mode.document.get("plugins"):  # They can make anything of anything.
        faults += forms.warnings()
        for key, parts in forms.things.items():
            faults += impossible_causes(mode, forms, key, parts)
    faults = [fault for fault in faults if _is_authors(layers.origin(fault.key)[0], mode)]
    return layers.problems([*faults, *balls_start_in_solids(mode), *ending_faults(mode, forms)])


def _is_authors(file: str, mode: Mode) -> bool:
    """Nobody need remove what a shipped parent says in order to change it."""
    return not folders.is_shipped(Path(file)) or file == mode.files[0]


def _findings(mode: Mode, things: dict[tuple[str, str], Blueprint]) -> Iterator[tuple[Key, str]]:
    """Each key that might have no effect, with the reason if it has none."""
    anywhere = {fact for parts in things.values() for fact in _facts(parts)}
    colliding = [section for (section, _), parts in things.items() if "collides" in _facts(parts)]
    anywhere |= {"two_collide"} if len(colliding) > 1 or "prefabs" in colliding else set()
    if mode.document.get("plugins"):  # They can add anything.
        anywhere |= {*COMPONENTS, "curve", "grip", "two_collide"}

    rules = [rule for parts in things.values() if Becomes in parts for rule in parts[Becomes].all()]
    targets = {rule.prefab for rule in rules}
    gained = {fact for name in targets for fact in _facts(mode.prefabs[name])}
    lost = {key_of(kind) for name in targets for kind in mode.takes_away[name]}
    lost |= {"meets_nothing"} if "collider" in gained else set()
    targets |= {parts[WhenOut].becomes for parts in things.values() if WhenOut in parts}
    for (section, name), parts in things.items():
        own = _facts(parts)
        # What turns into a prefab brings components of its own, which may be any.
        possible = anywhere if section == "prefabs" and name in targets else own | gained
        context = Context(parts, own - lost, possible, anywhere)
        for kind, part in parts.items():
            key = section, name, key_of(kind)
            written = mode.document[section][name].get(key[2], {})
            if isinstance(written, list) and isinstance(part, Rule):
                for index, rule in enumerate(part.all()):
                    yield from _in_table(key[2], (*key, index), written[index], rule, context)
            else:
                yield from _in_table(key[2], key, written, part, context)

    context = Context({}, set(), anywhere, anywhere)
    yield from _in_table("match", ("match",), mode.document.get("match", {}), mode.rules, context)
    for name, level in mode.ai_levels.items():
        written = mode.document["ai_levels"][name]
        yield from _in_table("ai_levels", ("ai_levels", name), written, level, context)


def _in_table(
    table: str, key: Key, written: Table, values: Any, context: Context
) -> Iterator[tuple[Key, str]]:
    reasons: dict[Key, str] = {}
    for row in _rows_for(table):
        # A zero or a `false` is how an inherited key is switched off.
        keys = [(*key, it) for it in row.keys.split() if it in written and getattr(values, it)]
        if keys or not row.keys:
            why = row.why if row.when(values, context) else ""
            reasons |= {each: reasons.get(each) or why for each in keys or [key]}
    yield from [(key, reasons[key])] if reasons.get(key) else reasons.items()


@cache
def _rows_for(table: str) -> list[Case]:
    return [row for row in NO_EFFECT if table in row.tables.split()]


def _facts(parts: Blueprint) -> set[str]:
    ball, bounce, collider = parts.get(Ball), parts.get(Bounce), parts.get(Collider)
    settings = {
        "curve": ball and ball.curve,
        "collides": ball and ball.collides,
        "grip": bounce and bounce.grip,
        "meets_nothing": collider and collider.meets == (),
    }
    return {*map(key_of, parts), *(fact for fact, holds in settings.items() if holds)}
