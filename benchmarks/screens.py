"""Each screen of a player with 20,000 scores, 1,000 replays and 100 modes of their own."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import datetime, timedelta
from itertools import cycle
from statistics import median
from time import perf_counter

import pyglet

from benchmarks.harness import heading, row, verdict
from ecs_pong import Match, load_mode
from ecs_pong.app.match.plan import Plan
from ecs_pong.cli.commands.windows import open_window
from ecs_pong.cli.parser import parse
from ecs_pong.modes import folders
from ecs_pong.session.session import Session
from ecs_pong.sim.match import computers
from ecs_pong.store.recording.reader import Recording
from ecs_pong.store.recording.writer import Writer
from ecs_pong.store.scores import Result, ScoreBook, ScoreTable
from tests.support.probe import run_frames

_FRAMES = 200


def screens(folder):
    """In a process and a home of its own, so that the other parts see neither."""
    home = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), f"{folder}/keen")
    subprocess.run([sys.executable, "-m", __name__], env=os.environ | home, check=True)


def _fill_home():
    """Returns a recording of five minutes of `chaos`."""
    home, names = folders.data_folder(), folders.defaults().menu_order
    for name in ("modes", "recordings"):
        (home / name).mkdir(parents=True, exist_ok=True)
    for number, name in zip(range(100), cycle(names)):
        (home / f"modes/own{number}.toml").write_text(f'extends = "{name}"')
    ScoreBook(folders.scores_file(), print).add(
        ScoreTable("ai", "", "Ai"), Result("Al", 1, 0, 1, "")
    )
    with closing(sqlite3.connect(folders.scores_file())) as database, database:
        database.executemany(
            "INSERT INTO scores VALUES (NULL, ?, ?, 'A mode', 'Al', ?, 0, 9, '2025-01-01')",
            [(name, at % 200, at % 97) for at, name in zip(range(20_000), cycle(names))],
        )
    mode, writer = load_mode("chaos", ["match.first_to=9999"]), Writer(print)
    session = Session(Match(mode, 1, computers(mode)), writer)
    for _ in range(5 * 3600):
        session.tick({})
    session.end()
    for hours, name in zip(range(1000), cycle(names)):
        when = datetime(2025, 1, 1) + timedelta(hours=hours)
        (home / f"recordings/{name}-{when:%Y-%m-%d-%H%M%S}.pong").touch()  # Lists read no file.
    return Recording(home / "chaos.pong", bytes(writer.content))


def _time_screens(window, recording):
    from ecs_pong.app.navigator import ScreenStack

    navigator = ScreenStack(window)
    navigator.title()

    def timed(work):
        began = perf_counter()
        work()
        run_frames(window, 1, 1 / 60)
        return (perf_counter() - began) * 1000

    def time(title, opening, intent=None, most=None):
        """The intent is given on every tenth frame."""
        first = timed(opening)
        times = [
            timed(lambda at=at: intent and not at % 10 and window.showing.on_intent(intent))
            for at in range(1, _FRAMES + 1)
        ]
        usual, slow = median(times), sorted(times)[_FRAMES * 99 // 100 - 1]
        judged = verdict(f"under {most} ms", slow < most) if most else ""
        row(title, f"{first:.0f} ms", f"{usual:.1f} ms", f"{slow:.1f} ms", judged)

    def menu(name):
        return lambda: navigator.open(name, window.showing.backdrop)

    heading("Screen, at 960x720", "Opening", "Median frame", "99th percentile", "Target")
    time("title", navigator.title, "down")
    time("tour", navigator.tour, "down")
    for name in ("modes", "scores", "replays", "settings", "two_players"):
        navigator.title()
        time(name, menu(name), "right" if name == "scores" else "down")
    time("a replay, skipping on", lambda: navigator.watch(recording), "right")
    for name in ("ai", "swarm"):
        mode = load_mode(name)
        navigator.play(Plan(mode, players=computers(mode), seed=0))
        run_frames(window, 1, 0, 300)
        most = 12 if name == "swarm" else None
        time(f"the inspector on `{name}`", lambda: navigator.playing.on_key("f3"), most=most)
    navigator.end_match()
    time("results", lambda: navigator.open("results", navigator.playing), "down")
    sys.exit()


def _main():
    recording = _fill_home()
    window = open_window(parse(["--size", "960x720"]), court=None, vsync=False)
    # Events are only queued until the loop runs.
    pyglet.clock.schedule_once(lambda _: _time_screens(window, recording), 0)
    window.run()


if __name__ == "__main__":
    _main()
