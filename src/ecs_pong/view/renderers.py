"""The OpenGL behind the canvas: many textured quads in few draw calls."""

from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import arcade
import numpy as np
from arcade.gl import Buffer, BufferDescription, Texture2D
from numpy.typing import NDArray
from pyglet.gl import GL_PROGRAM_POINT_SIZE

from ecs_pong.view.colors import Rgba
from ecs_pong.view.geometry import Corners, Places

BIGGEST_POINT = 32  # Pixels. A driver may allow less.

View = tuple[float, float, float, float]
"""Scale, then shift, from units to clip space."""

_TRIANGLES = [0, 1, 2, 2, 1, 3]


class Quad(NamedTuple):
    """A textured rectangle, drawn once at each of the places."""

    texture: Texture2D
    corners: Corners
    rgba: Rgba
    places: Places


class QuadRenderer:
    """Draws quads in order, with one draw call for each run that shares a texture."""

    def __init__(self, context: arcade.ArcadeContext) -> None:
        self._program = context.program(
            vertex_shader="""#version 330
            uniform vec4 view;
            in vec2 place;
            in vec4 rgba;
            out vec2 uv;
            flat out vec4 tint;
            void main() {
                int corner = gl_VertexID % 6;  // The bits below spell out u and v for _TRIANGLES.
                uv = vec2((50 >> corner) & 1, (44 >> corner) & 1);
                tint = rgba;
                gl_Position = vec4(place * view.xy + view.zw, 0.0, 1.0);
            }""",
            fragment_shader="""#version 330
            uniform sampler2D picture;
            in vec2 uv;
            flat in vec4 tint;
            out vec4 color;
            void main() { color = texture(picture, uv) * tint; }""",
        )
        self._places, self._colors = context.buffer(reserve=8), context.buffer(reserve=4)
        self._geometry = context.geometry(
            [
                BufferDescription(self._places, "2f", ["place"]),
                BufferDescription(self._colors, "4f1", ["rgba"]),
            ]
        )

    def draw(self, quads: list[Quad], view: View) -> None:
        textures, corners, colors, places = zip(*quads, strict=True)
        counts = list(map(len, places))
        vertices = np.array(corners, np.complex64)[:, _TRIANGLES].repeat(counts, axis=0)
        vertices += np.concatenate(places)[:, None]
        _refill(self._places, vertices)
        _refill(
            self._colors, np.array(colors, np.uint8).view(np.uint32).repeat(np.multiply(counts, 6))
        )
        self._program["view"] = view
        first = 0
        for texture, run in groupby(zip(textures, counts, strict=True), itemgetter(0)):
            count = 6 * sum(map(itemgetter(1), run))
            texture.use(0)
            self._geometry.render(self._program, first=first, vertices=count)
            first += count


class PointRenderer:
    """Draws a small upright square as point sprites, which need one vertex each and not six."""

    def __init__(self, context: arcade.ArcadeContext) -> None:
        context.enable(GL_PROGRAM_POINT_SIZE)
        self._program = context.program(
            vertex_shader="""#version 330
            uniform vec4 view;
            uniform float size;
            in vec2 place;
            void main() {
                gl_PointSize = size;
                gl_Position = vec4(place * view.xy + view.zw, 0.0, 1.0);
            }""",
            fragment_shader="""#version 330
            uniform sampler2D picture;
            uniform vec4 tint;
            out vec4 color;
            void main() { color = texture(picture, gl_PointCoord) * tint; }""",
        )
        self._places = context.buffer(reserve=8)
        description = BufferDescription(self._places, "2f", ["place"])
        self._geometry = context.geometry([description], mode=context.POINTS)

    def draw(self, quad: Quad, pixels: float, view: View) -> None:
        _refill(self._places, quad.places + np.complex64(sum(quad.corners) / 4))
        self._program["view"], self._program["size"] = view, pixels
        self._program["tint"] = [part / 255 for part in quad.rgba]
        quad.texture.use(0)
        self._geometry.render(self._program, vertices=len(quad.places))


def _refill(buffer: Buffer, values: NDArray[np.generic]) -> None:
    buffer.orphan(values.nbytes)
    buffer.write(values.tobytes())
