"""The player's settings and scores, with this run's command-line options on top."""

import sys
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from ecs_pong.modes import ModeError, folders
from ecs_pong.modes.problems import printable
from ecs_pong.modes.theme import Theme, load_theme
from ecs_pong.store.choices import ChoicesFile
from ecs_pong.store.files import well_formed
from ecs_pong.store.progress import StarsFile
from ecs_pong.store.recording.container import SUFFIX
from ecs_pong.store.scores import ScoreBook
from ecs_pong.store.settings import Settings, SettingsFile
from ecs_pong.view.court.styles import SideStyle
from ecs_pong.view.gl.colors import rgb

_WARNING_SECONDS = 8.0


def print_error(text: str) -> None:
    with suppress(OSError):  # The terminal may have been closed, which must not stop a save.
        print(text, file=sys.stderr)


class Profile:
    def __init__(self, **for_this_run: Any) -> None:
        """Raises ModeError if a theme that is asked for is faulty."""
        self.notices: dict[str, float] = {}
        """Each message that is on the screen, and for how many more seconds."""
        self._message = ""
        self._warned: set[str] = set()
        self._themes: dict[str, Theme] = {}
        if theme := for_this_run.get("theme"):
            self._themes[theme] = load_theme(theme)
        self._file = SettingsFile(folders.config_folder() / "settings.toml", self.warn_once)
        self.settings: Settings = replace(self._file.current, **for_this_run)
        self.scores = ScoreBook(folders.scores_file(), self.warn_once)
        self.scores.check()
        self.choices = ChoicesFile(folders.data_folder() / "choices.json", self.warn_once)
        self.recordings = folders.recordings()
        self.last_match = folders.data_folder() / f"last-match{SUFFIX}"

    @cached_property
    def progress(self) -> StarsFile:
        return StarsFile(folders.data_folder() / "progress.json", self.warn_once)

    def own_style(self, of_mode: str | None = None) -> SideStyle:
        """With the paddle and the trail that the player has chosen."""
        trail = self.theme(of_mode).style.looks.get(self.settings.trail_look)
        colors = tuple(map(rgb, trail.color)) if trail else ()
        return SideStyle("You", self.settings.paddle_look, colors)

    def change(self, **changes: Any) -> None:
        """What the player chooses now is saved, and beats the command line."""
        changes = {k: well_formed(v) if isinstance(v, str) else v for k, v in changes.items()}
        self.settings = replace(self.settings, **changes)
        self._file.change(**changes)

    @property
    def two_names(self) -> tuple[str, str]:
        first = self.settings.name
        return "Player 1" if first == Settings().name else first, self.choices.current.second_name

    def rename(self, player: int, name: str) -> None:
        """Only the first two players' names are kept."""
        if player == 0:
            self.change(name=name)
        elif player == 1:
            self.choices.change(second_name=well_formed(name))

    def check_opponent(self, ai_levels: Collection[str]) -> None:
        self._file.check_opponent(ai_levels)

    def theme(self, of_mode: str | None = None) -> Theme:
        wanted = self.settings.theme or of_mode or folders.defaults().theme
        if wanted not in self._themes:
            try:
                self._themes[wanted] = load_theme(wanted)
            except ModeError as error:
                self.warn(f"The theme cannot be used: {error.problems[0]}")
                self._themes[wanted] = load_theme(folders.defaults().theme)
        return self._themes[wanted]

    def reload_themes(self) -> None:
        """Raises ModeError, and then changes nothing."""
        self._themes = {
            wanted: load_theme(Path(it.files[0])) for wanted, it in self._themes.items()
        }

    def tell(self, message: str, seconds: float = 4.0) -> None:
        """In place of the last such message, and only until the screen changes."""
        self.clear_message()
        self._message = well_formed(message)
        self.notices[self._message] = seconds

    def clear_message(self) -> None:
        self.notices.pop(self._message, None)

    def warn(self, message: str) -> None:
        """On the terminal as well as on the screen."""
        message = well_formed(message)
        if message not in self.notices:
            print_error(printable(message))
        self.notices[message] = _WARNING_SECONDS

    def warn_once(self, message: str) -> None:
        """For a failure that may come again and again, such as a full disk."""
        if message not in self._warned:
            self._warned.add(message)
            self.warn(message)

    def age_notices(self, seconds: float) -> None:
        self.notices = {
            text: left - seconds for text, left in self.notices.items() if left > seconds
        }
