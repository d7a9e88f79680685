"""Finds a name in `by` or `meets` that stands for nothing that could ever do what is asked."""

from collections.abc import Iterator

from ecs_pong.modes.checks.combinations import keyed_parts
from ecs_pong.modes.checks.forms import Forms
from ecs_pong.modes.problems import Fault, Key
from ecs_pong.sim.components import Ball, Collider, Goal, Lives, PaddleControl, Pickup, Rule
from ecs_pong.sim.mode import Blueprint, Mode


def impossible_causes(mode: Mode, forms: Forms, key: Key, parts: Blueprint) -> Iterator[Fault]:
    """For the entity or prefab at `key`."""
    held = forms.kinds_of(str(key[1]))
    for at, part in keyed_parts(key, parts):
        if isinstance(part, Collider | Rule):
            setting = "meets" if isinstance(part, Collider) else "by"
            kinds, what = _causes(getattr(part, "on", "meets"), held)
            for name in getattr(part, setting) or ():
                if kinds and name not in mode.sides and kinds.isdisjoint(forms.kinds_of(name)):
                    yield Fault((*at, setting), f"{name!r} has no effect: only {what} can do this")


def _causes(trigger: str, held: set[type]) -> tuple[set[type], str]:
    """The components, any of which lets a thing set a trigger off, and the same in words."""
    if trigger in ("start", "timer"):
        return set(), ""
    if trigger in ("action", "whiff", "dash"):
        return {PaddleControl}, "a paddle"
    if trigger == "out":
        return {Lives}, "a side or what keeps its lives"
    if trigger == "goal":
        return {Ball, Goal}, "a ball or a goal"
    if trigger in ("meets", "serve"):
        return {Ball}, "a ball"
    if Ball in held:  # Its `by` names what it meets.
        return {Collider}, "a thing with a collider"
    if Pickup in held:
        return {Ball, PaddleControl}, "a ball or a paddle"
    return ({Ball, Pickup}, "a ball or a pick-up") if PaddleControl in held else ({Ball}, "a ball")
