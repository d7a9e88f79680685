"""The icon of the window and of the download: two paddles, and a ball with its trail."""

import numpy as np
from PIL import Image, ImageColor

from tools.art.shapes import box, lit, plane, solid, stroke


def draw():
    """Its parts are few and thick, so that it still reads at 16 pixels."""
    z = plane(256)
    tile = box(z, 0.94, 0.94, 0.36)
    ball, tail = 0.2 + 0.2j, -0.42 - 0.2j
    along = np.clip(((z - tail) / (ball - tail)).real, 0, 1)
    layers = [
        ("#0b0e24", np.ones(z.shape)),
        ("#323b73", solid(abs(tile) - 0.04)),
        ("#27e0ff", 0.75 * along * solid(stroke(z, [tail, ball]) - 0.18 * along)),
        ("#27e0ff", lit(box(z + 0.6 + 0.2j, 0.11, 0.42, 0.11), 0.35, 0.6)),
        ("#ff4fa3", lit(box(z - 0.6 - 0.2j, 0.11, 0.42, 0.11), 0.35, 0.6)),
        ("#ffffff", lit(abs(z - ball) - 0.19, 0.25)),
    ]
    rgb = np.zeros((*z.shape, 3))
    for color, opacity in layers:
        rgb += (ImageColor.getrgb(color) - rgb) * opacity[..., None]
    return Image.fromarray(np.dstack([rgb, 255 * solid(tile)]).round().astype(np.uint8))
