"""The commands that open the game's window."""

import json
import signal
from argparse import Namespace
from importlib import import_module
from statistics import mean, median
from threading import Thread
from time import perf_counter
from typing import TYPE_CHECKING

from ecs_pong.app.plan import Plan
from ecs_pong.app.profile import Profile
from ecs_pong.cli.matches import check_destination, chosen_mode, chosen_players
from ecs_pong.cli.terminal import say
from ecs_pong.sim.bulk import without_collections
from ecs_pong.sim.mode import Court
from ecs_pong.view.display import opening_a_window, usual_size

if TYPE_CHECKING:
    from ecs_pong.app.window import GameWindow

_BENCH_SIZE = (960, 720)
_WARM_UP_FRAMES = 10  # The driver compiles its shaders during the first few.


def open_window(options: Namespace, court: Court, vsync: bool = True) -> "GameWindow":
    for_this_run = {"theme": options.theme} if options.theme else {}
    for_this_run |= {"reduced_motion": True} if options.reduced_motion else {}
    for_this_run |= {"fullscreen": False} if options.size else {}
    profile = Profile(**for_this_run)
    # Arcade spends much of its start waiting on the system, which leaves time for this.
    Thread(target=import_module, args=["numpy"]).start()
    with opening_a_window():
        from ecs_pong.app.window import GameWindow

        return GameWindow(profile, options.size or usual_size(court), vsync)


def run(window: "GameWindow") -> None:
    """Ctrl-C or a request to terminate is as good a way to quit as any."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        window.run()
    except KeyboardInterrupt:
        window.on_close()


def play(options: Namespace) -> None:
    run(_launch(options))


@without_collections()
def _launch(options: Namespace) -> "GameWindow":
    mode = chosen_mode(options)
    plan = Plan(mode, tuple(options.set), chosen_players(options, mode), seed=options.seed)
    check_destination(options.record)
    window = open_window(options, mode.court)

    from ecs_pong.app.launcher import Launcher

    launcher = Launcher(window, options.record, options.watch)
    if options.mode is None:
        launcher.usual = plan
        launcher.title()
    else:
        launcher.play(plan)
    return window


def bench(options: Namespace) -> None:
    """Each frame is one tick, the drawing and the swap, and waits for the GPU to finish."""
    mode = chosen_mode(options)
    players = chosen_players(options, mode, unattended=True)
    plan = Plan(mode, tuple(options.set), players, seed=options.seed or 0)
    check_destination(options.record)
    options.size = options.size or _BENCH_SIZE
    window = open_window(options, mode.court, vsync=False)

    from ecs_pong.app.launcher import Launcher

    launcher = Launcher(window, options.record)
    times = []
    for _ in range(_WARM_UP_FRAMES + options.frames):
        if not launcher.playing or launcher.playing.match.finished:
            launcher.play(plan)
        assert launcher.playing
        began = perf_counter()
        window.dispatch_events()
        if window.closed:
            raise KeyboardInterrupt
        launcher.playing.tick()
        launcher.playing.on_draw()
        window.flip()
        window.ctx.finish()
        times.append((perf_counter() - began) * 1000)
    times = sorted(times[_WARM_UP_FRAMES:])
    figures = {
        "median_ms": round(median(times), 3),
        "p99_ms": round(times[min(len(times) - 1, len(times) * 99 // 100)], 3),
        "mean_ms": round(mean(times), 3),
        "max_ms": round(times[-1], 3),
    }
    about = {"frames": len(times), "size": options.size, "renderer": window.ctx.info.RENDERER}
    window.on_close()
    if options.json:
        print(json.dumps(figures | about))
    else:
        say(f"{len(times)} frames of {mode.name} on {about['renderer']}")
        say(", ".join(f"{name[:-3]} {value:.2f} ms" for name, value in figures.items()))
