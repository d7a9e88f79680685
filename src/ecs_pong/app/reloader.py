"""For --watch: starts the match again whenever one of its files is saved."""

import os
from pathlib import Path

import pyglet

from ecs_pong.app.profile import print_error
from ecs_pong.app.screens.play import PlayScreen
from ecs_pong.app.screens.screen import Navigator
from ecs_pong.modes import ModeError
from ecs_pong.modes.reading.source import file_version

_EVERY = 0.1  # seconds
_RETRY_EVERY = 3  # Polls. A broken mode may be waiting for a file that nobody has named yet.


class Reloader:
    def __init__(self, navigator: Navigator) -> None:
        self._navigator, self._window = navigator, navigator.window
        self._screen: PlayScreen | None = None
        self._versions: dict[str, object] = {}
        self._polls = 0
        pyglet.clock.schedule_interval(self._poll, _EVERY)

    def follow(self, screen: PlayScreen) -> None:
        files = *screen.mode.files, *screen.theme.files
        self._screen, self._versions = screen, {it: file_version(Path(it)) for it in files}

    def _poll(self, _: float) -> None:
        if (screen := self._screen) and screen is self._navigator.playing:
            before, self._polls = self._versions, self._polls + 1
            self.follow(screen)
            is_retry = self._window.reload_error and self._polls % _RETRY_EVERY == 0
            if before != self._versions or is_retry:
                self._reload(screen)

    def _reload(self, screen: PlayScreen) -> None:
        window = self._window
        try:
            plan = screen.session.plan.reloaded()
            window.profile.reload_themes()
            window.is_art_stale = True
            self._navigator.play(plan)
        except ModeError as error:
            faults = str(error).replace(f"{Path.cwd()}{os.sep}", "")
            if (
                message := f"Still playing the last good version.\n{faults}"
            ) != window.reload_error:
                print_error(faults)
                window.reload_error, window.needs_redraw = message, True
