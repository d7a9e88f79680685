"""A part of a sprite that follows its shape exactly: one that fits the `area` or the `outline`."""

from ecs_pong.sim.components.looks import Part
from ecs_pong.sim.physics.shape import Shape
from ecs_pong.view import meshes
from ecs_pong.view.animation import Clip, progress
from ecs_pong.view.colors import WHITE, Rgb, rgba
from ecs_pong.view.geometry import Places
from ecs_pong.view.graphics import Graphics

_USUAL_THICKNESS = 2.0  # units


class MeshLayer:
    def __init__(
        self, graphics: Graphics, part: Part, clip: Clip, shape: Shape, color: Rgb
    ) -> None:
        self._graphics = graphics
        self._part = part
        self._clip = clip
        self._shape = shape
        self._color = color if part.tint else WHITE
        self._thickness = (part.height or _USUAL_THICKNESS) * part.scale
        self._meshes: dict[float, meshes.Mesh] = {}  # Just the one for the present size of a pixel.

    def draw(self, places: Places, seconds: float, turn: complex = 1) -> None:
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
