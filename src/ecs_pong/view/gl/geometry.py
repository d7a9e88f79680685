"""Places, quads and viewports.

Places are complex numbers, x + yj, so that adding shifts one and multiplying turns it.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ecs_pong.scene.scene import Figure
from ecs_pong.sim.components import Position, Rotation
from ecs_pong.sim.components.looks import Flip
from ecs_pong.sim.physics.shape import Shape
from ecs_pong.view.gl.places import packed

Places = NDArray[np.complex64]
Corners = tuple[complex, complex, complex, complex]
"""The picture's top left, top right, bottom left and bottom right."""


class Viewport(NamedTuple):
    """A rectangle of a window or an image, from the bottom left.

    A HiDPI display has several real pixels to each of these. Arcade converts them.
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


def interpolated(position: Position, interpolation: float) -> complex:
    """From where it was before the latest tick, at 0, to where it is now, at 1."""
    start = complex(position.from_x, position.from_y)
    return start + (complex(position.x, position.y) - start) * interpolation


def place_of(figure: Figure, interpolation: float) -> complex:
    return interpolated(figure.position, interpolation if figure.moves else 1.0)


def places_of(positions: Iterable[Position], interpolation: float = 1.0) -> Places:
    """`interpolated`, for many. The result is read-only."""
    return np.frombuffer(packed(list(positions), interpolation), np.complex64)


def turn_of(shape: Shape, rotation: Rotation | None, interpolation: float = 1.0) -> complex:
    """A shape's own angle and any rotation on top, as a unit vector."""
    turn = complex(shape.axis_x, shape.axis_y)
    if rotation:
        before, now = complex(rotation.from_x, rotation.from_y), complex(rotation.x, rotation.y)
        turn *= now * (before * now.conjugate()) ** (1 - interpolation)
    return turn


def corners(
    place: complex, width: float, height: float, turn: complex = 1, pivot: complex = 0.5 + 0.5j
) -> Corners:
    """`turn` is a unit vector. `pivot` runs from 0 at the top left to 1 + 1j."""
    across, down = width * turn, -1j * height * turn
    top_left = place - across * pivot.real - down * pivot.imag
    return top_left, top_left + across, top_left + down, top_left + across + down


def flipped(point: complex, flip: Flip | None) -> complex:
    """A point mirrored about the origin. A size with a negative part draws a mirror image."""
    x = -point.real if flip in ("x", "both") else point.real
    y = -point.imag if flip in ("y", "both") else point.imag
    return complex(x, y)
