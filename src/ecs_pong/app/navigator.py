"""Takes the player from screen to screen, and starts and ends matches on the way."""

import gc
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from typing import Any, cast

from ecs_pong.app.drops import install_packs
from ecs_pong.app.match.game_session import GameSession
from ecs_pong.app.match.plan import Plan
from ecs_pong.app.music import play_music
from ecs_pong.app.reloader import Reloader
from ecs_pong.app.screens.keys import KeysScreen
from ecs_pong.app.screens.name import NameScreen
from ecs_pong.app.screens.pause import PauseScreen
from ecs_pong.app.screens.picker import PickerScreen
from ecs_pong.app.screens.play import PlayScreen
from ecs_pong.app.screens.recordings import RecordingsScreen
from ecs_pong.app.screens.replay import ReplayScreen
from ecs_pong.app.screens.results import ResultsScreen
from ecs_pong.app.screens.scores import ScoresScreen
from ecs_pong.app.screens.screen import Backdrop, Navigator, Screen
from ecs_pong.app.screens.settings import SettingsScreen
from ecs_pong.app.screens.setup import SetupScreen
from ecs_pong.app.screens.title import TitleScreen
from ecs_pong.app.screens.two_players import CupScreen, TwoPlayersScreen
from ecs_pong.app.window import GameWindow
from ecs_pong.modes import folders, load_mode
from ecs_pong.net.options import OnlineError, Options
from ecs_pong.store.files import unused
from ecs_pong.store.output import Output
from ecs_pong.store.recording.playback import Playback
from ecs_pong.store.recording.reader import Recording

_MENUS: dict[str, Callable[[Navigator, Backdrop], Screen]] = {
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
        self.screens: list[Screen] = []
        self._record = record
        self._latest: GameSession | None = None
        self._reloader = Reloader(self) if watch else None
        window.push_handlers(on_update=partial(play_music, self))
        window.push_handlers(on_file_drop=partial(install_packs, self))

    @property
    def session(self) -> GameSession:
        assert self.playing
        return self.playing.session

    def title(self) -> None:
        self.on_leaving.close()
        self._leave_match()
        self.window.forget_stale_art()
        self.usual = self.usual or Plan(load_mode(folders.defaults().play_mode))
        self.window.profile.check_opponent(self.usual.mode.ai_levels)
        self._show([TitleScreen(self, self.usual)])
        gc.freeze()

    def play(self, plan: Plan) -> None:
        self.window.forget_stale_art()
        self.window.profile.check_opponent(plan.mode.ai_levels)
        session = GameSession(self.window.profile, plan, self.record_file())
        # With --watch, the focus is in an editor for much of the time.
        screen = (plan.screen or PlayScreen)(self, session, not self._reloader)
        self.on_leaving.close()
        self.show_alone(screen)
        if self._reloader:
            self.usual = plan
            self._reloader.follow(screen)

    def show_alone(self, screen: Screen) -> None:
        self._leave_match()
        if isinstance(screen, PlayScreen):
            self.playing, self._latest = screen, screen.session
        self._show([screen])
        # What exists now lasts all match. Freezing it keeps garbage collection pauses short.
        gc.freeze()

    def open(self, menu: str, backdrop: Backdrop) -> None:
        self.push(_MENUS[menu](self, backdrop))

    def tour(self, after: Any = None) -> None:
        """Its list of stages, over the title screen. `after` is the stage that was just played."""
        from ecs_pong.app.tour.stages import TourScreen  # A launch does not wait for the tour.

        if self.playing:
            self.title()
        self.push(TourScreen(self, cast(TitleScreen, self.screens[0]).backdrop, after))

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
        self._show([*self.screens, screen])

    def watch(self, recording: Recording) -> None:
        self.push(ReplayScreen(self, Playback(recording)))

    def back(self) -> None:
        if len(self.screens) > 1:
            self._show(self.screens[:-1])
        else:
            self.window.on_close()

    def show_results(self) -> None:
        assert self.playing
        self.playing.show_results()

    def quit(self) -> None:
        try:
            self.on_leaving.close()
        finally:
            if self.playing:
                self.session.end()

    def _show(self, screens: list[Screen]) -> None:
        self.screens = screens
        self.window.profile.clear_message()
        self.window.show_view(screens[-1])
        self.window.needs_redraw = True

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
            self.playing, self.screens = None, []
            gc.unfreeze()
            gc.collect()
