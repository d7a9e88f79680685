"""Glowing tubes of light."""

import numpy as np

from tools.art.shapes import (
    CRACKS,
    DIGITS,
    ICONS,
    LOGO,
    SPIN,
    bolt,
    box,
    glow,
    heart,
    lit,
    plane,
    solid,
    spiral,
    stroke,
)
from tools.art.sheet import Sheet


def burst(done):
    """A shock wave that thins as it grows, with rays behind it."""
    z = plane(192)
    radius = 0.12 + 0.74 * (1 - (1 - done) ** 2.4)
    fade = (1 - done) ** 1.2
    wave = lit(abs(abs(z) - radius) - 0.035 * (1 - done), 0.12, 0.7)
    wake = np.clip(abs(z) / radius, 0, 1) ** 4 * (abs(z) < radius)
    rays = 0.3 + 0.35 * np.cos(7 * np.angle(z) + 1) ** 8
    echo = lit(abs(abs(z) - radius * 0.62) - 0.01, 0.06) * 0.6 * (1 - done)
    return np.maximum.reduce([wave, wake * rays, echo]) * fade


def draw():
    sheet = Sheet()
    small, large = plane(128), plane(384)
    sheet.add("fill", np.ones((4, 4)))
    sheet.add("shade", np.ones((4, 4)), shade=0)
    sheet.add("disc", solid(abs(plane(256)) - 0.99))
    sheet.add("halo", glow(abs(small), 1) ** 0.8)
    sheet.add("mote", lit(abs(plane(64)) - 0.55, 0.45, 0.6))
    sheet.add("ring", lit(abs(abs(large) - 0.74) - 0.028, 0.23))
    sheet.add("thin_ring", solid(abs(abs(large) - 0.97) - 0.018))
    sheet.add(
        "swirl", spiral(small) ** 2 * np.clip(abs(small) * 1.3, 0, 1) * solid(abs(small) - 0.95)
    )
    sheet.add("spin", solid(stroke(small, *SPIN) - 0.07))
    sheet.add("bolt", solid(bolt(small)))
    sheet.add("cross", solid(stroke(plane(32), [-0.8, 0.8], [-0.8j, 0.8j]) - 0.12))

    # A paddle is drawn three times as thick as it is, to leave room for its glow.
    cap = box(plane(192, 96) + 0.5, 1 / 3, 1 / 3, 0.22)
    sheet.add("cap", lit(cap, 0.66, 0.55), pivot=(0, 0.5))
    sheet.add("body", lit(abs(plane(192, 4).imag) - 1 / 3, 0.66, 0.55))
    for name, light in (
        ("edge", lit(abs(plane(128, 4).imag) - 0.12, 0.88)),
        ("haze", glow(abs(plane(64, 4).imag), 1)),
    ):
        sheet.add(name, light)
        sheet.add(f"{name}_upright", light.T)
    sheet.add("trail", np.clip(1.6 - 1.6 * abs(plane(32, 4).imag), 0, 1))
    sheet.add("spark", glow(stroke(plane(16, 64), [-3, 3]), 1) ** 0.5)

    slab = plane(96, 240)
    outline = box(slab, 2.46, 0.96, 0.26)
    face = solid(outline) * (0.42 + 0.2 * slab.imag)
    sheet.add("brick", np.maximum(face, solid(abs(outline + 0.08) - 0.08)))
    rivets = stroke(slab, *([x + 0j] for x in (-1.8, 1.8))) - 0.2
    sheet.add("armour", solid(np.minimum(abs(box(slab, 1.25, 0.42, 0.15)) - 0.07, rivets)))
    sheet.add("cracks", solid(stroke(slab, *CRACKS) - 0.13), shade=0)

    for name, paths in ICONS.items():
        sheet.add(name, solid(stroke(small, *paths) - 0.09))
    for name, paths in DIGITS.items():
        sheet.add(name, lit(stroke(plane(256, 192), *paths) - 0.075, 0.3, 0.45))
    tube = stroke(plane(256, 768), *LOGO)
    sheet.add("logo", lit(tube - 0.065, 0.42, 0.6))
    sheet.add("logo_core", solid(tube - 0.025))
    sheet.add("life", lit(heart(small), 0.3, 0.4))
    sheet.add("burst", *map(burst, np.linspace(0, 0.96, 16)), milliseconds=33)
    return sheet
