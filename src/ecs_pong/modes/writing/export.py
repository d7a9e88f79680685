"""A mode as tables again: to show, to record, or to tell one set of rules from another."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import tomli_w

from ecs_pong.ecs.declare import LOOKS, key_of
from ecs_pong.modes import folders
from ecs_pong.modes.load import shipped_levels
from ecs_pong.modes.media.art import mode_with_files
from ecs_pong.modes.reading.source import Table
from ecs_pong.sim.mode import Mode

_ORDER = ("title", "description", "theme", "backdrop", "plugins", "court", "match")
_NOT_RULES = ("title", "description", "theme", "backdrop", "controls", "effects")


def folder_of(mode: Mode) -> Path:
    return Path(mode.files[0]).parent if mode.files else folders.ASSETS


def theme_reference(mode: Mode, rename: Callable[[str], str]) -> str | None:
    """Its name or, if it is a file of the mode's own, what `rename` makes of its path."""
    return rename(mode.theme) if mode.theme and Path(mode.theme).is_absolute() else mode.theme


def whole_document(mode: Mode, rename: Callable[[str], str]) -> Table:
    """One that needs no parent. `rename` turns the path of each file into a reference."""
    document = mode_with_files(mode.document, lambda path, _: rename(path))
    if mode.theme:
        document["theme"] = theme_reference(mode, rename)
    # The shipped levels will lie under it again, so what was removed from them must say so.
    levels = document["ai_levels"] = dict(document.get("ai_levels", {}))
    for name, shipped in shipped_levels().items():
        levels[name] = name in levels and dict.fromkeys(shipped, False) | levels[name]
    return document


def without_looks(document: Table) -> Table:
    """Just what can affect a digest."""
    looks = set(map(key_of, LOOKS))
    rules = {key: value for key, value in document.items() if key not in _NOT_RULES}
    for section in ("prefabs", "entities"):
        rules[section] = {
            name: {key: value for key, value in table.items() if key not in looks}
            for name, table in document[section].items()
        }
    return rules


def as_toml(mode: Mode) -> str:
    """With everything inherited filled in, one component a line. It loads again."""
    document = whole_document(mode, partial(folders.reference_to, folder=folder_of(mode)))
    shipped = shipped_levels()
    levels = document["ai_levels"]
    document["ai_levels"] = {name: own for name, own in levels.items() if own != shipped.get(name)}
    keys = [*(key for key in _ORDER if key in document), *(k for k in document if k not in _ORDER)]
    blocks = [_lines({key: document[key] for key in keys if not isinstance(document[key], dict)})]
    for key in keys:
        if key in ("controls", "ai_levels", "prefabs", "entities", "grids"):
            removed = {name: own for name, own in document[key].items() if own is False}
            blocks += [f"[{key}]\n{_lines(removed)}"] if removed else []
            named = (item for item in document[key].items() if item[0] not in removed)
            blocks += [f"[{key}.{toml_key(name)}]\n{_lines(own)}" for name, own in named]
        elif isinstance(document[key], dict):
            blocks.append(f"[{key}]\n{_lines(document[key])}")
    return "\n".join(filter(None, blocks))


def _lines(table: Table) -> str:
    return "".join(f"{toml_key(key)} = {toml_value(value)}\n" for key, value in table.items())


def toml_key(name: str) -> str:
    return tomli_w.dumps({name: 0}).removesuffix(" = 0\n")


def toml_value(value: Any) -> str:
    """With its tables inline, which tomli_w cannot be asked for."""
    if isinstance(value, dict):
        pairs = ", ".join(f"{toml_key(key)} = {toml_value(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(toml_value, value))}]"
    multiline = isinstance(value, str) and "\r" not in value
    return tomli_w.dumps({"v": value}, multiline_strings=multiline)[len("v = ") : -1]
