"""Whether ten times the size costs about ten times as much, and no more."""

import tracemalloc
from functools import partial
from math import ceil, sqrt
from pathlib import Path
from random import Random

from benchmarks.harness import heading, python, row, seconds
from ecs_pong import Match, load_mode
from ecs_pong.session.session import Session
from ecs_pong.store.recording.playback import Playback
from ecs_pong.store.recording.reader import Recording
from ecs_pong.store.recording.writer import Writer, recording_file

_CELL = 30


def _field(folder, count, thing):
    """A court with `count` entities in a square: every other one a ball, and the rest `thing`."""
    side, random = ceil(sqrt(count)), Random(count)
    lines = [f"court = {{ width = {side * _CELL}, height = {side * _CELL} }}", "[entities]"]
    lines += [f'{edge}.edge = "{edge}"' for edge in ("left", "right", "top", "bottom")]
    for index in range(count - 4):
        x, y = (index % side + 0.5) * _CELL, (index // side + 0.5) * _CELL
        velocity = f"velocity = {{ x = 400, y = {random.randint(-99, 99)} }}"
        ball = f"ball = {{}}, collider.radius = 3, {velocity}"
        lines.append(
            f"e{index} = {{ position = {{ x = {x}, y = {y} }}, {thing if index % 2 else ball} }}"
        )
    path = Path(folder, f"field-{count}.toml")
    path.write_text("\n".join(lines))
    return path


def _peak_megabytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def _ticks(match, count):
    return 1000 * seconds(lambda: [match.step() for _ in range(count)]) / count


def sizes(folder):
    counts = 10, 500, 5000, 50_000
    brick = "collider = { width = 20, height = 20 }, health = {}"
    mover = "collider.radius = 8, path = { speed = 60, points = [{ y = 9 }] }"
    table = {}
    load_mode("ai")
    for count in counts:
        path = _field(folder, count, brick)
        mode = load_mode(path)
        match = Match(mode)
        saved = match.snapshot()
        figures = {
            "`load_mode`, ms": 1000 * seconds(partial(load_mode, path)),
            "`load_mode`, peak MB": _peak_megabytes(partial(load_mode, path)),
            "`check`, whole command, ms": 1000
            * seconds(partial(python, "-m", "ecs_pong", "check", path)),
            "starting a match, ms": 1000 * seconds(partial(Match, mode)),
            "snapshot, ms": 1000 * seconds(match.snapshot),
            "restore, ms": 1000 * seconds(partial(match.restore, saved)),
        }
        _ticks(match, 2)
        figures["the tick in which all bricks break, ms"] = _ticks(match, 1)
        assert len(match.game) < count * 0.6 + 5
        match = Match(load_mode(_field(folder, count, mover)))
        _ticks(match, 1)
        figures["a tick with moving obstacles, ms"] = _ticks(match, 10)
        for title, figure in figures.items():
            table.setdefault(title, []).append(figure)
    heading("Entities, half of them balls", *(f"{count:,}" for count in counts), "Last step")
    for title, figures in table.items():
        row(
            title,
            *(f"{each:,.{1 if each < 100 else 0}f}" for each in figures),
            f"{figures[-1] / figures[-2]:.1f}x",
        )


def recordings(folder):
    heading("Recording of `ai`", "Size", "Saving", "Opening", "Seeking, worst of 20", "Verifying")
    path = Path(folder, "long.pong")
    for minutes in (6, 60):
        writer = Writer(print)
        match = Match(load_mode("ai", ["match.first_to=9999"]), 1, {"bottom": "follow"})
        session = Session(match, writer)
        for _ in range(minutes * 3600):
            session.tick({})
        session.end()
        saving = seconds(partial(writer.add_file, recording_file(path)))
        opening = seconds(lambda: Playback(Recording(path)))
        seek = Playback(Recording(path)).seek
        seeking = max(
            seconds(partial(seek, tick)) for tick in Random(0).sample(range(minutes * 3600), 20)
        )
        verifying = seconds(partial(python, "-m", "ecs_pong", "replay", path, "--verify"))
        times = (f"{each * 1000:.0f} ms" for each in (saving, opening, seeking))
        row(f"{minutes} min", f"{path.stat().st_size / 1000:,.0f} kB", *times, f"{verifying:.1f} s")


def tools(folder):
    heading("Other work", "Time")
    commands = {
        "`render`, a PNG": ("render", f"{folder}/it.png"),
        "`render`, a 2 s GIF": ("render", "--seconds", 2, f"{folder}/it.gif"),
        "`render`, a 20 s GIF": ("render", "--seconds", 20, f"{folder}/it.gif"),
        "`simulate`, 100 matches, one core": ("simulate", "--matches", 100, "--jobs", 1),
        "`simulate`, 100 matches, two cores": ("simulate", "--matches", 100, "--jobs", 2),
    }
    for title, command in commands.items():
        row(title, f"{seconds(partial(python, '-m', 'ecs_pong', *command)):.1f} s")
