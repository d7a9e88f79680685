"""A guest says hello to the host, checks the mode that it is sent, and plays when it is told to."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from ecs_pong.modes import ModeError
from ecs_pong.modes.load import load
from ecs_pong.net.netcode.messages import (
    Commands,
    Goodbye,
    Hello,
    Lobby,
    Message,
    Notice,
    Offer,
    Ready,
    Start,
    Stop,
)
from ecs_pong.net.netcode.online_match import DROP_AFTER, OnlineMatch
from ecs_pong.net.netcode.packets import ProtocolError
from ecs_pong.net.room import Room, Transport, game_version, plugins_at_work
from ecs_pong.sim.match import SeatError
from ecs_pong.sim.mode import Mode
from ecs_pong.store.files import reason
from ecs_pong.store.packs.archive import PackError
from ecs_pong.store.packs.install import faults_in, unpacked


class Guest(Room):
    patience = 2 * DROP_AFTER  # The host may be waiting for another guest.

    def __init__(self, transport: Transport, name: str, secret: str, spectates: bool) -> None:
        super().__init__(transport)
        self.problem = ""
        """Why the host's mode cannot be played here."""
        self.farewell = ""
        """Why the room has closed."""
        self.check_mode: Callable[[Mode], object] = lambda mode: None
        """It may refuse the host's mode, with a SeatError."""
        self.plays_once = False
        """Whether to leave when a second match starts."""
        self._hello = Hello(version=game_version(), name=name, secret=secret, spectates=spectates)
        self._host: int | None = None
        self._offered: tuple[Path, str] | None = None  # The mode's file, and its name.
        self._folders: dict[Path, ExitStack] = {}  # Each keeps a mode's file on the disk.

    @property
    def is_connected(self) -> bool:
        return self._host is not None

    def close(self) -> None:
        if self._host is not None:
            self._send(self._host, Goodbye())
        super().close()
        self._delete_folders()

    def _on_opened(self, peer: int) -> None:
        self._host = peer
        self._send(peer, self._hello)

    def _on_message(self, peer: int, message: Message, attachment: bytes) -> None:
        if self.farewell or not self.is_open:
            return
        match message:
            case Offer():
                self._take_offer(message, attachment)
                self._send(peer, Ready(number=message.number, problem=self.problem))
            case Lobby():
                self.lobby = message
            case Notice():
                self.on_notice(message.text)
            case Start() if self.match and self.plays_once:
                self.close()
            case Start() if self.mode:
                self._start(peer, self.mode, message)
            case Commands() if self.match:
                self.match.receive(peer, attachment, None)
            case Stop() if self.match:
                self.match.receive(peer, attachment, None)
                self.match.stop_at(message.tick, message.reason)
                self.match.play_out(message.reason)
            case _:
                raise ProtocolError("a message out of turn")

    def _take_offer(self, offer: Offer, pack: bytes) -> None:
        self.mode = None
        try:
            if pack:
                self._unpack(pack, offer.settings)
            if self._offered:  # Otherwise it is the pack that was refused before.
                file, name = self._offered
                mode = replace(load(file, offer.settings, file.parent), name=name)
                _require_plugins(offer.plugins, plugins_at_work(mode))
                self.check_mode(mode)
                self.mode, self.problem = mode, ""
        except ModeError as error:
            self.problem = faults_in(file, error)
        except (PackError, SeatError, OSError) as error:
            self.problem = reason(error) if isinstance(error, OSError) else str(error)
        if not self.mode:
            self.problem = self.problem or "it came with no pack"
            self.on_notice(f"You cannot play the host's mode: {self.problem}")

    def _unpack(self, pack: bytes, settings: list[str]) -> None:
        """It gets every check that `install` makes, in a temporary folder."""
        self._offered = None
        self._delete_folders(self.match.rollback.confirmed.mode.files if self.match else ())
        folder = ExitStack()
        self._offered = folder.enter_context(unpacked(pack, "mode", settings=settings))
        self._folders[self._offered[0]] = folder

    def _delete_folders(self, in_use: Iterable[str] = ()) -> None:
        for file in self._folders.keys() - map(Path, in_use):
            self._folders.pop(file).close()

    def _start(self, peer: int, mode: Mode, start: Start) -> None:
        has_each_seat = {*start.names, *start.levels} == mode.seats.keys()
        has_each_level = set(start.levels.values()) <= mode.ai_levels.keys()
        if not (has_each_seat and has_each_level and start.seat in (None, *start.names)):
            raise ProtocolError("seats that the mode does not have")
        match = self._begin(mode, start, is_host=False)
        match.connect(peer, start.names.keys() - {start.seat})

    def _after_ticks(self, match: OnlineMatch) -> None:
        if match.has_all_commands and match.rollback.is_over:
            match.links.clear()

    def _on_gone(self, peer: int, goodbye: Goodbye, is_own_verdict: bool) -> None:
        if self.farewell:
            return
        if (tick := goodbye.desync) is not None:
            self.farewell = f"Desync: by tick {tick} your match differed from the host's."
        elif is_own_verdict:
            self.farewell = f"The host {goodbye.reason}."
        elif goodbye.reason:
            self.farewell = f"The host says that this player {goodbye.reason}."
        else:
            self.farewell = "The host has left."
        self._host, self.lobby = None, Lobby()
        if match := self.match:
            match.links.clear()
            match.play_out(self.farewell)
            if tick is not None:  # Even in its last ticks.
                match.failure = self.farewell


def _require_plugins(theirs: list[str], own: list[str]) -> None:
    for name in theirs:
        if name not in own:
            raise PackError(f"it needs the plug-in {name!r}; load it with --plugin {name}")
    for name in own:
        if name not in theirs:
            raise PackError(f"the plug-in {name!r} would change it, and the host lacks that")
