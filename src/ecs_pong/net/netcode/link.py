"""What one end of a match knows of another: what it has, how far away it is, and how far on."""

from collections.abc import Collection

from ecs_pong.net.netcode.packets import STAMP_WRAP, Packet, ProtocolError, Run
from ecs_pong.net.netcode.rollback import INPUT_DELAY, Rollback
from ecs_pong.sim.units import TICK

_BRIEF_COMMANDS = 4
_SMOOTHING = 0.1  # How much each packet counts in a running mean.
_LOSS_MEMORY = 0.995  # The loss is that of the last few seconds.


class Link:
    def __init__(self, rollback: Rollback, seats: Collection[str], now: float) -> None:
        self.seats = seats
        """Those whose commands come from the other end. All the rest are sent to it."""
        self.heard_at = now
        self.is_heard = False
        self.round_trip = 0.0  # seconds
        self.lead = 0.0
        """How many ticks this end is ahead of the other."""
        self._rollback = rollback
        self._acknowledged = {seat: INPUT_DELAY for seat in rollback.commands if seat not in seats}
        self._stamp = self._latest = 0  # Of their packets.
        self._sent, self._sent_tick, self._sent_at = 0, rollback.tick, now
        self._expected = self._received = 30.0  # A head start, so that one loss is no alarm.
        self._digest: tuple[int, bytes] | None = None  # Theirs, until this end reaches its tick.

    @property
    def has_all(self) -> bool:
        commands = self._rollback.commands
        return all(count >= len(commands[seat]) for seat, count in self._acknowledged.items())

    @property
    def loss(self) -> float:
        """The share of the other end's packets that never came."""
        return max(0.0, 1 - self._received / self._expected)

    def packet(self, match: int, now: float, most: int, is_brief: bool = False) -> Packet:
        """It has every unacknowledged command or, if brief, the last few. Either mends a loss."""
        rollback, runs = self._rollback, []
        for seat, commands in rollback.commands.items():
            start = self._acknowledged.get(seat, len(commands))
            start = max(start, len(commands) - _BRIEF_COMMANDS) if is_brief else start
            runs.append(Run(start, commands[start : start + most]))
        echo = (self._stamp + _stamp(now - self.heard_at)) % STAMP_WRAP if self.is_heard else 0
        tick = next(reversed(rollback.digests))
        digest = _shortened(rollback.digests[tick])
        self._sent, self._sent_tick, self._sent_at = self._sent + 1, rollback.tick, now
        return Packet(match, self._sent, rollback.tick, _stamp(now), echo, tick, digest, runs)

    def note_delivery(self, packet: Packet) -> None:
        """For one that was sent as a message, and so cannot be lost."""
        for seat, run in zip(self._rollback.commands, packet.runs, strict=True):
            if seat in self._acknowledged:
                self._acknowledged[seat] = run.start + len(run.commands)

    def take_commands(self, packet: Packet) -> None:
        """Raises ProtocolError."""
        known = self._rollback.commands
        if len(packet.runs) != len(known):
            raise ProtocolError("a packet with the wrong number of seats")
        for (seat, commands), (start, new) in zip(known.items(), packet.runs, strict=True):
            if seat in self.seats:
                if start <= len(commands) < self._rollback.last_tick:
                    commands += new[len(commands) - start :]
            elif new:
                raise ProtocolError("commands for somebody else's seat")
            elif start > len(commands):
                raise ProtocolError("an answer to commands that were never sent")
            else:
                self._acknowledged[seat] = max(start, self._acknowledged[seat])
        if not self._digest or packet.digest_tick <= self._rollback.confirmed.tick:
            self._digest = packet.digest_tick, packet.digest

    def take_timing(self, packet: Packet, arrived: float) -> None:
        sent = max(0, packet.sequence - self._latest) if self.is_heard else 1
        self._latest = max(self._latest, packet.sequence)
        self._expected = self._expected * _LOSS_MEMORY + sent
        self._received = self._received * _LOSS_MEMORY + 1
        self.heard_at, self._stamp, self.is_heard = arrived, packet.stamp, True
        if packet.echo:
            # The signed difference, since two clocks can make a very short trip seem negative.
            trip = (_stamp(arrived) - packet.echo + STAMP_WRAP // 2) % STAMP_WRAP - STAMP_WRAP // 2
            weight = _SMOOTHING if self.round_trip else 1.0
            self.round_trip += weight * (max(trip, 1) / 1000 - self.round_trip)
            own_tick = self._sent_tick + (arrived - self.round_trip / 2 - self._sent_at) / TICK
            self.lead += _SMOOTHING * (own_tick - packet.tick - self.lead)  # As it was sent.

    def desync(self) -> int | None:
        """The tick at which the two confirmed matches were found to differ."""
        rollback = self._rollback
        if self._digest and (
            self._digest[0] <= rollback.confirmed.tick or rollback.confirmed.finished
        ):
            (tick, digest), self._digest = self._digest, None
            if _shortened(rollback.digests.get(tick, "")) != digest:
                return tick
        return None


def _stamp(seconds: float) -> int:
    return round(seconds * 1000) % STAMP_WRAP


def _shortened(digest: str) -> bytes:
    return bytes.fromhex(digest)[:4]
