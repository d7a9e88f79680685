"""Two ways to paint one drawing of an arena. Places are complex numbers, in court units."""

import numpy as np
from PIL import Image, ImageColor


class Painter:
    """In colour, with smooth edges. A shape is a distance field, negative inside."""

    pixels_per_unit = 1.5

    def __init__(self, width, height):
        columns, rows = (round(side * self.pixels_per_unit) for side in (width, height))
        x = (np.arange(columns) + 0.5) * width / columns
        y = height - (np.arange(rows) + 0.5) * height / rows
        self.z = (x[None, :] + 1j * y[:, None]).astype(np.complex64)
        self.centred = self.z - complex(width, height) / 2
        self.folded = abs(self.centred.real) + 1j * abs(self.centred.imag)
        """From the middle, with both signs dropped: what is drawn here is in all four corners."""
        self._light = np.zeros((rows, columns, 3), np.float32)

    def wash(self, opacity, color):
        """`opacity` is one number, or one for each pixel."""
        opacity = np.broadcast_to(np.clip(opacity, 0, 1), self.z.shape)[..., None]
        self._light += (np.float32(ImageColor.getrgb(color)) - self._light) * opacity

    def fill(self, distance, color, opacity=1.0):
        self.wash(self.inside(distance) * opacity, color)

    def line(self, distance, color, width=2.5):
        """Along the edge of a shape. Only lines are in the blocky painting."""
        self.fill(abs(distance) - width / 2, color)

    def inside(self, distance):
        return np.clip(0.5 - distance * self.pixels_per_unit, 0, 1)

    def image(self):
        """As clear as it can be, so that a theme's background and flashes show through."""
        light = self._light.round()
        alpha = light.max(axis=2, keepdims=True)
        colors = light * 255 / np.maximum(alpha, 1)
        return Image.fromarray(np.dstack([colors, alpha]).round().astype(np.uint8))


class BlockPainter(Painter):
    """Lines alone, in big white pixels."""

    pixels_per_unit = 0.25

    def wash(self, opacity, color):
        pass

    def line(self, distance, color, width=2.5):
        half = max(width, 1 / self.pixels_per_unit) / 2
        self._light[(-half <= distance) & (distance < half)] = 255
