"""Plays the matches of `simulate`, on any number of cores."""

from argparse import Namespace
from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial
from pathlib import Path
from threading import RLock
from typing import Any, NamedTuple

from tqdm import tqdm

from ecs_pong.cli import interrupts
from ecs_pong.cli.matches import chosen_mode, chosen_players
from ecs_pong.cli.saving import unattended_session
from ecs_pong.cli.simulation.unfinished import why_unfinished
from ecs_pong.cli.simulation.workers import WorkerDiedError, in_processes
from ecs_pong.cli.terminal import CommandError
from ecs_pong.cores import usable_cores
from ecs_pong.modes.user_code.plugins import load_plugin, with_fresh_bots
from ecs_pong.session.stats import Stats
from ecs_pong.sim.match import Match, Players
from ecs_pong.store.output import Output
from ecs_pong.store.recording.writer import recording_file

_JSON_FIELDS = ("seed", "ticks", "finished", "winner", "scores", "digest")


class Outcome(NamedTuple):
    task: int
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

    def as_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _JSON_FIELDS}


class Runner:
    """A task is the number of one match. Here, each seed is played once."""

    def __init__(self, options: Namespace) -> None:
        self.mode = chosen_mode(options)
        self.players = chosen_players(options, self.mode, unattended=True)
        self.seeds = range(options.seed or 0, (options.seed or 0) + options.matches)
        self.tasks = range(options.matches)
        self._options = options

    def describe(self, task: int) -> str:
        return f"seed {self.seeds[task]}"

    def run(self, task: int) -> Outcome:
        return self.play(task, self.seeds[task], self.players)

    def play(self, task: int, seed: int, players: Players) -> Outcome:
        match, most = Match(self.mode, seed, with_fresh_bots(players)), self._options.ticks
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
                stats.count(events)
        result = match.tick, match.finished, match.winner, match.scores, match.digest()
        why = None if match.finished else why_unfinished(match.game)
        return Outcome(task, seed, *result, progress.ending, why, stats, failures)

    def recording(self, seed: int) -> Output | None:
        """Of several matches, each gets a file with its seed in the name."""
        path: Path | None = self._options.record
        if path and path.name and len(self.seeds) > 1:
            path = path.with_stem(f"{path.stem}-{seed}")
        return recording_file(path, self._options.force) if path else None


def outcomes(runner: Runner, options: Namespace) -> Generator[Outcome, None, None]:
    """As each match ends, which is in no fixed order."""
    tqdm.set_lock(RLock())  # Its own is a semaphore, which a kill would leak with a warning.
    with closing(_played(runner, options)) as played:
        total = len(runner.tasks)
        yield from tqdm(played, total=total, unit="match", delay=1, leave=False, disable=None)


def _played(runner: Runner, options: Namespace) -> Generator[Outcome, None, None]:
    jobs = min(options.jobs or usable_cores(), len(runner.tasks))
    if jobs == 1:
        yield from map(runner.run, runner.tasks)
        return
    try:
        yield from in_processes(partial(_start_worker, type(runner), options), runner.tasks, jobs)
    except WorkerDiedError as error:
        code = [who for _, who in options.player if ":" in who] + list(options.plugin)
        cause = f"; it was running {' and '.join(dict.fromkeys(code))}" if code else ""
        raise CommandError(
            f"the process playing {runner.describe(error.task)} died with status "
            f"{error.status}{cause}"
        ) from None


def _start_worker(kind: type[Runner], options: Namespace) -> Callable[[int], Outcome]:
    for plugin in options.plugin:
        load_plugin(plugin)
    return kind(options).run
