"""Applies `--set` changes to a mode that has been loaded already."""

from collections.abc import Sequence
from pathlib import Path

from ecs_pong.modes import load_mode
from ecs_pong.sim.mode import Mode


def amended(mode: Mode, settings: Sequence[str]) -> Mode:
    """A new mode, as if it had been loaded with these settings too. Raises ModeError, ValueError.

    A change to a prefab must reach the entities that are made from it, and only the file still
    says which those are. So the file is read again.
    """
    if not settings:
        return mode
    path = Path(mode.files[0]) if mode.files else None
    if not (path and load_mode(path, mode.settings).document == mode.document):
        raise ValueError(f"cannot change {mode.name!r} any more; give the settings to load_mode")
    return load_mode(path, [*mode.settings, *settings])
