"""What a mode's own files are called once they leave this machine, in a pack or a recording."""

import re
from pathlib import Path
from unicodedata import normalize

from ecs_pong.modes import folders
from ecs_pong.sim.mode import Mode
from ecs_pong.store.files import numbered_names
from ecs_pong.store.packs.archive import UNSAFE_CHARACTERS, is_portable_name


def portable_stem(stem: str) -> str:
    """The nearest name that every system allows, and that is not hidden."""
    stem = re.sub(UNSAFE_CHARACTERS, "_", stem.encode(errors="replace").decode())[:60].strip(". ")
    return stem if is_portable_name(stem) else f"_{stem}"


class PackNames:
    """TOML files go at the top, and art and sound in media/. No name has a folder of the user's."""

    def __init__(self, mode: Mode) -> None:
        self.given: dict[Path, str] = {}
        self._taken: set[str] = set()
        self.first = self.new_name("", mode.name, ".toml")
        """That of the mode's own file."""
        if mode.theme and Path(mode.theme).is_absolute():
            self.of(mode.theme)
        for file in mode.files[1:]:  # In the same order wherever it is loaded.
            if not file.lower().endswith(".toml"):
                self.of(file)

    def of(self, file: str | Path) -> str:
        path = Path(file)
        if folders.is_shipped(path):
            return folders.reference_to(str(path), folders.ASSETS)
        if path not in self.given:
            folder = "" if path.suffix.lower() == ".toml" else "media/"
            self.given[path] = self.new_name(folder, path.stem, path.suffix)
        return self.given[path]

    def new_name(self, folder: str, stem: str, suffix: str) -> str:
        stem = normalize("NFC", portable_stem(stem))
        suffix = suffix if re.fullmatch(r"\.[A-Za-z0-9]{1,10}", suffix) else ""
        names = numbered_names(folder + stem, suffix)
        name = next(each for each in names if folders.one_name(each) not in self._taken)
        self._taken.add(folders.one_name(name))
        return name
