"""Draws an environment's match, for `render_mode`."""

import time

import arcade
import numpy as np
from numpy.typing import NDArray

from ecs_pong.modes import folders
from ecs_pong.modes.theme import load_theme
from ecs_pong.sim.camera import Camera
from ecs_pong.sim.events import Event
from ecs_pong.sim.match import Match
from ecs_pong.view.display import size_for
from ecs_pong.view.geometry import Viewport
from ecs_pong.view.kit import Kit
from ecs_pong.view.offscreen import Offscreen, hidden_context
from ecs_pong.view.render import RenderSystem


class Monitor:
    def __init__(self, match: Match, visible: bool) -> None:
        size = size_for(match.mode.court, (640, 480))
        self._theme = load_theme(match.mode.theme or folders.defaults().theme)
        self._window = arcade.Window(*size, "ecs-pong", antialiasing=False) if visible else None
        self._offscreen = None if self._window else Offscreen(hidden_context(), size)
        self._kit = self._offscreen.kit if self._offscreen else Kit(arcade.get_window().ctx)
        self._shown_at = 0.0
        self.follow(match)

    def follow(self, match: Match) -> None:
        if self._window and self._window.closed:
            return
        self._use_context()
        self._camera = Camera(match)
        self._render = RenderSystem(self._kit, self._camera.scene, self._theme)

    def advance(self, events: list[Event]) -> None:
        self._camera.update(events)
        self._render.advance()

    def show(self, frame_seconds: float) -> NDArray[np.uint8] | None:
        """A window is paced to real time. An image is not."""
        if self._window and self._window.closed:
            return None
        self._use_context()
        self._camera.update()
        if self._offscreen:
            return np.array(self._offscreen.photograph(self._render))
        if self._window:
            self._render.process(Viewport(0, 0, *self._window.size), verdict=True)
            time.sleep(max(0.0, self._shown_at + frame_seconds - time.perf_counter()))
            self._shown_at = time.perf_counter()
            self._window.flip()
            self._window.dispatch_events()
        return None

    def close(self) -> None:
        if self._window and not self._window.closed:
            self._window.close()

    def _use_context(self) -> None:
        """Other environments may have windows of their own."""
        context = self._kit.canvas.context
        context.window.switch_to()
        context.activate(context)
