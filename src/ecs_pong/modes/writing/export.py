"""A mode as tables again: to show, to record, or to tell one set of rules from another."""

from pathlib import Path
from typing import Any

import tomli_w

from ecs_pong.modes import folders
from ecs_pong.modes.load import shipped_levels
from ecs_pong.modes.media.art import mode_with_files
from ecs_pong.modes.reading.source import Table
from ecs_pong.sim.declare import LOOKS, key_of
from ecs_pong.sim.mode import Mode

_ORDER = ("title", "description", "theme", "backdrop", "plugins", "court", "match")
_NOT_RULES = ("title", "description", "theme", "backdrop", "controls", "effects")


def folder_of(mode: Mode) -> Path:
    return Path(mode.files[0]).parent if mode.files else folders.ASSETS


def portable_theme(mode: Mode) -> str | None:
    """Its name, or the way to its file from the mode's folder."""
    is_file = mode.theme and Path(mode.theme).is_absolute()
    return folders.portable(str(mode.theme), folder_of(mode)) if is_file else mode.theme


def portable_document(mode: Mode) -> Table:
    folder = folder_of(mode)
    document = mode_with_files(mode.document, lambda path, _: folders.portable(path, folder))
    if mode.theme:
        document["theme"] = portable_theme(mode)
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
    document = portable_document(mode)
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
