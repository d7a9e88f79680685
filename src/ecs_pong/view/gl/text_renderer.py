"""Draws text. Each string is rasterized at the size in pixels at which it shows, and cached."""

from functools import lru_cache
from math import ceil
from typing import Literal

import numpy as np
from arcade.gl import Texture2D
from PIL import Image, ImageDraw

from ecs_pong.modes.problems import printable
from ecs_pong.view.gl.canvas import Canvas
from ecs_pong.view.gl.colors import Rgba
from ecs_pong.view.gl.fonts import Face, runs_of
from ecs_pong.view.gl.geometry import corners
from ecs_pong.view.gl.meshes import Mesh, quads
from ecs_pong.view.gl.pictures import upload

Align = Literal["left", "centre", "right"]

_MAX_CHARACTERS = 160
_MAX_PIXELS = 400  # Taller text is enlarged from this.
_MAX_WIDTH = 4096
_CELLS = 128  # In the glyph atlas: one for each code of ASCII.
_MAX_ATLAS_PIXELS = 48  # A taller atlas would be wider than _MAX_WIDTH.


class TextRenderer:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._texture = lru_cache(maxsize=400)(self._rasterize)
        self._atlas = lru_cache(maxsize=4)(self._rasterize_atlas)

    def write(
        self,
        text: str,
        place: complex,
        size: float,
        rgba: Rgba,
        font: str = "sans",
        align: Align = "centre",
        room: float | None = None,
    ) -> None:
        """One line, centred in height on `place`, and made smaller if it is wider than `room`."""
        if not text:
            return
        text = printable(text[:_MAX_CHARACTERS])
        if room and (width := self.width(text, size, font)) > room:
            size *= room / width
        scale = self._canvas.pixels_per_unit
        while room and size * scale > 1 and self.width(text, size, font) > room:
            size -= 1 / scale  # Small text is hinted to whole pixels, so it scales unevenly.
        pixels, unit = self._in_pixels(size)
        texture = self._texture(text, font, pixels)
        width, height = texture.width * unit, texture.height * unit
        top_left = _top_left(place, width, height, align, scale)
        self._canvas.draw_texture(texture, corners(top_left, width, height, pivot=0), rgba)

    def write_changing(
        self, text: str, place: complex, size: float, rgba: Rgba, align: Align = "left"
    ) -> None:
        """In monospace, from a glyph atlas of all of ASCII, so new text costs next to nothing."""
        scale = self._canvas.pixels_per_unit
        pixels = max(1, round(size * scale))
        if not (text.isascii() and text.isprintable() and pixels <= _MAX_ATLAS_PIXELS):
            self.write(text, place, size, rgba, "mono", align)
        elif text:
            mesh = _letters(text, place, align, pixels, scale)
            self._canvas.draw_mesh(self._atlas(pixels), mesh, rgba)

    def width(self, text: str, size: float, font: str = "sans") -> float:
        pixels, unit = self._in_pixels(size)
        return _length(text, font, pixels) * unit

    def _in_pixels(self, size: float) -> tuple[int, float]:
        """The font size in pixels, and how many units each of its pixels then covers."""
        scale = self._canvas.pixels_per_unit
        pixels = max(1, min(round(size * scale), _MAX_PIXELS))
        return pixels, size / pixels if pixels == _MAX_PIXELS else 1 / scale

    def _rasterize(self, text: str, font: str, pixels: int) -> Texture2D:
        x, runs = 1.0, []
        for face, run in runs_of(text, font, pixels):
            runs.append((x, face, run))
            x += face.getlength(run)
        return self._texture_of(runs, min(round(x) + 1, _MAX_WIDTH), pixels)

    def _rasterize_atlas(self, pixels: int) -> Texture2D:
        face, cell = runs_of("m", "mono", pixels)[0][0], _cell_width(pixels)
        letters = [(code * cell + 1.0, face, chr(code)) for code in range(ord(" "), _CELLS - 1)]
        return self._texture_of(letters, _CELLS * cell, pixels)

    def _texture_of(
        self, runs: list[tuple[float, Face, str]], width: int, pixels: int
    ) -> Texture2D:
        """Each run is its x, its font and its text."""
        mask = Image.new("L", (width, _line_height(pixels)))
        baseline = round(mask.height / 2 + pixels * 0.34)
        for x, face, run in runs:
            ImageDraw.Draw(mask).text((x, baseline), run, fill=255, font=face, anchor="ls")
        return upload(self._canvas.context, Image.merge("RGBa", [mask] * 4))


def _top_left(place: complex, width: float, height: float, align: Align, scale: float) -> complex:
    """On a whole pixel, so that the text is sharp."""
    left = place.real - width * {"left": 0, "centre": 0.5, "right": 1}[align]
    return complex(round(left * scale), round((place.imag + height / 2) * scale)) / scale


def _line_height(pixels: int) -> int:
    return round(pixels * 1.5) + 2


def _cell_width(pixels: int) -> int:
    return ceil(_length("m", "mono", pixels)) + 2


@lru_cache(maxsize=400)
def _letters(text: str, place: complex, align: Align, pixels: int, scale: float) -> Mesh:
    """One quad for each letter, showing its cell of the glyph atlas."""
    advance, height = _length("m", "mono", pixels), _line_height(pixels) / scale
    start = _top_left(place, (round(advance * len(text)) + 2) / scale, height, align, scale)
    lefts = (np.arange(len(text)) * advance).round() / scale
    first = corners(start, _cell_width(pixels) / scale, height, pivot=0)
    mesh = quads(np.add.outer(lefts, first).astype(np.complex64))
    codes = np.frombuffer(text.encode(), np.uint8)
    mesh.texels[:, 0] = (mesh.texels[:, 0] + codes.repeat(6)) / _CELLS
    return mesh


@lru_cache(maxsize=1000)
def _length(text: str, font: str, pixels: int) -> float:
    return sum(face.getlength(run) for face, run in runs_of(text, font, pixels))
