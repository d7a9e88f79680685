"""Draws text. Each string is rasterized at the size in pixels at which it shows, and cached."""

import shutil
import subprocess
from functools import cache, lru_cache
from itertools import groupby
from typing import Literal

import arcade
from arcade.gl import Texture2D
from PIL import Image, ImageDraw, ImageFont

from ecs_pong.modes.problems import printable
from ecs_pong.view.canvas import Canvas
from ecs_pong.view.colors import Rgba
from ecs_pong.view.geometry import corners
from ecs_pong.view.pictures import upload

Align = Literal["left", "centre", "right"]

_FONTS = {  # These come with Arcade.
    "pixel": "Kenney/Kenney_Mini_Square.ttf",
    "italic": "Liberation/Liberation_Sans_BoldItalic.ttf",
    "sans": "Liberation/Liberation_Sans_Bold.ttf",
    "plain": "Liberation/Liberation_Sans_Regular.ttf",
    "mono": "Liberation/Liberation_Mono_Regular.ttf",
}
# Fallbacks for other scripts: those of macOS and Windows, and then whichever fontconfig names.
_fallback_fonts = ["Arial Unicode.ttf", "msyh.ttc", "malgun.ttf", "seguisym.ttf"]
_MOST_CHARACTERS = 160
_MOST_PIXELS = 400  # Taller text is enlarged from this.
_MOST_WIDTH = 4096


class TextRenderer:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._texture = lru_cache(maxsize=400)(self._rasterize)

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
        text = printable(text[:_MOST_CHARACTERS])
        if room and (width := self.width(text, size, font)) > room:
            size *= room / width
        scale = self._canvas.pixels_per_unit
        while room and size * scale > 1 and self.width(text, size, font) > room:
            size -= 1 / scale  # Small text is hinted to whole pixels, so it scales unevenly.
        pixels, unit = self._in_pixels(size)
        texture = self._texture(text, font, pixels)
        width, height = texture.width * unit, texture.height * unit
        left = place.real - width * {"left": 0, "centre": 0.5, "right": 1}[align]
        top = place.imag + height / 2
        on_a_pixel = complex(round(left * scale), round(top * scale)) / scale
        self._canvas.draw_texture(texture, corners(on_a_pixel, width, height, pivot=0), rgba)

    def width(self, text: str, size: float, font: str = "sans") -> float:
        pixels, unit = self._in_pixels(size)
        return _length(text, font, pixels) * unit

    def _in_pixels(self, size: float) -> tuple[int, float]:
        """The font size in pixels, and how many units each of its pixels then covers."""
        scale = self._canvas.pixels_per_unit
        pixels = max(1, min(round(size * scale), _MOST_PIXELS))
        return pixels, size / pixels if pixels == _MOST_PIXELS else 1 / scale

    def _rasterize(self, text: str, font: str, pixels: int) -> Texture2D:
        mask = Image.new(
            "L", (min(round(_length(text, font, pixels)) + 2, _MOST_WIDTH), round(pixels * 1.5) + 2)
        )
        x, baseline = 1.0, round(mask.height / 2 + pixels * 0.34)
        for path, run in _runs(text, font):
            face = _face(path, pixels)
            ImageDraw.Draw(mask).text((x, baseline), run, fill=255, font=face, anchor="ls")
            x += face.getlength(run)
        return upload(self._canvas.context, Image.merge("RGBa", [mask] * 4))


@lru_cache(maxsize=1000)
def _length(text: str, font: str, pixels: int) -> float:
    return sum(_face(path, pixels).getlength(run) for path, run in _runs(text, font))


@lru_cache(maxsize=64)
def _face(path: str, pixels: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, pixels)


def _runs(text: str, font: str) -> list[tuple[str, str]]:
    """The text in pieces, each with a font that has its letters, if any on the machine does."""
    if text.isascii():
        return [(_bundled(_FONTS[font]), text)]
    path = _bundled(_FONTS["sans" if font == "pixel" else font])
    pieces = groupby(
        text, lambda letter: path if _has_glyph(path, letter) else _fallback_font(letter) or path
    )
    return [(each, "".join(letters)) for each, letters in pieces]


@cache
def _bundled(file: str) -> str:
    return str(arcade.resources.resolve(f":system:fonts/ttf/{file}"))


@lru_cache(maxsize=2000)
def _has_glyph(path: str, letter: str) -> bool:
    try:
        face = _face(path, 16)
    except OSError:  # There is no such font on this machine.
        return False
    return letter.isspace() or bytes(face.getmask(letter)) != bytes(face.getmask("\uffff"))


@lru_cache(maxsize=2000)
def _fallback_font(letter: str) -> str | None:
    found = next((path for path in _fallback_fonts if _has_glyph(path, letter)), None)
    if found is None and shutil.which("fc-match"):
        asking = ["fc-match", "-f", "%{file}", f":charset={ord(letter):x}"]
        path = subprocess.run(asking, capture_output=True, text=True).stdout
        if _has_glyph(path, letter):
            _fallback_fonts.append(found := path)
    return found
