"""Drawing for menus and messages, on a page of 960x720 units that is fitted to the window."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import lru_cache
from textwrap import wrap
from typing import NamedTuple

import numpy as np

from ecs_pong.modes.theme import Theme
from ecs_pong.sim.physics.shape import Shape
from ecs_pong.view.gl import meshes
from ecs_pong.view.gl.colors import Rgba, rgb, rgba
from ecs_pong.view.gl.geometry import Viewport
from ecs_pong.view.gl.graphics import Graphics
from ecs_pong.view.gl.text_renderer import Align

WIDTH, HEIGHT = 960, 720
MIDDLE = WIDTH / 2

_MAX_BANNER_LINES = 12
_HEADLINE_SIZE = 34  # Smaller text is never slanted.


class Box(NamedTuple):
    left: float
    bottom: float
    width: float
    height: float

    @property
    def centre(self) -> complex:
        return complex(self.left + self.width / 2, self.bottom + self.height / 2)

    def inset(self, x: float, y: float) -> "Box":
        return Box(self.left + x, self.bottom + y, self.width - 2 * x, self.height - 2 * y)

    def fitted(self, width: float, height: float) -> "Box":
        """The largest centred part of this that has those proportions."""
        scale = min(self.width / width, self.height / height)
        return self.inset((self.width - width * scale) / 2, (self.height - height * scale) / 2)

    def overlaps(self, other: "Box") -> bool:
        gap = other.centre - self.centre
        is_level = 2 * abs(gap.imag) < self.height + other.height
        return is_level and 2 * abs(gap.real) < self.width + other.width

    def contains(self, place: complex) -> bool:
        x, y = place.real - self.left, place.imag - self.bottom
        return 0 <= x < self.width and 0 <= y < self.height


class Page:
    """Colours are named as in a theme's palette: text, quiet, accent, background."""

    def __init__(self, graphics: Graphics, theme: Theme, window: Viewport) -> None:
        self.graphics = graphics
        self._style = theme.style
        self._window = window
        self._opacity = 1.0
        self._viewport = window.fitted(WIDTH, HEIGHT)

    def drawing(self) -> AbstractContextManager[None]:
        return self.graphics.canvas.layer(self._viewport, WIDTH, HEIGHT)

    @contextmanager
    def drawing_anywhere(self, opacity: float) -> Iterator[Box]:
        """In the same units, but over the whole window, which is the box that it gives."""
        corner = self.place_of(0, 0)
        size = self.place_of(self._window.width, self._window.height) - corner
        self._opacity = opacity
        with self.graphics.canvas.layer(self._window, size.real, size.imag, -corner):
            yield Box(corner.real, corner.imag, size.real, size.imag)
        self._opacity = 1.0

    def dim(self, opacity: float) -> None:
        """Dim the whole window. Call it outside `drawing`."""
        with self.graphics.canvas.layer(self._window, 1, 1):
            self.box(Box(0, 0, 1, 1), "background", opacity)

    def place_of(self, x: float, y: float) -> complex:
        return self._viewport.to_units(x, y, WIDTH, HEIGHT)

    def pixels_of(self, box: Box) -> Viewport:
        scale = self._viewport.width / WIDTH
        x, y, width, height = (round(each * scale) for each in box)
        return Viewport(self._viewport.x + x, self._viewport.y + y, max(1, width), max(1, height))

    def rgba(self, color: str, opacity: float = 1.0) -> Rgba:
        return rgba(rgb(getattr(self._style.colors, color)), opacity * self._opacity)

    def box(self, box: Box, color: str, opacity: float = 1.0) -> None:
        self.graphics.canvas.box(box.centre, box.width, box.height, self.rgba(color, opacity))

    def card(
        self, box: Box, color: str, opacity: float = 1.0, corner: float = 10, line: float = 0
    ) -> None:
        """A rounded box or, given a `line`, its outline. Pixel type goes with square corners."""
        canvas = self.graphics.canvas
        corner = 0 if self._style.font == "pixel" else corner
        mesh = _rounded(box, corner, line, 1 / canvas.pixels_per_unit)
        canvas.draw_mesh(None, mesh, self.rgba(color, opacity))

    def panel(self, box: Box) -> None:
        self.card(box, "background", 0.94, 16)
        self.card(box, "accent", 0.55, 16, line=2)

    def heading(self, text: str) -> None:
        """At the top of the page, on a net between two paddles."""
        self.write(text, complex(MIDDLE, 655), 46, "text", room=600)
        size = 46 * self._style.text_size
        half = min(600, self.graphics.text_renderer.width(text, size, self._style.font)) / 2
        for way in (-1, 1):
            self.card(Box(MIDDLE + way * 436 - 4, 631, 8, 48), "accent", corner=4)
            for x in range(404, int(half) + 28, -22):
                self.box(Box(MIDDLE + way * x - 6, 654, 12, 2), "quiet", 0.45)

    def key_hints(self, hints: dict[str, str], y: float = 26, middle: float = MIDDLE) -> None:
        """A line of key caps, each with what it does."""
        width = self.graphics.text_renderer.width
        sizes = [(width(key, 14) + 18, width(use, 16, "plain") + 36) for key, use in hints.items()]
        x = middle + 14 - sum(map(sum, sizes)) / 2
        for (key, use), (cap, words) in zip(hints.items(), sizes, strict=True):
            self.card(Box(x, y - 12, cap, 24), "quiet", 0.7, 6, line=1.5)
            self.write(key, complex(x + cap / 2, y), 14, font="sans")
            self.write(use, complex(x + cap + 8, y), 16, "quiet", "left", font="plain")
            x += cap + words

    def write(
        self,
        text: str,
        place: complex,
        size: float,
        color: str = "text",
        align: Align = "centre",
        room: float = WIDTH - 40,
        font: str | None = None,
    ) -> None:
        if font is None:  # The theme's own typeface, unless another is named.
            font, size = self._style.font, size * self._style.text_size
            font = "sans" if font == "italic" and size < _HEADLINE_SIZE else font
        self.graphics.text_renderer.write(text, place, size, self.rgba(color), font, align, room)

    def paragraph(self, text: str, box: Box, size: float, color: str = "text") -> None:
        """From the top left, in plain type. What does not fit is left out."""
        lines = _wrapped(text, box.width, size)[: int(box.height / (size * 1.35))]
        for index, line in enumerate(lines):
            place = complex(box.left, box.bottom + box.height - (index + 0.5) * size * 1.35)
            self.write(line, place, size, color, "left", box.width, "plain")

    def banner(self, text: str) -> None:
        """A message at the top right, no bigger than it needs to be."""
        lines = _wrapped(text, WIDTH - 56, 17)[:_MAX_BANNER_LINES]
        widest = max(self.graphics.text_renderer.width(line, 17, "plain") for line in lines)
        width = min(WIDTH - 56, widest + 4)
        box = Box(WIDTH - 28 - width, HEIGHT - 20 - len(lines) * 23, width, len(lines) * 23)
        self.panel(box.inset(-14, -8))
        for index, line in enumerate(lines):
            place = complex(box.left, HEIGHT - 32 - index * 23)
            self.write(line, place, 17, "text", "left", width, "plain")


@lru_cache(maxsize=256)
def _rounded(box: Box, corner: float, line: float, pixel: float) -> meshes.Mesh:
    corner = min(corner, box.width / 2, box.height / 2)
    shape = Shape(box.width / 2 - corner, box.height / 2 - corner, corner)
    mesh = meshes.band(shape, pixel, -line, 0) if line else meshes.area(shape, pixel)
    return mesh.repeated(np.array([box.centre], np.complex64), 1)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def _wrapped(text: str, width: float, size: float) -> list[str]:
    columns = int(width / (size * 0.5))
    return [line for each in text[:5000].splitlines() for line in wrap(each, columns)]
