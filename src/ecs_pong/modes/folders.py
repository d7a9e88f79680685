"""Where things are kept, and how a name becomes a file."""

import os
import tomllib
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import platformdirs

from ecs_pong.modes.problems import ModeError
from ecs_pong.sim.names import suggestion

ASSETS = Path(str(files("ecs_pong.assets"))).resolve()


class Defaults(NamedTuple):
    mode: str
    two_player_mode: str
    theme: str
    menu_order: list[str]


@cache
def defaults() -> Defaults:
    return Defaults(**tomllib.loads((ASSETS / "defaults.toml").read_text("utf-8")))


def data_folder() -> Path:
    return platformdirs.user_data_path("ecs-pong", appauthor=False)


def config_folder() -> Path:
    return platformdirs.user_config_path("ecs-pong", appauthor=False)


def scores_file() -> Path:
    return data_folder() / "scores.sqlite"


def listed(kind: str) -> list[Path]:
    """Every shipped file of a kind ("mode" or "theme"), and then every one of the user's."""
    order = {name: place for place, name in enumerate(defaults().menu_order)}
    shipped = _toml_files(ASSETS / f"{kind}s")
    shipped.sort(key=lambda path: order.get(path.stem, len(order)))
    return shipped + _toml_files(data_folder() / f"{kind}s")


def names(kind: str) -> list[str]:
    return list(dict.fromkeys(path.stem.lower() for path in listed(kind)))


def is_shipped(path: Path) -> bool:
    return path.is_relative_to(ASSETS)


def find(kind: str, wanted: str | os.PathLike[str], beside: Path | None = None) -> Path:
    """A path, or a name in any letter case. A shipped name wins, so that it can be relied on."""
    text = os.fspath(wanted).replace("\\", "/") if beside else os.fspath(wanted)
    here = beside or Path()
    if not isinstance(wanted, str) or text.lower().endswith(".toml") or Path(text).name != text:
        return here / text
    candidates = listed(kind)
    if beside:
        shipped = [path for path in candidates if is_shipped(path)]
        candidates = shipped + _toml_files(beside) + candidates
    for path in candidates:
        if path.stem.casefold() == text.strip().casefold():
            return path
    if os.path.isfile(here / text):  # noqa: PTH113 (Path.is_file raises on an overlong name)
        return here / text
    known = dict.fromkeys(path.stem for path in candidates)
    if os.path.isfile(here / f"{text}.toml"):  # noqa: PTH113
        known = {f"{text}.toml": None}
    raise ModeError.at("", f"there is no {kind} {text!r}; {suggestion(text, known)}")


def media_file(reference: str, folder: Path, root: Path | None = None) -> Path:
    """Art or sound that a file in `folder` names. Raises ValueError.

    It must lie under `root` (that same folder by default) or among the shipped assets, so a
    stranger's file cannot reach anything else, even through a link.
    """
    root = Path(os.path.realpath(root or folder))
    reference = reference.replace("\\", "/")
    paths = [Path(os.path.realpath(base / reference)) for base in (folder, ASSETS)]
    for path in paths:
        if (path.is_relative_to(root) or is_shipped(path)) and os.path.isfile(path):  # noqa: PTH113
            return path
    if not paths[0].is_relative_to(root):
        raise ValueError(f"{reference!r} is outside this file's folder; move it inside")
    neighbours = os.listdir(paths[0].parent) if os.path.isdir(paths[0].parent) else []  # noqa: PTH112, PTH208
    advice = (
        suggestion(paths[0].name, neighbours) if neighbours else "paths start at this file's folder"
    )
    raise ValueError(f"there is no file {reference!r}; {advice}")


def portable(path: str, folder: Path) -> str:
    """The reference that `media_file` turns into this path, free of this machine's folders."""
    return Path(
        os.path.relpath(path, ASSETS if is_shipped(Path(path)) else folder.resolve())
    ).as_posix()


def _toml_files(folder: Path) -> list[Path]:
    return sorted(folder.glob("[!.]*.[tT][oO][mM][lL]"))
