"""The two themes with no glow: smooth and plain, or made of big pixels."""

import numpy as np

from tools.art.shapes import (
    CRACKS,
    DIGITS,
    ICONS,
    SPIN,
    bolt,
    box,
    heart,
    plane,
    solid,
    spiral,
    stroke,
)
from tools.art.sheet import Sheet

# The lit segments of each digit: a to f go clockwise from the top, and g is the middle.
_SEGMENTS = dict(
    zip(
        "0123456789-",
        [
            "abcdef",
            "bc",
            "abdeg",
            "abcdg",
            "bcfg",
            "acdfg",
            "cdefg",
            "abc",
            "abcdefg",
            "abcfg",
            "g",
        ],
        strict=True,
    )
)
_BLOCKS = {
    "a": np.s_[0, :], "b": np.s_[:4, 3], "c": np.s_[3:, 3], "d": np.s_[7, :],
    "e": np.s_[3:, 0], "f": np.s_[:4, 0], "g": np.s_[3, :],
}  # fmt: skip


def _enlarged(opacity, times):
    return np.kron(opacity, np.ones((times, times)))


def _block_digit(name):
    cells = np.zeros((8, 4))
    for segment in _SEGMENTS.get(name, ""):
        cells[_BLOCKS[segment]] = 1
    if name == ":":
        cells[[2, 5], 1] = 1
    return np.pad(_enlarged(cells, 24), ((32, 32), (16, 16)))


def _shared(sheet, shape):
    """`shape` turns a function of place, and its size in big pixels, into a picture."""
    for name in ("fill", "spark", "trail"):
        sheet.add(name, np.ones((4, 4)))
    sheet.add("shade", np.ones((4, 4)), shade=0)
    sheet.add("disc", shape(lambda z: abs(z) - 0.99, 24))
    sheet.add("ring", shape(lambda z: abs(abs(z) - 0.9) - 0.09, 24))
    sheet.add("thin_ring", shape(lambda z: abs(abs(z) - 0.96) - 0.025, 48))
    sheet.add("swirl", shape(lambda z: np.maximum((0.7 - spiral(z)) / 6, abs(z) - 0.7), 24))
    sheet.add("spin", shape(lambda z: stroke(z, *SPIN) - 0.1, 12))
    sheet.add("bolt", shape(bolt, 16))
    sheet.add("life", shape(heart, 16))
    for name, paths in ICONS.items():
        sheet.add(name, shape(lambda z, paths=paths: stroke(z, *paths) - 0.12, 24))
    slab = plane(64, 160)
    sheet.add("armour", solid(abs(box(slab, 1.9, 0.45)) - 0.12), shade=0)
    sheet.add("cracks", solid(stroke(slab, *CRACKS) - 0.16), shade=0)


def contrast():
    sheet = Sheet()
    _shared(sheet, lambda distance, _: solid(distance(plane(256))))
    for name, paths in DIGITS.items():
        sheet.add(name, solid(stroke(plane(256, 192), *paths) - 0.105))
    rings = (abs(abs(plane(128)) - radius) - 0.03 for radius in np.linspace(0.2, 0.95, 12))
    sheet.add("burst", *map(solid, rings), milliseconds=33)
    return sheet


def retro():
    def blocky(distance, cells):
        return _enlarged(distance(plane(cells)) <= 0, 256 // cells)

    def debris(done):
        """Squares that fly apart and shrink."""
        z, ways = plane(64), np.exp(1j * np.pi * np.arange(12) / 6) * np.tile([1, 0.6], 6)
        size = 0.09 * (1.25 - done)
        return _enlarged(np.min([box(z - way * done * 0.9, size, size) for way in ways], 0) <= 0, 2)

    sheet = Sheet()
    _shared(sheet, blocky)
    for name in DIGITS:
        sheet.add(name, _block_digit(name))
    sheet.add("burst", *map(debris, np.linspace(0.15, 1, 8)), milliseconds=55)
    return sheet
