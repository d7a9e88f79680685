"""Makes a built-in component hold exactly the types that it declares.

A plug-in or a bot may give a NumPy number for an int, or a list for a tuple. Compiled code would
refuse those, and plain Python would go on with them and play a different match.
"""

from collections.abc import Iterable
from dataclasses import is_dataclass
from types import UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from ecs_pong.ecs.values import derived_names, is_built_in

T = TypeVar("T")


class Extensible:
    """A compiled class with this base takes new attributes, as it would in plain Python."""


def coercing(declared: type[T], is_written_every_tick: bool) -> type[T]:
    """Has every write to a field converted to its type, or refused with a TypeError."""
    kind: Any = declared
    hints, assign = get_type_hints(kind) if is_built_in(kind) else {}, object.__setattr__
    caches = derived_names(kind)

    def write(component: object, name: str, value: Any) -> None:
        if type(value) is not hints.get(name) and name in hints:
            try:
                value = _converted(value, hints[name])
            except TypeError:
                raise TypeError(f"{kind.__name__}.{name} cannot be {value!r}") from None
        for cache in caches:
            assign(component, cache, None)
        assign(component, name, value)

    def refuse_subclass(subclass: type) -> None:
        raise TypeError(f"{kind.__name__} can have no subclass; add a component beside it")

    if is_built_in(kind):
        kind.__init_subclass__ = classmethod(refuse_subclass)
        kind.is_written_every_tick = is_written_every_tick
    if hints and not is_written_every_tick:  # There the check would slow the uncompiled game.
        kind.__setattr__ = write
    return declared


def _converted(value: Any, hint: Any) -> Any:
    if hint is bool:
        return bool(value)
    if hint in (int, float):
        if not hasattr(value, "__float__") or (hint is int and value % 1):
            raise TypeError
        return hint(value)
    origin = get_origin(hint)
    if origin in (Union, UnionType):  # Always with None.
        return None if value is None else _converted(value, get_args(hint)[0])
    if origin is tuple:
        items = value if isinstance(value, Iterable) and not isinstance(value, str) else [value]
        return tuple([_converted(item, get_args(hint)[0]) for item in items])
    if hint is str or origin is Literal:
        if not isinstance(value, str):
            raise TypeError
        return str(value)
    if is_dataclass(hint) and type(value) is not hint:
        raise TypeError
    return value
