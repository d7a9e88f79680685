"""The `simulate` command: is a mode fair, and does it end?"""

import json
from argparse import Namespace
from collections import Counter
from contextlib import closing
from statistics import median

from ecs_pong.cli.saving import checked
from ecs_pong.cli.simulation.runner import Outcome, Runner, outcomes
from ecs_pong.cli.terminal import complain, say, say_table
from ecs_pong.sim.match import seated
from ecs_pong.sim.units import clock


def simulate(options: Namespace) -> int:
    if options.round_robin:
        from ecs_pong.cli.simulation.round_robin import (
            round_robin,  # It needs NumPy, which is slow to import.
        )

        round_robin(options)
        return 0
    runner = Runner(options)
    for record in filter(None, map(runner.recording, runner.seeds)):
        checked(record)
    played, status = [], 0
    with closing(outcomes(runner, options)) as each_outcome:
        for outcome in each_outcome:
            played.append(outcome)
            if outcome.failures and not status:
                complain(outcome.failures[0])
                status = 2
    played.sort(key=lambda each: each.task)  # So that --jobs makes no difference.
    if options.json:
        causes = [{"seed": it.seed, "why": it.why_unfinished} for it in played if not it.finished]
        print(json.dumps({"matches": [each.as_json() for each in played], "unfinished": causes}))
    else:
        _report(runner, played)
    return status


def _report(runner: Runner, played: list[Outcome]) -> None:
    mode, count = runner.mode, len(played)
    players = {
        seat: getattr(who, "__name__", who) for seat, who in seated(mode, runner.players).items()
    }
    wins = Counter(each.winner for each in played)
    say_table([[f"{mode.title}: {count} match{'es' * (count != 1)}"]])
    rows = [
        (
            side,
            ", ".join(str(players[name]) for name, seat in mode.seats.items() if seat.side == side),
            f"{wins[side]} ({wins[side] / count:.0%})",
            f"{sum(each.scores.get(side, 0) for each in played) / count:.1f}",
        )
        for side in mode.sides
    ]
    say("")
    say_table([("side", "played by", "wins", "mean points"), *rows])
    lengths = sorted(each.ticks for each in played)
    shortest, slowest = clock(lengths[0]), clock(lengths[-1])
    hits = sum(each.stats.hits for each in played)
    rallies = sum(each.stats.rallies for each in played)
    endings = Counter(each.ending for each in played if each.ending).most_common()
    longest = max(each.stats.longest_rally for each in played)
    unfinished = sum(not each.finished for each in played)
    causes = Counter(each.why_unfinished for each in played if not each.finished).most_common()
    say("")
    say_table(
        [
            ("match length", f"median {clock(median(lengths))}, from {shortest} to {slowest}"),
            ("rally length", f"mean {hits / max(1, rallies):.1f} hits, longest {longest}"),
            ("stalls", f"{sum(each.stats.nudges for each in played)} nudged back into play"),
            ("ended on", ", ".join(f"{why} {times}" for why, times in endings) or "nothing"),
            ("unfinished", f"{unfinished} reached the tick limit"),
            *(("", f"{times} because {cause}") for cause, times in causes),
        ]
    )
