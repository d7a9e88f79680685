"""Applies `--set` changes to a mode that has been loaded already."""

from collections.abc import Sequence
from pathlib import Path

from ecs_pong.modes import load_mode
from ecs_pong.modes.reading.source import Table
from ecs_pong.sim.mode import Mode


def amended(mode: Mode, settings: Sequence[str]) -> Mode:
    """A new mode, as if it had been loaded with these settings too. Raises ModeError, ValueError.

    A change to a prefab must reach the entities that are made from it, and only the file still
    says which those are. So the file is read again, under whatever sets this mode apart from it.
    """
    if not settings:
        return mode
    if mode.files and mode.files[0].lower().endswith(".toml"):
        path = Path(mode.files[0])
        earlier: list[str] = []
        for sections in (["prefabs"], None, None):  # Prefabs first, as entities follow them.
            differences = _differences(load_mode(path, earlier).document, mode.document)
            if not differences:
                return load_mode(path, [*earlier, *settings])
            earlier += [_setting(key, differences) for key in sections or differences]
    raise ValueError(f"cannot change {mode.name!r} any more; give the settings to load_mode")


def _differences(old: Table, new: Table) -> Table:
    """What to merge into `old` to make `new`."""
    table: Table = dict.fromkeys(old.keys() - new.keys(), False)
    for key, value in new.items():
        if value != old.get(key):
            # A collider of another shape replaces the old one, so it is given whole.
            merges = (
                isinstance(value, dict) and isinstance(old.get(key), dict) and key != "collider"
            )
            table[key] = _differences(old[key], value) if merges else value
    return table


def _setting(key: str, differences: Table) -> str:
    import tomlkit  # Slow to import, and seldom needed.

    line = tomlkit.inline_table()
    line[key] = differences.get(key, {})
    return line.as_string()[1:-1]
