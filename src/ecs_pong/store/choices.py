"""What was last chosen in the menus, and how two players stand. Nobody need edit this file."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal

from annotated_types import Interval

from ecs_pong.store.files import (
    NewerFormatError,
    exclusive,
    reason,
    set_aside,
    write_atomically,
)

FORMAT = 1
MOST_HANDICAP = 3


@dataclass(frozen=True)
class Setup:
    players: dict[str, str] = field(default_factory=dict)  # By seat: a device or an AI level.
    length: float | None = None


@dataclass(frozen=True)
class Choices:
    mode: str = ""  # The last one that was started from the picker.
    setups: dict[str, Setup] = field(default_factory=dict)  # By mode.
    second_name: str = "Player 2"
    sofa_mode: str = ""
    handicap: Annotated[int, Interval(ge=-MOST_HANDICAP, le=MOST_HANDICAP)] = 0
    """Steps of head start: below 0 for the first player, above 0 for the second."""
    tally: tuple[int, int] = (0, 0)
    cup_modes: tuple[str, ...] = ()
    cup_winners: tuple[Literal[0, 1], ...] = ()


class ChoicesFile:
    """Never raises. Whatever goes wrong is told to `notify`, and play goes on."""

    def __init__(self, path: Path, notify: Callable[[str], None]) -> None:
        self._path = path
        self._notify = notify

    @cached_property
    def current(self) -> Choices:
        try:
            return self._read()
        except (OSError, NewerFormatError) as error:
            self._cannot_save(error)
            return Choices()

    def change(self, **changes: Any) -> None:
        """What another game has saved in the other fields is kept."""
        self.current = replace(self.current, **changes)
        try:
            with exclusive(self._path):
                table = {"version": FORMAT, **asdict(replace(self._read(), **changes))}
                write_atomically(self._path, json.dumps(table, indent=1).encode())
        except (OSError, NewerFormatError) as error:
            self._cannot_save(error)

    def _read(self) -> Choices:
        if not self._path.exists():
            return Choices()
        from pydantic import TypeAdapter  # A launch does not wait for it.

        try:
            table = json.loads(self._path.read_bytes())
            if table["version"] > FORMAT:
                raise NewerFormatError
            return TypeAdapter(Choices).validate_python(table)
        except (ValueError, TypeError, KeyError, RecursionError):
            kept = set_aside(self._path)
            self._notify(f"The remembered choices were damaged. They are kept as {kept.name}.")
            return Choices()

    def _cannot_save(self, error: Exception) -> None:
        self._notify(f"Choices will not be saved to {self._path}: {reason(error)}.")
