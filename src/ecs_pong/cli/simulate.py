"""The `simulate` command: is a mode fair, and does it end?"""

import json
import os
import signal
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from multiprocessing import Pool
from pathlib import Path
from statistics import median
from typing import NamedTuple

from tqdm import tqdm

from ecs_pong.app.session import Session
from ecs_pong.cli.matches import check_destination, chosen_mode, chosen_players, writing
from ecs_pong.cli.terminal import say, say_table
from ecs_pong.modes.plugins import blaming_user_code, load_plugin
from ecs_pong.sim.match import Match, seated
from ecs_pong.sim.stats import Stats
from ecs_pong.sim.units import clock

_JSON_FIELDS = ("seed", "ticks", "finished", "winner", "scores", "digest")


class Outcome(NamedTuple):
    seed: int
    ticks: int
    finished: bool
    winner: str | None
    scores: dict[str, int]
    digest: str
    ending: str | None
    stats: Stats


class Runner:
    def __init__(self, options: Namespace) -> None:
        self.mode = chosen_mode(options)
        self.players = chosen_players(options, self.mode, unattended=True)
        self.seeds = range(options.seed or 0, (options.seed or 0) + options.matches)
        self._options = options

    def play(self, seed: int) -> Outcome:
        match, stats, most = Match(self.mode, seed, self.players), Stats(), self._options.ticks
        if self._options.record:
            stats = self._record(match, most)
        progress = match.game.progress
        while progress.tick < most and not progress.ending:
            if events := match.step():
                stats.take_in(events)
        result = match.tick, match.finished, match.winner, match.scores, match.digest()
        return Outcome(seed, *result, progress.ending, stats)

    def _record(self, match: Match, most: int) -> Stats:
        """Of several matches, each gets a file with its seed in the name."""
        path: Path = self._options.record
        if len(self.seeds) > 1:
            path = path.with_stem(f"{path.stem}-{match.seed}")
        session = Session(match, must_record=True)
        while match.tick < most and not match.finished:
            session.tick({})
        with writing(path):
            session.save(path)
        return session.stats


_in_worker: Runner


def _start_worker(options: Namespace) -> None:
    global _in_worker
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The main process hears it, and ends them all.
    for plugin in options.plugin:
        load_plugin(plugin)
    _in_worker = Runner(options)


def _play_in_worker(seed: int) -> Outcome:
    with blaming_user_code():  # Here, since its traceback will not reach the main process.
        return _in_worker.play(seed)


def _outcomes(runner: Runner, options: Namespace) -> Iterator[Outcome]:
    """In order of seed, so that the number of processes makes no difference."""
    jobs = min(options.jobs or os.cpu_count() or 1, options.matches)
    if jobs == 1:
        yield from map(runner.play, runner.seeds)
        return
    with Pool(jobs, _start_worker, (options,)) as pool:
        yield from pool.imap(_play_in_worker, runner.seeds, chunksize=1 + options.matches // 1000)


def simulate(options: Namespace) -> None:
    runner = Runner(options)
    check_destination(options.record)
    progress = tqdm(
        _outcomes(runner, options),
        total=options.matches,
        unit="match",
        delay=1,
        leave=False,
        disable=None,
    )
    outcomes = list(progress)
    if options.json:
        matches = [{name: getattr(each, name) for name in _JSON_FIELDS} for each in outcomes]
        print(json.dumps({"matches": matches}))
    else:
        _report(runner, outcomes)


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
    endless = " (the mode is endless)" if mode.rules.endless else ""
    say("")
    say_table(
        [
            ("match length", f"median {clock(median(lengths))}, from {shortest} to {slowest}"),
            ("rally length", f"mean {hits / max(1, rallies):.1f} hits, longest {longest}"),
            ("stalls", f"{sum(each.stats.nudges for each in outcomes)} nudged back into play"),
            ("ended on", ", ".join(f"{why} {times}" for why, times in endings) or "nothing"),
            ("unfinished", f"{unfinished} reached the tick limit{endless}"),
        ]
    )
