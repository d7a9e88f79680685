"""Sprites, labels and effects, to and from the tables that a mode file would use."""

from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any

from ecs_pong.modes import folders
from ecs_pong.modes.media.art import AssetLoader, with_files
from ecs_pong.modes.reading import validation
from ecs_pong.modes.reading.source import Source, Table
from ecs_pong.sim.declare import COMPONENTS


def to_table(look: object, folder: Path) -> Table:
    table: Table = with_files(_plain(look), (), lambda path, _: folders.portable(path, folder))
    return table


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if not is_dataclass(value):
        return value
    table = {
        each.name: _plain(getattr(value, each.name))
        for each in fields(value)
        if getattr(value, each.name) != each.default
    }
    if table.get("sheet"):
        table.pop("frames", None)  # They are read from the sheet again.
    return table


class LookReader:
    """Art is sought in each folder in turn. What is not found is left to the theme."""

    def __init__(self, art_folders: list[Path]) -> None:
        self._sources = [Source("", folder) for folder in art_folders]
        self._asset_loader = AssetLoader()

    def read(self, kind: str, table: Table) -> Any:
        found = with_files(table, (), lambda reference, _: self._find(reference))
        look: Any = validation.read(COMPONENTS[kind], found, (), [])
        return look and self._asset_loader.resolve(look, (), [])

    def _find(self, reference: str) -> str:
        paths = (self._asset_loader.finder(source)(reference, ()) for source in self._sources)
        return next(filter(None, paths), "")
