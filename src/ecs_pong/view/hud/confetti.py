"""Confetti for a win. Each piece's place is a function of time alone."""

import cmath
from math import cos, exp, sin
from random import Random

from ecs_pong.modes.theme import Style
from ecs_pong.view.gl.canvas import Canvas
from ecs_pong.view.gl.colors import rgb, rgba
from ecs_pong.view.gl.geometry import Viewport

SECONDS = 6.0
"""By then the last piece has fallen out of sight."""

STILL_AT = 0.9
"""The moment that is shown, unmoving, for reduced motion."""

_DRAG = 3.0  # Per second.
_SIZE = 0.02  # Of the area's height, as are all lengths here.


def draw_confetti(canvas: Canvas, area: Viewport, style: Style, age: float) -> None:
    """It is thrown up from both bottom corners. Call it outside a layer."""
    colors = [rgba(rgb(each)) for each in style.drama.confetti_colors or style.colors.paddles]
    width, random = area.width / area.height, Random(0)
    with canvas.layer(area, width, 1):
        for index in range(style.drama.confetti):
            throw = complex(random.uniform(0.02, 0.5) * width, random.uniform(0.45, 1.3))
            fall, phase = random.uniform(0.26, 0.36), random.uniform(0, 6)
            time = max(0.0, age - random.uniform(0, 0.3))
            place = throw * (1 - exp(-_DRAG * time)) - 1j * (fall * time + _SIZE)
            place += 0.02 * sin(3 * time + phase)
            if index % 2:
                place = width - place.conjugate()
            half = cmath.rect(_SIZE / 2, phase + 2 * time)
            thickness = _SIZE * (0.15 + 0.45 * abs(cos(4 * time + phase)))
            canvas.line(place - half, place + half, thickness, colors[index // 2 % len(colors)])
