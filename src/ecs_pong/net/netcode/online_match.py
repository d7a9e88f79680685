"""One end of an online match. Packets and the time go in, and packets and ticks come out."""

from collections.abc import Callable, Collection, Iterator
from itertools import count
from typing import Final

from ecs_pong.net.netcode import packets
from ecs_pong.net.netcode.link import Link
from ecs_pong.net.netcode.messages import Start
from ecs_pong.net.netcode.pilot import Pilot
from ecs_pong.net.netcode.rollback import INPUT_DELAY, PREDICTION_WINDOW, Rollback
from ecs_pong.sim.command import REST, Command
from ecs_pong.sim.components.computer import DEFAULT_LEVEL, HUMAN
from ecs_pong.sim.match import Match
from ecs_pong.sim.mode import Mode
from ecs_pong.sim.ticker import Ticker
from ecs_pong.sim.units import clamp

WARN_AFTER: Final = 0.5  # Seconds of silence.
DROP_AFTER: Final = 20.0
"""Seconds of silence, or of holding everyone up. QUIC doubles the wait between its tries, so a link
may stay silent for as long again once an outage is over. This outlasts one of eight seconds."""

_FULL_EVERY = 4  # Packets. Those between are brief, which saves a tenth of the traffic.
_HOST_LEAD = 2.0  # Ticks. Only from here on does the host slow down.
_SPEED_FOR_A_TICK = 0.04  # How much the speed changes for each tick of lead,
_MOST_SPEED_CHANGE = 0.1  # and at most.
_SPECTATOR_BUFFER = 6  # Ticks that a spectator stays behind, so that a late packet does not show.
_SKIP_FROM = 60  # A spectator who is this far behind skips ahead,
_MOST_SKIPPED = 120  # by this much at a time.


