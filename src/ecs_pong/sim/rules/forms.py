"""Turning a thing into a prefab, and back.

Timed forms stack. Each saves only the components that it replaced, so two power-ups that
change different components are in force together, and may run out in either order.
"""

from dataclasses import replace
from typing import Any, Final

from ecs_pong.ecs.declare import LOOKS, RELATIONS
from ecs_pong.ecs.values import clone
from ecs_pong.ecs.world import Entity
from ecs_pong.sim.components import (
    Ball,
    Becomes,
    Collider,
    Countdown,
    Flight,
    Form,
    Health,
    Held,
    Lives,
    Overspeed,
    PaddleControl,
    Pickup,
    Position,
    Rotation,
    Rotor,
    SavedForm,
    Score,
    Spin,
    Tags,
    Track,
    Velocity,
)
from ecs_pong.sim.game import Game
from ecs_pong.sim.mode import Blueprint, Mode
from ecs_pong.sim.units import ticks

_ALWAYS_KEPT: Final = (Position, Score, Lives)
_CARRIED_OVER: Final[dict[Any, tuple[str, ...]]] = {
    Collider: ("stretch",),
    Velocity: ("tempo",),
    PaddleControl: ("seat", "action_ticks", "standing", "overdrive"),
    Track: ("at", "was_at", "held_ticks"),
}
"""The fields that a new component takes over from the one that it replaces."""


def replacements(mode: Mode, prefab: str, had: Blueprint) -> Blueprint:
    """What changes as a thing with these parts becomes a prefab. None takes a component away."""
    new = mode.prefabs[prefab]
    clashing = [old for old in RELATIONS if any(_conflict(old, kind) for kind in new)]
    changes = dict.fromkeys([Tags, *mode.takes_away.get(prefab, ()), *clashing]) | new
    return {kind: it for kind, it in changes.items() if not (kind in _ALWAYS_KEPT and kind in had)}


def turn_into(game: Game, entity: Entity, rule: Becomes, source: Entity, is_broken: bool) -> None:
    had, now = game.components(entity), game.progress.tick
    changes = replacements(game.mode, rule.prefab, had)
    if is_broken:  # They are used up, and come back whole.
        changes = {Health: None, Pickup: None} | changes
        if Health in had:
            had[Health].damage = 0
    changes = _keeping_balls_round(had, changes)
    stack: list[SavedForm] = list(had[Form].stack) if Form in had else []
    if rule.seconds:
        newest = SavedForm(rule.prefab, now + ticks(rule.seconds), rule.outlasts_goal, source)
        stack.append(_with_saved_parts(newest, {kind: had.get(kind) for kind in changes}))
        for index, earlier in enumerate(stack[:-1]):
            if earlier.prefab == rule.prefab:  # The same prefab only restarts its timer.
                changes = _take_out(stack, index) | changes
                break
    else:  # No timed form may undo a change that is permanent.
        for index, earlier in enumerate(stack):
            kept = {kind: it for kind, it in _saved_parts(earlier).items() if kind not in changes}
            stack[index] = _with_saved_parts(earlier, kept)
    _apply(game, entity, changes)
    game.add(entity, Form(now, tuple(stack)))


def _conflict(one: type, other: type) -> bool:
    """Whether one entity cannot have both, as with `PaddleControl` and `Ball`."""
    pairs = (one, other), (other, one)
    return any(b in RELATIONS[a].get("excludes", ()) for a, b in pairs if a in RELATIONS)


def _keeping_balls_round(had: Blueprint, changes: Blueprint) -> Blueprint:
    """The same changes, but a ball that they leave with no solid circle stops being a ball."""
    parts = had | changes
    collider = parts.get(Collider)
    is_round = collider and collider.radius and not collider.inside
    return changes | {Ball: None} if parts.get(Ball) and not is_round else changes


def turn_back(game: Game, entity: Entity, form: Form, round_over: bool) -> None:
    """End each of its forms that has had its time. One that has only just begun plays on."""
    now = game.progress.tick
    for index in range(len(form.stack) - 1, -1, -1):
        earlier = form.stack[index]
        is_new = form.since == now and index == len(form.stack) - 1
        if not is_new and (now >= earlier.until or (round_over and not earlier.outlasts_goal)):
            stack = list(form.stack)
            _apply(game, entity, _take_out(stack, index))
            form.stack = tuple(stack)
    if not form.stack:
        game.remove(entity, Form)


def _take_out(stack: list[SavedForm], index: int) -> Blueprint:
    """What to put back now. A later form that changed the same component puts that back instead."""
    saved = _saved_parts(stack.pop(index))
    for later in range(index, len(stack)):
        own = _saved_parts(stack[later])
        passed_on = {kind: saved.pop(kind) for kind in own if kind in saved}
        stack[later] = _with_saved_parts(stack[later], own | passed_on)
    return saved


def _saved_parts(earlier: SavedForm) -> Blueprint:
    parts: Blueprint = dict.fromkeys(earlier.lacked)
    return parts | {type(part): part for part in (*earlier.parts, *earlier.looks)}


def _with_saved_parts(earlier: SavedForm, parts: Blueprint) -> SavedForm:
    copies = [clone(part) for part in parts.values() if part is not None]
    return replace(
        earlier,
        lacked=tuple(kind for kind, part in parts.items() if part is None),
        parts=tuple(part for part in copies if type(part) not in LOOKS),
        looks=tuple(part for part in copies if type(part) in LOOKS),
    )


def _apply(game: Game, entity: Entity, changes: Blueprint) -> None:
    """None takes a component away."""
    had, copies = game.components(entity), []
    changes = _keeping_balls_round(had, changes)
    for kind, part in changes.items():
        if part is None:
            game.remove(entity, kind)
            continue
        copy: Any = clone(part)
        for name in _CARRIED_OVER.get(kind, ()) if kind in had else ():
            setattr(copy, name, getattr(had[kind], name))
        copies.append(copy)
    if Ball in changes and changes[Ball] is None:
        for kind in (Flight, Countdown, Held, Spin, Overspeed):
            game.remove(entity, kind)
    if PaddleControl in had and Velocity in had and not game.get(entity, PaddleControl):
        had[Velocity].x = had[Velocity].y = 0.0  # Or it would drift on, with nothing to stop it.
    game.add(entity, *copies)
    rotation = game.get(entity, Rotation)
    if rotation and not (game.get(entity, Rotor) or game.get(entity, Track)):
        rotation.turn_to((rotation.x, rotation.y))  # Or it would make its last turn in every tick.
