"""Checks a pack, and puts it among the user's modes: all of it, or nothing."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ecs_pong.modes import ModeError, folders
from ecs_pong.modes.load import load
from ecs_pong.modes.theme import load_theme
from ecs_pong.store.files import DRAFT_PREFIX, reason, remove_stale_drafts, require_writable, unused
from ecs_pong.store.packs.archive import (
    UNKNOWN_LETTER,
    PackError,
    read_pack,
    unzipped,
)
from ecs_pong.store.packs.names import portable_stem

_MOST_CAUSES = 5
_NOTES = (".txt", ".md")  # A read-me or a licence is kept, though no mode uses it.


class AlreadyInstalledError(PackError):
    def __init__(self, name: str) -> None:
        super().__init__(f"you have a mode called {name!r} already")
        self.name = name


class Installed(NamedTuple):
    name: str
    file: Path
    report: str  # What happened, in sentences.


def install(pack: Path, replace: bool = False) -> Installed:
    """Raises PackError, and then has changed nothing."""
    home = folders.data_folder() / "modes"
    try:
        content = read_pack(pack)
        home.mkdir(parents=True, exist_ok=True)
        remove_stale_drafts(home)
        # It is unpacked on the same disk, so that one rename installs it.
        with unpacked(content, pack.stem, home) as (file, own_name):
            name = file.parent.name
            report = [f"Installed {name!r}."]
            if name != own_name:
                report.append(f"It cannot be called {own_name!r}, as a shipped mode is.")
            old = _existing(name, home)
            if old and not replace:
                raise AlreadyInstalledError(name)
            for kept in _move_into_place(old, file.parent, home / name):
                report.append(f"The one that it replaced is now {kept}")
    except OSError as error:
        raise PackError(reason(error)) from None
    return Installed(name, home / name / file.name, "\n".join(report))


@contextmanager
def unpacked(
    content: bytes, name: str, where: Path | None = None, settings: Sequence[str] = ()
) -> Iterator[tuple[Path, str]]:
    """The mode's file, checked, in a temporary folder as it would be installed; and its own name.

    `name` stands in for the name of an outer folder. The `settings` may use files of the pack.
    """
    files, left_out = unzipped(content)
    with TemporaryDirectory(prefix=DRAFT_PREFIX, dir=where) as temporary:
        try:
            folder = _written(files, Path(temporary).resolve(), name)
            file = _only_mode(folder)
            own_name = portable_stem(folder.name if file.stem.casefold() == "mode" else file.stem)
            is_taken = own_name.casefold() in (path.stem for path in folders.shipped("mode"))
            file = _renamed(file, f"{own_name}-2" if is_taken else own_name)
            _keep_only(_files_used(file, settings), file.parent)
        except PackError as error:  # A file that was left out may be the cause.
            causes = (f"A file was left out: {cause}." for cause in left_out[:_MOST_CAUSES])
            raise PackError("\n".join([str(error), *causes])) from None
        yield file, own_name


def _written(files: dict[PurePosixPath, bytes], where: Path, name: str) -> Path:
    """The folder that holds the TOML files. A note from outside that is moved into it."""
    parents = [path.parent.parts for path in files if path.suffix.lower() == ".toml"]
    if not parents:
        raise PackError("it holds no mode, since no file in it ends in .toml")
    outer = PurePosixPath(*os.path.commonprefix(parents))  # noqa: RUF071 (it compares whole parts)
    has_name = outer.name and UNKNOWN_LETTER not in outer.name
    folder = where / (outer.name if has_name else portable_stem(name))
    for path in sorted(files, key=lambda path: not path.is_relative_to(outer)):
        if path.is_relative_to(outer):
            file = folder / path.relative_to(outer)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(files[path])
        elif path.suffix.lower() in _NOTES:
            unused(folder, path.stem, path.suffix).write_bytes(files[path])
    return folder


def _only_mode(folder: Path) -> Path:
    modes = folders.modes_in(folder)
    if len(modes) > 1:
        listed = ", ".join(path.name for path in modes[:5])
        raise PackError(f"it holds several modes ({listed}); name its folder after the one to play")
    if not modes:
        inner = any(folder.glob("*/**/*.[tT][oO][mM][lL]"))
        raise PackError(
            "it has no mode at its top, only in separate folders; zip one mode's folder"
            if inner
            else "it holds a theme, but no mode"
        )
    return modes[0]


def _renamed(file: Path, name: str) -> Path:
    """So that its folder has that name, and is listed as this one mode."""
    file = file.parent.rename(file.parent.with_name(name)) / file.name
    if file.stem != name:
        is_free = not any(it.stem.casefold() == name.casefold() for it in file.parent.iterdir())
        file = file.rename(file.with_name(f"{name}.toml")) if is_free else file
    has_its_name = file.stem.casefold() in (name.casefold(), "mode")
    if not has_its_name or folders.modes_in(file.parent) != [file]:
        raise PackError(f"it would be installed as {name!r}, which another of its files is called")
    return file


def _files_used(file: Path, settings: Sequence[str]) -> set[Path]:
    try:
        mode = load(file, settings, within=file.parent)
        theme = load_theme(mode.theme).files if mode.theme else ()
    except ModeError as error:
        if needs := [each.message for each in error.problems if each.key == ("plugins",)]:
            raise PackError("; ".join(["a pack brings no code", *needs])) from None
        raise PackError(f"its mode has faults:\n{faults_in(file, error)}") from None
    return {Path(each).resolve() for each in (*mode.files, *theme)}


def faults_in(file: Path, error: ModeError) -> str:
    """Those of an unpacked mode, with no folder of this machine's."""
    return str(error).replace(f"{file.parent}{os.sep}", "").replace(f"{folders.ASSETS}{os.sep}", "")


def _keep_only(used: set[Path], folder: Path) -> None:
    """Deletes all other files, so that no program or shortcut is installed."""
    for path in sorted(folder.rglob("*"), reverse=True):  # A folder comes after its contents.
        if path.is_dir():
            if not any(path.iterdir()):
                path.rmdir()
        elif path.suffix.lower() not in _NOTES and not any(map(path.samefile, used)):
            path.unlink()


def _existing(name: str, home: Path) -> list[Path]:
    """The user's modes of that name: a file, or the whole folder if that has the name too."""
    same = [
        it for it in folders.listed("mode") if folders.name_of(it).casefold() == name.casefold()
    ]
    taken = [it for it in home.iterdir() if it.name.casefold() == name.casefold()]
    for path in taken:
        if not any(each.parent == path for each in same):
            raise PackError(f"{path} is in its way, and is not that mode; rename or move it")
    return [*taken, *(path for path in same if path.parent not in taken)]


def _move_into_place(old: list[Path], new: Path, place: Path) -> list[Path]:
    """Returns where the old ones went. They are kept, as the user may have edited them."""
    store, moved = folders.data_folder() / "replaced", {}
    for path in old:
        require_writable(path)
    try:
        for path in old:
            store.mkdir(exist_ok=True)
            moved[path] = Path(shutil.move(path, unused(store, path.stem, path.suffix)))
        new.rename(place)
    except BaseException:
        for path, kept in moved.items():
            shutil.move(kept, path)
        raise
    return list(moved.values())
