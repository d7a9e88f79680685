"""The commands that open the game's window."""

import json
import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from statistics import mean, median
from threading import Thread
from time import perf_counter
from typing import TYPE_CHECKING

from ecs_pong.app.match.plan import Plan
from ecs_pong.app.profile import Profile
from ecs_pong.cli import interrupts
from ecs_pong.cli.matches import chosen_link, chosen_mode, chosen_players
from ecs_pong.cli.saving import chosen_recording
from ecs_pong.cli.terminal import say
from ecs_pong.ecs.garbage import gc_paused
from ecs_pong.modes import folders, load_mode
from ecs_pong.sim.mode import Court
from ecs_pong.view.platform.display import opening_a_window, usual_size

if TYPE_CHECKING:
    from ecs_pong.app.navigator import ScreenStack
    from ecs_pong.app.window import GameWindow

_BENCH_SIZE = (960, 720)
_WARM_UP_FRAMES = 10  # The driver compiles its shaders during the first few.


def open_window(options: Namespace, court: Court, vsync: bool = True) -> "GameWindow":
    for_this_run = {"theme": options.theme} if options.theme else {}
    for_this_run |= {"reduced_motion": True} if options.reduced_motion else {}
    for_this_run |= {"fullscreen": False} if options.size else {}
    profile = Profile(**for_this_run)
    # Otherwise NumPy starts a thread for each core, and they spin while the window opens.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Arcade spends much of its start waiting on the system, which leaves time for this.
    Thread(target=import_module, args=["numpy"]).start()
    with opening_a_window():
        from ecs_pong.app.window import GameWindow

        return GameWindow(profile, options.size or usual_size(court), vsync)


@contextmanager
def _running(navigator: "ScreenStack") -> Iterator[None]:
    """However the block is left, the match is ended and the window is closed."""
    with interrupts.deferred():
        try:
            yield
        finally:
            navigator.quit()
            if not navigator.window.closed:
                navigator.window.close()


def run(navigator: "ScreenStack") -> None:
    """Ctrl-C or a request to terminate is as good a way to quit as any."""
    with suppress(KeyboardInterrupt), _running(navigator):
        navigator.window.push_handlers(on_update=lambda _: interrupts.check())
        navigator.window.run()


def play(options: Namespace) -> None:
    run(_launch(options))


@gc_paused()
def _launch(options: Namespace) -> "ScreenStack":
    # Seats and keys that are named without a mode are those of the command line's default.
    is_plain = options.mode is None and not (options.set or options.player)
    mode = load_mode(folders.defaults().play_mode) if is_plain else chosen_mode(options)
    plan = Plan(mode, chosen_players(options, mode), seed=options.seed)
    record = chosen_recording(options)
    window = open_window(options, mode.court)

    from ecs_pong.app.navigator import ScreenStack

    navigator = ScreenStack(window, record, options.watch, chosen_link(options))
    if options.mode is None:
        navigator.usual = plan
        navigator.title()
    else:
        navigator.play(plan)
    return navigator


def bench(options: Namespace) -> None:
    """Each frame is one tick, the drawing and the swap, and waits for the GPU to finish."""
    mode = chosen_mode(options)
    players = chosen_players(options, mode, unattended=True)
    plan = Plan(mode, players, seed=options.seed or 0)
    record = chosen_recording(options)
    options.size = options.size or _BENCH_SIZE
    window = open_window(options, mode.court, vsync=False)

    from ecs_pong.app.navigator import ScreenStack

    navigator = ScreenStack(window, record)
    renderer = window.ctx.info.RENDERER
    times = []
    with _running(navigator):
        for _ in range(_WARM_UP_FRAMES + options.frames):
            interrupts.check()
            if not navigator.playing or navigator.playing.match.finished:
                navigator.play(plan)
            assert navigator.playing
            began = perf_counter()
            window.dispatch_events()
            if window.closed:
                raise KeyboardInterrupt
            navigator.playing.tick()
            navigator.playing.on_draw()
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
    about = {"frames": len(times), "size": options.size, "renderer": renderer}
    if options.json:
        print(json.dumps(figures | about))
    else:
        say(f"{len(times)} frames of {mode.name} on {about['renderer']}")
        say(", ".join(f"{name[:-3]} {value:.2f} ms" for name, value in figures.items()))
