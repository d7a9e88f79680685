"""The stars that have been earned, in a JSON file. Stars are only ever added."""

import json
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ecs_pong.store.files import (
    NewerFormatError,
    exclusive,
    reason,
    require_writable,
    set_aside,
    write_atomically,
)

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


class _DamagedError(Exception):
    pass


class Progress:
    """Never raises. Whatever goes wrong is told to `notify`, and play goes on.

    What could not be saved still counts in this run, and is saved with the next star.
    """

    def __init__(self, path: Path, notify: Callable[[str], None]) -> None:
        self._path = path
        self._notify = notify
        self._known = _Contents()
        try:
            try:
                self._known = self._read()
            except _DamagedError:
                with exclusive(path):
                    self._known = self._read_or_set_aside()
            require_writable(path)
        except (OSError, NewerFormatError) as error:
            self._cannot_save(error)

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
        try:
            with exclusive(self._path):
                saved = self._read_or_set_aside()  # Another game may have added to it.
                known.add(saved.tours)
                known.latest = known.latest or saved.latest
                document = {"version": FORMAT, "latest": known.latest, "tours": known.tours}
                write_atomically(self._path, json.dumps(document, default=sorted).encode())
        except (OSError, NewerFormatError) as error:
            self._cannot_save(error)

    def _read_or_set_aside(self) -> _Contents:
        """Call it with the file locked."""
        try:
            return self._read()
        except _DamagedError:
            kept = set_aside(self._path)
            self._notify(f"The file of tour stars was damaged. It is kept as {kept.name}.")
            return _Contents()

    def _read(self) -> _Contents:
        try:
            return _parsed(json.loads(self._path.read_bytes()))
        except FileNotFoundError:
            return _Contents()
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            raise _DamagedError from None

    def _cannot_save(self, error: Exception) -> None:
        self._notify(f"Stars will not be saved to {self._path}: {reason(error)}.")


def _parsed(document: Any) -> _Contents:
    if document["version"] > FORMAT:
        raise NewerFormatError
    contents = _Contents(latest=document["latest"])
    contents.add(document["tours"])
    every = (stars for stages in contents.tours.values() for stars in stages.values())
    if not (isinstance(contents.latest, str) and all(stars <= {1, 2, 3} for stars in every)):
        raise _DamagedError
    return contents
