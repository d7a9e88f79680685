"""The OpenGL behind the canvas: many textured triangles in few draw calls."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple

import arcade
import numpy as np
from arcade.gl import Buffer, BufferDescription, Texture2D
from numpy.typing import NDArray
from pyglet.gl import GL_PROGRAM_POINT_SIZE

from ecs_pong.view.gl.colors import Rgba
from ecs_pong.view.gl.geometry import Corners, Places
from ecs_pong.view.gl.meshes import Mesh, quads

BIGGEST_POINT = 32  # Pixels. A driver may allow less.

View = tuple[float, float, float, float]
"""Scale, then shift, from units to clip space."""


class Quad(NamedTuple):
    """A textured rectangle, drawn once at each of the places."""

    texture: Texture2D
    corners: Corners
    rgba: Rgba
    places: Places


class Triangles(NamedTuple):
    texture: Texture2D
    mesh: Mesh
    rgba: Rgba


class TriangleRenderer:
    """Draws quads and meshes in order, with one draw call for each run that shares a texture."""

    def __init__(self, context: arcade.ArcadeContext) -> None:
        self._program = context.program(
            vertex_shader="""#version 330
            uniform vec4 view;
            in vec2 place;
            in vec3 texel;
            in vec4 rgba;
            out vec3 uv;
            flat out vec4 tint;
            void main() {
                uv = texel;
                tint = rgba;
                gl_Position = vec4(place * view.xy + view.zw, 0.0, 1.0);
            }""",
            fragment_shader="""#version 330
            uniform sampler2D picture;
            in vec3 uv;
            flat in vec4 tint;
            out vec4 color;
            void main() { color = texture(picture, uv.xy) * tint * uv.z; }""",
        )
        self._places, self._texels, self._colors = (context.buffer(reserve=24) for _ in range(3))
        self._geometry = context.geometry(
            [
                BufferDescription(self._places, "2f", ["place"]),
                BufferDescription(self._texels, "3f", ["texel"]),
                BufferDescription(self._colors, "4f1", ["rgba"]),
            ]
        )

    def draw(self, items: list[Quad | Triangles], view: View) -> None:
        counts = [
            6 * len(it.places) if isinstance(it, Quad) else len(it.mesh.points) for it in items
        ]
        points, texels = zip(*_as_meshes(items), strict=True)
        colors = np.array([it.rgba for it in items], np.uint8).view(np.uint32)
        _refill(self._places, np.concatenate(points))
        _refill(self._texels, np.concatenate(texels))
        _refill(self._colors, colors.repeat(counts))
        self._program["view"] = view
        first = 0
        textures = [it.texture for it in items]
        for texture, run in groupby(zip(textures, counts, strict=True), itemgetter(0)):
            count = sum(map(itemgetter(1), run))
            texture.use(0)
            self._geometry.render(self._program, first=first, vertices=count)
            first += count


def _as_meshes(items: list[Quad | Triangles]) -> Iterator[Mesh]:
    """A run of quads becomes one mesh, since each call to NumPy costs more than its work."""
    run: Iterator[Any]
    for kind, run in groupby(items, type):
        if kind is Triangles:
            yield from map(attrgetter("mesh"), run)
            continue
        _, corners, _, places = zip(*run, strict=True)
        outlines = np.array(corners, np.complex64).repeat(list(map(len, places)), 0)
        yield quads(outlines + np.concatenate(places)[:, None])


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
