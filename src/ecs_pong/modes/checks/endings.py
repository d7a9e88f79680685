"""Finds what would leave a match unable to end."""

from collections.abc import Iterator
from math import inf
from typing import Any

from ecs_pong.modes.checks.forms import Forms
from ecs_pong.modes.problems import Fault, Key
from ecs_pong.sim.components import (
    Ball,
    Becomes,
    Collider,
    Gravity,
    Lifetime,
    PaddleControl,
    Path,
    Penalty,
    Pickup,
    Points,
    Serve,
    Shot,
    Spawner,
    Velocity,
    WhenOut,
)
from ecs_pong.sim.mode import Blueprint, Mode


def ending_faults(mode: Mode, forms: Forms) -> Iterator[Fault]:
    for key, cause in unreachable_endings(mode):
        yield Fault(key, f"it can never be reached: {cause}")
    if mode.document.get("plugins"):  # They can serve balls and steer solids.
        return
    yield from _last_ball_lost(mode, forms)
    for name, parts in mode.entities.items():
        is_loose = parts.keys().isdisjoint((Ball, PaddleControl, Path, Lifetime, Pickup, Becomes))
        if Collider in parts and is_loose and "drag" not in mode.document["entities"].get(name, ()):
            velocity = parts.get(Velocity, Velocity())
            if velocity.x or velocity.y or Gravity in parts:
                key = "entities", name, "gravity" if Gravity in parts else "velocity"
                advice = "`path` moves one to and fro"
                yield Fault(key, f"no wall stops a solid, so it will leave the court; {advice}")


def _last_ball_lost(mode: Mode, forms: Forms) -> Iterator[Fault]:
    balls = [name for name, each in mode.entities.items() if _is_in_play(each)]
    spawned = (mode.prefabs[name] for rule in _rules(mode, Spawner) for name in rule.prefabs)
    turned = (it.after for name in forms.changes.keys() - balls for it in forms.changes[name])
    losses = [_loss_of(name, mode, forms) for name in balls]
    if losses and all(losses) and not any(map(_is_in_play, (*spawned, *turned))):
        when = "once it is over" if losses[0][-1] == "lifetime" else "after this"
        yield Fault(losses[0], f"{when}, no ball is left to play")


def _loss_of(ball: str, mode: Mode, forms: Forms) -> Key:
    """The key by which a ball can leave play for good, if any."""
    first, changes = mode.entities[ball], forms.changes.get(ball, [])
    if Lifetime in first:
        return "entities", ball, "lifetime"
    given = {kind for change in changes for kind in mode.prefabs[change.rule.prefab]}
    for key, rule, after in changes:
        if Lifetime in after and after[Lifetime].seconds < (rule.seconds or inf):
            return "prefabs", rule.prefab, "lifetime"
        gone = [kind for kind in (Ball, Serve) if kind in first and kind not in after]
        if not (rule.seconds or given.issuperset(gone)):
            return key
    return ()


def _is_in_play(parts: Blueprint) -> bool:
    return Ball in parts and Shot not in parts


def unreachable_endings(mode: Mode) -> Iterator[tuple[Key, str]]:
    """Each rule of `[match]` that nothing can bring about, and why."""
    if mode.document.get("plugins"):  # They can give points and take lives.
        return
    if mode.rules.first_to and not any(rule.amount > 0 for rule in _rules(mode, Points)):
        yield ("match", "first_to"), "nothing gives points"
    if mode.rules.last_standing and not _rules(mode, Penalty):
        yield ("match", "last_standing"), "nothing has a penalty, so no life is ever lost"


def _rules(mode: Mode, kind: type) -> list[Any]:
    """Those of every entity, and of every prefab that is laid, spawned or turned into."""
    waiting = [each for level in (mode.entities, *mode.levels) for each in level.values()]
    found: list[Any] = []
    seen: set[str] = set()
    while waiting:
        parts = waiting.pop()
        found += _all(parts, kind)
        names = [it for rule in _all(parts, Spawner) for it in rule.prefabs]
        names += [rule.prefab for rule in _all(parts, Becomes)]
        names += [rule.becomes for rule in (parts.get(WhenOut),) if rule and rule.becomes]
        waiting += [mode.prefabs[name] for name in names if name not in seen]
        seen.update(names)
    return found


def _all(parts: Blueprint, kind: type) -> tuple[Any, ...]:
    return parts[kind].all() if kind in parts else ()
