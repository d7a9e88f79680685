"""Getting as far as an OpenGL window, or saying what is missing."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

from ecs_pong.modes.problems import PROGRAM
from ecs_pong.sim.mode import Court

_DEFAULT_MAX_SIZE = (1120, 720)  # At 100% scaling.

_ADVICE = {
    "win32": """\
Install the driver from the maker of the graphics card. The one that comes with Windows has no
OpenGL 3.3, and neither do some virtual machines and Remote Desktop sessions.""",
    "darwin": "Run it from a terminal on the Mac's own desktop, and not over SSH.",
    "linux": """\
Install Mesa's OpenGL and fontconfig. On Debian or Ubuntu:
  sudo apt install libgl1 libgl1-mesa-dri libglx-mesa0 libxrender1 libfontconfig1
With no screen, install xvfb too and put xvfb-run before the command.""",
}


class DisplayError(Exception):
    pass


@contextmanager
def opening_a_window() -> Iterator[None]:
    """Import Arcade and make the window inside this. Raises DisplayError."""
    import pyglet

    pyglet.options.debug_gl = False  # It would ask the driver for errors after every call.
    if sys.platform == "win32":  # XAudio2, which both would try first, has hung in trials.
        drivers = os.environ.setdefault("ARCADE_SOUND_BACKENDS", "directsound,silent")
        pyglet.options.audio = tuple(drivers.split(","))
    try:
        _import_platform_code()
        yield
    except Exception as error:  # Each missing library fails in a way of its own.
        raise DisplayError(
            f"Cannot open a window: {error}\n"
            "This needs a display and OpenGL 3.3.\n"
            f"{_ADVICE.get(sys.platform, _ADVICE['linux'])}\n"
            f"`{PROGRAM} simulate` plays matches with no window at all."
        ) from error


def _import_platform_code() -> None:
    """It patches pyglet for every window. On macOS pyglet takes over Ctrl-C as it is imported."""
    handlers = {each: signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM)}
    import_module("ecs_pong.view.platform.window")
    for each, handler in handlers.items():
        if handler is not None and signal.getsignal(each) is not handler:
            signal.signal(each, handler)


def usual_size(court: Court) -> tuple[int, int]:
    """For the game's window. Call it inside `opening_a_window`."""
    import pyglet

    from ecs_pong.view.platform.window import room_on

    room = room_on(pyglet.display.get_display().get_default_screen(), _DEFAULT_MAX_SIZE)
    width, height = size_for(court, room)
    return min(max(width, height * 4 // 3), room[0]), height  # Menus and the inspector are 4:3.


def size_for(court: Court, most: tuple[int, int]) -> tuple[int, int]:
    """The largest size with the court's proportions that fits."""
    scale = min(most[0] / court.width, most[1] / court.height)
    return max(120, round(court.width * scale)), max(120, round(court.height * scale))
