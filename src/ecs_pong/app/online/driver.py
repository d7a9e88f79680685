"""Keeps a room going in every frame, whichever screen is shown, until the player leaves it."""

from collections.abc import Callable
from time import perf_counter

from ecs_pong.app.screens.screen import Navigator
from ecs_pong.net import connect
from ecs_pong.net.guest import Guest
from ecs_pong.net.host import Host
from ecs_pong.net.messages import MOST_TICKS
from ecs_pong.net.online_match import OnlineMatch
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
        room.on_notice = lambda text: window.profile.tell(text, _NOTICE_SECONDS)
        window.push_handlers(on_update=self._update)
        navigator.on_leaving.callback(connect.leave, room)
        navigator.on_leaving.callback(window.remove_handler, "on_update", self._update)

    @property
    def farewell(self) -> str:
        """Why the room has closed, if it has."""
        return self.room.farewell if isinstance(self.room, Guest) else ""

    def start(self) -> None:
        """For the host."""
        room = self.room
        assert isinstance(room, Host)
        if room.obstacle:
            self._window.profile.tell(room.obstacle)
        else:
            room.start(self.seed, self.last_tick)

    def _update(self, delta_time: float) -> None:
        self.room.update(perf_counter())
