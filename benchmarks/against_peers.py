"""Each piece of work beside what a Python game maker would pick instead."""

import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from random import Random
from time import perf_counter, sleep

import ale_py
from PIL import ImageGrab

import ecs_pong
from benchmarks import crowd, peers
from benchmarks.harness import frame_times, heading, in_turn, python, row, seconds, verdict
from ecs_pong import Match, load_mode

_EMPTY_WINDOW = (
    "import arcade; w = arcade.Window(960, 720); w.on_draw = lambda: w.clear((9, 9, 9)); w.run()"
)
_FLOORS = dict.fromkeys(("arcade_still", "points_still", "empty_frame"))
_CROWD_TARGETS = {
    1000: {"arcade_sprites": 10, "arcade_pymunk": 2, "pygame_group": None, **_FLOORS},
    5000: {"arcade_sprites": None, "arcade_pymunk": 3, "pygame_group": 1.3, **_FLOORS},
}


def crowds(folder):
    heading("Crowd frame", "Ours", "Peer", "Its time", "Ratio", "Target")
    for count, targets in _CROWD_TARGETS.items():
        mode = Path(folder, "crowd.toml")
        mode.write_text(crowd.as_mode(count))
        options = "--theme", "contrast", "--size", "800x600", "--frames", 200
        ours, *theirs = in_turn(
            lambda mode=mode, options=options: frame_times(mode, *options)["median_ms"],
            *(partial(_peer_frame, peer, count) for peer in targets),
        )
        for (peer, target), time in zip(targets.items(), theirs, strict=True):
            _crowd_row(f"{count:,} balls", ours, peer, time, target)
    steps = Match(load_mode(mode)).step, peers.pymunk_scene(count)[0]
    ours, theirs = in_turn(*(partial(peers.median_ms, step, 200) for step in steps))
    _crowd_row(f"{count:,} balls, a tick alone", ours, "pymunk's `step`", theirs, 2)


def _crowd_row(title, ours, peer, time, target):
    judged = verdict(f"{target}x", time / ours >= target) if target else ""
    row(title, f"{ours:.2f} ms", peer, f"{time:.2f} ms", f"{time / ours:.2f}x", judged)


def _peer_frame(peer, count):
    return float(python("-m", "benchmarks.peers", peer, count, 200))


def headless(folder):
    heading("With no window", "Ours", "ale-py", "Ratio", "Target")
    source = Path(folder, "uncompiled")
    installed = Path(ecs_pong.__file__).parent
    shutil.copytree(installed, source / "ecs_pong", ignore=shutil.ignore_patterns("*.so"))
    races = {
        "`ai`, two computers, ticks/s": (_our_ticks, ale_frames, 15),
        "the same, uncompiled": (partial(_our_ticks_from, source), ale_frames, 5),
    }
    for title, (*measures, target) in races.items():
        ours, theirs = in_turn(*measures)
        judged = verdict(f"{target}x", ours / theirs >= target)
        row(title, f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.1f}x", judged)


def _our_ticks():
    mode, ticks, began = load_mode("ai"), 0, perf_counter()
    for seed in range(8):
        match = Match(mode, seed, {"bottom": "normal"})
        while not match.finished:
            match.step()
        ticks += match.tick
    return ticks / (perf_counter() - began)


def _our_ticks_from(source):
    program = "from benchmarks.against_peers import _our_ticks; print(_our_ticks())"
    return float(python("-c", f"import sys; sys.path.insert(0, {str(source)!r}); {program}"))


def ale_frames(frames=20_000):
    ale_py.ALEInterface.setLoggerMode(ale_py.LoggerMode.Error)
    ale = ale_py.ALEInterface()
    ale.loadROM(ale_py.roms.get_rom_path("pong"))
    actions, began = Random(0).choices(ale.getMinimalActionSet(), k=frames), perf_counter()
    for action in actions:
        ale.act(action)
        ale.getRAM()
        if ale.game_over():
            ale.reset_game()
    return frames / (perf_counter() - began)


def launch(_):
    heading("Start-up", "Ours", "Beside", "Its time", "Ratio", "Target")
    ours, empty = in_turn(
        partial(_first_frame, "-m", "ecs_pong"),
        partial(_first_frame, "-c", _EMPTY_WINDOW),
        rounds=15,
    )
    times = f"{ours * 1000:.0f} ms", "an empty Arcade window", f"{empty * 1000:.0f} ms"
    row(
        "launch to first frame",
        *times,
        f"{ours / empty:.2f}x",
        verdict("within 1.5x", ours <= 1.5 * empty),
    )
    commands = ("-m", "ecs_pong", "--help"), ("-c", "import arcade")
    ours, theirs = in_turn(
        *(partial(seconds, partial(python, *each)) for each in commands), rounds=15
    )
    times = f"{ours * 1000:.0f} ms", "`import arcade`", f"{theirs * 1000:.0f} ms"
    row("`--help`", *times, f"{ours / theirs:.2f}x", verdict("under half", ours < theirs / 2))


def _first_frame(*arguments):
    """From starting the process until the middle of its window is no longer blank."""
    began = perf_counter()
    with subprocess.Popen([sys.executable, *arguments], stderr=subprocess.DEVNULL) as process:
        while ImageGrab.grab((480, 360, 481, 361)).getpixel((0, 0))[:3] in (
            (0, 0, 0),
            (255, 255, 255),
        ):
            assert process.poll() is None
            sleep(0.005)
        took = perf_counter() - began
        process.kill()
    sleep(0.2)
    return took
