"""Figures about a match, gathered from its events. They play no part in its rules."""

from collections.abc import Iterable
from dataclasses import dataclass

from ecs_pong.sim.components import Velocity
from ecs_pong.sim.events import Event, Missed, Nudged, PaddleHit, Served
from ecs_pong.sim.match import Match
from ecs_pong.sim.physics.geometry import length


@dataclass
class Stats:
    hits: int = 0
    misses: int = 0
    nudges: int = 0
    longest_rally: int = 0
    top_speed: float = 0.0  # units a second

    def take_in(self, match: Match, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, PaddleHit | Served):
                ball = event.ball if isinstance(event, PaddleHit) else event.entity
                if velocity := match.game.get(ball, Velocity):
                    speed = length(velocity.x, velocity.y) * velocity.tempo
                    self.top_speed = max(self.top_speed, speed)
            if isinstance(event, PaddleHit):
                self.hits += 1
                self.longest_rally = max(self.longest_rally, event.rally)
            elif isinstance(event, Missed):
                self.misses += 1
            elif isinstance(event, Nudged):
                self.nudges += 1
