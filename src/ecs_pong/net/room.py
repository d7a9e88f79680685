"""What a host and a guest have in common: a lobby, and one match after another."""

from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from typing import Literal, NamedTuple, Protocol

from ecs_pong.net.netcode import messages
from ecs_pong.net.netcode.messages import Goodbye, Lobby, Message, Start
from ecs_pong.net.netcode.online_match import DROP_AFTER, OnlineMatch
from ecs_pong.net.netcode.packets import ProtocolError
from ecs_pong.sim.mode import Mode
from ecs_pong.sim.schedule import SYSTEMS


class Arrival(NamedTuple):
    peer: int
    kind: Literal["opened", "message", "packet", "closed"]
    data: bytes  # For "closed", the reason, if the transport has one.
    time: float


class Transport(Protocol):
    """Encrypted connections to numbered peers. No call waits or raises."""

    def poll(self, now: float) -> list[Arrival]: ...
    def send_message(self, peer: int, data: bytes) -> None: ...
    def send_packet(self, peer: int, data: bytes) -> None: ...
    def disconnect(self, peer: int) -> None:
        """After the messages that were sent have been delivered."""

    def close(self) -> None: ...


class Room:
    """It reads no clock: call `update` with the time in every frame."""

    patience = DROP_AFTER  # Seconds for which a peer may hold a match up.

    def __init__(self, transport: Transport) -> None:
        self.transport = transport
        self.mode: Mode | None = None
        """That of the next match."""
        self.match: OnlineMatch | None = None
        """The latest."""
        self.lobby = Lobby()
        self.is_open = True
        self.on_start: Callable[[OnlineMatch], object] = lambda match: None
        """Called before the match's first tick."""
        self.on_notice: Callable[[str], object] = lambda text: None
        self._now = 0.0

    @property
    def is_playing(self) -> bool:
        return self.match is not None and not self.match.rollback.is_over

    def update(self, now: float) -> None:
        self._now = now
        for arrival in self.transport.poll(now) if self.is_open else ():
            try:
                self._take(arrival)
            except ProtocolError as error:
                self._drop(arrival.peer, Goodbye(reason=f"sent {error}"))
        if match := self.match:
            outgoing = match.update(now)
            for peer, link in list(match.links.items()):
                if not match.failure and (tick := link.desync()) is not None:
                    self._drop(peer, Goodbye(desync=tick))
                elif self.is_playing and match.is_lost(peer, self.patience):
                    self._drop(peer, Goodbye(reason="stopped answering"))
            self._after_ticks(match)
            for peer, packet in outgoing:
                if peer in match.links:
                    self.transport.send_packet(peer, packet)

    def close(self) -> None:
        if self.is_open:
            self.is_open = False
            self.transport.close()

    def _take(self, arrival: Arrival) -> None:
        peer, kind, data, time = arrival
        if kind == "opened":
            self._on_opened(peer)
        elif kind == "closed":
            reason = data.decode() or "can no longer be reached"
            self._on_gone(peer, Goodbye(reason=reason), True)
        elif kind == "packet":
            if self.match and peer in self.match.links:
                self.match.receive(peer, data, time)
        else:
            message, attachment = messages.decode(data)
            if isinstance(message, Goodbye):
                self.transport.disconnect(peer)
                self._on_gone(peer, message, False)
            else:
                self._on_message(peer, message, attachment)

    def _send(self, peer: int, message: Message, attachment: bytes = b"") -> None:
        self.transport.send_message(peer, messages.encode(message, attachment))

    def _drop(self, peer: int, goodbye: Goodbye) -> None:
        self._send(peer, goodbye)
        self.transport.disconnect(peer)
        self._on_gone(peer, goodbye, True)

    def _begin(self, mode: Mode, start: Start, is_host: bool) -> OnlineMatch:
        self.match = OnlineMatch(mode, start, self._now, is_host)
        self.on_start(self.match)
        return self.match

    def _on_opened(self, peer: int) -> None:
        raise NotImplementedError

    def _on_message(self, peer: int, message: Message, attachment: bytes) -> None:
        """Raises ProtocolError."""
        raise NotImplementedError

    def _on_gone(self, peer: int, goodbye: Goodbye, is_own_verdict: bool) -> None:
        """A goodbye's reason tells what its receiver did, or with `is_own_verdict` the peer."""
        raise NotImplementedError

    def _after_ticks(self, match: OnlineMatch) -> None:
        raise NotImplementedError


@cache
def game_version() -> str:
    return version("ecs-pong")


def plugins_at_work(mode: Mode) -> list[str]:
    """The plug-ins whose systems would run in a mode. Everyone must have the same ones."""
    return sorted(
        {
            system.__module__.rpartition(".")[2]
            for system in SYSTEMS
            if system.is_plugin
            and not (system.needs and mode.component_types.isdisjoint(system.needed()))
        }
    )
