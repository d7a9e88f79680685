"""Takes the player from screen to screen, and starts and ends matches on the way."""

import gc
import os
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import cast

from ecs_pong.app.demo import Demo
from ecs_pong.app.game_session import GameSession
from ecs_pong.app.plan import Plan
from ecs_pong.app.profile import print_error
from ecs_pong.app.screens.keys import KeysScreen
from ecs_pong.app.screens.name import NameScreen
from ecs_pong.app.screens.pause import PauseScreen
from ecs_pong.app.screens.picker import PickerScreen
from ecs_pong.app.screens.play import PlayScreen
from ecs_pong.app.screens.recordings import RecordingsScreen
from ecs_pong.app.screens.replay import ReplayScreen
from ecs_pong.app.screens.results import ResultsScreen
from ecs_pong.app.screens.scores import ScoresScreen
from ecs_pong.app.screens.screen import Backdrop, MenuName, Navigator, Screen
from ecs_pong.app.screens.settings import SettingsScreen
from ecs_pong.app.screens.setup import SetupScreen
from ecs_pong.app.screens.title import TitleScreen
from ecs_pong.app.screens.two_players import CupScreen, TwoPlayersScreen
from ecs_pong.app.watcher import Watcher
from ecs_pong.app.window import GameWindow
from ecs_pong.modes import ModeError, folders, load_mode
from ecs_pong.net.options import OnlineError, Options
from ecs_pong.store.files import unused
from ecs_pong.store.output import Output
from ecs_pong.store.recording.playback import Playback
from ecs_pong.store.recording.reader import Recording

_MENUS: dict[MenuName, Callable[[Navigator, Backdrop], Screen]] = {
    "modes": PickerScreen,
    "setup": SetupScreen,
    "scores": ScoresScreen,
    "replays": RecordingsScreen,
    "settings": SettingsScreen,
    "keys": KeysScreen,
    "pause": PauseScreen,
    "results": ResultsScreen,
    "name": NameScreen,
    "first_name": partial(NameScreen, player=0),
    "second_name": partial(NameScreen, player=1),
    "two_players": TwoPlayersScreen,
    "cup": CupScreen,
}


