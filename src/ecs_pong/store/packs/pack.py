"""Gathers a mode and all that it needs into one folder, changing each path to match."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import tomlkit

from ecs_pong.modes import folders
from ecs_pong.modes.building.inherit import with_parents
from ecs_pong.modes.media.art import mode_with_files, with_files
from ecs_pong.modes.media.sheet_json import read_export
from ecs_pong.modes.media.sheets import image_for, is_export
from ecs_pong.modes.problems import Key
from ecs_pong.modes.reading.source import TOKENS, Source
from ecs_pong.modes.writing.export import folder_of, toml_key, toml_value
from ecs_pong.sim.mode import Mode
from ecs_pong.store.packs.archive import MAX_BYTES, PackError, zipped
from ecs_pong.store.packs.install import unpacked
from ecs_pong.store.packs.names import PackNames


def packed(mode: Mode, with_comments: bool = True) -> bytes:
    """The zip file, which has passed the checks that `install` makes. Raises PackError, OSError."""
    packer = _Packer(mode, with_comments)
    packer.add_mode()
    name = Path(packer.names.first).stem
    outer = "" if name.casefold() == "mode" else f"{name}/"  # It then takes the zip file's name.
    content = zipped({outer + inner: each for inner, each in packer.files.items()})
    with unpacked(content, name, settings=packed_settings(mode)):
        return content


def packed_settings(mode: Mode) -> list[str]:
    """The mode's `--set` changes, with each file in them named as it is in the pack."""
    names, folder, settings = PackNames(mode), folder_of(mode), []
    for setting in mode.settings:
        typed = Source.from_setting(setting, folder).table
        table = mode_with_files(typed, lambda it, _: names.of(folders.media_file(it, folder)))
        table |= {"theme": _theme_name(mode, names)} if "theme" in table else {}
        lines = (f"{toml_key(key)}={toml_value(value)}" for key, value in table.items())
        settings.append(setting if table == typed else "\n".join(lines))
    return settings


def _theme_name(mode: Mode, names: PackNames) -> str | bool:
    if not mode.theme:
        return False
    path = folders.find("theme", mode.theme)
    return path.stem if folders.is_shipped(path) else names.of(path)


class _Packer:
    def __init__(self, mode: Mode, with_comments: bool) -> None:
        self.files: dict[str, bytes] = {}
        self.names = PackNames(mode)
        self._mode, self._with_comments = mode, with_comments
        self._theme = _theme_name(mode, self.names)
        self._bytes = 0

    def add_mode(self) -> None:
        mode = self._mode
        self._add_file("mode", Path(mode.files[0]), self.names.first)
        if mode.theme and not folders.is_shipped(theme := folders.find("theme", mode.theme)):
            self._add_file("theme", theme, self.names.of(theme))
        for setting in mode.settings:
            list(self._paths_in("mode", Source.from_setting(setting, folder_of(mode))))

    def _add_file(self, kind: str, path: Path, name: str) -> None:
        """A mode or a theme, with its unshipped parents."""
        first, *parents = reversed(with_parents(kind, path))
        own = [first, *(it for it in parents if not folders.is_shipped(Path(it.label).resolve()))]
        names = [name, *(self.names.new_name("", Path(it.label).stem, ".toml") for it in own[1:])]
        references = [*names[1:], *(Path(each.label).stem for each in parents[len(own) - 1 :])]
        for place, source in enumerate(own):
            changes = dict(self._paths_in(kind, source))
            if "extends" in source.table:
                changes["extends",] = references[place]
            if kind == "mode" and "theme" in source.table:
                changes["theme",] = self._theme
            text = _rewritten(source.text, changes)
            self.files[names[place]] = (text if self._with_comments else _bare(text)).encode()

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
        name = self.names.of(path)
        if not (folders.is_shipped(path) or name in self.files):
            self._bytes += path.stat().st_size
            if self._bytes > MAX_BYTES:
                raise PackError(f"its art and sound are over the limit of {MAX_BYTES:,} bytes")
            self.files[name] = self._sheet(path, root) if is_export(path) else path.read_bytes()
        return name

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


def _rewritten(text: str, changes: dict[Key, str | bool]) -> str:
    if not changes:  # tomlkit is slow on a large file.
        return text
    document = tomlkit.parse(text)
    for (*way, last), value in changes.items():
        table: Any = document
        for part in way:
            table = table[_as_written(table, part)]
        table[_as_written(table, last)] = value
    return document.as_string()


def _as_written(table: Any, key: str | int) -> str | int:
    return key if isinstance(key, int) else next(str(it) for it in table if it.lower() == key)


def _bare(text: str) -> str:
    """Without its comments."""
    return TOKENS.sub(lambda token: "" if token[0][0] == "#" else token[0], text)
