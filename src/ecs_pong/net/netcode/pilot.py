"""Lets an AI level or a bot play a person's seat, by sending commands as a person would."""

from ecs_pong.net.netcode.rollback import Rollback
from ecs_pong.sim.command import REST, Command
from ecs_pong.sim.components import AIControl
from ecs_pong.sim.match import Bot, Match


class Pilot:
    """It has a match of its own, so that the computer's memory stays out of the shared one."""

    def __init__(self, rollback: Rollback, seat: str, who: str | Bot) -> None:
        shared = rollback.predicted
        self._rollback, self._seat = rollback, seat
        self._match = match = Match(shared.mode, shared.seed, {**shared.players, seat: who})
        self._paddle = match.game.find(match.mode.seats[seat].paddle) or 0
        self._memory = match.game.get(self._paddle, AIControl)

    def __call__(self) -> Command:
        """It is shown the tick on which its command will count, or it would always be late."""
        match, rollback = self._match, self._rollback
        match.restore(rollback.predicted.snapshot())
        due = len(rollback.commands[self._seat])
        for tick in range(rollback.tick, due):
            match.step(rollback.commands_after(tick))
        if match.finished:
            return REST
        if self._memory and self._paddle in match.game:
            match.game.add(self._paddle, self._memory)
        others = rollback.commands_after(due)
        del others[self._seat]
        match.step(others)
        return match.game.commands.get(self._seat, REST)
