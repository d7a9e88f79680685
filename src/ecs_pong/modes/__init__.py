"""The files that people write (modes, themes and sprite sheets), turned into checked data.

A mode goes: `reading` -> `building` -> `checks`, in the order that `load.py` gives.
"""

from collections.abc import Iterable
from os import PathLike

from ecs_pong.modes.problems import ModeError
from ecs_pong.sim.mode import Mode

__all__ = ["ModeError", "load_mode"]


def load_mode(mode: str | PathLike[str], settings: Iterable[str] = ()) -> Mode:
    """Load a mode by name or path. Each setting is "dotted.key=value", as for `--set`."""
    from ecs_pong.modes.load import load  # `--help` can do without all that it imports.

    return load(mode, [settings] if isinstance(settings, str) else settings)
