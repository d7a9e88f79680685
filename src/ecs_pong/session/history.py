"""The last ten seconds of a match, as a few snapshots and the commands in between."""

from ecs_pong.ecs.snapshot import Snapshot
from ecs_pong.ecs.system import System
from ecs_pong.sim.command import Command
from ecs_pong.sim.game import Game
from ecs_pong.sim.match import Match
from ecs_pong.sim.units import TICKS_PER_SECOND

_KEPT = 10 * TICKS_PER_SECOND
_GAP = 5 * TICKS_PER_SECOND
_EXTRA_SNAPSHOT = 30  # Ticks before a rewind's end, since another rewind often follows.


class History:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._snapshots: dict[int, Snapshot] = {}
        self._inputs: dict[int, tuple[dict[str, Command], frozenset[System[Game]]]] = {}
        self.checkpoint()

    @property
    def earliest(self) -> int:
        return min(self._snapshots)

    def note_tick(self) -> None:
        """Call after each tick."""
        match = self._match
        self._inputs[match.tick] = match.game.commands, match.schedule.switched_off
        if match.tick % _GAP == 0:
            self.checkpoint()

    def checkpoint(self) -> None:
        """Call after an edit too, since commands alone could not lead back to it."""
        now = self._match.tick
        self._snapshots[now] = self._match.snapshot()
        oldest = max((tick for tick in self._snapshots if tick <= now - _KEPT), default=0)
        self._keep(oldest, now)

    def rewind(self, tick: int) -> None:
        """Go back as near to a tick as is kept. What came after is forgotten."""
        match = self._match
        tick = max(tick, self.earliest)
        switched_off = match.schedule.switched_off
        match.restore(self._snapshots[max(each for each in self._snapshots if each <= tick)])
        while match.tick < tick:
            commands, match.schedule.switched_off = self._inputs[match.tick + 1]
            match.step({seat: each for seat, each in commands.items() if seat in match.players})
            if match.tick == tick - _EXTRA_SNAPSHOT:
                self._snapshots[match.tick] = match.snapshot()
        match.schedule.switched_off = switched_off
        self._keep(self.earliest, tick)

    def _keep(self, first: int, last: int) -> None:
        self._snapshots = {
            tick: it for tick, it in self._snapshots.items() if first <= tick <= last
        }
        self._inputs = {tick: it for tick, it in self._inputs.items() if first < tick <= last}
