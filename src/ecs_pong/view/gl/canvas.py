"""What everything is drawn with: pictures, boxes and lines, each on top of the last."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

import arcade
import numpy as np
from arcade.gl import Texture2D
from pyglet import gl

from ecs_pong.view.gl.colors import Rgb, Rgba
from ecs_pong.view.gl.geometry import Corners, Places, Viewport, corners
from ecs_pong.view.gl.meshes import Mesh
from ecs_pong.view.gl.pictures import Picture
from ecs_pong.view.gl.renderers import (
    BIGGEST_POINT,
    PointRenderer,
    Quad,
    TriangleRenderer,
    Triangles,
    View,
)

_ORIGIN: Places = np.zeros(1, np.complex64)
_MANY = 64  # With fewer places than this, point sprites are not worth their extra draw call.


class Canvas:
    def __init__(self, context: arcade.ArcadeContext) -> None:
        self.context = context
        self.pixels_per_unit = 1.0
        self._triangles = TriangleRenderer(context)
        point_sizes = (gl.GLfloat * 2)()
        gl.glGetFloatv(gl.GL_POINT_SIZE_RANGE, point_sizes)
        self._biggest_point = min(BIGGEST_POINT, point_sizes[1])
        self._blank = context.texture((1, 1), data=b"\xff" * 4)
        self._queue: list[Quad | Triangles] = []
        self._view: View = (1, 1, 0, 0)

    @cached_property
    def _points(self) -> PointRenderer:
        return PointRenderer(self.context)

    @contextmanager
    def layer(
        self, viewport: Viewport, width: float, height: float, shift: complex = 0
    ) -> Iterator[None]:
        """Maps `width` by `height` units onto the viewport, and clips all drawing to it."""
        context, target = self.context, self.context.active_framebuffer
        density = context.window.get_pixel_ratio() if target.is_default else 1.0
        self.pixels_per_unit = viewport.width * density / width
        # Some drivers drop a point whose centre is outside, so OpenGL is given a margin.
        (x, y, across, up), margin = viewport, BIGGEST_POINT
        wider = Viewport(x - margin, y - margin, across + 2 * margin, up + 2 * margin)
        scale_x = 2 * viewport.width / width / wider.width
        scale_y = 2 * viewport.height / height / wider.height
        shift -= complex(width, height) / 2
        self._view = scale_x, scale_y, shift.real * scale_x, shift.imag * scale_y
        whole, target.viewport, target.scissor = target.viewport, wider, viewport
        context.enable(context.BLEND)
        context.blend_func = context.ONE, context.ONE_MINUS_SRC_ALPHA
        try:
            yield
            self._flush()
        finally:
            target.viewport, target.scissor = whole, None

    def fill(self, color: Rgb, viewport: Viewport | None = None) -> None:
        """Clears to a colour, which is far cheaper than a box. Call it outside a layer."""
        target = self.context.active_framebuffer
        target.scissor = viewport
        # Arcade's `clear` does the unused depth buffer too, which costs software OpenGL dearly.
        red, green, blue = color
        gl.glClearColor(red / 255, green / 255, blue / 255, 1.0)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        target.scissor = None

    def draw(
        self, picture: Picture, outline: Corners, rgba: Rgba, places: Places = _ORIGIN
    ) -> None:
        """Draws the picture once at each of the places. The corners are relative to a place."""
        across = (outline[1] - outline[0]) * self.pixels_per_unit
        down = (outline[2] - outline[0]) * self.pixels_per_unit
        if 0 < abs(across) < 1 or 0 < abs(down) < 1:
            outline, rgba = _one_pixel_thick(outline, rgba, abs(across), abs(down))
        is_square = abs(across.imag) + abs(across - down * 1j) < 0.01
        as_points = len(places) >= _MANY and is_square and 1 <= across.real <= self._biggest_point
        quad = Quad(picture.texture(abs(across), abs(down), as_points), outline, rgba, places)
        if as_points:
            self._flush()
            self._points.draw(quad, across.real, self._view)
        else:
            self._queue.append(quad)

    def draw_texture(self, texture: Texture2D, outline: Corners, rgba: Rgba) -> None:
        self._queue.append(Quad(texture, outline, rgba, _ORIGIN))

    def draw_mesh(self, texture: Texture2D | None, mesh: Mesh, rgba: Rgba) -> None:
        self._queue.append(Triangles(texture or self._blank, mesh, rgba))

    def box(self, place: complex, width: float, height: float, rgba: Rgba) -> None:
        self.draw_texture(self._blank, corners(place, width, height), rgba)

    def line(
        self,
        start: complex,
        end: complex,
        width: float,
        rgba: Rgba,
        texture: Texture2D | None = None,
    ) -> None:
        if length := abs(end - start):
            outline = corners((start + end) / 2, length, width, (end - start) / length)
            self.draw_texture(texture or self._blank, outline, rgba)

    def _flush(self) -> None:
        if self._queue:
            self._triangles.draw(self._queue, self._view)
            self._queue = []


def _one_pixel_thick(
    outline: Corners, rgba: Rgba, width: float, height: float
) -> tuple[Corners, Rgba]:
    """A thinner quad could fall between pixels and vanish, so it is widened and made fainter."""
    width, height = min(width, 1) or 1, min(height, 1) or 1
    across, down = (outline[1] - outline[0]) / width, (outline[2] - outline[0]) / height
    top_left = (outline[0] + outline[3] - across - down) / 2
    red, green, blue, alpha = (round(part * width * height) for part in rgba)
    wider = top_left, top_left + across, top_left + down, top_left + across + down
    return wider, (red, green, blue, alpha)
