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
from typing import Any, TypedDict, TypeVar, Unpack, dataclass_transform, overload

from ecs_pong.ecs.coercion import coercing

T = TypeVar("T")

_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")


@dataclass(frozen=True)
class Bounds:
    """Marks a number with the range that a file may give it."""

    low: float
    high: float


@dataclass(frozen=True)
class Text:
    """Marks a string with what it must be: a name (in any letter case), a colour or a file."""

    kind: str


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
    doc: str, default: Any = MISSING, *, requires: Requirement | Mapping[str, Requirement] = ()
) -> Any:
    """A field that a mode file sets. With no default, it must.

    `requires` is a component that it needs once it is set, or one for each of some choices.
    """
    metadata = {"doc": doc, "requires": requires}
    if isinstance(default, list | dict | set):
        return field(default_factory=partial(deepcopy, default), metadata=metadata)
    return field(default=default, metadata=metadata)


def state(default: Any) -> Any:
    """A field that only the running game sets."""
    is_mutable = isinstance(default, list | dict | set)
    factory = partial(deepcopy, default) if is_mutable else lambda: default
    return field(default_factory=factory, init=False, compare=False, repr=False)


def derived() -> Any:
    """A field that caches what follows from the others. It is None again after a write to one."""
    return field(default=None, init=False, compare=False, repr=False, metadata={"derived": True})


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
def component(
    *, is_written_every_tick: bool = False, **relations: Unpack[Relations]
) -> Callable[[type[T]], type[T]]: ...
@dataclass_transform()
def component(
    declared: Any = None, /, *, is_written_every_tick: bool = False, **relations: Unpack[Relations]
) -> Any:
    """Declare a component that mode files may use: `@component`, or `@component(requires=...)`."""
    if declared is None:
        return partial(component, is_written_every_tick=is_written_every_tick, **relations)
    return register(runtime_component(declared, is_written_every_tick), **relations)


@dataclass_transform()
def runtime_component(declared: type[T], is_written_every_tick: bool = False) -> type[T]:
    """Declare a component that only the running game gives out."""
    is_made = "__dataclass_fields__" in vars(declared)  # As a compiled one is.
    return coercing(declared if is_made else dataclass(slots=True)(declared), is_written_every_tick)


@dataclass_transform(frozen_default=True)
def look(**relations: Unpack[Relations]) -> Callable[[type[T]], type[T]]:
    """Declare a component that mode files may use and only the view reads."""

    def declare(declared: type[T]) -> type[T]:
        LOOKS.add(declared := register(table(declared), **relations))
        return declared

    return declare


def register(declared: type[T], **relations: Unpack[Relations]) -> type[T]:
    key = key_of(declared)
    if key in COMPONENTS and COMPONENTS[key].__module__ != declared.__module__:
        raise ValueError(f"there is already a component called {key!r}")
    COMPONENTS[key], RELATIONS[declared] = declared, relations
    return declared
