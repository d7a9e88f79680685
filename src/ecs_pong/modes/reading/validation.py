"""Validation: has pydantic check a table against a declaration, and words its complaints.

It uses pydantic's core alone. Importing the rest, and having it build these schemas, would add a
fifth to the time that the game takes to start.
"""

from collections.abc import Callable, Iterable
from dataclasses import MISSING, Field, is_dataclass, replace
from functools import cache
from inspect import cleandoc
from typing import Any, Literal, TypeVar, cast, get_args, get_origin

from PIL import ImageColor
from pydantic_core import CoreSchema, ErrorDetails, SchemaValidator, ValidationError
from pydantic_core import core_schema as core

from ecs_pong.ecs.declare import Bounds, Text, settings_of
from ecs_pong.ecs.names import suggestion
from ecs_pong.modes.problems import Fault, Key, shown
from ecs_pong.modes.reading.describe import describe, hint_at, hints_of, unwrapped

T = TypeVar("T")

_MAX_TEXT = 1_000_000  # characters; a grid of bricks is one text

_before = core.no_info_before_validator_function
_after = core.no_info_after_validator_function


class _CombinationError(ValueError):
    """A declaration's own complaint, which is shown word for word."""


def read(declared: type[T], value: object, key: Key, faults: list[Fault]) -> T | None:
    """An instance, or None if there were faults to add."""
    try:
        instance: T = validator(cast(type, declared)).validate_python(value)
    except ValidationError as error:
        faults += [_fault(declared, each, key) for each in error.errors(include_url=False)]
        return None
    return instance


def read_setting(instance: Any, name: str, text: str) -> Any:
    """A new value for one setting, checked as a file's would be. Raises ValueError."""
    hint = hints_of(instance.__class__)[name]
    try:
        value = validator(hint).validate_python(text)
    except ValidationError:
        raise ValueError(f"expected {describe(hint)}") from None
    replace(instance, **{name: value})  # Runs the declaration's own checks.
    return value


@cache
def validator(hint: Any) -> SchemaValidator:
    return SchemaValidator(schema_of(hint))


@cache
def schema_of(hint: Any) -> CoreSchema:
    """Settings only, and lenient wherever that is safe."""
    base, mark = unwrapped(hint)
    origin, arguments = get_origin(base), get_args(base)
    low, high = cast(Any, (mark.low, mark.high) if isinstance(mark, Bounds) else (None, None))
    if base is int:
        return _before(_not_bool, core.int_schema(ge=low, le=high))
    if base is float:
        return _before(_not_bool, core.float_schema(ge=low, le=high, allow_inf_nan=False))
    if base is bool:
        return core.bool_schema()
    if base is str:
        text = core.str_schema(max_length=_MAX_TEXT, coerce_numbers_to_str=True)
        normalize = _NORMALIZERS.get(mark.kind) if isinstance(mark, Text) else None
        return _after(normalize, text) if normalize else text
    if origin is Literal:
        return _before(_lower, core.literal_schema(list(arguments)))
    if mark == "range":
        item = schema_of(arguments[0])
        pair = _one_or_many(_as_pair, item, core.tuple_schema([item, item]))
        return _after(lambda ends: tuple(sorted(ends)), pair)
    if origin is list or (origin is tuple and arguments[-1] is ...):
        item = schema_of(arguments[0])
        many = _one_or_many(as_list, item, core.list_schema(item, max_length=high))
        return _after(origin, many)
    if origin is dict:
        return core.dict_schema(core.str_schema(), schema_of(arguments[1]))
    if isinstance(base, type) and is_dataclass(base):
        return _after(_constructor(base), _table_schema(base))
    from pydantic import TypeAdapter  # Only a plug-in's setting can be of any other type.

    return TypeAdapter(hint, config={"allow_inf_nan": False}).core_schema


def _one_or_many(widen: Callable[[Any], Any], one: CoreSchema, many: CoreSchema) -> CoreSchema:
    return _before(widen, many, json_schema_input_schema=core.union_schema([one, many]))


def _table_schema(declared: type) -> CoreSchema:
    hints = hints_of(declared)
    return core.typed_dict_schema(
        {each.name: _entry(each, hints[each.name]) for each in settings_of(declared)},
        extra_behavior=getattr(declared, "unknown_keys", "forbid"),
        ref=f"{declared.__module__}.{declared.__name__}",
        metadata=_documented(cleandoc(declared.__doc__ or ""), title=declared.__name__),
    )


def _entry(setting: Field[Any], hint: Any) -> core.TypedDictField:
    about, schema = setting.metadata, schema_of(hint)
    return core.typed_dict_field(
        _before(about["prepare"], schema) if "prepare" in about else schema,
        required=setting.default is MISSING and setting.default_factory is MISSING,
        validation_alias=about.get("key"),
        metadata=_documented(about.get("doc")),
    )


def _documented(description: str | None, **more: str) -> dict[str, Any]:
    """What the JSON Schema says beside the type."""
    return {"pydantic_js_updates": {"description": description, **more} if description else more}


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


def as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _as_pair(value: object) -> object:
    return value if isinstance(value, list) else [value, value]


_NORMALIZERS: dict[str, Callable[[str], str]] = {"name": _lower, "color": _hex_color}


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
    if unwrapped(hint)[1] == Text("color"):
        return ImageColor.colormap
    return map(str, get_args(hint)) if get_origin(hint) is Literal else ()
