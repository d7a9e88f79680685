"""Two people against each other: their matches, the handicap, the tally and the cup."""

import random
from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from typing import Literal

from ecs_pong.app.match.plan import Plan
from ecs_pong.modes import folders, load_mode
from ecs_pong.modes.load import amended
from ecs_pong.modes.writing.export import toml_key
from ecs_pong.sim.components import Lives, Score
from ecs_pong.sim.components.computer import HUMAN
from ecs_pong.sim.mode import Mode
from ecs_pong.store.choices import Choices, ChoicesFile

CUP_MATCHES = 5
_HANDICAP_STEP = 0.15  # Of the points that win.


def two_player_plan(name: str, handicap: int, in_cup: bool = False) -> Plan:
    """People take the first seat of each of the first two sides. Raises ModeError."""
    mode = load_mode(name)
    first_seats: dict[str, str] = {}
    for seat, place in mode.seats.items():
        first_seats.setdefault(place.side, seat)
    sides = list(first_seats)[:2]
    changes = _head_start(mode, sides[handicap > 0], abs(handicap)) if handicap else ()
    return Plan(
        amended(mode, changes),
        {first_seats[side]: HUMAN for side in sides},
        waits=True,
        is_handicapped=bool(changes),
        in_cup=in_cup,
    )


def _head_start(mode: Mode, side: str, steps: int) -> tuple[str, ...]:
    """In points, but never enough to win; or else in lives."""
    first_to = mode.rules.first_to
    for name, parts in mode.entities.items():
        if mode.side_of(name, parts) == side:
            if first_to and Score in parts:
                points = min(ceil(first_to * _HANDICAP_STEP * steps), first_to - 1)
                return (f"entities.{toml_key(name)}.score.points={points}",)
            if Lives in parts:
                return (f"entities.{toml_key(name)}.lives.count={parts[Lives].count + steps}",)
    return ()


def new_cup(choices: ChoicesFile) -> None:
    modes = random.sample(folders.defaults().sofa_modes, CUP_MATCHES)
    choices.change(cup_modes=tuple(modes), cup_winners=())


def champion(winners: Sequence[int]) -> int | None:
    """The player, 0 or 1, who has won most of the cup's matches, if either has."""
    return next((each for each in (0, 1) if winners.count(each) > CUP_MATCHES // 2), None)


def note_win(choices: ChoicesFile, player: int, in_cup: bool) -> None:
    """Another game may have finished the cup meanwhile, and then it counts only in the tally."""

    def with_win(now: Choices) -> Choices:
        tally = now.tally[0] + (player == 0), now.tally[1] + (player == 1)
        winner: tuple[Literal[0, 1]] = (1,) if player else (0,)
        counts = in_cup and champion(now.cup_winners) is None
        return replace(now, tally=tally, cup_winners=now.cup_winners + winner * counts)

    choices.update(with_win)
