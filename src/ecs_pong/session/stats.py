"""Figures about a match. They play no part in its rules."""

from dataclasses import dataclass, field
from itertools import islice
from typing import Final

from ecs_pong.sim.components import Flight, Velocity
from ecs_pong.sim.events import Event, Nudged, PaddleHit, Served
from ecs_pong.sim.match import Match
from ecs_pong.sim.units import length

_MEASURED_A_TICK: Final = 50  # balls


@dataclass
class Stats:
    hits: int = 0
    rallies: int = 0  # Each serve starts one, and so does the first hit of a spawned ball.
    nudges: int = 0
    longest_rally: int = 0
    top_speed: float = 0.0  # units a second
    _untouched: set[int] = field(default_factory=set)  # Served, and not yet hit.

    def count(self, events: list[Event]) -> None:
        for event in events:
            if isinstance(event, Served):
                self.rallies += 1
                self._untouched.add(event.entity)
            elif isinstance(event, PaddleHit):
                self.hits += 1
                self.rallies += event.rally == 1 and event.ball not in self._untouched
                self._untouched.discard(event.ball)
                self.longest_rally = max(self.longest_rally, event.rally)
            elif isinstance(event, Nudged):
                self.nudges += 1

    def measure_speeds(self, match: Match) -> None:
        """Call after each tick. Of many balls, each tick samples a few, to keep this cheap."""
        balls = match.game.query(Flight, Velocity).values()
        turns = 1 + len(balls) // _MEASURED_A_TICK
        for _, velocity in islice(balls, match.tick % turns, None, turns):
            self.top_speed = max(self.top_speed, length(velocity.x, velocity.y) * velocity.tempo)
