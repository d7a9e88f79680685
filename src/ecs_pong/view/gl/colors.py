"""Colours as the canvas takes them."""

from functools import cache

Rgb = tuple[int, int, int]
Rgba = tuple[int, int, int, int]
"""A colour with premultiplied alpha: red, green and blue are already scaled by the opacity."""

WHITE: Rgb = (255, 255, 255)


@cache
def rgb(color: str) -> Rgb:
    red, green, blue = bytes.fromhex(color[1:])
    return red, green, blue


def rgba(color: Rgb, opacity: float = 1.0, glow: bool = False) -> Rgba:
    """A glow has an alpha of 0, so one blend function does normal and additive drawing."""
    red, green, blue = color
    alpha = 0 if glow else int(255 * opacity)
    return int(red * opacity), int(green * opacity), int(blue * opacity), alpha


def gradient(colors: tuple[Rgb, ...], share: float) -> Rgb:
    """The colour that far, from 0 to 1, along evenly spaced colours."""
    index, rest = divmod(share * (len(colors) - 1), 1)
    if not rest:
        return colors[int(index)]
    pairs = zip(colors[int(index)], colors[int(index) + 1], strict=True)
    red, green, blue = (int(one + (other - one) * rest) for one, other in pairs)
    return red, green, blue
