"""Colours as the canvas takes them."""

from functools import cache

Rgb = tuple[int, int, int]
Ink = tuple[int, int, int, int]
"""Premultiplied: the light that it adds, then how much of the background it hides."""

WHITE: Rgb = (255, 255, 255)


@cache
def rgb(color: str) -> Rgb:
    red, green, blue = bytes.fromhex(color[1:])
    return red, green, blue


def ink(color: Rgb, opacity: float = 1.0, glow: bool = False) -> Ink:
    """A glow hides nothing, so paint and light share one way of blending."""
    red, green, blue = color
    hides = 0 if glow else int(255 * opacity)
    return int(red * opacity), int(green * opacity), int(blue * opacity), hides
