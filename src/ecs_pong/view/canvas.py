"""Draws textured quads, in order, with one OpenGL call for each run of the same texture.

Places are complex numbers, x + yj, so that adding shifts one and multiplying turns it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import arcade
import numpy as np
from arcade.gl import BufferDescription, Texture2D
from numpy.typing import NDArray

from ecs_pong.view.colors import Ink, Rgb

Places = NDArray[np.complex64]
Corners = tuple[complex, complex, complex, complex]
"""The picture's top left, top right, bottom left and bottom right."""

_TRIANGLES = [0, 1, 2, 2, 1, 3]
_ORIGIN: Places = np.zeros(1, np.complex64)

_VERTEX_SHADER = """#version 330
uniform vec4 view;  // Scale, then shift, from units to clip space.
in vec2 place;
in vec4 ink;
out vec2 uv;
flat out vec4 tint;
void main() {
    int corner = gl_VertexID % 6;  // The bits below spell out u and v for _TRIANGLES.
    uv = vec2((50 >> corner) & 1, (44 >> corner) & 1);
    tint = ink;
    gl_Position = vec4(place * view.xy + view.zw, 0.0, 1.0);
}"""
_FRAGMENT_SHADER = """#version 330
uniform sampler2D picture;
in vec2 uv;
flat in vec4 tint;
out vec4 color;
void main() { color = texture(picture, uv) * tint; }"""


class Viewport(NamedTuple):
    """A rectangle of a window or an image, from the bottom left.

    A dense display has several real pixels to each of these. Arcade sees to that.
    """

    x: int
    y: int
    width: int
    height: int

    def fitted(self, width: float, height: float) -> "Viewport":
        """The largest centred part of this that has those proportions."""
        scale = min(self.width / width, self.height / height)
        across, up = max(1, round(width * scale)), max(1, round(height * scale))
        return Viewport(
            self.x + (self.width - across) // 2, self.y + (self.height - up) // 2, across, up
        )

    def to_units(self, x: float, y: float, width: float, height: float) -> complex:
        """A pixel as a place, if this shows that many units."""
        return complex((x - self.x) * width / self.width, (y - self.y) * height / self.height)


def corners(
    place: complex, width: float, height: float, turn: complex = 1, pivot: complex = 0.5 + 0.5j
) -> Corners:
    """`turn` is a unit vector. `pivot` runs from 0 at the top left to 1 + 1j."""
    across, down = width * turn, -1j * height * turn
    top_left = place - across * pivot.real - down * pivot.imag
    return top_left, top_left + across, top_left + down, top_left + across + down


class Canvas:
    def __init__(self, context: arcade.ArcadeContext) -> None:
        self.context = context
        self.pixels_per_unit = 1.0
        self._program = context.program(
            vertex_shader=_VERTEX_SHADER, fragment_shader=_FRAGMENT_SHADER
        )
        self._places, self._inks = context.buffer(reserve=8), context.buffer(reserve=4)
        self._geometry = context.geometry(
            [
                BufferDescription(self._places, "2f", ["place"]),
                BufferDescription(self._inks, "4f1", ["ink"]),
            ]
        )
        self._blank = context.texture((1, 1), data=b"\xff" * 4)
        self._queue: list[tuple[Texture2D, Corners, Ink, Places]] = []

    @contextmanager
    def layer(
        self, viewport: Viewport, width: float, height: float, shift: complex = 0
    ) -> Iterator[None]:
        """What is drawn inside fills the viewport with this many units, and is cut off by it."""
        target = self.context.active_framebuffer
        density = self.context.window.get_pixel_ratio() if target.is_default else 1.0
        self.pixels_per_unit = viewport.width * density / width
        yield
        whole, target.viewport = target.viewport, viewport
        scale = complex(2 / width, 2 / height)
        moved = shift.real * scale.real - 1, shift.imag * scale.imag - 1
        self._program["view"] = (scale.real, scale.imag, *moved)
        self._flush()
        target.viewport = whole

    def fill(self, viewport: Viewport, color: Rgb) -> None:
        """Far cheaper than a box of the same size. Call it outside a layer."""
        self.context.active_framebuffer.clear(color=color, viewport=viewport)

    def stamp(self, texture: Texture2D, quad: Corners, ink: Ink, places: Places = _ORIGIN) -> None:
        """A quad, shifted to each of the places."""
        self._queue.append((texture, quad, ink, places))

    def box(self, place: complex, width: float, height: float, ink: Ink) -> None:
        self.stamp(self._blank, corners(place, width, height), ink)

    def line(
        self, start: complex, end: complex, width: float, ink: Ink, texture: Texture2D | None = None
    ) -> None:
        if length := abs(end - start):
            quad = corners((start + end) / 2, length, width, (end - start) / length)
            self.stamp(texture or self._blank, quad, ink)

    def _flush(self) -> None:
        queue, self._queue = self._queue, []
        if not queue:
            return
        textures, quads, inks, places = zip(*queue, strict=True)
        counts = list(map(len, places))
        vertices = np.array(quads, np.complex64)[:, _TRIANGLES].repeat(counts, axis=0)
        vertices += np.concatenate(places)[:, None]
        tints = np.array(inks, np.uint8).view(np.uint32).repeat(np.multiply(counts, 6))
        for buffer, values in ((self._places, vertices), (self._inks, tints)):
            buffer.orphan(values.nbytes)
            buffer.write(values.tobytes())

        context = self.context
        context.enable(context.BLEND)
        context.blend_func = context.ONE, context.ONE_MINUS_SRC_ALPHA
        first = 0
        for texture, run in groupby(zip(textures, counts, strict=True), itemgetter(0)):
            count = 6 * sum(map(itemgetter(1), run))
            texture.use(0)
            self._geometry.render(self._program, first=first, vertices=count)
            first += count
