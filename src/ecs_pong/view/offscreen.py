"""Draws a scene into an image instead of a window."""

from functools import cache

import arcade
from PIL import Image

from ecs_pong.view.gl.colors import rgb
from ecs_pong.view.gl.geometry import Viewport
from ecs_pong.view.gl.graphics import Graphics
from ecs_pong.view.render import RenderSystem


class Offscreen:
    def __init__(self, context: arcade.ArcadeContext, size: tuple[int, int]) -> None:
        self.graphics = Graphics(context)
        self._size = size
        self._target = context.framebuffer(color_attachments=[context.texture(size)])

    def capture(
        self, render: RenderSystem, interpolation: float = 1.0, show_result: bool = True
    ) -> Image.Image:
        with self._target.activate():
            self.graphics.canvas.fill(rgb(render.styles.style.colors.border))
            render.process(Viewport(0, 0, *self._size), interpolation, show_result)
        pixels = self._target.read(components=4)
        self.graphics.canvas.context.gc()
        return Image.frombytes("RGB", self._size, pixels, "raw", "RGBX", 0, -1)


def hidden_context() -> arcade.ArcadeContext:
    """OpenGL needs a window, even if nobody sees it. One is enough for a whole program."""
    window = _hidden_window()
    make_current(window)
    return window.ctx


@cache
def _hidden_window() -> arcade.Window:
    return arcade.Window(64, 64, visible=False, antialiasing=False)


def make_current(window: arcade.Window) -> None:
    """OpenGL and Arcade each draw to one current window, and a program may have several."""
    window.switch_to()
    arcade.set_window(window)
    window.ctx.activate(window.ctx)
