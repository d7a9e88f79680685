"""Sprites, labels and effects, to and from the tables that a mode file would use."""

from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any

from ecs_pong.ecs.declare import COMPONENTS
from ecs_pong.modes.media.art import AssetLoader, with_files
from ecs_pong.modes.problems import Fault
from ecs_pong.modes.reading import validation
from ecs_pong.modes.reading.source import Source, Table
from ecs_pong.store.packs.names import PackNames
from ecs_pong.store.recording.own_art import ArtFinder


def to_table(look: object, names: PackNames) -> Table:
    table: Table = with_files(_plain(look), (), lambda path, _: names.of(path))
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
    """What is not found is left to the theme."""

    def __init__(self, finder: ArtFinder) -> None:
        self._finder = finder
        self._asset_loader = AssetLoader()

    def read(self, kind: str, table: Table) -> Any:
        paths: list[str] = []
        found = with_files(table, (), lambda reference, _: self._find(reference, paths))
        look: Any = validation.read(COMPONENTS[kind], found, (), [])
        faults: list[Fault] = []
        look = look and self._asset_loader.resolve(look, (), faults)
        if faults:
            self._finder.missing |= dict.fromkeys(Path(path).name for path in paths)
        return look

    def _find(self, reference: str, paths: list[str]) -> str:
        if found := self._finder.find(reference):
            paths.append(self._asset_loader.finder(Source("", found[1]))(str(found[0]), ()))
        return paths[-1] if found else ""
