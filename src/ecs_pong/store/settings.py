"""The player's settings, in a TOML file that they can read and edit."""

import re
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from ecs_pong.ecs.declare import Bounds, setting
from ecs_pong.ecs.names import no_such
from ecs_pong.modes import folders
from ecs_pong.modes.building.inherit import with_parents
from ecs_pong.modes.keys import ACTIONS, GAME_KEYS, KEY_NAMES
from ecs_pong.modes.load import shipped_levels
from ecs_pong.modes.problems import Fault, ModeError, Problem
from ecs_pong.modes.reading import validation
from ecs_pong.modes.reading.describe import hints_of
from ecs_pong.modes.reading.source import read_bytes
from ecs_pong.sim.quantities import Name
from ecs_pong.store.files import exclusive, require_writable, write_atomically
from ecs_pong.store.saved_file import DamagedError, NewerFormatError, SavedFile
from ecs_pong.store.toml_edit import Key, edited, statements

FORMAT = 1
_MOST_NOTICES = 8

Bindings = dict[str, dict[str, str]]
"""Key names by group, then by action."""

DEFAULT_KEYS: Bindings = {
    "player1": dict(zip(ACTIONS, ("w", "s", "a", "d", "space"), strict=True)),
    "player2": dict(zip(ACTIONS, ("up", "down", "left", "right", "enter"), strict=True)),
    "player3": dict(zip(ACTIONS, ("i", "k", "j", "l", "o"), strict=True)),
    "player4": dict(zip(ACTIONS, ("num_8", "num_5", "num_4", "num_6", "num_0"), strict=True)),
    "game": GAME_KEYS,
}


@dataclass(frozen=True)
class Settings:
    theme: str = setting("A theme's name. If empty, each mode's own.", "")
    volume: Annotated[int, Bounds(0, 100)] = setting("Percent.", 80)
    fullscreen: bool = setting("Whether to fill the screen.", False)
    reduced_motion: bool = setting("No shake and no flashes.", False)
    speed: Annotated[int, Bounds(50, 150)] = setting("Game speed, in percent.", 100)
    opponent: Name = setting("The AI level that takes the place of `normal`.", "normal")
    name: str = setting("The name that goes into the high scores.", "Player")
    keys: dict[str, dict[str, Name]] = setting("Bindings that are the player's own.", {})
    music: Annotated[int, Bounds(0, 100)] = setting(
        "The music's share of the volume, in percent.", 70
    )
    paddle_look: Name = setting("The theme's look for your paddle. If empty, the usual.", "")
    trail_look: Name = setting("The theme's look whose colours your shots trail.", "")

    def bindings(self) -> Bindings:
        return {group: usual | self.keys.get(group, {}) for group, usual in DEFAULT_KEYS.items()}


