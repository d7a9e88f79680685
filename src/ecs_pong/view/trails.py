"""The streak that each ball leaves. It is wider after a smash, and twisted while it spins."""

from collections import deque
from collections.abc import Collection
from itertools import pairwise
from math import sin

from ecs_pong.sim.scene import Figure
from ecs_pong.sim.units import ticks
from ecs_pong.view.colors import Rgb, gradient, rgba
from ecs_pong.view.geometry import interpolated
from ecs_pong.view.graphics import Graphics
from ecs_pong.view.styles import StyleResolver

_MOST_TICKS = 60
_SMASHED_WIDTH = 1.7
_TWIST_A_TICK = 0.55  # radians
_BRIGHTEST = 0.55  # Well below the ball, which must stay the easiest thing to see.


class Trails:
    def __init__(self, graphics: Graphics, styles: StyleResolver) -> None:
        self._graphics = graphics
        self._styles = styles
        self._length = min(ticks(styles.style.trail), _MOST_TICKS)
        self._ticks = 0
        self._paths: dict[int, deque[complex]] = {}
        self._colors: dict[int, tuple[Rgb, ...]] = {}

    def follow(self, balls: dict[int, Figure]) -> None:
        """Call once a tick. A path ends with where its ball is now."""
        self._ticks += 1
        paths = {}
        for entity, ball in balls.items() if self._length else ():
            start = interpolated(ball.position, 0.0)
            path = self._paths.get(entity)
            if not path or abs(path[-1] - start) > 1:  # It is new, or has been teleported.
                path = deque([start], maxlen=self._length + 1)
            path.append(interpolated(ball.position, 1.0))
            paths[entity] = path
        self._paths = paths
        self._colors = {each: self._colors[each] for each in self._colors.keys() & paths}

    def recolor(self, balls: dict[int, Figure], place: complex, colors: tuple[Rgb, ...]) -> None:
        """Give the trail of the ball nearest to a place these colours, from head to tail."""
        if balls:
            nearest = min(
                balls, key=lambda each: abs(interpolated(balls[each].position, 1) - place)
            )
            self._colors[nearest] = colors

    def draw(
        self,
        balls: dict[int, Figure],
        interpolation: float,
        heads: dict[int, Rgb],
        smashed: Collection[int],
    ) -> None:
        """`heads` are the colours with which the trails of hot balls start."""
        canvas, picture = (
            self._graphics.canvas,
            self._graphics.pictures[self._styles.frame("trail")],
        )
        for entity, path in self._paths.items():
            if not (ball := balls.get(entity)):
                continue
            radius = ball.shape.radius * (_SMASHED_WIDTH if entity in smashed else 1)
            pixels = 2 * radius * canvas.pixels_per_unit
            texture = picture.texture(pixels, pixels)
            colors = self._colors.get(entity) or (self._styles.color(ball, entity),)
            colors = (heads[entity], *colors) if entity in heads else colors
            twist = self._styles.style.drama.curve_twist * 2.5 * radius if ball.rotation else 0.0
            points = [*list(path)[:-1], interpolated(ball.position, interpolation)]
            for age, (near, far) in enumerate(pairwise(reversed(points))):
                strength = 1 - max(0.0, age - 1 + interpolation) / self._length
                color = gradient(colors, min(1.0, 1.5 * (1 - strength)))
                tint = rgba(color, _BRIGHTEST * strength * strength, glow=True)
                canvas.line(far, near, radius * (0.8 + 1.6 * strength), tint, texture)
                if twist and near != far:
                    aside = (near - far) / abs(near - far) * 1j * twist * (0.4 + 0.6 * strength)
                    phase = (self._ticks - age) * _TWIST_A_TICK
                    one, two = aside * sin(phase), aside * sin(phase - _TWIST_A_TICK)
                    tint = rgba(color, _BRIGHTEST * strength**0.5, glow=True)
                    canvas.line(far + two, near + one, radius * 0.55, tint, texture)
                    canvas.line(far - two, near - one, radius * 0.55, tint, texture)
