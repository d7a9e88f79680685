"""The stars that have been earned, in a JSON file. Stars are only ever added."""

import json
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ecs_pong.store.files import exclusive, require_writable, write_atomically
from ecs_pong.store.saved_file import DamagedError, SavedFile, read_json

FORMAT = 1

Stars = dict[str, set[int]]
"""By a stage's name, which of its stars were earned, counted from 1."""


@dataclass
class _Contents:
    tours: dict[str, Stars] = field(default_factory=dict)
    latest: str = ""

    def add(self, tours: dict[str, Stars]) -> None:
        for tour, stages in tours.items():
            for stage, stars in stages.items():
                self.tours.setdefault(tour, {}).setdefault(stage, set()).update(stars)


class StarsFile(SavedFile[_Contents]):
    """What could not be saved still counts in this run, and is saved with the next star."""

    _SUBJECT = "Stars"
    _DAMAGE_NOTICE = "The file of tour stars was damaged. It is kept as {name}."

    def __init__(self, path: Path, notify: Callable[[str], None]) -> None:
        super().__init__(path, notify)
        self._known = _Contents()
        with self._reporting_errors():
            self._known = self._load()
            require_writable(path)

    @property
    def latest(self) -> str:
        """The tour to continue. Empty before the first star."""
        return self._known.latest

    def stars(self, tour: str) -> Stars:
        return self._known.tours.get(tour, {})

    def add(self, tour: str, stage: str, stars: Collection[int], is_latest: bool = True) -> None:
        known = self._known
        known.add({tour: {stage: set(stars)}})
        known.latest = tour if is_latest else known.latest
        with self._reporting_errors(), exclusive(self._path):
            saved = self._load_while_locked()  # Another game may have added to it.
            known.add(saved.tours)
            known.latest = known.latest or saved.latest
            document = {"version": FORMAT, "latest": known.latest, "tours": known.tours}
            write_atomically(self._path, json.dumps(document, default=sorted).encode())

    def _read(self) -> _Contents:
        return read_json(self._path, FORMAT, _parsed) or _Contents()


def _parsed(document: Any) -> _Contents:
    contents = _Contents(latest=document["latest"])
    contents.add(document["tours"])
    every = (stars for stages in contents.tours.values() for stars in stages.values())
    if not (isinstance(contents.latest, str) and all(stars <= {1, 2, 3} for stars in every)):
        raise DamagedError
    return contents
