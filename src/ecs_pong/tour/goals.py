"""The closed list of things that a star can ask for, and the tally that they are judged by."""

from collections import Counter
from math import ceil, floor
from typing import Annotated, Literal

from ecs_pong.ecs.declare import Bounds, key_of, setting, table
from ecs_pong.sim import events
from ecs_pong.sim.components import Dash, Health, Smash, Velocity
from ecs_pong.sim.components.state import Spin
from ecs_pong.sim.match import Match
from ecs_pong.sim.mode import Mode
from ecs_pong.sim.units import TICK

Kind = Literal[
    "win", "points", "streak", "returns", "rally", "breaks", "smashes", "curves", "dashes",
    "survive", "concede", "lives", "seconds",
]  # fmt: skip


_WORDING: dict[Kind, str] = {  # {n} is the count, and {s} makes a plural.
    "win": "Win",
    "points": "Score {n} point{s}",
    "streak": "Score {n} time{s} in a row",
    "returns": "Hit the ball {n} time{s}",
    "rally": "Play a rally of {n} hit{s}",
    "breaks": "Break {n} block{s}",
    "smashes": "Smash {n} ball{s}",
    "curves": "Curve {n} ball{s}",
    "dashes": "Dash {n} time{s}",
    "survive": "Last {n} second{s}",
    "concede": "Give away {n} point{s} at most",
    "lives": "Lose {n} of your lives at most",
    "seconds": "Finish within {n} second{s}",
}
_WORDING_OF_ZERO: dict[Kind, str] = {"concede": "Give away no points", "lives": "Lose no lives"}
_LIMITS: tuple[Kind, ...] = ("concede", "lives", "seconds")
"""These hold until they are passed. All others fail until they are reached."""

_NEEDS: dict[Kind, type] = {"smashes": Smash, "dashes": Dash, "breaks": Health}
_LEAST_SPIN = 80  # Units a second. Less than this hardly shows as a curve.


@table
class StarGoal:
    """What one star asks for."""

    goal: Kind = setting("What is counted.")
    count: Annotated[int, Bounds(0, 1_000_000)] | None = setting("How many.", None)

    def __post_init__(self) -> None:
        if (self.count is None) != (self.goal == "win"):
            raise ValueError(f"{self.goal} {'needs a' if self.count is None else 'takes no'} count")
        if self.count == 0 and self.goal not in _WORDING_OF_ZERO:
            raise ValueError(f"expected a count of at least 1 for {self.goal}")

    @property
    def is_limit(self) -> bool:
        return self.goal in _LIMITS

    @property
    def target(self) -> int:
        return 1 if self.count is None else self.count

    @property
    def text(self) -> str:
        if self.count == 0:
            return _WORDING_OF_ZERO[self.goal]
        return _WORDING[self.goal].format(n=f"{self.target:,}", s="s" * (self.target != 1))


class Tally:
    """What one side has done in a match."""

    def __init__(self, match: Match, side: str) -> None:
        self._match = match
        self._side = side
        self._in_a_row = 0
        self.counts: Counter[Kind] = Counter()

    def take_in(self, happened: list[events.Event]) -> None:
        """Call once after each tick."""
        for event in happened:
            self._count(event)
        match, counts = self._match, self.counts
        counts["seconds"] = ceil(round(match.tick * TICK, 6))
        if match.lives.get(self._side, 1):
            counts["survive"] = floor(round(match.tick * TICK, 6))

    def holds(self, goal: StarGoal) -> bool:
        count = self.counts[goal.goal]
        return count <= goal.target if goal.is_limit else count >= goal.target

    def figure(self, goal: StarGoal) -> str:
        """How far it has got, in brief."""
        count = self.counts[goal.goal]
        shown = count if goal.is_limit else min(count, goal.target)
        return f"{shown}/{goal.count}" if goal.count else ""

    def stars(self, goals: tuple[StarGoal, ...]) -> set[int]:
        """Counted from 1. None is earned without the first, nor a limit before play is over."""
        if not self.holds(goals[0]):
            return set()
        return {
            number
            for number, goal in enumerate(goals, 1)
            if self.holds(goal) and (self.is_over(goals) or not goal.is_limit)
        }

    def is_over(self, goals: tuple[StarGoal, ...]) -> bool:
        """A match that has no end of its own lasts until the first goal is reached."""
        match = self._match
        return match.finished or (match.mode.rules.endless and self.holds(goals[0]))

    def _count(self, event: events.Event) -> None:
        counts, is_own = self.counts, getattr(event, "side", None) == self._side
        match event:
            case events.PaddleHit():
                counts["returns"] += is_own
                counts["rally"] = max(counts["rally"], event.rally)
                counts["curves"] += is_own and self._is_curved(event)
            case events.Smashed():
                counts["smashes"] += is_own
            case events.Dashed():
                counts["dashes"] += self._match.game.owner(event.entity) == self._side
            case events.Scored() if is_own:
                counts["points"] += event.points
                self._in_a_row += event.points > 0
                counts["streak"] = max(counts["streak"], self._in_a_row)
            case events.Scored() if event.points > 0:
                counts["concede"] += event.points
                self._in_a_row = 0
            case events.LifeLost() if is_own:
                counts["lives"] += event.lost
                self._in_a_row = 0
            case events.Broken() if not isinstance(event, events.Collected):
                counts["breaks"] += 1
            case events.MatchEnded():
                counts["win"] = int(event.winner == self._side)

    def _is_curved(self, hit: events.PaddleHit) -> bool:
        """By this hit: a paddle at rest may leave some of the spin that the ball came with."""
        game = self._match.game
        spin, stroke = game.get(hit.ball, Spin), game.get(hit.entity, Velocity)
        return bool(spin and abs(spin.speed) >= _LEAST_SPIN and stroke and (stroke.x or stroke.y))


def unreachable(goals: tuple[StarGoal, ...], mode: Mode) -> list[str]:
    """Why some of a stage's stars could never be earned in its mode."""
    reasons = [
        f"nothing in this mode has {key_of(_NEEDS[goal.goal])}, so {goal.goal} cannot be counted"
        for goal in goals
        if goal.goal in _NEEDS and _NEEDS[goal.goal] not in mode.component_types
    ]
    if goals[0].is_limit:
        reasons.append(f"{goals[0].goal} is only a limit, so it cannot be the first goal")
    if mode.rules.endless and any(goal.goal == "win" for goal in goals):
        reasons.append("this match never ends, so it cannot be won; set match.first_to")
    return reasons
