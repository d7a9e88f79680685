"""Where things are kept, and how a name becomes a file."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

import platformdirs
import tomli

from ecs_pong.ecs.names import no_such, suggestion
from ecs_pong.modes.problems import ModeError
from ecs_pong.modes.reading.kinds import is_theme, named_files, toml_files

ASSETS = Path(str(files("ecs_pong.assets"))).resolve()


class Defaults(NamedTuple):
    mode: str
    two_player_mode: str
    theme: str
    play_mode: str
    sofa_modes: list[str]
    groups: dict[str, list[str]]

    @property
    def menu_order(self) -> list[str]:
        return [name for names in self.groups.values() for name in names]


@cache
def defaults() -> Defaults:
    return Defaults(**tomli.loads((ASSETS / "defaults.toml").read_text("utf-8")))


def data_folder() -> Path:
    return platformdirs.user_data_path("ecs-pong", appauthor=False)


def config_folder() -> Path:
    return platformdirs.user_config_path("ecs-pong", appauthor=False)


def recordings() -> Path:
    return data_folder() / "recordings"


def scores_file() -> Path:
    return data_folder() / "scores.sqlite"


def listed(kind: str) -> list[Path]:
    """Every shipped file of a kind ("mode" or "theme"), and then every one of the user's."""
    order = {name: place for place, name in enumerate(defaults().menu_order)}
    in_order = sorted(shipped(kind), key=lambda path: order.get(path.stem, len(order)))
    folder = data_folder() / f"{kind}s"
    inner = sorted(folder.glob("[!.]*/")) if kind == "mode" else []
    return in_order + toml_files(folder) + [path for each in inner for path in modes_in(each)]


def grouped_modes() -> dict[str, list[Path]]:
    """Every mode, under its heading in the picker."""
    headings = {name: group for group, names in defaults().groups.items() for name in names}
    groups: dict[str, list[Path]] = {}
    for path in listed("mode"):
        heading = headings.get(path.stem, "More") if is_shipped(path) else "Your own"
        groups.setdefault(heading, []).append(path)
    return groups


def shipped(kind: str) -> list[Path]:
    return toml_files(ASSETS / f"{kind}s")


def modes_in(folder: Path) -> list[Path]:
    """The mode that a folder is for: NAME.toml or mode.toml, or else each that nothing extends."""
    files, themes = toml_files(folder), names("theme")
    for stem in (folder.name.casefold(), "mode"):
        for path in files:
            if path.stem.casefold() == stem and not is_theme(path, themes):
                return [path]
    modes = [path for path in files if not is_theme(path, themes)]
    used = {stem for path in modes for stem in named_files(path) - {path.stem.casefold()}}
    return [path for path in modes if path.stem.casefold() not in used] or modes


def name_of(path: Path) -> str:
    """A mode.toml in a folder among the user's modes takes that folder's name."""
    is_plain = path.stem.casefold() == "mode" and path.parent.parent == data_folder() / "modes"
    return path.parent.name if is_plain else path.stem


def names(kind: str) -> list[str]:
    return list(dict.fromkeys(name_of(path).lower() for path in listed(kind)))


def is_shipped(path: Path) -> bool:
    return path.is_relative_to(ASSETS)


def find(kind: str, wanted: str | os.PathLike[str], beside: Path | None = None) -> Path:
    """A path, or a name in any letter case. A shipped name wins, so that it can be relied on."""
    text = os.fspath(wanted).replace("\\", "/") if beside else os.fspath(wanted)
    here = beside or Path()
    if not isinstance(wanted, str) or text.lower().endswith(".toml") or Path(text).name != text:
        return here / text
    known: dict[str, None] = {}
    for path in _candidates(kind, beside):
        if text.strip().casefold() == name_of(path).casefold():
            return path
        known[name_of(path)] = None
    if os.path.isfile(here / text):  # noqa: PTH113 (Path.is_file raises on an overlong name)
        return here / text
    if os.path.isfile(here / f"{text}.toml"):  # noqa: PTH113
        known = {f"{text}.toml": None}
    raise ModeError.at("", no_such(kind, text, known))


def _candidates(kind: str, beside: Path | None) -> Iterator[Path]:
    """Lazily, since listing the user's modes reads some of them."""
    yield from shipped(kind)
    yield from toml_files(beside) if beside else ()
    yield from listed(kind)


def find_theme(wanted: str, folder: Path) -> str:
    """The theme that a mode in `folder` names: a file's full path, or a name. Raises ValueError."""
    if wanted.strip().lower().endswith(".toml"):
        return str(media_file(wanted.strip(), folder))
    name, themes = wanted.strip().lower(), names("theme")
    for path in [*shipped("theme"), *toml_files(folder)]:
        if path.stem.lower() == name and is_theme(path, themes):
            return name if is_shipped(path) else str(media_file(path.name, folder))
    if name and name not in themes:
        raise ValueError(no_such("theme", name, themes))
    return name


def is_inside(path: Path, folder: Path) -> bool:
    """By its spelling alone, so that nothing outside the folder is touched."""
    return Path(os.path.abspath(path)).is_relative_to(os.path.abspath(folder))  # noqa: PTH100


def one_name(name: str) -> str:
    """The same for all spellings that Windows or macOS takes for one name."""
    return normalize("NFC", name).casefold().rstrip(". ")


def on_disk(path: Path) -> Path:
    """The path as the disk spells it, so that a mode finds the same files on every system."""
    if os.path.lexists(path) or path.parent == path:
        return path
    folder = on_disk(path.parent)
    with suppress(OSError, ValueError):
        same = [each for each in folder.iterdir() if one_name(each.name) == one_name(path.name)]
        if len(same) == 1:
            return same[0]
    return folder / path.name


def media_file(reference: str, folder: Path, root: Path | None = None) -> Path:
    """Art or sound that a file in `folder` names. Raises ValueError.

    It must lie under `root` (that same folder by default) or among the shipped assets, so a
    stranger's file cannot reach anything else, even through a link.
    """
    root = Path(os.path.realpath(root or folder))
    reference = reference.replace("\\", "/")
    outside = f"{reference!r} is outside this file's folder; move it inside"
    if reference.startswith("//") and not is_inside(Path(reference), root):
        raise ValueError(outside)  # Windows would contact that machine to resolve it.
    paths = [Path(os.path.realpath(on_disk(base / reference))) for base in (folder, ASSETS)]
    for path in paths:
        if (path.is_relative_to(root) or is_shipped(path)) and os.path.isfile(path):  # noqa: PTH113
            return path
    if not paths[0].is_relative_to(root):
        raise ValueError(outside)
    neighbours = os.listdir(paths[0].parent) if os.path.isdir(paths[0].parent) else []  # noqa: PTH112, PTH208
    advice = (
        suggestion(paths[0].name, neighbours) if neighbours else "paths start at this file's folder"
    )
    raise ValueError(f"there is no file {reference!r}; {advice}")


def reference_to(path: str, folder: Path) -> str:
    """What a file in that folder would write, for `media_file` to turn into this path."""
    base = ASSETS if is_shipped(Path(path)) else folder.resolve()
    try:
        return Path(os.path.relpath(path, base)).as_posix()
    except ValueError:  # On Windows, no relative path leads to another drive.
        return Path(path).name
