"""Plays on without waiting for the other players, and goes back when it has guessed wrong.

There are two matches. The confirmed one plays a tick only when every command for it is known, so
it is the same for everyone and is never taken back. The predicted one runs ahead on guesses. A
rollback restores it from the confirmed one, and plays the ticks in between again.
"""

from collections import deque
from collections.abc import Callable
from copy import copy
from typing import Final

from ecs_pong.sim.command import REST, Command
from ecs_pong.sim.events import Event
from ecs_pong.sim.match import Match, human_seats

INPUT_DELAY: Final = 2
"""Ticks from a command to its effect, which gives it a head start on its way to the others."""
PREDICTION_WINDOW: Final = 24
"""The most ticks that are played on guesses. A guest's commands reach another by way of the host,
so this must cover a whole round trip."""
DIGEST_EVERY: Final = 30  # confirmed ticks


class Rollback:
    def __init__(self, confirmed: Match, last_tick: int) -> None:
        self.confirmed = confirmed
        self.predicted = copy(confirmed)
        self.last_tick = last_tick
        self.tick = 0
        """That of the predicted match, but it goes on if that has ended, since it may be wrong."""
        self.commands = {seat: [REST] * INPUT_DELAY for seat in human_seats(confirmed)}
        """All that are known, from the first tick on. They are only ever added to."""
        self.digests = {0: confirmed.digest()}
        """Of the confirmed match, by tick."""
        self.rollbacks = 0
        self.on_confirmed: Callable[[list[Event]], object] = lambda events: None
        self.on_predicted: Callable[[list[Event]], object] = lambda events: None
        self.on_rollback: Callable[[], object] = lambda: None
        self._guesses: deque[dict[str, Command]] = deque()  # For each tick that is not confirmed.

    @property
    def known(self) -> int:
        """For how many ticks every command is known."""
        return min(map(len, self.commands.values()))

    @property
    def is_over(self) -> bool:
        return self.confirmed.finished or self.confirmed.tick >= self.last_tick

    def commands_after(self, tick: int) -> dict[str, Command]:
        """The guess for a command that is not known is that the player has not changed it."""
        return {seat: known[min(tick, len(known) - 1)] for seat, known in self.commands.items()}

    def correct(self) -> None:
        """Take in the commands that have been added."""
        guesses = enumerate(self._guesses, self.confirmed.tick)
        is_wrong = any(guess != self.commands_after(tick) for tick, guess in guesses)
        self._confirm()
        if is_wrong:
            self.rollbacks += 1
            self._roll_back()

    def advance(self) -> None:
        """Play one more tick. Call `correct` first."""
        self._predict(self.tick)
        self.tick += 1
        self._confirm()

    def skip_to(self, tick: int) -> None:
        """Go straight to a later tick whose commands are known, as a late spectator must."""
        self.tick = tick
        self._confirm()
        self._roll_back()

    def _predict(self, after: int) -> None:
        self._guesses.append(self.commands_after(after))
        self.on_predicted(self.predicted.step(self._guesses[-1]))

    def _roll_back(self) -> None:
        self.on_rollback()
        self.predicted.restore(self.confirmed.snapshot())
        self._guesses.clear()
        for tick in range(self.confirmed.tick, self.tick):
            self._predict(tick)

    def _confirm(self) -> None:
        match, last = self.confirmed, min(self.known, self.tick)
        while match.tick < last and not self.is_over:
            if self._guesses:
                self._guesses.popleft()
            self.on_confirmed(match.step(self.commands_after(match.tick)))
            if match.tick % DIGEST_EVERY == 0:
                self.digests[match.tick] = match.digest()
        if self.is_over and match.tick not in self.digests:
            self.digests[match.tick] = match.digest()
