"""From a name or a path to a checked `Mode`."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from os import PathLike
from pathlib import Path

from ecs_pong.ecs.garbage import gc_paused
from ecs_pong.modes import folders
from ecs_pong.modes.building.build import Builder
from ecs_pong.modes.building.document import ModeFile
from ecs_pong.modes.building.inherit import Layers, with_parents
from ecs_pong.modes.building.prefabs import fill_in
from ecs_pong.modes.checks.cross_checks import CrossChecks
from ecs_pong.modes.checks.misplaced import with_right_places
from ecs_pong.modes.checks.typos import with_typos
from ecs_pong.modes.media.art import AssetLoader, mode_with_files
from ecs_pong.modes.problems import Fault, ModeError, Problem
from ecs_pong.modes.reading.source import Source, Table
from ecs_pong.modes.theme import Theme, load_theme
from ecs_pong.modes.user_code.plugins import load_installed_plugins
from ecs_pong.sim.mode import Mode


@gc_paused()
def load(
    wanted: str | PathLike[str],
    settings: Iterable[str] = (),
    within: Path | None = None,
    warnings: list[Problem] | None = None,
) -> Mode:
    """Given `within`, no file is read but that folder's and the shipped ones.

    Given `warnings`, what is allowed but cannot be meant is added to that list.
    """
    path = folders.find("mode", wanted)
    files = with_parents("mode", path, within)
    return _build(folders.name_of(path), files, tuple(settings), within, warnings)


def amended(mode: Mode, settings: Sequence[str]) -> Mode:
    """As if it had been loaded with these settings too. No mode file is read again."""
    return _build(mode.name, mode.sources, (*mode.settings, *settings)) if settings else mode


def from_document(name: str, document: Table, label: str) -> Mode:
    """From tables that are in memory, such as a recording's."""
    source = Source(label, folders.ASSETS)
    source.table = source.with_lower_keys(document, ())
    return _build(name, [source], ())


def shipped_levels() -> dict[str, Table]:
    return dict(_levels_source().table["ai_levels"])


@cache
def _levels_source() -> Source:
    return Source.from_file(folders.ASSETS / "ai_levels.toml")


def _build(
    name: str,
    sources: Sequence[Source],
    settings: tuple[str, ...],
    within: Path | None = None,
    warnings: list[Problem] | None = None,
) -> Mode:
    load_installed_plugins()
    asset_loader = AssetLoader()
    files = [replace(source, faults=list(source.faults)) for source in sources]
    changes = [Source.from_setting(setting, files[-1].folder) for setting in settings]
    for source in (*files, *changes):
        source.table = mode_with_files(source.table, asset_loader.finder(source))
    own_theme = _own_theme([*files, *changes], within)
    layers = Layers([_levels_source(), *files, *changes])
    faults = [
        Fault(("extends",), "cannot be changed by --set")
        for source in changes
        if "extends" in source.table
    ]
    builder = Builder(fill_in(layers.table, faults), asset_loader, faults)
    mode, top_level = builder.build(name)
    cross_checks = CrossChecks(mode, top_level, builder.unfinished)
    if mode.document:  # It has none if it is over the limit of entities.
        faults += cross_checks.faults()
        faults = list(with_typos(_without_follow_on_faults(faults), layers, cross_checks.used))
    if asset_loader.theme_references:
        faults += _lacking_from_themes(asset_loader, own_theme or mode.theme)
    if problems := layers.problems(with_right_places(faults, ModeFile, layers.table)):
        raise ModeError(problems)
    own_files = [str(Path(source.label).absolute()) for source in reversed(files) if source.text]
    mode = replace(
        mode, files=(*own_files, *asset_loader.files), sources=sources, settings=settings
    )
    if warnings is not None:
        from ecs_pong.modes.checks.warnings import find_warnings  # Only `check` needs it.

        warnings += find_warnings(mode, layers, cross_checks.used)
    return mode


def _own_theme(sources: list[Source], within: Path | None) -> Theme | None:
    """Finds the theme that counts, beside the source that names it. Loads it if it is a file."""
    source = next((each for each in reversed(sources) if "theme" in each.table), None)
    wanted = source.table["theme"] if source else None
    if not source or isinstance(wanted, bool) or not isinstance(wanted, str | int | float):
        return None
    try:
        found = source.table["theme"] = folders.find_theme(str(wanted), source.folder)
        if Path(found).is_absolute():
            return load_theme(found, within)
        if within and found and not folders.is_shipped(folders.find("theme", found)):
            raise ValueError(f"{wanted!r} is neither in the pack nor a shipped theme")
    except ValueError as error:
        source.table["theme"] = ""
        source.faults.append(Fault(("theme",), str(error)))
    return None


def _lacking_from_themes(asset_loader: AssetLoader, own: Theme | str | None) -> list[Fault]:
    """A look or a clip may come from the usual theme, or from the one that the mode names."""

    def lacking(wanted: Theme | str) -> list[Fault]:
        theme, faults = load_theme(wanted) if isinstance(wanted, str) else wanted, list[Fault]()
        asset_loader.check_theme_references(theme.style.looks, theme.sheet, faults)
        return faults

    faults = lacking(folders.defaults().theme)
    keys = {fault.key for fault in faults}
    return [fault for fault in lacking(own) if fault.key in keys] if faults and own else faults


def _without_follow_on_faults(faults: list[Fault]) -> list[Fault]:
    """An entity whose prefab was not found is not also told of all that it lacks."""
    no_prefab = {fault.key[:2] for fault in faults if fault.key[2:] == ("is",)}
    return [fault for fault in faults if not (fault.incomplete and fault.key[:2] in no_prefab)]
