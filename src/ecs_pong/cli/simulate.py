"""The `simulate` command: is a mode fair, and does it end?"""

import json
import os
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from tqdm import tqdm

from ecs_pong.cli import interrupts
from ecs_pong.cli.matches import chosen_mode, chosen_players
from ecs_pong.cli.saving import checked, unattended_session
from ecs_pong.cli.terminal import CommandError, complain, say, say_table
from ecs_pong.cli.unfinished import why_unfinished
from ecs_pong.cli.workers import WorkerDiedError, in_processes
from ecs_pong.modes.user_code.plugins import load_plugin, with_fresh_bots
from ecs_pong.sim.match import Match, seated
from ecs_pong.sim.stats import Stats
from ecs_pong.sim.units import clock
from ecs_pong.store.output import Output
from ecs_pong.store.recording.writer import recording_file

_JSON_FIELDS = ("seed", "ticks", "finished", "winner", "scores", "digest")


class Outcome(NamedTuple):
    seed: int
    ticks: int
    finished: bool
    winner: str | None
    scores: dict[str, int]
    digest: str
    ending: str | None
    why_unfinished: str | None
    stats: Stats
    failures: list[str]  # Why its recording was not saved.


class Runner:
    def __init__(self, options: Namespace) -> None:
        self.mode = chosen_mode(options)
        self.players = chosen_players(options, self.mode, unattended=True)
        self.seeds = range(options.seed or 0, (options.seed or 0) + options.matches)
        self._options = options

    def play(self, seed: int) -> Outcome:
        match, most = Match(self.mode, seed, with_fresh_bots(self.players)), self._options.ticks
        progress, stats = match.game.progress, Stats()
        failures: list[str] = []
        if record := self.recording(seed):
            with unattended_session(match, record, failures) as session:
                while progress.tick < most and not progress.ending:
                    interrupts.check()
                    session.tick({})
            stats = session.stats
        while progress.tick < most and not progress.ending:
            if events := match.step():
                stats.take_in(events)
        result = match.tick, match.finished, match.winner, match.scores, match.digest()
        why = None if match.finished else why_unfinished(match.game)
        return Outcome(seed, *result, progress.ending, why, stats, failures)

    def recording(self, seed: int) -> Output | None:
        """Of several matches, each gets a file with its seed in the name."""
        path: Path | None = self._options.record
        if path and path.name and len(self.seeds) > 1:
            path = path.with_stem(f"{path.stem}-{seed}")
        return recording_file(path, self._options.force) if path else None


def _start_worker(options: Namespace) -> Callable[[int], Outcome]:
    for plugin in options.plugin:
        load_plugin(plugin)
    return Runner(options).play


def _outcomes(runner: Runner, options: Namespace) -> Generator[Outcome, None, None]:
    jobs = min(options.jobs or os.cpu_count() or 1, options.matches)
    if jobs == 1:
        yield from map(runner.play, runner.seeds)
        return
    try:
        yield from in_processes(partial(_start_worker, options), runner.seeds, jobs)
    except WorkerDiedError as error:
        code = [who for _, who in options.player if ":" in who] + list(options.plugin)
        cause = f"; it was running {' and '.join(dict.fromkeys(code))}" if code else ""
        raise CommandError(
            f"the process playing seed {error.task} died with status {error.status}{cause}"
        ) from None


def simulate(options: Namespace) -> int:
    runner = Runner(options)
    for record in filter(None, map(runner.recording, runner.seeds)):
        checked(record)
    outcomes, status = [], 0
    with closing(_outcomes(runner, options)) as played:
        for outcome in tqdm(
            played, total=options.matches, unit="match", delay=1, leave=False, disable=None
        ):
            outcomes.append(outcome)
            if outcome.failures and not status:
                complain(outcome.failures[0])
                status = 2
    outcomes.sort(key=lambda each: each.seed)  # So that --jobs makes no difference.
    if options.json:
        matches = [{name: getattr(each, name) for name in _JSON_FIELDS} for each in outcomes]
        causes = [{"seed": it.seed, "why": it.why_unfinished} for it in outcomes if not it.finished]
        print(json.dumps({"matches": matches, "unfinished": causes}))
    else:
        _report(runner, outcomes)
    return status


def _report(runner: Runner, outcomes: list[Outcome]) -> None:
    mode, count = runner.mode, len(outcomes)
    players = {
        seat: getattr(who, "__name__", who) for seat, who in seated(mode, runner.players).items()
    }
    wins = Counter(each.winner for each in outcomes)
    say_table([[f"{mode.title}: {count} match{'es' * (count != 1)}"]])
    rows = [
        (
            side,
            ", ".join(str(players[name]) for name, seat in mode.seats.items() if seat.side == side),
            f"{wins[side]} ({wins[side] / count:.0%})",
            f"{sum(each.scores.get(side, 0) for each in outcomes) / count:.1f}",
        )
        for side in mode.sides
    ]
    say("")
    say_table([("side", "played by", "wins", "mean points"), *rows])
    lengths = sorted(each.ticks for each in outcomes)
    shortest, slowest = clock(lengths[0]), clock(lengths[-1])
    hits = sum(each.stats.hits for each in outcomes)
    rallies = sum(each.stats.rallies for each in outcomes)
    endings = Counter(each.ending for each in outcomes if each.ending).most_common()
    longest = max(each.stats.longest_rally for each in outcomes)
    unfinished = sum(not each.finished for each in outcomes)
    causes = Counter(each.why_unfinished for each in outcomes if not each.finished).most_common()
    say("")
    say_table(
        [
            ("match length", f"median {clock(median(lengths))}, from {shortest} to {slowest}"),
            ("rally length", f"mean {hits / max(1, rallies):.1f} hits, longest {longest}"),
            ("stalls", f"{sum(each.stats.nudges for each in outcomes)} nudged back into play"),
            ("ended on", ", ".join(f"{why} {times}" for why, times in endings) or "nothing"),
            ("unfinished", f"{unfinished} reached the tick limit"),
            *(("", f"{times} because {cause}") for cause, times in causes),
        ]
    )
