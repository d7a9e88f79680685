"""The parts of a sprite, each fitted to a shape and ready to be drawn at any number of places."""

import cmath
from math import radians

import numpy as np

from ecs_pong.sim.components.looks import Flip, Part
from ecs_pong.sim.physics.shape import Shape
from ecs_pong.view.court.animation import Clip, progress
from ecs_pong.view.gl import meshes
from ecs_pong.view.gl.colors import WHITE, Rgb, Rgba, rgba
from ecs_pong.view.gl.geometry import Corners, Places, corners, flipped
from ecs_pong.view.gl.graphics import Graphics
from ecs_pong.view.gl.pictures import Picture, Prescaled

_MAX_REPEATS = 60  # Along each axis.
_DEFAULT_THICKNESS = 2.0  # Of an outline, in units.


class QuadPart:
    """A textured rectangle. Its corners and colour are computed once, unless it is animated."""

    def __init__(
        self,
        graphics: Graphics,
        part: Part,
        clip: Clip,
        shape: Shape,
        color: Rgb,
        flip: Flip | None,
    ) -> None:
        """`flip` is the whole sprite's. It mirrors the part's place and motion as well."""
        self._flip = flip
        self._graphics = graphics
        self._part = part
        self._clip = clip
        self._color = color if part.tint else WHITE
        half_width, half_height = shape.half_size()
        self._round = shape.is_circle()
        self._width, self._height = 2 * half_width, 2 * half_height
        self._upright: complex = 1
        if part.fit in ("body", "cap") and self._height > self._width:
            self._width, self._height, self._upright = self._height, self._width, 1j
        self._repeats = self._repeat_offsets(part.every) if part.every else None
        self._animated = len(clip.frames) > 1 or part.motion is not None
        self._still = self._pose(0.0)

    def prescale(self) -> None:
        """For a backdrop. It is worth doing only for a still image of the look's own."""
        if self._part.frames and not (self._animated or self._part.angle):
            picture, quad, tint = self._still
            self._still = Prescaled(picture), quad, tint

    def draw(self, places: Places, seconds: float, turn: complex = 1, squash: complex = 0) -> None:
        picture, quad, tint = self._pose(seconds) if self._animated else self._still
        if turn != 1:
            quad = quad[0] * turn, quad[1] * turn, quad[2] * turn, quad[3] * turn
        if squash:  # Shorter along `squash`, by that share, and as much wider across it.
            twice = squash * squash / abs(squash)
            top_left, top_right, left, right = (it - twice * it.conjugate() for it in quad)
            quad = top_left, top_right, left, right
        if self._repeats is not None:
            places = np.add.outer(places, self._repeats * np.complex64(turn)).ravel()
        self._graphics.canvas.draw(picture, quad, tint, places)

    def _pose(self, seconds: float) -> tuple[Picture, Corners, Rgba]:
        part = self._part
        picture = self._graphics.pictures[self._clip.frame_at(seconds)]
        width, height = self._size(picture)
        span = self._width - self._height if part.fit == "cap" else self._width
        place = complex(part.anchor.x * span, part.anchor.y * self._height) / 2
        place += complex(part.offset.x, part.offset.y)
        angle, opacity = part.angle, part.opacity
        if motion := part.motion:
            done = progress(motion, seconds)
            place += complex(motion.move.x, motion.move.y) * done
            angle += motion.turn * done
            opacity *= 1 + (motion.opacity - 1) * done
            growth = 1 + (motion.scale - 1) * done
            width, height = width * growth, height * growth
        turn = cmath.rect(1, radians(angle)) * self._upright
        size = flipped(complex(width, height), part.flip)
        quad = corners(place * self._upright, size.real, size.imag, turn, picture.pivot)
        if self._flip:
            top_left, top_right, left, right = (flipped(corner, self._flip) for corner in quad)
            quad = top_left, top_right, left, right
        return picture, quad, rgba(self._color, opacity, part.glow)

    def _size(self, picture: Picture) -> tuple[float, float]:
        part = self._part
        width, height = self._width * part.scale, self._height * part.scale
        if part.fit == "pixels" or not self._width:
            width, height = picture.width * part.scale, picture.height * part.scale
        elif part.fit == "body":
            width = self._width - self._height
        elif part.fit == "cap":
            width = height * picture.width / picture.height
        elif self._round:
            longest = max(picture.width, picture.height)
            width, height = width * picture.width / longest, height * picture.height / longest
        return part.width or width, part.height or height

    def _repeat_offsets(self, every: float) -> Places:
        def steps(size: float) -> Places:
            count = max(1, min(round(size / every), _MAX_REPEATS))
            return ((np.arange(count) - (count - 1) / 2) * size / count).astype(np.complex64)

        part, whole = self._part, self._part.fit == "shape"
        # A stripe that runs the whole way across is repeated along the other axis alone.
        across = 0 if whole and part.height and not part.width else self._width
        up = 0 if whole and part.width and not part.height else self._height
        grid = np.add.outer(steps(across), steps(up) * 1j)
        return np.asarray(grid.ravel() * self._upright, np.complex64)


class MeshPart:
    """Triangles that follow the shape exactly, for a part that fits its `area` or `outline`."""

    def __init__(
        self, graphics: Graphics, part: Part, clip: Clip, shape: Shape, color: Rgb
    ) -> None:
        self._graphics = graphics
        self._part = part
        self._clip = clip
        self._shape = shape
        self._color = color if part.tint else WHITE
        self._thickness = (part.height or _DEFAULT_THICKNESS) * part.scale
        self._meshes: dict[float, meshes.Mesh] = {}  # Just the one for the present size of a pixel.

    def draw(self, places: Places, seconds: float, turn: complex = 1, squash: complex = 0) -> None:
        """It keeps its shape, whatever the `squash`."""
        canvas, part = self._graphics.canvas, self._part
        scale = canvas.pixels_per_unit
        if not (self._thickness and all(self._shape.half_size())):
            return
        if scale not in self._meshes:
            self._meshes = {scale: self._mesh(1 / scale)}
        picture = self._graphics.pictures[self._clip.frame_at(seconds)]
        width, height = (2 * half * scale for half in self._shape.half_size())
        if part.fit == "outline":
            width, height = picture.width, self._thickness * scale
        opacity = part.opacity
        if part.motion:
            opacity *= 1 + (part.motion.opacity - 1) * progress(part.motion, seconds)
        mesh = self._meshes[scale].repeated(places, turn)
        canvas.draw_mesh(
            picture.texture(width, height), mesh, rgba(self._color, opacity, part.glow)
        )

    def _mesh(self, pixel: float) -> meshes.Mesh:
        part, half = self._part, self._thickness / 2
        if part.fit == "area":
            return meshes.area(self._shape, pixel)
        middle = part.anchor.y * half + part.offset.y
        if part.every:
            dash = Shape((part.width or part.every / 2) / 2, half)
            return meshes.dashes(self._shape, pixel, middle, part.every, dash)
        return meshes.band(self._shape, pixel, middle - half, middle + half)
