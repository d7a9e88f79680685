"""Where a recording's custom art may be.

A recording names no folder, since it may be shared. So the game notes on this machine, under each
mode's name, where that mode's art was when it was last played.
"""

import os
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

from ecs_pong.modes import ModeError, folders
from ecs_pong.modes.theme import load_theme
from ecs_pong.modes.writing.export import folder_of
from ecs_pong.sim.mode import Mode
from ecs_pong.store.files import well_formed, write_atomically


def note_art_folder(mode: Mode) -> None:
    files = map(Path, mode.files)
    has_art = any(it.suffix.lower() != ".toml" and not folders.is_shipped(it) for it in files)
    if has_art or Path(mode.theme or "").is_absolute():
        with suppress(OSError):
            _note(mode.name).parent.mkdir(parents=True, exist_ok=True)
            write_atomically(_note(mode.name), bytes(folder_of(mode).resolve()))


def art_folders(recording: Path, mode_name: str) -> list[Path]:
    """In the order in which to look."""
    noted = []
    with suppress(OSError, ValueError):
        noted.append(Path(os.fsdecode(_note(mode_name).read_bytes())).resolve())
    own = (it.parent for it in folders.listed("mode") if folders.name_of(it) == mode_name)
    return [recording.parent, *noted, *own, folders.data_folder() / "modes"]


def found_theme(reference: str | None, places: list[Path]) -> str | None:
    """A theme's name, or the full path of a mode's own. None if this machine lacks it."""
    if reference in folders.names("theme"):
        return reference
    for place in places:
        with suppress(ValueError, ModeError):
            theme = folders.find_theme(reference or "", place)
            return load_theme(theme).files[0] if theme else None
    return None


def _note(mode_name: str) -> Path:
    """A stranger's recording may give any name, so it is not used as a file's."""
    name = blake2b(well_formed(mode_name).encode(), digest_size=8).hexdigest()
    return folders.data_folder() / ".art-folders" / name
