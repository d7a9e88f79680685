"""Gathers a mode and all that it needs into one folder, changing each path to match.

The TOML files go at the top, and art and sound in media/.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unicodedata import normalize

import tomlkit

from ecs_pong.modes import folders
from ecs_pong.modes.building.inherit import with_parents
from ecs_pong.modes.media.art import mode_with_files, with_files
from ecs_pong.modes.media.sheet_json import read_export
from ecs_pong.modes.media.sheets import image_for, is_export
from ecs_pong.modes.problems import Key
from ecs_pong.modes.reading.source import TOKENS, Source
from ecs_pong.sim.mode import Mode
from ecs_pong.store.files import numbered_names
from ecs_pong.store.packs.archive import MAX_BYTES, PackError, unzipped, zipped
from ecs_pong.store.packs.install import portable_stem, unpacked

_FOLDERS_OF_A_PATH = re.compile(
    r"""(?<![\w:/.])(?:[A-Za-z]:|~)?(?:[\\/]+[^\s\\/"'][^\\/"']*)+[\\/]"""
)


def packed(mode: Mode) -> bytes:
    """The zip file, which has passed the checks that `install` makes. Raises PackError, OSError."""
    path = Path(mode.files[0])
    name = portable_stem(path.parent.name if mode.name.casefold() == "mode" else mode.name)
    packer = _Packer(mode)
    packer.add_file("mode", path, name)
    content = zipped({f"{name}/{inner}": each for inner, each in packer.files.items()})
    with unpacked(unzipped(content), name):
        return content


class _Packer:
    def __init__(self, mode: Mode) -> None:
        self.files: dict[str, bytes] = {}
        self._mode = mode
        self._media: dict[Path, str] = {}
        self._taken: set[str] = set()
        self._bytes = 0

    def add_file(self, kind: str, path: Path, stem: str) -> str:
        """Adds a mode or theme with its unshipped parents, and returns its name in the pack."""
        first, *parents = reversed(with_parents(kind, path))
        own = [first, *(each for each in parents if not folders.is_shipped(_file_of(each)))]
        stems = [stem, *(Path(each.label).stem for each in own[1:])]
        names = [self._new_name("", each, ".toml") for each in stems]
        references = [*names[1:], *(Path(each.label).stem for each in parents[len(own) - 1 :])]
        theme = self._theme() if kind == "mode" else None
        for place, source in enumerate(own):
            changes = dict(self._paths_in(kind, source))
            if "extends" in source.table:
                changes["extends",] = references[place]
            if theme is not None and "theme" in source.table:
                changes["theme",] = theme
            self.files[names[place]] = _rewritten(source.text, changes).encode()
        return names[0]

    def _theme(self) -> str | bool:
        if not self._mode.theme:
            return False
        path = folders.find("theme", self._mode.theme)
        return path.stem if folders.is_shipped(path) else self.add_file("theme", path, path.stem)

    def _paths_in(self, kind: str, source: Source) -> Iterator[tuple[Key, str | bool]]:
        references: dict[Key, str] = {}

        def note(reference: str, key: Key) -> str:
            return references.setdefault(key, reference)

        if kind == "mode":
            mode_with_files(source.table, note)
        else:
            with_files(source.table, (), note)
        for key, reference in references.items():
            path = folders.media_file(reference, source.folder)
            yield key, self._add_media(path, source.folder)

    def _add_media(self, path: Path, root: Path) -> str:
        """Returns the way to it from the top of the pack."""
        if folders.is_shipped(path):
            return folders.portable(str(path), root)
        if path not in self._media:
            self._bytes += path.stat().st_size
            if self._bytes > MAX_BYTES:
                raise PackError(f"its art and sound are over the limit of {MAX_BYTES:,} bytes")
            name = self._media[path] = self._new_name("media/", path.stem, path.suffix)
            self.files[name] = self._sheet(path, root) if is_export(path) else path.read_bytes()
        return self._media[path]

    def _sheet(self, path: Path, root: Path) -> bytes:
        """Only what the game reads of it, since exporters also note the artist's folders."""
        try:
            export = read_export(path)
            for texture in export.all_textures():
                image = Path(image_for(path, texture.image or export.meta.image, root))
                texture.image = self._add_media(image, root).removeprefix("media/")
        except ValueError as error:
            raise PackError(f"{path}: {error}") from None
        export.meta.image, export.image = export.image if export.frames else "", ""
        return export.as_json().encode()

    def _new_name(self, folder: str, stem: str, suffix: str) -> str:
        stem = normalize("NFC", portable_stem(stem))
        suffix = suffix if re.fullmatch(r"\.[A-Za-z0-9]{1,10}", suffix) else ""
        names = numbered_names(folder + stem, suffix)
        name = next(each for each in names if each.casefold() not in self._taken)
        self._taken.add(name.casefold())
        return name


def _file_of(source: Source) -> Path:
    return Path(source.label).resolve()


def _rewritten(text: str, changes: dict[Key, str | bool]) -> str:
    """Comments are kept, since they may give credit, but not the folders of any path in one."""
    document = tomlkit.parse(text) if changes else None  # It is slow on a large file.
    for (*way, last), value in changes.items():
        table: Any = document
        for part in way:
            table = table[_as_written(table, part)]
        table[_as_written(table, last)] = value
    return TOKENS.sub(
        lambda token: _FOLDERS_OF_A_PATH.sub("", token[0]) if token[0][0] == "#" else token[0],
        document.as_string() if document is not None else text,
    )


def _as_written(table: Any, key: str | int) -> str | int:
    return key if isinstance(key, int) else next(str(it) for it in table if it.lower() == key)
