"""How components are declared.

One declaration gives a component its validation, its place in the JSON Schema and the
reference page, its rows in the inspector, and its share of snapshots and digests. It also says
which other components it needs beside it.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import MISSING, Field, dataclass, field, fields
from functools import cache, partial
from typing import Annotated, Any, TypedDict, TypeVar, Unpack, dataclass_transform, overload

from ecs_pong.sim.units import MAX_DISTANCE, MAX_SPEED

T = TypeVar("T")

_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")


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
Amount = Annotated[int, Bounds(-1_000_000, 1_000_000)]
Name = Annotated[str, Words("name")]
Names = tuple[Name, ...]
Color = Annotated[str, Words("color")]
File = Annotated[str, Words("file")]
# In a file, one number or [low, high]; a value between the two is drawn each time.
Range = Annotated[tuple[T, T], "range"]

Requirement = type | tuple[type, ...]
"""A component, or any one of several."""


class Relations(TypedDict, total=False):
    """How a component stands to the others on its entity."""

    requires: Sequence[Requirement]  # It cannot work without these, and they have no default.
    brings: Sequence[type]  # An entity that lacks one of these is given a default one.
    excludes: Sequence[type]  # It cannot be on an entity with any of these.


COMPONENTS: dict[str, type] = {}
"""Every component that a mode file may name, by its key."""

RELATIONS: dict[type, Relations] = {}

LOOKS: set[type] = set()
"""The components that only the view reads. They are immutable and stay out of digests."""


def setting(
    doc: str,
    default: Any = MISSING,
    *,
    takes: object = None,
    requires: Requirement | Mapping[str, Requirement] = (),
) -> Any:
    """A field that a mode file sets. With no default, it must.

    `takes` is its type with its bounds, where the annotation cannot give them (see `register`).
    `requires` is a component that it needs once it is set, or one for each of some choices.
    """
    metadata = {"doc": doc, "takes": takes, "requires": requires}
    if isinstance(default, list | dict | set):
        return field(default_factory=partial(deepcopy, default), metadata=metadata)
    return field(default=default, metadata=metadata)


def state(default: Any) -> Any:
    """A field that only the running game sets."""
    is_mutable = isinstance(default, list | dict | set)
    factory = partial(deepcopy, default) if is_mutable else lambda: default
    return field(default_factory=factory, init=False, compare=False, repr=False)


def settings_of(declared: type) -> list[Field[Any]]:
    return [each for each in fields(declared) if each.init]


def key_of(declared: type) -> str:
    """`PaddleControl` is `paddle_control` in a file, and `AIControl` is `ai_control`."""
    return _snake_case(declared.__name__)


@cache
def _snake_case(name: str) -> str:
    return _WORD_BREAK.sub("_", name).lower()


def alternatives(requirement: Requirement) -> list[type]:
    """The components that meet a requirement: those that it names, and those that bring them."""
    named = requirement if isinstance(requirement, tuple) else (requirement,)
    bringers = [kind for kind, its in RELATIONS.items() if set(named) & set(its.get("brings", ()))]
    return [*named, *bringers]


@dataclass_transform(frozen_default=True)
def table(declared: type[T]) -> type[T]:
    """Declare an immutable group of settings."""
    return dataclass(frozen=True, slots=True)(declared)


@overload
def component(declared: type[T], /) -> type[T]: ...
@overload
def component(**relations: Unpack[Relations]) -> Callable[[type[T]], type[T]]: ...
@dataclass_transform()
def component(declared: Any = None, /, **relations: Unpack[Relations]) -> Any:
    """Declare a component that mode files may use: `@component`, or `@component(requires=...)`."""
    if declared is None:
        return partial(component, **relations)
    return register(dataclass(slots=True)(declared), **relations)


@dataclass_transform(frozen_default=True)
def look(**relations: Unpack[Relations]) -> Callable[[type[T]], type[T]]:
    """Declare a component that mode files may use and only the view reads."""

    def declare(declared: type[T]) -> type[T]:
        LOOKS.add(declared := register(table(declared), **relations))
        return declared

    return declare


def register(declared: type[T], doc: str = "", **relations: Unpack[Relations]) -> type[T]:
    """Make a dataclass a component.

    The few components that every tick reads call this in place of `@component`. They are
    compiled, and a compiled class keeps neither its docstring nor the bounds in its annotations.
    """
    key = key_of(declared)
    if key in COMPONENTS and COMPONENTS[key].__module__ != declared.__module__:
        raise ValueError(f"there is already a component called {key!r}")
    declared.__doc__ = doc or declared.__doc__
    COMPONENTS[key], RELATIONS[declared] = declared, relations
    return declared