class ScreenStack:
    """The `Navigator`. The top screen is shown, and going back uncovers the one beneath."""

    def __init__(
        self,
        window: GameWindow,
        record: Output | None = None,
        watch: bool = False,
        link: Options = Options(),  # noqa: B008 (it is immutable)
    ) -> None:
        self.window = window
        self.on_leaving = ExitStack()
        """What lasts from screen to screen, until the title or a local match: an online room."""
        self._link = link
        self.usual: Plan | None = None
        """What "Play" starts."""
        self.playing: PlayScreen | None = None
        self._screens: list[Screen] = []
        self._record = record
        self._latest: GameSession | None = None
        self._is_art_stale = False
        self._watcher = Watcher() if watch else None
        self._watched: PlayScreen | None = None
        window.push_handlers(on_update=self._watch_files, on_file_drop=self._install_packs)
        window.push_handlers(on_update=self._choose_music)

    @property
    def session(self) -> GameSession:
        assert self.playing
        return self.playing.session

    def title(self) -> None:
        self.on_leaving.close()
        self._leave_match()
        self._forget_stale_art()
        self.usual = self.usual or Plan(load_mode(folders.defaults().play_mode))
        self.window.profile.check_opponent(self.usual.mode.ai_levels)
        self._show([TitleScreen(self, self.usual)])
        gc.freeze()

    def play(self, plan: Plan) -> None:
        self._forget_stale_art()
        self.window.profile.check_opponent(plan.mode.ai_levels)
        # With --watch, the focus is in an editor for much of the time.
        screen = self._play_screen(plan, needs_focus=not self._watcher)
        self.on_leaving.close()
        self.show_alone(screen)
        if self._watcher:
            self.usual, self._watched = plan, screen
            self._watcher.follow((*plan.mode.files, *screen.theme.files))

    def show_alone(self, screen: Screen) -> None:
        self._leave_match()
        if isinstance(screen, PlayScreen):
            self.playing, self._latest = screen, screen.session
        self._show([screen])
        # What exists now lasts all match. Freezing it keeps garbage collection pauses short.
        gc.freeze()

    def open(self, menu: MenuName, backdrop: Backdrop) -> None:
        if menu == "results" and self.session.plan.is_stage:
            from ecs_pong.app.tour.results import StageResultsScreen

            self.push(StageResultsScreen(self, backdrop))
        else:
            self.push(_MENUS[menu](self, backdrop))

    def tour(self, after: Plan | None = None) -> None:
        """Its list of stages, over the title screen. `after` is the stage that was just played."""
        from ecs_pong.app.tour.stages import TourScreen  # A launch does not wait for the tour.

        if self.playing:
            self.title()
        self.push(TourScreen(self, cast(TitleScreen, self._screens[0]).backdrop, after))

    def online(self, backdrop: Backdrop) -> None:
        from ecs_pong.net.connect import require_libraries

        try:
            require_libraries()
        except OnlineError as error:
            self.window.profile.warn(str(error))
            return
        from ecs_pong.app.online.entry import OnlineScreen

        self.push(OnlineScreen(self, backdrop, self._link))

    def push(self, screen: Screen) -> None:
        self._show([*self._screens, screen])

    def watch(self, recording: Recording) -> None:
        self.push(ReplayScreen(self, Playback(recording)))

    def back(self) -> None:
        if len(self._screens) > 1:
            self._show(self._screens[:-1])
        else:
            self.window.on_close()

    def end_match(self) -> None:
        if self.playing:
            self.session.end()

    def quit(self) -> None:
        try:
            self.on_leaving.close()
        finally:
            self.end_match()

    def _show(self, screens: list[Screen]) -> None:
        self._screens = screens
        self.window.profile.clear_message()
        self.window.show_view(screens[-1])
        self.window.needs_redraw = True

    def _play_screen(self, plan: Plan, needs_focus: bool) -> PlayScreen:
        profile, record = self.window.profile, self.record_file()
        if plan.is_stage:
            from ecs_pong.app.tour.plan import StagePlan, StageSession
            from ecs_pong.app.tour.play import StageScreen

            session = StageSession(profile, cast(StagePlan, plan), record)
            return StageScreen(self, session, needs_focus)
        return PlayScreen(self, GameSession(profile, plan, record), needs_focus)

    def record_file(self) -> Output | None:
        """A match that is worth keeping is never replaced by a later one, which gets a number."""
        if not (self._record and self._latest):
            return self._record
        if not self._latest.is_worth_keeping:
            return self._latest.record
        path = self._record.path
        return replace(self._record, path=unused(path.parent, path.stem, path.suffix))

    def _leave_match(self) -> None:
        self.window.reload_error = ""
        if self.playing:
            self.session.end()
            self.playing, self._screens = None, []
            gc.unfreeze()
            gc.collect()

    def _install_packs(self, x: int, y: int, paths: list[str]) -> None:
        from ecs_pong.app.screens.install import InstallScreen  # Most runs need no zipfile.

        self._screens[-1].on_focus_lost()  # A match that is under way pauses.
        backdrop = Demo(self.window, load_mode(folders.defaults().mode))
        screens = [InstallScreen(self, backdrop, Path(it), self._modes_changed) for it in paths]
        self._show([*self._screens, *reversed(screens)])

    def _modes_changed(self) -> None:
        """A pack may have put new art at the paths of the old."""
        self._is_art_stale = True
        if not self.playing:  # A paused match still needs its own.
            self._forget_stale_art()
        self._screens = [
            PickerScreen(self, each.backdrop, each.on_chosen)
            if isinstance(each, PickerScreen)
            else each
            for each in self._screens
        ]

    def _forget_stale_art(self) -> None:
        if self._is_art_stale:
            self._is_art_stale = False
            self.window.clear_caches()
            with suppress(ModeError):  # The old mode's theme may have gone with it.
                self.window.profile.reload_themes()

    def _choose_music(self, delta_time: float) -> None:
        """It is quieter behind a pause, and stops when a match ends, to let the result be heard."""
        if playing := self.playing:
            piece = () if playing.match.finished else playing.theme.style.music.play
            is_paused = self._screens[-1] is not playing
            self.window.play_music(delta_time, piece, self.session.scene.status.rally(), is_paused)
        elif self._screens:
            self.window.play_music(delta_time, self.window.profile.theme().style.music.title)

    def _watch_files(self, delta_time: float) -> None:
        is_broken = bool(self.window.reload_error)
        is_watched = self.playing and self.playing is self._watched
        if self._watcher and is_watched and self._watcher.should_reload(delta_time, is_broken):
            try:
                plan = self.session.plan.reloaded()
                self.window.profile.reload_themes()
                self.window.clear_caches()
                self.play(plan)
            except ModeError as error:
                self._show_reload_error(str(error).replace(f"{Path.cwd()}{os.sep}", ""))

    def _show_reload_error(self, error: str) -> None:
        message = f"Still playing the last good version.\n{error}"
        if message != self.window.reload_error:
            print_error(error)
            self.window.reload_error, self.window.needs_redraw = message, True
