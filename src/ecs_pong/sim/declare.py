"""How components are declared.

One declaration gives a component its validation, its place in the JSON Schema and the
reference page, its rows in the inspector, and its share of snapshots and digests.
"""

import re
from collections.abc import Callable
from copy import deepcopy
from dataclasses import MISSING, Field, dataclass, field, fields
from functools import cache
from operator import attrgetter
from typing import Annotated, Any, TypeVar, dataclass_transform

from ecs_pong.sim.units import MAX_DISTANCE, MAX_SPEED

T = TypeVar("T")


@dataclass(frozen=True)
class Bounds:
    """Marks a number with the range that a file may give it."""

    low: float
    high: float


@dataclass(frozen=True)
class Words:
    """Marks a string with what it must be: a name (in any letter case), a colour or a file."""

    kind: str


Coordinate = Annotated[float, Bounds(-MAX_DISTANCE, MAX_DISTANCE)]
Distance = Annotated[float, Bounds(0, MAX_DISTANCE)]
Length = Annotated[float, Bounds(0.01, MAX_DISTANCE)]
Speed = Annotated[float, Bounds(0, MAX_SPEED)]
Rate = Annotated[float, Bounds(-MAX_SPEED, MAX_SPEED)]
Seconds = Annotated[float, Bounds(0, 86_400)]
Interval = Annotated[float, Bounds(0.01, 86_400)]
Degrees = Annotated[float, Bounds(-360, 360)]
Share = Annotated[float, Bounds(0, 1)]
Factor = Annotated[float, Bounds(0.1, 10)]
Count = Annotated[int, Bounds(1, 1_000_000)]
Name = Annotated[str, Words("name")]
Color = Annotated[str, Words("color")]
File = Annotated[str, Words("file")]
# In a file, one number or [low, high]; a value between the two is drawn each time.
Range = Annotated[tuple[T, T], "range"]

COMPONENTS: dict[str, type] = {}
"""Every component that a mode file may name, by its key."""

LOOKS: set[type] = set()
"""The components that only the view reads. They are immutable and stay out of digests."""


def setting(doc: str, default: Any = MISSING) -> Any:
    """A field that a mode file sets. With no default, it must."""
    return field(**_default(default), metadata={"doc": doc})


def state(default: Any) -> Any:
    """A field that only the running game sets."""
    return field(**_default(default), init=False, compare=False, repr=False)


def _default(value: Any) -> dict[str, Any]:
    if isinstance(value, list | dict | set):
        return {"default_factory": lambda: deepcopy(value)}
    return {"default": value}


def settings_of(declared: type) -> list[Field[Any]]:
    return [each for each in fields(declared) if each.init]


def key_of(declared: type) -> str:
    """`PaddleControl` is `paddle_control` in a file, and `AIControl` is `ai_control`."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", declared.__name__).lower()


@dataclass_transform(frozen_default=True)
def table(declared: type[T]) -> type[T]:
    """Declare an immutable group of settings."""
    return dataclass(frozen=True, slots=True)(declared)


@dataclass_transform()
def component(declared: type[T]) -> type[T]:
    """Declare a component that mode files may use."""
    return _register(dataclass(slots=True)(declared))


@dataclass_transform(frozen_default=True)
def look(declared: type[T]) -> type[T]:
    """Declare a component that mode files may use and only the view reads."""
    declared = _register(table(declared))
    LOOKS.add(declared)
    return declared


def _register(declared: type[T]) -> type[T]:
    key = key_of(declared)
    if key in COMPONENTS and COMPONENTS[key].__module__ != declared.__module__:
        raise ValueError(f"there is already a component called {key!r}")
    COMPONENTS[key] = declared
    return declared


@cache
def field_names(declared: type) -> tuple[str, ...]:
    return tuple(each.name for each in fields(declared))


@cache
def _reader(declared: type) -> Callable[[Any], tuple[Any, ...]]:
    names = field_names(declared)
    if len(names) > 1:
        return attrgetter(*names)
    return lambda instance: tuple(getattr(instance, name) for name in names)


def _unshared(values: tuple[Any, ...]) -> tuple[Any, ...]:
    try:
        hash(values)
    except TypeError:  # Something in there can change, such as a plug-in's list.
        return deepcopy(values)
    return values


def freeze(instance: object) -> tuple[Any, ...]:
    """A component's values as they are now."""
    kind: type = type(instance)
    return _unshared(_reader(kind)(instance))


def thaw(instance: T, values: tuple[Any, ...]) -> T:
    """Put values from `freeze` into a component."""
    kind: type = type(instance)
    for name, value in zip(field_names(kind), _unshared(values), strict=True):
        setattr(instance, name, value)
    return instance


def clone(instance: T) -> T:
    kind = type(instance)
    return instance if kind in LOOKS else thaw(object.__new__(kind), freeze(instance))
