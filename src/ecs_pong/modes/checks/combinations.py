"""Finds components that cannot work together on one entity, or without each other."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from ecs_pong.ecs.declare import (
    COMPONENTS,
    RELATIONS,
    Requirement,
    alternatives,
    key_of,
    settings_of,
)
from ecs_pong.modes.problems import Fault, Key
from ecs_pong.sim.components import Collider, Rule, Serve
from ecs_pong.sim.mode import Blueprint


def component_conflicts(
    key: Key, blueprint: Blueprint, held: set[str], is_whole: bool
) -> Iterator[Fault]:
    """`held` names every component that it was given, even one whose values were at fault.

    A prefab that things only turn into is not whole: they bring what it lacks.
    """
    for name in sorted(held & COMPONENTS.keys()):
        excluded = RELATIONS[COMPONENTS[name]].get("excludes", ())
        for other in sorted(held.intersection(map(key_of, excluded))):
            yield Fault((*key, name), f"an entity cannot have both this and {other}")
    if is_whole:
        yield from lacking_parts(key, blueprint, held, held)
    if Collider in blueprint:
        yield from shape_faults(key, blueprint, held)
    serve = blueprint.get(Serve)
    if serve and not (serve.velocity or any(serve.speed) or "gravity" in held):
        message = "a serve needs a speed or a velocity; velocity = {} leaves the ball at rest"
        yield Fault((*key, "serve", "speed"), message)


def lacking_parts(key: Key, blueprint: Blueprint, own: set[str], held: set[str]) -> Iterator[Fault]:
    """What its `own` components and their settings need, beyond all that is `held`."""
    lacking: dict[str, str] = {}
    for name in sorted(own & COMPONENTS.keys()):
        for requirement in RELATIONS[COMPONENTS[name]].get("requires", ()):
            if held.isdisjoint(one_of := _keys(requirement)):
                lacking.setdefault(one_of[0], f"is missing; {name} {_needs(one_of)}")
    for name, message in lacking.items():
        yield Fault((*key, name), message, incomplete=True)
    for at, component in keyed_parts(key, blueprint):
        kind: Any = type(component)
        for name, requires in _requirements_of_settings(kind):
            value = getattr(component, name)
            requirement = requires.get(value, ()) if isinstance(requires, Mapping) else requires
            if value and requirement and held.isdisjoint(one_of := _keys(requirement)):
                yield Fault((*at, name), _needs(one_of))


def shape_faults(key: Key, blueprint: Blueprint, held: set[str]) -> Iterator[Fault]:
    collider = blueprint.get(Collider)
    if "ball" in held and not (collider and collider.radius):
        yield Fault((*key, "collider"), "a ball is a circle; expected a radius")
    if collider and collider.inside:
        for other in sorted(held & {"ball", "rotor", "track"}):
            yield Fault((*key, "collider", "inside"), f"a thing with {other} cannot be hollow")


def keyed_parts(key: Key, blueprint: Blueprint) -> Iterator[tuple[Key, Any]]:
    """Each component with its key, and each rule of a list with its place in that list."""
    for kind, part in blueprint.items():
        if isinstance(part, Rule) and part.others:
            yield from (((*key, key_of(kind), at), rule) for at, rule in enumerate(part.all()))
        else:
            yield (*key, key_of(kind)), part


@cache
def _requirements_of_settings(
    kind: type,
) -> list[tuple[str, Requirement | Mapping[str, Requirement]]]:
    settings = ((each.name, each.metadata.get("requires")) for each in settings_of(kind))
    return [(name, requires) for name, requires in settings if requires]


@cache
def _keys(requirement: Requirement) -> list[str]:
    return [key_of(kind) for kind in alternatives(requirement)]


def _needs(one_of: list[str]) -> str:
    return f"needs {' or '.join(one_of)} on the same entity"
