"""A match that is played a step of several ticks at a time, with rewards for each side."""

from collections.abc import Callable
from random import Random
from typing import Any

from ecs_pong.sim.command import REST, Command
from ecs_pong.sim.components import Countdown, Lives
from ecs_pong.sim.events import Event, LifeLost, Scored
from ecs_pong.sim.match import Match


class Episode:
    def __init__(self, match: Match, frameskip: int, stickiness: float) -> None:
        self.match = match
        self.on_tick: Callable[[list[Event]], None] | None = None
        self._game, self._schedule, self._progress = match.game, match.schedule, match.game.progress
        self._lives = match.game.query(Lives)
        self._has_bots = any(map(callable, match.players.values()))
        self._frameskip, self._stickiness = frameskip, stickiness
        self._random = Random(match.seed)
        self._held: dict[str, Command] = {}  # In the last tick, if actions are sticky.
        self._gains: dict[str, int] = {}  # In this step: each side's points, less its lost lives.

    def step(self, commands: dict[str, Command]) -> None:
        """It ends early if the last ball goes out of play."""
        self._gains.clear()
        for _ in range(self._frameskip):
            events = self._tick(self._sticky(commands) if self._stickiness else commands)
            if self.on_tick is not None:
                self.on_tick(events)
            if events:
                self._count(events)
                if not self.match.game.balls_in_play():
                    self.skip_countdown()
                    break

    def reward(self, side: str) -> float:
        """A point for the side, or a life lost by another, is good. The reverse is bad."""
        reward = 0
        for each, gain in self._gains.items():
            reward += gain if each == side else -gain
        return float(reward)

    def is_over_for(self, side: str) -> bool:
        is_out = bool(self._lives) and side not in self.match.game.standing()
        return is_out or self._progress.ending is not None

    def skip_countdown(self) -> None:
        """Serve at once. Lining a ball up takes one tick, and serving it another."""
        game = self.match.game
        for _ in range(2):
            if not game.balls_in_play():
                for (countdown,) in game.query(Countdown).values():
                    countdown.ticks_left = 0
                self._count(self.match.step())

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy or a pickle gets the match as plain values."""
        match = self.match
        arguments = match.mode, match.seed, match.players
        state = match.snapshot(), self._random, self._held
        return _restarted, (arguments, self._frameskip, self._stickiness), state

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        snapshot, self._random, self._held = state
        self.match.restore(snapshot)

    def _tick(self, commands: dict[str, Command]) -> list[Event]:
        if self._has_bots or self._progress.ending:
            return self.match.step(commands)
        self._game.begin_tick(commands.copy())  # Faster, as it skips the checks of `step`.
        return self._schedule.run()

    def _sticky(self, commands: dict[str, Command]) -> dict[str, Command]:
        """As in the Atari emulator, each tick may keep the command of the tick before."""
        self._held = {
            seat: self._held.get(seat, REST) if self._random.random() < self._stickiness else asked
            for seat, asked in commands.items()
        }
        return self._held

    def _count(self, events: list[Event]) -> None:
        for event in events:
            if isinstance(event, Scored):
                self._gains[event.side] = self._gains.get(event.side, 0) + event.points
            elif isinstance(event, LifeLost):
                self._gains[event.side] = self._gains.get(event.side, 0) - event.lost


def _restarted(arguments: tuple[Any, ...], frameskip: int, stickiness: float) -> Episode:
    return Episode(Match(*arguments), frameskip, stickiness)
