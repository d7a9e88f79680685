"""What was last chosen in the menus, and how two players stand. Nobody need edit this file."""

import json
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Annotated, Any, Literal

from annotated_types import Interval

from ecs_pong.store.files import exclusive, write_atomically
from ecs_pong.store.saved_file import SavedFile, read_json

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


class ChoicesFile(SavedFile[Choices]):
    _SUBJECT = "Choices"
    _DAMAGE_NOTICE = "The remembered choices were damaged. They are kept as {name}."

    @cached_property
    def current(self) -> Choices:
        with self._reporting_errors():
            return self._load()
        return Choices()

    def change(self, **changes: Any) -> None:
        """What another game has saved in the other fields is kept."""
        self.current = replace(self.current, **changes)
        with self._reporting_errors(), exclusive(self._path):
            document = {"version": FORMAT, **asdict(replace(self._load_while_locked(), **changes))}
            write_atomically(self._path, json.dumps(document, indent=1).encode())

    def _read(self) -> Choices:
        return read_json(self._path, FORMAT, _parsed) or Choices()


def _parsed(document: Any) -> Choices:
    from pydantic import TypeAdapter  # A launch does not wait for it.

    return TypeAdapter(Choices).validate_python(document)