class SettingsFile(SavedFile[str]):
    _SUBJECT = "Settings"
    _DAMAGE_NOTICE = "The settings were damaged ({cause}). They are kept as {name}."
    _ERRORS = (*SavedFile._ERRORS, ValueError)

    def __init__(self, path: Path, notify: Callable[[str], None]) -> None:
        super().__init__(path, notify)
        self._lines: dict[Key, int] = {}
        self.current = Settings()
        with self._reporting_errors():
            self._apply(self._load())
            require_writable(path)

    def check_opponent(self, ai_levels: Collection[str]) -> None:
        """Tells, once, of a level that neither the mode at hand nor any other mode has."""
        key = ("opponent",)
        if self.current.opponent not in ai_levels and (line := self._lines.pop(key, None)):
            try:
                known = [*shipped_levels(), *ai_levels, *_own_ai_levels()]
                _require("AI level", self.current.opponent, dict.fromkeys(known))
            except ValueError as error:
                self._ignore(Problem(self._path.name, str(error), line, key))

    def change(self, **changes: Any) -> None:
        """Only what differs is written, so comments and another game's changes survive."""
        before, self.current = self.current, replace(self.current, **changes)
        edits: dict[Key, object] = {(key,): changes[key] for key in changes if key != "keys"}
        for group, bound in self.current.bindings().items():
            for action, name in bound.items():
                if name != before.bindings()[group][action]:
                    edits["keys", group, action] = name
        with self._reporting_errors(), exclusive(self._path):
            text = self._load_while_locked() or f"version = {FORMAT}\n"
            for key, value in edits.items():
                text = edited(text, key, value)
            write_atomically(self._path, text.encode("utf-8", "surrogateescape"))

    def _read(self) -> str:
        """Bytes that are not UTF-8 are carried along, so that saving keeps them."""
        if not self._path.exists():
            return ""
        try:
            text = read_bytes(self._path).decode("utf-8-sig", "surrogateescape")
        except ModeError as error:
            raise ValueError(error.problems[0].message) from None
        text = re.sub("\r(?!\n)", "\n", text)
        if not text.strip():
            raise DamagedError("the file is empty")
        if "\0" in text.partition("\n")[0]:
            raise DamagedError("the file is not UTF-8 text; save it as UTF-8")
        for statement in statements(text):
            version = statement.values.get(("version",))
            if isinstance(version, int) and version > FORMAT:
                raise NewerFormatError
        return text

    def _apply(self, text: str) -> None:
        """Value by value, so that a bad one costs only itself."""
        problems = []
        lines = self._lines
        for statement in statements(text):
            if statement.error:
                problems.append(Problem(self._path.name, statement.error, statement.line))
            for key, value in statement.values.items():
                try:
                    if key in lines:
                        raise ValueError(f"is set already, on line {lines[key]}")
                    self._apply_value(key, value)
                    lines[key] = statement.line
                except (ValueError, ModeError) as error:
                    problems.append(Problem(self._path.name, str(error), statement.line, key))
        for problem in problems[:_MOST_NOTICES]:
            self._ignore(problem)
        if len(problems) > _MOST_NOTICES:
            self._notify(f"More settings are ignored, from line {problems[_MOST_NOTICES].line} on.")

    def _apply_value(self, key: Key, value: object) -> None:
        """Raises ValueError or ModeError."""
        if key == ("version",) or (key[0] == "keys" and value == {}):
            return
        if key[0] == "keys":
            self.current = replace(self.current, keys=_rebound(self.current.keys, key, value))
            return
        faults: list[Fault] = []
        read = validation.read(Settings, {key[0]: {} if key[1:] else value}, (), faults)
        if read is None:
            raise ValueError(faults[0].message)
        if read.theme:
            folders.find("theme", read.theme)
        self.current = replace(self.current, **{key[0]: getattr(read, key[0])})

    def _ignore(self, problem: Problem) -> None:
        self._notify(f"A setting is ignored: {problem}")


def _rebound(keys: Bindings, key: Key, value: object) -> Bindings:
    if len(key) != 3:
        raise ValueError('expected a line such as up = "w", under [keys.player1]')
    _, group, action = key
    name = str(value).strip().lower()
    _require("group", group, DEFAULT_KEYS)
    if action in hints_of(Settings) and action not in DEFAULT_KEYS[group]:
        raise ValueError("this belongs above the first [table]")
    _require("action", action, DEFAULT_KEYS[group])
    _require("key", name, KEY_NAMES)
    if name == DEFAULT_KEYS[group][action]:
        return keys
    return keys | {group: keys.get(group, {}) | {action: name}}


def _require(kind: str, name: str, known: Collection[str]) -> None:
    if name not in known:
        raise ValueError(no_such(kind, name, known))


def _own_ai_levels() -> list[str]:
    """Those that the modes in the player's folder define."""
    names: list[str] = []
    for path in folders.listed("mode"):
        with suppress(ModeError):
            for source in () if folders.is_shipped(path) else with_parents("mode", path):
                levels = source.table.get("ai_levels")
                names += levels if isinstance(levels, dict) else ()
    return names
