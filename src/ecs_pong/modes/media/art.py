"""Finds the art and sound that a file names, and turns sheets and clips into frames."""

from collections.abc import Callable, Iterable
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, TypeVar, cast

from ecs_pong.ecs.names import suggestion
from ecs_pong.modes import folders
from ecs_pong.modes.media.images import MAX_PIXELS, check_frames, image_info
from ecs_pong.modes.media.sheets import Sheet, cut_grid, read_sheet
from ecs_pong.modes.problems import Fault, Key
from ecs_pong.modes.reading.source import Source, Table
from ecs_pong.sim.components import Effects, Sprite
from ecs_pong.sim.components.looks import Art, Effect, Frame, Part

A = TypeVar("A", bound=Art)
L = TypeVar("L")

_FILE_KEYS = ("sheet", "image", "sound")


def with_files(value: Any, key: Key, change: Callable[[str, Key], str]) -> Any:
    """A copy of a look's table with each file's path changed."""
    if isinstance(value, list):
        return [with_files(item, (*key, index), change) for index, item in enumerate(value)]
    if not isinstance(value, dict):
        return value
    table = {}
    for name, item in value.items():
        if name not in _FILE_KEYS or not isinstance(item, str | int | float) or item is False:
            table[name] = with_files(item, (*key, name), change)
        else:
            table[name] = change(str(item), (*key, name))
    return table


def mode_with_files(mode: Table, change: Callable[[str, Key], str]) -> Table:
    """`with_files` for every look in a mode."""

    def looks(table: Any, key: Key) -> Any:
        if not isinstance(table, dict):
            return table
        named = table.keys() & {"sprite", "effects"}
        return table | {name: with_files(table[name], (*key, name), change) for name in named}

    mode = dict(looks(mode, ()))
    for section in ("prefabs", "entities"):
        if isinstance(mode.get(section), dict):
            mode[section] = {
                name: looks(own, (section, name)) for name, own in mode[section].items()
            }
    return mode


class AssetLoader:
    """For one load of a mode or theme. Each sheet is read once, however many entities use it."""

    def __init__(self) -> None:
        self._roots: dict[str, Path] = {}
        self._sheets: dict[str, Sheet] = {}
        self._sounds: set[str] = set()
        self._frames: set[Frame] = set()
        self._pixels = 0  # Of those frames, each of which becomes a texture.
        self.files: dict[str, None] = {}
        self.theme_references: list[tuple[Key, str, str]] = []
        """Each "clip" or "look" that must come from the theme: its key, its kind and its name."""

    def finder(self, source: Source) -> Callable[[str, Key], str]:
        """A function that resolves a path relative to the file that it is written in."""

        def find(reference: str, key: Key) -> str:
            try:
                path = str(folders.media_file(reference, source.folder))
            except ValueError as error:
                source.faults.append(Fault(key, str(error)))
                return ""
            self._roots[path] = source.folder
            self.files[path] = None
            return path

        return find

    def sheet(self, path: str) -> Sheet:
        if path not in self._sheets:
            self._sheets[path] = sheet = read_sheet(Path(path), self._roots[path])
            self.files |= dict.fromkeys(frame.image for frame in sheet.everything.frames)
        return self._sheets[path]

    def counted(self, frames: tuple[Frame, ...]) -> tuple[Frame, ...]:
        """Raises ValueError for those that take the art over its limit, and then gives no more."""
        before = self._pixels
        for frame in set(frames) - self._frames:
            width, height = (frame.canvas or frame.rect)[2:] or image_info(frame.image)[:2]
            self._pixels += width * height
        self._frames.update(frames)
        if before <= MAX_PIXELS < self._pixels:
            raise ValueError(f"with this, the art is over the limit of {MAX_PIXELS:,} pixels")
        return frames if self._pixels <= MAX_PIXELS else ()

    def resolve(self, look: L, key: Key, faults: list[Fault]) -> L:
        """A sprite or effects with `frames` and `play` filled in wherever a sheet is named."""
        resolved: Any = look
        if isinstance(look, Effects):
            resolved = replace(
                look,
                **{
                    each.name: self.resolve(effect, (*key, each.name), faults)
                    for each in fields(look)
                    if (effect := getattr(look, each.name))
                },
            )
        elif isinstance(look, Sprite) and look.parts:
            parts = [
                self._resolve(_with_sheet_of(look, part), (*key, "parts", at), faults)
                for at, part in enumerate(look.parts)
            ]
            resolved = replace(look, parts=tuple(parts))
        elif isinstance(look, Art):
            resolved = self._resolve(look, key, faults)
        if isinstance(look, Sprite) and look.look:
            self.theme_references.append(((*key, "look"), "look", look.look))
        return cast(L, resolved)

    def _resolve(self, art: A, key: Key, faults: list[Fault]) -> A:
        # A path that is empty was not found, and has been reported already.
        faulty_key = "sound"
        try:
            if isinstance(art, Effect) and art.sound:
                self._check_sound(art.sound)
            faulty_key = "frames"
            if art.frames:
                found = [frame for frame in art.frames if frame.image]
                return replace(art, frames=self.counted(check_frames(found)), sheet=None, grid=None)
            faulty_key = "sheet"
            if art.sheet:
                sheet = self.sheet(art.sheet)
                faulty_key = "clip"
                sequence = sheet.everything if art.clip is None else sheet.require(art.clip)
                faulty_key = "grid"
                sequence = cut_grid(art.sheet, art.grid) if art.grid else sequence
                faulty_key = "sheet"
                frames = self.counted(sequence.frames)
                return replace(art, frames=frames, play=art.play or sequence.play)
            if art.grid and art.sheet is None:
                faults.append(Fault((*key, "grid"), "needs a sheet to cut up", incomplete=True))
        except ValueError as error:
            faults.append(Fault((*key, faulty_key), str(error)))
        if art.clip and art.sheet is None:
            self.theme_references.append(((*key, "clip"), "clip", art.clip))
        return art

    def _check_sound(self, path: str) -> None:
        """Shipped sounds are known to be good, which spares most launches a slow import."""
        if path not in self._sounds and not folders.is_shipped(Path(path)):
            from ecs_pong.modes.media.sounds import read_sound

            read_sound(path)
            self._sounds.add(path)

    def check_theme_references(
        self, looks: Iterable[str], sheet: Sheet, faults: list[Fault]
    ) -> None:
        for key, kind, name in self.theme_references:
            valid = list(looks if kind == "look" else sheet.clips)
            try:
                if name.lower() not in map(str.lower, valid):
                    raise ValueError(f"the theme has no {kind} {name!r}; {suggestion(name, valid)}")
                if kind == "clip":
                    self.counted(sheet.require(name).frames)
            except ValueError as error:
                faults.append(Fault(key, str(error)))


def _with_sheet_of(sprite: Sprite, part: Part) -> Part:
    """A part with no sheet of its own uses its sprite's."""
    return part if part.sheet else replace(part, sheet=sprite.sheet, grid=part.grid or sprite.grid)
