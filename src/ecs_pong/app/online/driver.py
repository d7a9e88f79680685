"""Keeps a room going in every frame, whichever screen is shown, until the player leaves it."""

from collections.abc import Callable
from time import perf_counter

from ecs_pong.app.screens.screen import Navigator
from ecs_pong.net import connect
from ecs_pong.net.guest import Guest
from ecs_pong.net.host import Host
from ecs_pong.net.netcode.messages import MOST_TICKS
from ecs_pong.net.netcode.online_match import OnlineMatch
from ecs_pong.net.room import Room

_NOTICE_SECONDS = 6.0


class RoomDriver:
    def __init__(self, navigator: Navigator, room: Room, show_lobby: Callable[[], None]) -> None:
        self.room = room
        self.show_lobby = show_lobby
        self.seed: int | None = None  # These three are for the command line.
        self.last_tick = MOST_TICKS
        self.on_start: Callable[[OnlineMatch], object] = lambda match: None
        self._window = window = navigator.window
        self.is_court_shown = False
        """If so, a notice waits in `news` for the screen to show, and covers nothing."""
        self._news, self._news_until = "", 0.0
        room.on_notice = self._tell
        window.push_handlers(on_update=self._update)
        navigator.on_leaving.callback(connect.leave, room)
        navigator.on_leaving.callback(window.remove_handler, "on_update", self._update)

    @property
    def farewell(self) -> str:
        """Why the room has closed, if it has."""
        return self.room.farewell if isinstance(self.room, Guest) else ""

    @property
    def news(self) -> str:
        return self._news if perf_counter() < self._news_until else ""

    def start(self) -> None:
        """For the host."""
        room = self.room
        assert isinstance(room, Host)
        if room.obstacle:
            self._window.profile.tell(room.obstacle)
        else:
            room.start(self.seed, self.last_tick)

    def _tell(self, text: str) -> None:
        if self.is_court_shown:
            self._news, self._news_until = text, perf_counter() + _NOTICE_SECONDS
        else:
            self._window.profile.tell(text, _NOTICE_SECONDS)

    def _update(self, delta_time: float) -> None:
        self.room.update(perf_counter())
