"""Words on the canvas. Each is set once, at the size in pixels at which it shows."""

import shutil
import subprocess
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Literal

import arcade
from arcade.gl import Texture2D
from PIL import Image, ImageDraw, ImageFont

from ecs_pong.modes.problems import printable
from ecs_pong.view.canvas import Canvas
from ecs_pong.view.colors import Ink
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
_WIDE_FONTS = ("Arial Unicode.ttf", "malgun.ttf", "msyh.ttc", "seguisym.ttf")  # macOS, Windows
_MOST_CHARACTERS = 160
_MOST_PIXELS = 400  # Taller words are enlarged from this.
_MOST_WIDTH = 4096


class Lettering:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._set = lru_cache(maxsize=400)(self._typeset)

    def write(
        self,
        text: str,
        place: complex,
        size: float,
        ink: Ink,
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
        pixels = max(1, min(round(size * scale), _MOST_PIXELS))
        texture = self._set(text, font, pixels)
        unit = size / pixels if pixels == _MOST_PIXELS else 1 / scale
        width, height = texture.width * unit, texture.height * unit
        left = place.real - width * {"left": 0, "centre": 0.5, "right": 1}[align]
        top = place.imag + height / 2
        on_a_pixel = complex(round(left * scale), round(top * scale)) / scale
        self._canvas.stamp(texture, corners(on_a_pixel, width, height, pivot=0), ink)

    def width(self, text: str, size: float, font: str = "sans") -> float:
        return _length(text, font) * size

    def _typeset(self, text: str, font: str, pixels: int) -> Texture2D:
        face = _face(_font_for(text, font), pixels)
        width = min(round(face.getlength(text)) + 2, _MOST_WIDTH)
        mask = Image.new("L", (width, round(pixels * 1.5) + 2))
        baseline = round(mask.height / 2 + pixels * 0.34)
        ImageDraw.Draw(mask).text((1, baseline), text, fill=255, font=face, anchor="ls")
        return upload(self._canvas.context, Image.merge("RGBa", [mask] * 4))


@lru_cache(maxsize=1000)
def _length(text: str, font: str) -> float:
    return _face(_font_for(text, font), 100).getlength(text) / 100


@lru_cache(maxsize=64)
def _face(path: str, pixels: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, pixels)


def _font_for(text: str, font: str) -> str:
    """The font asked for if it has these letters, then a plain one, then any on the machine."""
    if text.isascii():
        return _bundled(_FONTS[font])
    path = _bundled(_FONTS["sans" if font == "pixel" else font])
    lacking = "".join(sorted(filter(_lacks_in(path), set(text))))
    return (lacking and _system_font(lacking)) or path


@cache
def _bundled(file: str) -> str:
    return str(arcade.resources.resolve(f":system:fonts/ttf/{file}"))


def _lacks_in(path: str) -> Callable[[str], bool]:
    face = _face(path, 16)
    nothing = bytes(face.getmask("\uffff"))
    return lambda letter: not letter.isspace() and bytes(face.getmask(letter)) == nothing


@lru_cache(maxsize=100)
def _system_font(letters: str) -> str | None:
    candidates = list(_WIDE_FONTS)
    if shutil.which("fc-match"):
        wanted = ":charset=" + " ".join(f"{ord(letter):x}" for letter in letters)
        found = subprocess.run(
            ["fc-match", "-f", "%{file}", wanted], capture_output=True, text=True
        )
        candidates.insert(0, found.stdout)
    for candidate in candidates:
        try:
            if not all(map(_lacks_in(candidate), letters)):
                return candidate
        except OSError:
            continue
    return None
