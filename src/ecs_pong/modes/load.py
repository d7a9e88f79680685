"""From a name or a path to a checked `Mode`."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from os import PathLike
from pathlib import Path

from ecs_pong.modes import folders
from ecs_pong.modes.building.build import Builder
from ecs_pong.modes.building.inherit import Stack, lineage
from ecs_pong.modes.building.prefabs import fill_in
from ecs_pong.modes.checks.cross_checks import CrossChecks
from ecs_pong.modes.checks.typos import blame_typos
from ecs_pong.modes.media.art import AssetLoader, mode_with_files
from ecs_pong.modes.problems import Fault, ModeError
from ecs_pong.modes.reading.source import Source, Table
from ecs_pong.modes.theme import load_theme
from ecs_pong.modes.user_code.plugins import load_installed_plugins
from ecs_pong.sim.garbage import gc_paused
from ecs_pong.sim.mode import Mode


@gc_paused()
def load(wanted: str | PathLike[str], settings: Iterable[str] = ()) -> Mode:
    path = folders.find("mode", wanted)
    files = lineage("mode", path)
    changes = [Source.from_setting(setting, path.parent) for setting in settings]
    return _build(path.stem, files, changes)


def from_document(name: str, document: Table, label: str) -> Mode:
    """From tables that are in memory, such as a recording's."""
    source = Source(label, folders.ASSETS)
    source.table = source.folded(document, ())
    return _build(name, [source], [])


def shipped_levels() -> dict[str, Table]:
    return dict(_levels_source().table["ai_levels"])


@cache
def _levels_source() -> Source:
    return Source.from_file(folders.ASSETS / "ai_levels.toml")


def _build(name: str, files: list[Source], changes: list[Source]) -> Mode:
    load_installed_plugins()
    asset_loader = AssetLoader()
    for source in (*files, *changes):
        source.table = mode_with_files(source.table, asset_loader.finder(source))
    stack = Stack([_levels_source(), *files, *changes])
    faults = [
        Fault(("extends",), "cannot be changed by --set")
        for source in changes
        if "extends" in source.table
    ]
    builder = Builder(fill_in(stack.table, faults), asset_loader, faults)
    mode, heading = builder.build(name)
    if mode.document:
        sense = CrossChecks(mode, heading, builder.unfinished)
        faults += sense.faults()
        faults = list(blame_typos(_without_echoes(faults), stack, sense.used))
    if asset_loader.theme_references:
        theme = load_theme(folders.defaults().theme)
        asset_loader.check_theme_references(theme.style.looks, theme.sheet, faults)
    if problems := stack.problems(faults):
        raise ModeError(problems)
    own_files = [str(Path(source.label).absolute()) for source in reversed(files) if source.text]
    return replace(mode, files=(*own_files, *asset_loader.files))


def _without_echoes(faults: list[Fault]) -> list[Fault]:
    """What an entity lacks is no news if the prefab that it names was not found."""
    orphans = {fault.key[:2] for fault in faults if fault.key[2:] == ("is",)}
    return [fault for fault in faults if not (fault.incomplete and fault.key[:2] in orphans)]
