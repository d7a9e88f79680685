"""The player's settings, in a TOML file that they can read and edit."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from ecs_pong.modes import forms
from ecs_pong.modes.keys import ACTIONS, GAME_KEYS, KEY_NAMES
from ecs_pong.modes.problems import Fault, ModeError, Problem
from ecs_pong.modes.source import Source, Table
from ecs_pong.sim.declare import Bounds, Name, setting
from ecs_pong.sim.names import suggestion
from ecs_pong.store.files import (
    NewerFormatError,
    exclusive,
    reason,
    require_writable,
    set_aside,
    write_atomically,
)
from ecs_pong.store.toml_edit import edited

FORMAT = 1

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

    def bindings(self) -> Bindings:
        return {group: usual | self.keys.get(group, {}) for group, usual in DEFAULT_KEYS.items()}


class SettingsFile:
    """Never raises. Whatever goes wrong is told to `notify`, and play goes on."""

    def __init__(self, path: Path, notify: Callable[[str], None]) -> None:
        self._path = path
        self._notify = notify
        self.current = Settings()
        try:
            try:
                source = self._read()
            except ModeError:
                with exclusive(path):
                    source = self._read_or_set_aside()
            self._take_in(source)
            require_writable(path)
        except (OSError, NewerFormatError) as error:
            self._cannot_save(error)

    def change(self, **changes: Any) -> None:
        """Only what differs is written, so comments and another game's changes survive."""
        before, self.current = self.current, replace(self.current, **changes)
        edits: dict[tuple[str, ...], object] = {
            (key,): changes[key] for key in changes if key != "keys"
        }
        for group, bound in self.current.bindings().items():
            for action, name in bound.items():
                if name != before.bindings()[group][action]:
                    edits["keys", group, action] = name
        try:
            with exclusive(self._path):
                text = self._read_or_set_aside().text or f"version = {FORMAT}\n"
                write_atomically(self._path, edited(text, edits).encode())
        except (OSError, NewerFormatError) as error:
            self._cannot_save(error)

    def _read(self) -> Source:
        if not self._path.exists():
            return Source(str(self._path), self._path.parent)
        source = Source.from_file(self._path)
        if not source.text.strip():
            raise ModeError.at(self._path, "it is empty")
        version = source.table.get("version", FORMAT)
        if isinstance(version, int) and version > FORMAT:
            raise NewerFormatError
        return source

    def _read_or_set_aside(self) -> Source:
        try:
            return self._read()
        except ModeError as error:
            kept = set_aside(self._path)
            self._notify(f"The settings were damaged ({error}). They are kept as {kept.name}.")
            return self._read()

    def _take_in(self, source: Source) -> None:
        """Key by key, so that a bad one costs only itself."""
        faults: list[Fault] = []
        for key, value in source.table.items():
            if key == "keys" and isinstance(value, dict):
                self.current = replace(self.current, keys=_valid_keys(value, faults))
            elif key != "version" and (read := forms.read(Settings, {key: value}, (), faults)):
                self.current = replace(self.current, **{key: getattr(read, key)})
        for fault in faults:
            problem = Problem(self._path.name, fault.message, source.line_of(fault.key), fault.key)
            self._notify(f"A setting is ignored: {problem}")

    def _cannot_save(self, error: Exception) -> None:
        self._notify(f"Settings will not be saved to {self._path}: {reason(error)}.")


def _valid_keys(keys: Table, faults: list[Fault]) -> Bindings:
    valid: Bindings = {}
    for group, bound in keys.items():
        for action, given in bound.items() if isinstance(bound, dict) else [("", bound)]:
            name = str(given).strip().lower()
            checks = (group, DEFAULT_KEYS), (action, DEFAULT_KEYS.get(group, ())), (name, KEY_NAMES)
            if wrong := next(((word, known) for word, known in checks if word not in known), None):
                message = f"{wrong[0]!r} is unknown; {suggestion(*wrong)}"
                faults.append(Fault(("keys", group, action), message))
            elif name != DEFAULT_KEYS[group][action]:
                valid.setdefault(group, {})[action] = name
    return valid
