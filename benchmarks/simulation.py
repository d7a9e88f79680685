"""The simulation alone: every mode's tick, going back in time, and balls that collide."""

from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from benchmarks.against_peers import ale_frames
from benchmarks.harness import frame_times, heading, in_turn, row, verdict
from ecs_pong import Match, load_mode
from ecs_pong.modes import folders
from ecs_pong.sim.match import computers

_ROLLBACK_TARGETS = {"bricks": 2, "swarm": 16}  # ms
_MATCHES = 4
_LONGEST = 5 * 60 * 60  # Ticks. Some modes never end.


def _unattended(name, seed=1):
    mode = load_mode(name)
    return Match(mode, seed, computers(mode))


def _tick_seconds(name):
    """The mean over whole matches, since a rally's later ticks differ from its first."""
    took = played = 0
    for seed in range(_MATCHES):
        match, began = _unattended(name, seed), perf_counter()
        while not match.finished and match.tick < _LONGEST:
            match.step()
        took, played = took + perf_counter() - began, played + match.tick
    return took / played


def ticks(_):
    heading("Mode", "A tick", "Eight ticks with snapshots, and a restore", "Target")
    times = {}
    for name in folders.defaults().menu_order:
        times[name] = tick = _tick_seconds(name)
        match = _unattended(name)
        for _ in range(200):
            match.step()
        took = 1000 * median(_rollback(match) for _ in range(40))
        most = _ROLLBACK_TARGETS.get(name)
        judged = verdict(f"under {most} ms", took < most) if most else ""
        row(name, f"{tick * 1e6:.1f} µs", f"{took:.2f} ms", judged)

    slowest = max(times.keys() - {"swarm"}, key=times.get)
    ours, theirs = in_turn(lambda: 1 / _tick_seconds(slowest), ale_frames)
    heading("The slowest mode but `swarm`", "Ticks/s", "ale-py", "Ratio", "Target")
    judged = verdict("4x", ours / theirs >= 4)
    row(slowest, f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.1f}x", judged)


def _rollback(match):
    began, saved = perf_counter(), []
    for _ in range(8):
        saved.append(match.snapshot())
        match.step()
    match.restore(saved[0])
    took = perf_counter() - began
    for _ in range(8):
        match.step()
    return took


def colliding(folder):
    random = Random(0)
    lines = ["court = { width = 800, height = 600 }", "[entities]"]
    lines += [f'{edge}.edge = "{edge}"' for edge in ("left", "right", "top", "bottom")]
    for index in range(200):
        place = f"x = {20 + index % 20 * 40}, y = {30 + index // 20 * 60}"
        speed = f"x = {random.randint(-300, 300)}, y = {random.randint(-300, 300)}"
        ball = "ball.collides = true, collider.radius = 8"
        lines.append(f"b{index} = {{ position = {{ {place} }}, velocity = {{ {speed} }}, {ball} }}")
    mode = Path(folder, "colliding.toml")
    mode.write_text("\n".join(lines))
    times = frame_times(mode, "--frames", 1000)
    heading("A frame", "Median", "99th percentile", "Target")
    figures = (f"{times[key]:.1f} ms" for key in ("median_ms", "p99_ms"))
    row("200 colliding balls", *figures, verdict("under 16.7 ms", times["p99_ms"] < 1000 / 60))
