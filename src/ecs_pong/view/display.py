"""Getting as far as an OpenGL window, or saying what is missing."""

from collections.abc import Iterator
from contextlib import contextmanager

from ecs_pong.sim.mode import Court

_USUAL_ROOM = (1120, 720)

_ADVICE = """\
This needs a display and OpenGL 3.3. On Debian or Ubuntu:
  sudo apt install libgl1 libgl1-mesa-dri libglx-mesa0 libxrender1 libfontconfig1
With no screen, install xvfb too and put xvfb-run before the command.
`python -m ecs_pong simulate` plays matches with no window at all."""


class DisplayError(Exception):
    pass


@contextmanager
def opening_a_window() -> Iterator[None]:
    """Import Arcade and make the window inside this. Raises DisplayError."""
    import pyglet

    pyglet.options.debug_gl = False  # It would ask the driver for errors after every call.
    try:
        yield
    except Exception as error:  # Each missing library fails in a way of its own.
        raise DisplayError(f"Cannot open a window: {error}\n{_ADVICE}") from error


def usual_size(court: Court) -> tuple[int, int]:
    """For the game's window. Call it inside `opening_a_window`."""
    import arcade

    width, height = arcade.get_display_size()
    room = min(_USUAL_ROOM[0], width * 9 // 10), min(_USUAL_ROOM[1], height * 9 // 10)
    width, height = size_for(court, room)
    return min(max(width, height * 4 // 3), room[0]), height  # Menus and the inspector are 4:3.


def size_for(court: Court, most: tuple[int, int]) -> tuple[int, int]:
    """The largest size with the court's proportions that fits."""
    scale = min(most[0] / court.width, most[1] / court.height)
    return max(120, round(court.width * scale)), max(120, round(court.height * scale))
