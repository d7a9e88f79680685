"""What was last chosen in the menus, and how two players stand. Nobody need edit this file."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, Literal

from annotated_types import Interval

from ecs_pong.modes.reading.source import file_version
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

    def __init__(self, path: Path, notify: Callable[[str], None]) -> None:
        super().__init__(path, notify)
        self._unsaved: list[Callable[[Choices], Choices]] = []
        self._known = Choices()
        self._version: object = None  # Of the file, when it was last read.

    @property
    def current(self) -> Choices:
        """With whatever another game has saved since."""
        if self._version != (version := file_version(self._path)):
            self._version = version
            with self._reporting_errors():
                self._known = self._with_unsaved(self._load())
        return self._known

    def change(self, **changes: Any) -> None:
        self.update(lambda choices: replace(choices, **changes))

    def update(self, edit: Callable[[Choices], Choices]) -> None:
        """The edit is made to what is in the file now, so no other game's change is lost."""
        self._known = edit(self.current)
        self._unsaved.append(edit)
        with self._reporting_errors(), exclusive(self._path):
            self._known = self._with_unsaved(self._load_while_locked())
            document = {"version": FORMAT, **asdict(self._known)}
            write_atomically(self._path, json.dumps(document, indent=1).encode())
            self._unsaved.clear()

    def _with_unsaved(self, choices: Choices) -> Choices:
        for edit in self._unsaved:
            choices = edit(choices)
        return choices

    def _read(self) -> Choices:
        return read_json(self._path, FORMAT, _parsed) or Choices()


def _parsed(document: Any) -> Choices:
    from pydantic import TypeAdapter  # A launch does not wait for it.

    return TypeAdapter(Choices).validate_python(document)
