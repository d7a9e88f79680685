"""Reads and copies the fields of any component, with no knowledge of what they are."""

from copy import deepcopy
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any, Final, TypeVar

T = TypeVar("T")

_assign: Final = object.__setattr__  # For a value that needs no conversion.


@cache
def field_names(kind: Any) -> tuple[str, ...]:
    """Those that hold its state. A plain class, which esper allows, is taken whole."""
    if not is_dataclass(kind):
        return tuple(getattr(kind, "__slots__", ["__dict__"]))
    return tuple(each.name for each in fields(kind) if "derived" not in each.metadata)


@cache
def derived_names(kind: Any) -> list[str]:
    every = fields(kind) if is_dataclass(kind) else ()
    return [each.name for each in every if "derived" in each.metadata]


@cache
def is_immutable(kind: Any) -> bool:
    """Whether its instances can be shared in place of being copied."""
    return hasattr(kind, "__dataclass_params__") and bool(kind.__dataclass_params__.frozen)


@cache
def is_built_in(kind: Any) -> bool:
    return bool(kind.__module__.startswith("ecs_pong."))


def unshared(kind: Any, values: list[Any]) -> list[Any]:
    """Values that no later change can reach. Only a plug-in's fields may hold lists or dicts."""
    if not is_built_in(kind):
        try:
            hash(tuple(values))
        except TypeError:
            return deepcopy(values)
    return values


def values_of(component: object) -> list[Any]:
    """A component's fields as they are now."""
    kind: Any = type(component)
    return unshared(kind, [getattr(component, name) for name in field_names(kind)])


def from_values(kind: Any, values: list[Any]) -> Any:
    component = kind.__new__(kind)
    for name in derived_names(kind):
        _assign(component, name, None)
    for name, value in zip(field_names(kind), values, strict=True):
        _assign(component, name, value)
    return component


def copy_into(target: object, source: object) -> None:
    """For two built-in components of one type."""
    kind: Any = type(source)
    for name in field_names(kind):
        _assign(target, name, getattr(source, name))


def clone(component: T) -> T:
    kind: Any = type(component)
    copy: T = component if is_immutable(kind) else from_values(kind, values_of(component))
    return copy
