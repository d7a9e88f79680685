"""Shapes as distance fields: each pixel's distance to the edge, negative inside.

Places are complex numbers. A picture runs from -1 to 1 in height, with y up.
"""

from itertools import pairwise

import numpy as np


def plane(height, width=None):
    width = width or height
    x = (np.arange(width) + 0.5 - width / 2) * 2 / height
    y = (height / 2 - np.arange(height) - 0.5) * 2 / height
    return x[None, :] + 1j * y[:, None]


def box(z, half_width, half_height, rounding=0.0):
    x, y = abs(z.real) - half_width + rounding, abs(z.imag) - half_height + rounding
    outside = np.hypot(np.maximum(x, 0), np.maximum(y, 0))
    return outside + np.minimum(np.maximum(x, y), 0) - rounding


def stroke(z, *paths):
    """The distance to lines through the points of each path."""
    nearest = np.full(z.shape, np.inf)
    for path in paths:
        for start, end in pairwise(path if len(path) > 1 else [path[0], path[0] + 1e-6]):
            along = np.clip(((z - start) / (end - start)).real, 0, 1)
            nearest = np.minimum(nearest, abs(z - start - along * (end - start)))
    return nearest


def solid(distance):
    """Opacity, with an edge one pixel soft."""
    return np.clip(0.5 - distance * distance.shape[0] / 2, 0, 1)


def glow(distance, reach):
    """Light that has died away wholly at `reach`."""
    return np.clip(1 - np.maximum(distance, 0) / reach, 0, 1) ** 3


def lit(distance, reach, strength=0.5):
    return np.maximum(solid(distance), strength * glow(distance, reach))


def heart(z):
    z = abs(z.real) + 1j * z.imag
    tip = box((z + 0.08j) * np.exp(0.25j * np.pi), 0.38, 0.38, 0.06)
    return np.minimum(abs(z - (0.27 + 0.19j)) - 0.38, tip)


def arc(centre, radius, start, end):
    return list(
        centre
        + radius * np.exp(1j * np.radians(np.linspace(start, end, 3 + abs(end - start) // 10)))
    )


def _mirrored(path):
    return [-point.conjugate() for point in path]


_OUTWARD = [0.25 + 0.3j, 0.55 + 0j, 0.25 - 0.3j]
_INWARD = [0.5 + 0.32j, 0.18 + 0j, 0.5 - 0.32j]
_SHIELD = [0.5j, 0.42 + 0.34j, 0.38 - 0.14j, -0.55j]

ICONS = {
    "wider": [_OUTWARD, _mirrored(_OUTWARD), [-0.5 + 0j, 0.5 + 0j]],
    "narrower": [_INWARD, _mirrored(_INWARD)],
    "faster": [[0.2 + 0.55j, -0.28 - 0.05j, 0.28 + 0.05j, -0.2 - 0.55j]],
    "slower": [[-0.32 + 0.45j, 0.32 + 0.45j, -0.32 - 0.45j, 0.32 - 0.45j, -0.32 + 0.45j]],
    "shield": [_SHIELD, _mirrored(_SHIELD)],
    "multiball": [arc(0.36 * np.exp(1j * np.radians(at)), 0.09, 0, 360) for at in (90, 210, 330)],
}

SPIN = [arc(0, 0.8, start, start + 90) for start in (0, 180)]


def bolt(z):
    """A streak whose tip is a fifth of the way up from its middle, and that thins behind."""
    return stroke(z, [0.04j, -0.85j]) - 0.16 * np.clip(1 + 0.7 * z.imag, 0, 1)


CRACKS = [
    [-0.5 + 1j, -0.2 + 0.3j, -0.7 - 0.1j, -0.3 - 1j],
    [-0.2 + 0.3j, 0.6 - 0.1j, 1.0 + 0.4j, 1.7 + 0.1j],
    [0.6 - 0.1j, 0.9 - 1j],
    [-0.7 - 0.1j, -1.7 + 0.2j],
]

# Each digit is 0.6 wide and 1.2 tall before its stroke is thickened.
_R = 0.3
_SIX = [[*arc(0.3j, _R, 35, 180), -0.3 - 0.3j], arc(-0.27j, _R, 0, 360)]
DIGITS = {
    "0": [[*arc(0.3j, _R, 0, 180), *arc(-0.3j, _R, 180, 360), 0.3 + 0.3j]],
    "1": [[-0.2 + 0.4j, 0.06 + 0.6j, 0.06 - 0.6j]],
    "2": [[*arc(0.3j, _R, 170, -35), -0.3 - 0.6j, 0.32 - 0.6j]],
    "3": [[-0.27 + 0.6j, 0.27 + 0.6j, *arc(-0.02 - 0.26j, 0.33, 100, -150)]],
    "4": [[0.16 - 0.6j, 0.16 + 0.6j, -0.33 - 0.26j, 0.34 - 0.26j]],
    "5": [[0.26 + 0.6j, -0.2 + 0.6j, *arc(-0.03 - 0.24j, 0.35, 128, -140)]],
    "6": _SIX,
    "7": [[-0.3 + 0.6j, 0.3 + 0.6j, -0.1 - 0.6j]],
    "8": [arc(0.34j, 0.26, 0, 360), arc(-0.28j, 0.32, 0, 360)],
    "9": [[-point for point in path] for path in _SIX],
    ":": [[0.25j], [-0.25j]],
    "-": [[-0.22 + 0j, 0.22 + 0j]],
}


LOGO = [
    [-2.25 - 0.5j, -2.25 + 0.5j, *arc(-1.85 + 0.2j, 0.3, 90, -90), -2.25 - 0.1j],
    arc(-0.73, 0.5, 0, 360),
    [0.15 - 0.5j, 0.15 + 0.5j, 0.9 - 0.5j, 0.9 + 0.5j],
    [*arc(1.78, 0.5, 45, 355), 1.85 - 0.04j],
]


def spiral(z, arms=3):
    """From 0 to 1, brightest along the arms."""
    return 0.5 + 0.5 * np.cos(arms * np.angle(z) + 7 * abs(z))
