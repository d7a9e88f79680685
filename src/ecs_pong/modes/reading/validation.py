"""Validation: has pydantic check a table against a declaration, and words its complaints."""

from collections.abc import Callable, Iterable
from dataclasses import MISSING, Field, is_dataclass, replace
from functools import cache
from typing import Annotated, Any, Literal, NotRequired, TypeVar, cast, get_args, get_origin

import pydantic
from PIL import ImageColor
from pydantic import AfterValidator, BeforeValidator, ConfigDict, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails
from typing_extensions import TypedDict

from ecs_pong.modes.problems import Fault, Key, shown
from ecs_pong.modes.reading.describe import describe, hint_at, hints_of, unwrapped
from ecs_pong.sim.declare import Bounds, Words, settings_of
from ecs_pong.sim.names import suggestion

T = TypeVar("T")

_NO_NAN = ConfigDict(allow_inf_nan=False)
_MAX_TEXT = 1_000_000  # characters; a grid of bricks is one text


class _CombinationError(ValueError):
    """A declaration's own complaint, which is shown word for word."""


def read(declared: type[T], value: object, key: Key, faults: list[Fault]) -> T | None:
    """An instance, or None if there were faults to add."""
    try:
        instance: T = adapter(cast(type, declared)).validate_python(value)
    except ValidationError as error:
        faults += [_fault(declared, each, key) for each in error.errors(include_url=False)]
        return None
    return instance


def read_setting(instance: Any, name: str, text: str) -> Any:
    """A new value for one setting, checked as a file's would be. Raises ValueError."""
    hint = hints_of(instance.__class__)[name]
    try:
        value = TypeAdapter(validated_type(hint), config=_NO_NAN).validate_python(text)
    except ValidationError:
        raise ValueError(f"expected {describe(hint)}") from None
    replace(instance, **{name: value})  # Runs the declaration's own checks.
    return value


@cache
def adapter(declared: type) -> TypeAdapter[Any]:
    return TypeAdapter(validated_type(declared))


@cache
def validated_type(hint: Any) -> Any:
    """A type as pydantic should see it: settings only, and lenient wherever that is safe."""
    base, mark = unwrapped(hint)
    origin, arguments = get_origin(base), get_args(base)
    if base in (int, float):
        limits = {"ge": mark.low, "le": mark.high} if isinstance(mark, Bounds) else {}
        return Annotated[base, pydantic.Field(**limits), BeforeValidator(_not_bool)]  # type: ignore[call-overload]
    if base is str:
        text = Annotated[str, pydantic.Field(max_length=_MAX_TEXT, coerce_numbers_to_str=True)]
        tidy = _TIDIERS.get(mark.kind) if isinstance(mark, Words) else None
        return Annotated[text, AfterValidator(tidy)] if tidy else text
    if origin is Literal:
        return Annotated[base, BeforeValidator(_lower)]
    if mark == "range":
        item = validated_type(arguments[0])
        pair = tuple[item, item]  # type: ignore[valid-type]
        either = BeforeValidator(_as_pair, json_schema_input_type=item | pair)
        return Annotated[pair, either, AfterValidator(lambda ends: tuple(sorted(ends)))]
    if origin is list or (origin is tuple and arguments[-1] is ...):
        item = validated_type(arguments[0])
        many = origin[(item, *arguments[1:])]
        return Annotated[many, BeforeValidator(_as_list, json_schema_input_type=item | many)]
    if origin is dict:
        return dict[str, validated_type(arguments[1])]  # type: ignore[misc]
    if isinstance(base, type) and is_dataclass(base):
        return Annotated[_table_type(base), AfterValidator(_constructor(base))]
    return hint


def _table_type(declared: type) -> Any:
    hints = hints_of(declared)
    entries = {each.name: _entry(each, hints[each.name]) for each in settings_of(declared)}
    form = cast(Any, TypedDict)(declared.__name__, entries)
    form.__doc__ = declared.__doc__
    form.__pydantic_config__ = ConfigDict(extra="forbid", **_NO_NAN)
    return form


def _entry(setting: Field[Any], hint: Any) -> Any:
    entry = Annotated[validated_type(hint), pydantic.Field(description=setting.metadata.get("doc"))]  # type: ignore[valid-type]
    required = setting.default is MISSING and setting.default_factory is MISSING
    return entry if required else NotRequired[entry]


def _constructor(declared: type[T]) -> Callable[[dict[str, Any]], T]:
    def construct(values: dict[str, Any]) -> T:
        try:
            return declared(**values)
        except ValueError as error:
            raise _CombinationError(error) from None

    return construct


def _not_bool(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("pydantic would take true for 1")
    return value


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _hex_color(text: str) -> str:
    return "#" + bytes(ImageColor.getrgb(text.strip())[:3]).hex()


def _as_list(value: object) -> object:
    return value if isinstance(value, list) else [value]


def _as_pair(value: object) -> object:
    return value if isinstance(value, list) else [value, value]


_TIDIERS: dict[str, Callable[[str], str]] = {"name": _lower, "color": _hex_color}


def _fault(declared: type, error: ErrorDetails, prefix: Key) -> Fault:
    key, given = error["loc"], error["input"]
    hint = hint_at(declared, key)
    cause = error.get("ctx", {}).get("error")
    if isinstance(cause, _CombinationError):
        message = str(cause)
    elif error["type"] == "extra_forbidden":
        valid = hints_of(unwrapped(hint_at(declared, key[:-1]))[0])
        advice = suggestion(str(key[-1]), valid) if valid else "this takes no keys"
        if str(key[-1]).isdecimal():
            advice = "a list is replaced whole, so give all of it, as [{ ... }, { ... }]"
        message = f"unknown key; {advice}"
    elif error["type"] == "missing":
        message = f"is missing; expected {describe(hint)}"
    else:
        message = f"expected {describe(hint)}, not {shown(given)}"
        advice = suggestion(str(given), _choices(hint))
        message += f"; {advice}" if advice.endswith("?") else ""
    if key and isinstance(key[-1], int):  # The message shows which; a lone value has no index.
        key = key[:-1]
    incomplete = error["type"] == "missing" or isinstance(cause, _CombinationError)
    return Fault((*prefix, *key), message, incomplete, error["type"] == "extra_forbidden")


def _choices(hint: Any) -> Iterable[str]:
    if unwrapped(hint)[1] == Words("color"):
        return ImageColor.colormap
    return map(str, get_args(hint)) if get_origin(hint) is Literal else ()
