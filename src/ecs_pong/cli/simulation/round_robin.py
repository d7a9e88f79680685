"""`simulate --round-robin`: which of these bots and levels is the strongest?"""

import json
from argparse import Namespace
from itertools import permutations
from typing import Any, NamedTuple

import numpy as np

from ecs_pong.cli.matches import chosen_player
from ecs_pong.cli.simulation.ratings import ratings
from ecs_pong.cli.simulation.runner import Outcome, Runner, outcomes
from ecs_pong.cli.terminal import CommandError, say, say_table
from ecs_pong.sim.match import seated


class Pairing(NamedTuple):
    seed: int
    players: dict[str, str]  # By side.


class RoundRobin(Runner):
    """Each pair plays each seed twice, with ends swapped. They take alternate sides."""

    def __init__(self, options: Namespace) -> None:
        super().__init__(options)
        names = [who if ":" in who else who.lower() for who in options.round_robin]
        self.names = sorted(set(names))
        fixed = dict(options.player)
        self._seats = {name: it.side for name, it in self.mode.seats.items() if name not in fixed}
        self._sides = list(dict.fromkeys(self._seats.values()))
        if len(self.names) < max(2, len(names)):
            raise CommandError("a round robin needs two or more players, each named once")
        if len(self._sides) < 2:
            raise CommandError(
                f"a round robin needs two sides with a free seat, and {self.mode.title} has "
                f"{len(self._sides)}"
            )
        if options.record:
            raise CommandError("a round robin saves no recording; play its match with --player")
        self._entrants = {name: chosen_player(name) for name in self.names}
        for player in self._entrants.values():
            seated(self.mode, dict.fromkeys(self._seats, player))  # Fail now, on a misspelt level.
        self._pairs = list(permutations(self.names, 2))
        self.tasks = range(len(self._pairs) * len(self.seeds))

    def pairing(self, task: int) -> Pairing:
        turn, pair = divmod(task, len(self._pairs))
        players = {side: self._pairs[pair][place % 2] for place, side in enumerate(self._sides)}
        return Pairing(self.seeds[turn], players)

    def describe(self, task: int) -> str:
        seed, players = self.pairing(task)
        return f"seed {seed} of {' against '.join(dict.fromkeys(players.values()))}"

    def run(self, task: int) -> Outcome:
        seed, players = self.pairing(task)
        chosen = {seat: self._entrants[players[side]] for seat, side in self._seats.items()}
        return self.play(task, seed, self.players | chosen)


def round_robin(options: Namespace) -> None:
    contest = RoundRobin(options)
    played = sorted(outcomes(contest, options), key=lambda each: each.task)
    standings = _standings(contest, played)
    if options.json:
        matches = [it.as_json() | {"players": contest.pairing(it.task).players} for it in played]
        print(json.dumps({"players": standings, "matches": matches}))
        return
    each_pair = 2 * options.matches
    say_table([[f"{contest.mode.title}: {len(played)} matches, {each_pair} for each pair"]])
    say("")
    rows = [
        (
            place,
            row["player"],
            f"{row['rating']} +/- {row['error']}",
            *(row[column] for column in ("won", "drawn", "lost")),
            *(row["wins_against"].get(other["player"], "-") for other in standings),
        )
        for place, row in enumerate(standings, 1)
    ]
    versus = (f"v {place}" for place in range(1, len(standings) + 1))
    say_table([("", "player", "rating", "won", "drawn", "lost", *versus), *rows])
    if unfinished := sum(not each.finished for each in played):
        say(f"\n{unfinished} reached the tick limit, and count as drawn")


def _standings(contest: RoundRobin, played: list[Outcome]) -> list[dict[str, Any]]:
    """Strongest first. A match that neither of its pair won is a draw."""
    names = contest.names
    wins, draws = np.zeros((2, len(names), len(names)), int)
    for outcome in played:
        players = contest.pairing(outcome.task).players
        winner = players.get(outcome.winner or "")
        for one, other in permutations(set(players.values()), 2):
            pair = names.index(one), names.index(other)
            wins[pair] += winner == one
            draws[pair] += winner is None
    rows = [
        {
            "player": name,
            "rating": rating.elo,
            "error": rating.error,
            "won": int(wins[row].sum()),
            "drawn": int(draws[row].sum()),
            "lost": int(wins[:, row].sum()),
            "wins_against": {
                other: int(count)
                for other, count in zip(names, wins[row], strict=True)
                if other != name
            },
        }
        for row, (name, rating) in enumerate(zip(names, ratings(wins + draws / 2), strict=True))
    ]
    return sorted(rows, key=lambda row: row["rating"], reverse=True)
