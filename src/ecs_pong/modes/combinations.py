"""Finds components that cannot work together on one entity, or without each other."""

from collections.abc import Iterator

from ecs_pong.modes.problems import Fault, Key
from ecs_pong.sim.components import Collider, Label, PaddleControl, Penalty, Points, Serve, Spawner
from ecs_pong.sim.declare import key_of
from ecs_pong.sim.mode import Blueprint

_HAS_A_SIDE = ("owner", "paddle_control", "score", "lives")
_CAN_BREAK = ("pickup", "health")
_ROLES = ("ball", "paddle_control", "goal", "portal", "pickup")

# Some components, and those that each need one of them beside it.
_NEEDED_BY: dict[tuple[str, ...], tuple[str, ...]] = {
    ("position",): ("collider", "velocity", "gravity", "path", "spawner", "sprite", "label"),
    ("collider",): (*_ROLES, "bounce", "health", "points", "penalty"),
    ("ball",): ("serve", "difficulty", "nudge"),
    ("paddle_control",): ("ai_control",),
    _CAN_BREAK: ("grant",),
    _HAS_A_SIDE: ("when_out",),
}

# The choices that need one of some components beside them.
_CHOICES = {
    "break": _CAN_BREAK,
    "last_ball": ("goal",),
    "owner": _HAS_A_SIDE,
    "score": _HAS_A_SIDE,
    "lives": _HAS_A_SIDE,
}
_CHOOSERS = {Points: ("on", "to"), Penalty: ("on", "to"), Spawner: ("on",), Label: ("show",)}


def misfits(key: Key, blueprint: Blueprint, held: set[str]) -> Iterator[Fault]:
    """`held` names every component that it was given, even one whose values were at fault."""
    for needed, needy in _NEEDED_BY.items():
        if held.isdisjoint(needed) and not held.isdisjoint(needy):
            message = f"is missing; {min(held.intersection(needy))} {_needs(needed)}"
            yield Fault((*key, needed[0]), message, incomplete=True)
    for kind in filter(blueprint.__contains__, _CHOOSERS):
        for setting in _CHOOSERS[kind]:
            needed = _CHOICES.get(getattr(blueprint[kind], setting), ())
            if needed and held.isdisjoint(needed):
                yield Fault((*key, key_of(kind), setting), _needs(needed))

    roles = [role for role in _ROLES if role in held]
    if len(roles) > 1:
        yield Fault((*key, roles[1]), f"an entity cannot have both this and {roles[0]}")
    if "path" in held and not held.isdisjoint(("ball", "paddle_control")):
        yield Fault((*key, "path"), "a ball or a paddle cannot follow a path")
    if "ball" in held and Collider in blueprint and not blueprint[Collider].radius:
        yield Fault((*key, "collider"), "a ball is a circle; expected a radius")
    if "gravity" not in held:
        if (control := blueprint.get(PaddleControl)) and control.jump:
            yield Fault((*key, "paddle_control", "jump"), _needs(("gravity",)))
        if (serve := blueprint.get(Serve)) and not (serve.velocity or any(serve.speed)):
            message = "a serve needs a speed or a velocity; velocity = {} leaves the ball at rest"
            yield Fault((*key, "serve", "speed"), message)


def _needs(one_of: tuple[str, ...]) -> str:
    return f"needs {' or '.join(one_of)} on the same entity"
