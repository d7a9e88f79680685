"""Starts matches, and knows the way back to the title screen."""

import gc
import os
import sys
from pathlib import Path

from ecs_pong.app.plan import Plan
from ecs_pong.app.screens.play import PlayScreen
from ecs_pong.app.screens.title import TitleScreen
from ecs_pong.app.watcher import Watcher
from ecs_pong.app.window import GameWindow
from ecs_pong.modes import ModeError, folders, load_mode


class Launcher:
    def __init__(self, window: GameWindow, record: Path | None = None, watch: bool = False) -> None:
        self.window = window
        self.record = record
        """Where the latest match is saved, besides the usual place."""
        self.watcher = Watcher() if watch else None
        self.usual: Plan | None = None
        """What "Play" starts."""
        self.playing: PlayScreen | None = None
        window.push_handlers(on_update=self._watch)

    def title(self) -> None:
        self._leave_match()
        self.usual = self.usual or Plan(load_mode(folders.defaults().mode))
        self.window.profile.check_opponent(self.usual.mode.ai_levels)
        TitleScreen(self, self.usual).show()
        gc.freeze()

    def play(self, plan: Plan) -> None:
        self.window.profile.check_opponent(plan.mode.ai_levels)
        screen = PlayScreen(self, plan)
        self._leave_match()
        self.playing = screen
        screen.show()
        if self.watcher:
            self.usual = plan
            self.watcher.follow((*plan.mode.files, *screen.theme.files))
        # What exists now lasts all match. Leaving it out keeps collections too short to feel.
        gc.freeze()

    def _leave_match(self) -> None:
        self.window.complaint = ""
        if self.playing:
            self.playing.on_quit()
            self.playing = None
            gc.unfreeze()
            gc.collect()

    def _watch(self, delta_time: float) -> None:
        is_broken = bool(self.window.complaint)
        if self.watcher and self.playing and self.watcher.should_reload(delta_time, is_broken):
            try:
                plan = self.playing.plan.reloaded()
                self.window.profile.reload_themes()
                self.window.kit.pictures.forget()
                self.window.speaker.forget()
                self.play(plan)
            except ModeError as error:
                self._complain(str(error).replace(f"{Path.cwd()}{os.sep}", ""))

    def _complain(self, error: str) -> None:
        complaint = f"Still playing the last good version.\n{error}"
        if complaint != self.window.complaint:
            print(error, file=sys.stderr)
            self.window.complaint, self.window.stale = complaint, True