class OnlineMatch:
    def __init__(self, mode: Mode, start: Start, now: float, is_host: bool) -> None:
        """Raises SeatError."""
        self.start, self.seat = start, start.seat
        players = start.levels | dict.fromkeys(start.names, HUMAN)
        self.rollback = Rollback(Match(mode, start.seed, players), start.last_tick)
        self.links: dict[int, Link] = {}
        """By peer. A guest has one, to the host, who passes every command on."""
        self.players: dict[str, Callable[[], Command]] = {}
        """Where the commands come from, for each seat that is played at this end."""
        if self.seat:
            self.players[self.seat] = lambda: REST
        self.on_tick: Callable[[], object] = lambda: None
        """Called whenever there is something new to show."""
        self.failure = ""
        """Why it was cut short, if it was."""
        self.stalls = 0
        """Ticks that were due, but were not played for want of commands."""
        self.is_stalled = True
        self.is_host = is_host
        self.has_all_commands = False
        """Whether no more will come, so that there is nobody left to wait for."""
        self._is_spectator = not (self.seat or is_host)
        self._ticker = Ticker()
        self._rounds = count()
        self._now = self._progress_at = self._woke_at = now
        self._known = 0
        self._has_shown_end = False

    @property
    def is_over(self) -> bool:
        return self.rollback.is_over and self._has_shown_end

    @property
    def interpolation(self) -> float:
        return 1.0 if self.is_stalled else self._ticker.interpolation

    @property
    def round_trip(self) -> float:
        """In seconds, of the worst link that play depends on."""
        return max((link.round_trip for link in self._playing_links()), default=0.0)

    @property
    def silence(self) -> float:
        """The seconds since anything came along the quietest of those."""
        return max((self._now - link.heard_at for link in self._playing_links()), default=0.0)

    @property
    def loss(self) -> float:
        return max((link.loss for link in self._playing_links()), default=0.0)

    @property
    def held_up_for(self) -> float:
        """The seconds since the last tick for which every command came."""
        return self._now - self._progress_at

    @property
    def awaited(self) -> list[str]:
        """The seats, of those that are played elsewhere, whose commands are the furthest behind."""
        commands = self.rollback.commands.items()
        return [
            it for it, known in commands if len(known) == self._known and it not in self.players
        ]

    def connect(self, peer: int, seats: Collection[str]) -> None:
        self.links[peer] = Link(self.rollback, seats, self._now)

    def receive(self, peer: int, data: bytes, arrived: float | None) -> None:
        """`arrived` is None for a packet that came in a message. Raises ProtocolError."""
        most = packets.MOST_IN_A_MESSAGE if arrived is None else packets.MOST_IN_A_DATAGRAM
        packet, link = packets.decode(data, most), self.links.get(peer)
        if link and packet.match == self.start.number:
            link.take_commands(packet)
            if arrived is not None:
                link.take_timing(packet, arrived)

    def update(self, now: float) -> list[tuple[int, bytes]]:
        """Play the ticks that are due, and return the packet for each peer."""
        if now - self._now > WARN_AFTER:
            self._woke_at = now
        due, self._now = self._ticker.ticks_in(now - self._now, self._speed()), now
        for _ in range(0 if self.is_over else due):
            self._play_tick()
        if self.rollback.known > self._known:
            self._known, self._progress_at = self.rollback.known, now
        if not due:
            return []
        is_brief = next(self._rounds) % _FULL_EVERY != 0
        options = self.start.number, now, packets.MOST_IN_A_DATAGRAM, is_brief
        return [(peer, packets.encode(link.packet(*options))) for peer, link in self.links.items()]

    def backlog(self, peer: int) -> Iterator[bytes]:
        """Packets with all that a peer lacks, to be sent as messages. There is at least one."""
        link = self.links[peer]
        while True:
            packet = link.packet(self.start.number, self._now, packets.MOST_IN_A_MESSAGE)
            link.note_delivery(packet)
            yield packets.encode(packet)
            if link.has_all:
                return

    def is_lost(self, peer: int, patience: float = DROP_AFTER) -> bool:
        """Whether a peer has gone silent, or has held everyone up for `patience` seconds."""
        has_stood_still = self._now - self._woke_at < WARN_AFTER  # This end, and not the peer.
        if has_stood_still or self.has_all_commands:
            return False
        link = self.links[peer]
        is_holding_up = self.held_up_for > patience and any(it in link.seats for it in self.awaited)
        return is_holding_up or self._now - link.heard_at > DROP_AFTER

    def take_over(self, seat: str) -> None:
        """The computer plays on from the seat's last command. The others see only more commands."""
        commands = self.rollback.commands[seat]
        commands += commands[-1:] * (self.rollback.tick + INPUT_DELAY - len(commands))
        has_ai = self.rollback.confirmed.mode.ai_levels
        self.players[seat] = Pilot(self.rollback, seat, DEFAULT_LEVEL) if has_ai else lambda: REST

    def stop_at(self, tick: int, failure: str) -> None:
        """No tick after this one is confirmed."""
        rollback = self.rollback
        if not rollback.is_over:
            rollback.last_tick = max(rollback.confirmed.tick, min(tick, rollback.last_tick))
            self.failure = self.failure or failure

    def play_out(self, failure: str) -> None:
        """No more commands will come, so play those that there are, and stop."""
        if not self.has_all_commands:
            self.stop_at(self.rollback.known, failure)
            self.has_all_commands = True

    def _play_tick(self) -> None:
        rollback = self.rollback
        if self._has_shown_end:
            return
        rollback.correct()
        behind = min(rollback.known, rollback.last_tick) - rollback.tick
        is_following = self._is_spectator or self.has_all_commands
        if is_following:
            self.is_stalled = behind <= 0
        else:
            is_ready = all(link.is_heard for link in self._playing_links())
            self.is_stalled = not is_ready or behind <= -PREDICTION_WINDOW
        if rollback.is_over:
            self._has_shown_end = self.is_stalled = True
        elif self.is_stalled:
            self.stalls += rollback.tick > 0
            return
        elif is_following and behind > _SKIP_FROM:
            rollback.skip_to(rollback.tick + min(behind - _SPECTATOR_BUFFER, _MOST_SKIPPED))
        else:
            for seat, player in self.players.items():
                commands = rollback.commands[seat]
                if len(commands) < min(rollback.tick + INPUT_DELAY + 1, rollback.last_tick):
                    commands.append(player())
            rollback.advance()
        self.on_tick()

    def _speed(self) -> float:
        """The end that is ahead has all the rollbacks, so a guest keeps level with the host."""
        if self._is_spectator:
            lead = float(self.rollback.tick + _SPECTATOR_BUFFER - self.rollback.known)
        elif self.is_host:
            lead = max([0.0, *(link.lead - _HOST_LEAD for link in self._playing_links())])
        else:
            lead = sum(link.lead for link in self.links.values())
        return 1 - clamp(lead * _SPEED_FOR_A_TICK, -_MOST_SPEED_CHANGE, _MOST_SPEED_CHANGE)

    def _playing_links(self) -> list[Link]:
        return [link for link in self.links.values() if link.seats or not self.is_host]
