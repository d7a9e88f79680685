"""Says in words what a setting accepts, for error messages and the reference page."""

from dataclasses import is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from ecs_pong.ecs.declare import Bounds, Text, settings_of
from ecs_pong.modes.problems import Key

_WORDS = {"name": "a name", "color": 'a colour, such as "#ffcc00" or "gold"', "file": "a file"}
_PLAIN = {float: "a number", int: "a whole number", bool: "true or false", str: "text in quotes"}


@cache
def hints_of(declared: type) -> dict[str, Any]:
    """The type of each setting."""
    hints = get_type_hints(declared, include_extras=True)
    return {each.name: without_none(hints[each.name]) for each in settings_of(declared)}


def without_none(hint: Any) -> Any:
    """TOML has no null: an optional setting is one that may be left out."""
    if get_origin(hint) in (Union, UnionType):
        others = [each for each in get_args(hint) if each is not NoneType]
        if len(others) == 1:
            return others[0]
    return hint


def unwrapped(hint: Any) -> tuple[Any, Any]:
    """A type, and the mark that it is annotated with, if any."""
    if get_origin(hint) is Annotated:
        return get_args(hint)[0], get_args(hint)[-1]
    return hint, None


def hint_at(hint: Any, key: Key) -> Any:
    for part in key:
        base, _ = unwrapped(hint)
        if isinstance(base, type) and is_dataclass(base):
            hint = hints_of(base).get(str(part), hint)
        elif get_origin(base) is dict:
            hint = get_args(base)[1]
        elif get_origin(base) in (tuple, list):
            hint = get_args(base)[0]
    return hint


def describe(hint: Any) -> str:
    base, mark = unwrapped(hint)
    if isinstance(mark, Bounds):
        return f"{_PLAIN[base]} from {mark.low:,} to {mark.high:,}"
    if isinstance(mark, Text):
        return _WORDS[mark.kind]
    if mark == "range":
        return f"{describe(get_args(base)[0])}, or two as [low, high]"
    if get_origin(base) is Literal:
        return "one of " + ", ".join(f'"{choice}"' for choice in get_args(base))
    if get_origin(base) in (tuple, list):
        return f"a list, each {describe(get_args(base)[0])}"
    if isinstance(base, type) and is_dataclass(base):
        keys = ", ".join(hints_of(base))
        return f"a table of {keys}" if keys else "an empty table, {}"
    return "a table" if get_origin(base) is dict else _PLAIN.get(base, str(base))
