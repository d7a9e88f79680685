"""Frame times, latency, idle CPU and memory of the real program."""

import os
from pathlib import Path
from time import perf_counter, sleep

from benchmarks import latency
from benchmarks.harness import frame_times, heading, row, verdict
from ecs_pong.modes import folders
from tests.support import probe
from tests.support.desktop import Game

BUDGET = 1000 / 60  # ms
_ENDLESS = "--mode", "ai", "--player", "bottom=normal", "--set", "match.first_to=9999"


def frames(_):
    heading("Mode, at 960x720", "Median", "99th percentile", "Worst", "Target")
    for name in folders.defaults().menu_order:
        times = frame_times(name, "--theme", "neon", "--frames", 1500)
        most = BUDGET if name == "swarm" else BUDGET / 2
        figures = (f"{times[key]:.1f} ms" for key in ("median_ms", "p99_ms", "max_ms"))
        row(name, *figures, verdict(f"under {most:.1f} ms", times["p99_ms"] < most))


def responsiveness(folder):
    heading("In the window", "Measured", "Target")
    display = os.environ["DISPLAY"]
    game = Game(display, "--mode", "solo", "--set", "entities.ball.serve.delay=600")
    game.until(lambda state: state.match.tick > 200)
    game.do(latency.watch)
    for key in ("Left", "Right") * 15:
        game.press(key)
        sleep(0.25)
    lags = game.do(latency.lags)
    game.stop()
    row(
        f"key press to changed pixels, worst of {len(lags)}",
        f"{max(lags)} frame{'s' * (max(lags) != 1)}",
        verdict("at most 2", max(lags) <= 2),
    )

    slowest = max(_reload(display, folder, name) for name in folders.defaults().menu_order)
    row(
        "`--watch`, save to restart, slowest mode",
        f"{slowest:.2f} s",
        verdict("within 0.5 s", slowest <= 0.5),
    )

    game = Game(display, *_ENDLESS)
    running = _cpu_share(game)
    game.press("p")
    paused = _cpu_share(game)
    game.press("p")
    game.xdotool("windowunmap", game.window)
    hidden = _cpu_share(game)
    game.stop()
    for state, share in (("paused", paused), ("minimised", hidden)):
        judged = verdict("under a third", share < running / 3)
        row(f"CPU {state}", f"{share:.0%} of a core, against {running:.0%} in play", judged)


def memory(_):
    heading("Game time in `ai`", "Resident memory")
    game = Game(os.environ["DISPLAY"], *_ENDLESS)
    for minute in range(1, 31):
        for _ in range(10):
            game.do(probe.run_frames, 30, 0.0, 12)
        if minute in (1, 10, 20, 30):
            pages = int(Path(f"/proc/{game.process.pid}/statm").read_text().split()[1])
            row(f"{minute} min", f"{pages * os.sysconf('SC_PAGE_SIZE') / 1e6:.1f} MB")
    game.stop()


def _reload(display, folder, name):
    """Seconds until the new match has been drawn."""
    mode = Path(folder, "watched.toml")
    mode.write_text(f'extends = "{name}"')
    game = Game(display, "--mode", mode, "--watch")
    game.let_ticks_pass(30)
    began = perf_counter()
    mode.write_text(f'extends = "{name}"\ntitle = "Saved"')
    game.until(lambda state: state.match.title == "Saved" and state.window.drawn)
    took = perf_counter() - began
    game.stop()
    return took


def _cpu_share(game, seconds=4):
    def used():
        fields = Path(f"/proc/{game.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    sleep(1)
    before = used()
    sleep(seconds)
    return (used() - before) / seconds
