"""Which font draws each letter of a text, and in what order."""

import shutil
import subprocess
from functools import cache, lru_cache
from unicodedata import bidirectional, category

import arcade
from PIL import ImageFont

Face = ImageFont.FreeTypeFont

_FONTS = {  # These come with Arcade.
    "pixel": "Kenney/Kenney_Mini_Square.ttf",
    "italic": "Liberation/Liberation_Sans_BoldItalic.ttf",
    "sans": "Liberation/Liberation_Sans_Bold.ttf",
    "plain": "Liberation/Liberation_Sans_Regular.ttf",
    "mono": "Liberation/Liberation_Mono_Regular.ttf",
}
# Fallbacks for other scripts: those of macOS and Windows, and then whichever fontconfig names.
_fallback_fonts = ["Arial Unicode.ttf", "msyh.ttc", "malgun.ttf", "seguisym.ttf"]
_SELECTORS = dict.fromkeys([0xFE0E, 0xFE0F])  # They ask for a sign in colour, or not in colour.


def runs_of(text: str, font: str, pixels: int) -> list[tuple[Face, str]]:
    """The text in pieces from left to right, each with a font that has its letters, if any does."""
    if text.isascii():
        return [(_face(_bundled(_FONTS[font]), pixels), text)]
    usual, text = _bundled(_FONTS["sans" if font == "pixel" else font]), text.translate(_SELECTORS)
    is_reordered = any(bidirectional(letter) in ("R", "AL") for letter in text)
    paths, runs = list[str](), list[str]()
    for letter in _in_visual_order(text) if is_reordered else text:
        path = usual if _has_glyph(usual, letter) else _fallback_font(letter) or usual
        if paths and (path == paths[-1] or _is_joined(letter, paths[-1])):
            runs[-1] += letter
        else:
            paths.append(path)
            runs.append(letter)
    return [(_face(path, pixels, is_reordered), run) for path, run in zip(paths, runs, strict=True)]


def _in_visual_order(text: str) -> str:
    """Pillow can do this only for one font, and only where the system has FriBiDi."""
    from arabic_reshaper import ArabicReshaper  # Few texts need these.
    from bidi.algorithm import get_display

    reshaper = ArabicReshaper({"delete_harakat": False, "shift_harakat_position": True})
    return str(get_display(reshaper.reshape(text)))


def _is_joined(letter: str, path: str) -> bool:
    """An accent or a joiner in a run of its own would be drawn on a dotted circle."""
    return category(letter) == "Cf" or (category(letter)[0] == "M" and _has_glyph(path, letter))


@lru_cache(maxsize=64)
def _face(path: str, pixels: int, is_reordered: bool = False) -> Face:
    layout = ImageFont.Layout.BASIC if is_reordered else None  # The other would reorder it again.
    return ImageFont.truetype(path, pixels, layout_engine=layout)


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
