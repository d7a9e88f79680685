"""Draws in a match's theme: its looks, its digits and its font."""

from collections.abc import Sequence

import numpy as np

from ecs_pong.sim.components import Sprite
from ecs_pong.sim.physics.shape import Shape
from ecs_pong.view.court.parts import MeshPart, QuadPart
from ecs_pong.view.court.styles import StyleResolver
from ecs_pong.view.gl.colors import Rgb, Rgba, rgb, rgba
from ecs_pong.view.gl.geometry import corners
from ecs_pong.view.gl.graphics import Graphics
from ecs_pong.view.gl.pictures import Picture
from ecs_pong.view.gl.text_renderer import Align

GLYPH_STEP = 0.78  # From one digit to the next, as a share of their size.
_GLYPH_HEIGHT = 1.4  # A digit's picture, with room for its glow, against the digit itself.


class Painter:
    def __init__(self, graphics: Graphics, styles: StyleResolver) -> None:
        self.canvas, self.pictures = graphics.canvas, graphics.pictures
        self.styles, self.style = styles, styles.style
        self._graphics = graphics
        self._looks: dict[object, tuple[list[QuadPart | MeshPart], float]] = {}  # With a scale.

    def picture(self, name: str) -> Picture:
        """One that every theme has, such as a digit or the spark."""
        return self.pictures[self.styles.frame(name)]

    def parts(self, sprite: Sprite, shape: Shape, color: Rgb) -> list[QuadPart | MeshPart]:
        return [
            MeshPart(self._graphics, part, clip, shape, color)
            if part.fit in ("area", "outline")
            else QuadPart(self._graphics, part, clip, shape, color, sprite.flip)
            for part in sprite.parts
            if (clip := self.styles.clip(part))
        ]

    def draw_look(
        self, name: str, place: complex, shape: Shape, seconds: float, color: Rgb | None = None
    ) -> bool:
        """A look that belongs to no entity. False if the theme has none of that name."""
        key = name, shape, color
        if key not in self._looks:
            look, tint = self.styles.look(name), color or rgb(self.style.colors.accent)
            self._looks[key] = self.parts(look, shape, tint), look.scale
            for part in self._looks[key][0]:
                if name == self.styles.backdrop and isinstance(part, QuadPart):
                    part.prescale()
        parts, scale = self._looks[key]
        for part in parts:
            part.draw(np.array([place], np.complex64), seconds, scale)
        return bool(parts)

    def glyphs(
        self,
        names: Sequence[str],
        place: complex,
        size: float,
        tint: Rgba,
        step: float = GLYPH_STEP,
    ) -> None:
        """A centred row of the theme's own digits or signs."""
        height = size * _GLYPH_HEIGHT
        for index, picture in enumerate(map(self.picture, names)):
            at = place + (index - (len(names) - 1) / 2) * size * step
            quad = corners(at, height * picture.width / picture.height, height)
            self.canvas.draw(picture, quad, tint)

    def write(
        self,
        text: str,
        place: complex,
        size: float,
        tint: Rgba,
        align: Align = "centre",
        room: float | None = None,
    ) -> None:
        self._graphics.text_renderer.write(text, place, size, tint, self.style.font, align, room)

    def plate(self, place: complex, width: float, height: float, opacity: float) -> None:
        """A box in the background's colour, to go behind text."""
        self.canvas.box(place, width, height, rgba(rgb(self.style.colors.background), opacity))
