"""The window of an environment whose `render_mode` is "human"."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import arcade
import pyglet

from ecs_pong.modes.theme import Theme
from ecs_pong.scene.scene import Scene
from ecs_pong.view.gl.geometry import Viewport
from ecs_pong.view.gl.graphics import Graphics
from ecs_pong.view.offscreen import make_current
from ecs_pong.view.render import RenderSystem

_inherited: list[object] = []


class EnvWindow:
    """Any number can be open. Each leaves the program's own current window as it found it."""

    def __init__(self, theme: Theme, size: tuple[int, int]) -> None:
        self._theme = theme
        self._process = os.getpid()
        self._render: RenderSystem | None = None
        self._scene: Scene | None = None
        self._shown_at = 0.0
        with _restoring_the_current_window():
            self._window = arcade.Window(*size, "ecs-pong", antialiasing=False)
            self._graphics = Graphics(self._window.ctx)

    @property
    def is_inherited(self) -> bool:
        """Whether the window belongs to the process that this one was forked from."""
        return self._process != os.getpid()

    def advance(self, scene: Scene) -> None:
        """Call once after each tick."""
        if self._render and scene is self._scene:
            self._render.advance()

    def show(self, scene: Scene, frame_seconds: float) -> None:
        """Paced to real time, until somebody closes the window."""
        if self._window.closed:
            return
        with _restoring_the_current_window():
            make_current(self._window)
            if self._render is None or scene is not self._scene:
                self._scene, self._render = scene, RenderSystem(self._graphics, scene, self._theme)
            self._render.process(Viewport(0, 0, *self._window.size), show_result=True)
            time.sleep(max(0.0, self._shown_at + frame_seconds - time.perf_counter()))
            self._shown_at = time.perf_counter()
            self._window.flip()
            self._window.dispatch_events()
        if self._window.has_exit:
            self.close()

    def close(self) -> None:
        if not (self._window.closed or self.is_inherited):
            with _restoring_the_current_window():
                make_current(self._window)
                self._window.close()


@contextmanager
def _restoring_the_current_window() -> Iterator[None]:
    before = None
    with suppress(RuntimeError):  # There is none.
        before = arcade.get_window()
    try:
        yield
    finally:
        if before and not before.closed:
            make_current(before)


def _forget_the_parents_windows() -> None:
    """A forked process must open a connection of its own to the display."""
    _inherited.extend(pyglet.app.windows)  # If they were collected, they would be closed.
    pyglet.display._displays.clear()  # type: ignore[attr-defined]
    pyglet.gl.current_context = None
    arcade.set_window(None)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_the_parents_windows)
