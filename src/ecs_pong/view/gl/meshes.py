"""Any shape as triangles: its area, or a band along its outline.

Each mesh joins up rings, which are the outline grown or shrunk by some distance. The pixel at
a mesh's edge fades to nothing, so that it is smooth at any angle without multisampling.
"""

from math import ceil, pi, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ecs_pong.sim.physics.shape import Shape
from ecs_pong.view.gl.geometry import Places

_MAX_STEPS = 64  # In a quarter of a circle.
_MAX_DASHES = 240
_CORNERS = np.array([1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j])[:, None]
_TRIANGLES = [0, 1, 2, 2, 1, 3]
_QUAD_TEXELS = np.array([(0, 0, 1), (1, 0, 1), (0, 1, 1), (1, 1, 1)], np.float32)[_TRIANGLES]


class Mesh(NamedTuple):
    """Three vertices to a triangle."""

    points: Places
    texels: NDArray[np.float32]  # For each point: across and down the picture, then its opacity.

    def repeated(self, places: Places, turns: Places | complex) -> "Mesh":
        """One copy at each place, turned by one unit vector or each by its own."""
        points = places[:, None] + np.reshape(turns, (-1, 1)) * self.points
        return Mesh(points.astype(np.complex64).ravel(), np.tile(self.texels, (len(places), 1)))


def outline(shape: Shape, pixel: float, growth: float = 0.0) -> Places:
    """A closed loop, anticlockwise, before any turn. Its length is the same for any growth."""
    steps = min(ceil(1.6 * sqrt(shape.radius / pixel)) + 2, _MAX_STEPS)  # Within 1/8 of a pixel.
    normals = np.exp(0.5j * pi * (np.arange(4)[:, None] + np.linspace(0, 1, steps + 1)))
    radius = shape.radius + growth
    across, up = (
        max(0.0, half + min(0.0, radius)) for half in (shape.half_width, shape.half_height)
    )
    loop = (_CORNERS.real * across + 1j * _CORNERS.imag * up + normals * max(0.0, radius)).ravel()
    return np.asarray(np.append(loop, loop[0]), np.complex64)


def area(shape: Shape, pixel: float) -> Mesh:
    """The picture fills the box round the shape, and is cut off at the outline."""
    half_width, half_height = shape.half_size()
    growths = -min(half_width, half_height), -pixel / 2, pixel / 2
    rings = np.array([outline(shape, pixel, growth) for growth in growths])
    across, down = 0.5 + rings.real / (2 * half_width), 0.5 - rings.imag / (2 * half_height)
    return _joined(rings, across, down, np.c_[[1, 1, 0]])


def band(shape: Shape, pixel: float, inner: float, outer: float) -> Mesh:
    """The picture runs once round the outline, with its top at the growth `outer`."""
    inner, outer = min(inner, (inner + outer - pixel) / 2), max(outer, (inner + outer + pixel) / 2)
    first = max(inner + pixel / 2, -min(shape.half_size()))  # Opposite sides must not overlap.
    last = max(first, outer - pixel / 2)
    sharpest = min(max(first, -shape.radius), last)  # Within this ring the corners are square.
    growths = np.array([first - pixel, first, sharpest, last, last + pixel])
    rings = np.array([outline(shape, pixel, growth) for growth in growths])
    along = _distances(rings[-1])
    down = (outer - growths) / (outer - inner)
    return _joined(rings, along / along[-1], np.c_[down], np.c_[[0, 1, 1, 1, 0]])


def dashes(shape: Shape, pixel: float, growth: float, every: float, dash: Shape) -> Mesh:
    """Copies of one small shape, evenly spaced along the outline and lying along it."""
    loop = outline(shape, pixel, growth)
    along = _distances(loop)
    count = max(2, min(round(along[-1] / every), _MAX_DASHES))
    middles, reach = (np.arange(count) + 0.5) * along[-1] / count, dash.half_width / 2
    behind, ahead = (np.interp(middles + shift, along, loop) for shift in (-reach, reach))
    turns = np.exp(1j * np.angle(behind - ahead))
    return area(dash, pixel).repeated((behind + ahead) / 2, turns)


def lines(starts: Places, ways: Places, width: float) -> Mesh:
    """Plain bars with hard edges, each from a start and along a way, which may not be 0."""
    side, ends = ways / abs(ways) * (0.5j * width), starts + ways
    return quads(np.column_stack([starts + side, ends + side, starts - side, ends - side]))


def quads(corners: Places) -> Mesh:
    """Each row is the `Corners` of one whole picture."""
    return Mesh(corners[:, _TRIANGLES].ravel(), np.tile(_QUAD_TEXELS, (len(corners), 1)))


def _distances(loop: Places) -> NDArray[np.float64]:
    return np.append(np.zeros(1), np.cumsum(abs(np.diff(loop))))


def _joined(rings: Places, *texels: NDArray[np.generic]) -> Mesh:
    """Two triangles between each two neighbouring points of each two neighbouring rings."""
    index = np.arange(rings.size).reshape(rings.shape)
    a, b, c, d = index[:-1, :-1], index[:-1, 1:], index[1:, :-1], index[1:, 1:]
    order = np.stack([a, b, c, c, b, d], axis=-1).ravel()
    columns = [np.broadcast_to(each, rings.shape).ravel() for each in texels]
    return Mesh(rings.ravel()[order], np.column_stack(columns).astype(np.float32)[order])
