"""Changes some values in a TOML text, and keeps the rest as its author wrote it."""

import tomllib
from collections.abc import MutableMapping
from contextlib import suppress
from typing import Any

import tomli_w


def edited(text: str, edits: dict[tuple[str, ...], object]) -> str:
    """Keys match in any letter case."""
    import tomlkit  # Slow to import, and most runs only read.

    values, document = tomllib.loads(text), tomlkit.parse(text)
    for key, value in edits.items():
        _put(values, key, value)
        _put(document, key, value)
    # Adding a table among dotted keys, tomlkit can move later keys into it. Values come first.
    styled = document.as_string()
    with suppress(ValueError):
        if tomllib.loads(styled) == values:
            return styled
    return tomli_w.dumps(values)


def _put(table: MutableMapping[str, Any], key: tuple[str, ...], value: object) -> None:
    name = next((each for each in table if each.lower() == key[0]), key[0])
    if len(key) == 1:
        table[name] = value
        return
    if not isinstance(table.get(name), MutableMapping):
        table[name] = {}
    _put(table[name], key[1:], value)
