"""Finds a recording's custom art, sound and theme.

A recording may be shared, so it names each file only as a pack of its mode would. The game notes on
this machine, under the mode's name, where those files were when it was last recorded.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from glob import escape
from hashlib import blake2b
from pathlib import Path, PurePosixPath

from ecs_pong.modes import ModeError, folders, load_mode
from ecs_pong.modes.problems import printable
from ecs_pong.modes.theme import load_theme
from ecs_pong.modes.writing.export import folder_of
from ecs_pong.sim.mode import Mode
from ecs_pong.store.files import DRAFT_PREFIX, well_formed, write_atomically
from ecs_pong.store.packs.names import PackNames

_MOST_COPIES = 10  # Of other hosts' modes.
_MOST_NAMED = 3


def note_own_art(mode: Mode, names: PackNames) -> None:
    """The note has the mode's folder, and then each name and its path, with NULs between."""
    if not names.given:
        return
    with suppress(OSError):
        note, folder = _note(mode.name), folder_of(mode).resolve()
        note.parent.mkdir(parents=True, exist_ok=True)
        fields = [folder, *(field for path, name in names.given.items() for field in (name, path))]
        if folder.parent.name.startswith(DRAFT_PREFIX):  # A host's mode, which will soon be gone.
            fields = [_kept_copy(folder, note.with_suffix(".mode"))]
        write_atomically(note, b"\0".join(map(os.fsencode, fields)))


def _kept_copy(folder: Path, copy: Path) -> Path:
    others = sorted(set(copy.parent.glob("*.mode")) - {copy}, key=os.path.getmtime, reverse=True)
    for old in (copy, *others[_MOST_COPIES - 1 :]):
        shutil.rmtree(old, ignore_errors=True)
    return shutil.copytree(folder, copy)


def _note(mode_name: str) -> Path:
    """A stranger's recording may give any name, so it is not used as a file's."""
    name = blake2b(well_formed(mode_name).encode(), digest_size=8).hexdigest()
    return folders.data_folder() / ".art-folders" / name


class ArtFinder:
    def __init__(self, recording: Path, mode_name: str, title: str) -> None:
        self.missing: dict[str, None] = {}
        """The names of the files that were not found, or could not be read."""
        self._beside, self._name, self._title = recording.parent, mode_name, title
        self._found: dict[str, tuple[Path, Path] | None] = {}
        self._modes: dict[Path, Mode | None] = {}

    def find(self, reference: str) -> tuple[Path, Path] | None:
        """The file, and the folder that what it names must lie in."""
        if reference not in self._found:
            self._found[reference] = next(self._candidates(reference), None)
        if not self._found[reference]:
            self.missing[PurePosixPath(reference).name] = None
        return self._found[reference]

    def theme(self, reference: str | None) -> str | None:
        """A theme's name, or the full path of a mode's own. None if this machine lacks it."""
        if not reference or reference in folders.names("theme"):
            return reference
        found = self.find(reference if "." in reference else f"{reference}.toml")
        with suppress(ModeError):
            return load_theme(found[0]).files[0] if found else None
        self.missing[PurePosixPath(reference).name] = None
        return None

    def notice(self) -> str:
        """A sentence on what is missing, or nothing."""
        names = ", ".join(name[:60] for name in list(self.missing)[:_MOST_NAMED])
        names += " and more" * (len(self.missing) > _MOST_NAMED)
        advice = "so the usual look is shown. Install the mode's pack to see its own"
        return printable(f"This recording needs {names}, {advice}.") if names else ""

    def _candidates(self, reference: str) -> Iterator[tuple[Path, Path]]:
        """The surest first. Releases 1 and 2 named a file as its mode did."""
        yield from _in(self._beside, reference)
        with suppress(OSError, ValueError):
            folder, *fields = map(os.fsdecode, _note(self._name).read_bytes().split(b"\0"))
            noted = dict(zip(fields[::2], fields[1::2], strict=True)).get(reference)
            yield from _named(Path(noted), Path(folder)) if noted else _in(Path(folder), reference)
        for mode in self._own_modes():
            for path, name in PackNames(mode).given.items():
                yield from _named(path, folder_of(mode)) if name == reference else ()
            yield from _in(folder_of(mode), reference)
            yield from _in(folder_of(mode), f"media/{PurePosixPath(reference).name}")
        yield from _in(folders.data_folder() / "modes", reference)
        name = PurePosixPath(reference).name
        yield from _in(self._beside, name)
        with suppress(OSError, ValueError):
            for path in sorted(self._beside.glob(f"*/{escape(name)}")):
                yield from _in(self._beside, f"{path.parent.name}/{name}")

    def _own_modes(self) -> Iterator[Mode]:
        """By name or else by title, since `install` may rename one, and does so to a mode.toml."""
        paths = [path for path in folders.listed("mode") if not folders.is_shipped(path)]
        for path in sorted(paths, key=lambda path: folders.name_of(path) != self._name):
            if path not in self._modes:
                self._modes[path] = None
                with suppress(ModeError):
                    self._modes[path] = load_mode(path)
            mode = self._modes[path]
            if mode and (self._name == "mode" or self._is_its_mode(mode)):
                yield mode

    def _is_its_mode(self, mode: Mode) -> bool:
        return mode.name in (self._name, f"{self._name}-2") or mode.title == self._title


def _in(folder: Path, reference: str) -> Iterator[tuple[Path, Path]]:
    with suppress(ValueError):
        yield folders.media_file(reference, folder), folder


def _named(path: Path, folder: Path) -> Iterator[tuple[Path, Path]]:
    """A file of the mode in that folder, or of a parent that is elsewhere."""
    return _in(folder if path.is_relative_to(folder.resolve()) else path.parent, str(path))
