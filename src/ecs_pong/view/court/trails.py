"""Each ball's trail and glow. A trail is wider after a smash, and twisted while its ball spins."""

from collections import deque
from itertools import pairwise
from math import sin
from typing import NamedTuple

from ecs_pong.scene.scene import Figure, Scene
from ecs_pong.sim.physics.shape import Shape
from ecs_pong.sim.units import ticks
from ecs_pong.view.court.painter import Painter
from ecs_pong.view.gl.colors import Rgb, gradient, rgb, rgba
from ecs_pong.view.gl.geometry import interpolated

_MAX_TICKS = 60
_SMASHED_WIDTH = 1.7
_TWIST_A_TICK = 0.55  # radians
_BRIGHTEST = 0.55  # Well below the ball, which must stay the easiest thing to see.


class _Glow(NamedTuple):
    """Round a ball that is smashed, or hot from a long rally. Its trail starts in that colour."""

    look: str
    color: Rgb
    scale: float


class Trails:
    def __init__(self, painter: Painter, scene: Scene) -> None:
        self._painter, self._styles = painter, painter.styles
        self._scene = scene
        self._length = min(ticks(painter.style.trail), _MAX_TICKS)
        self._ticks = 0
        self._paths: dict[int, deque[complex]] = {}
        self._colors: dict[int, tuple[Rgb, ...]] = {}  # From head to tail.

    def advance(self, balls: dict[int, Figure]) -> None:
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
        for cue in self._scene.cues:
            if cue.kind == "paddle" and cue.figure and balls:
                hit = _nearest(balls, complex(cue.x, cue.y))
                chosen = self._styles.side_style(cue.figure.side).trail
                self._colors[hit] = chosen or (self._styles.color(cue.figure, cue.entity),)

    def draw(self, balls: dict[int, Figure], interpolation: float, now: float) -> None:
        status, style = self._scene.status, self._styles.style
        glows = {
            ball: _Glow("heat", rgb(step.color), step.scale)
            for ball, hits in status.rallies
            if (step := style.drama.heat_after(hits))
        }
        for ball in status.smashed:
            glows[ball] = _Glow("smashed", rgb(style.drama.smash_color or style.colors.accent), 1.0)
        for ball in self._paths:
            if ball in balls:
                self._draw_path(ball, balls[ball], glows.get(ball), interpolation)
        for ball in glows.keys() & balls.keys():
            (look, color, scale), figure = glows[ball], balls[ball]
            shape = Shape(radius=max(figure.shape.extent()) * scale)
            place = interpolated(figure.position, interpolation)
            self._painter.draw_look(look, place, shape, now * self._styles.allows_motion, color)

    def _draw_path(
        self, entity: int, ball: Figure, glow: _Glow | None, interpolation: float
    ) -> None:
        canvas = self._painter.canvas
        radius = ball.shape.radius * (_SMASHED_WIDTH if entity in self._scene.status.smashed else 1)
        pixels = 2 * radius * canvas.pixels_per_unit
        texture = self._painter.picture("trail").texture(pixels, pixels)
        colors = self._colors.get(entity) or (self._styles.color(ball, entity),)
        colors = (glow.color, *colors) if glow else colors
        twist = self._styles.style.drama.curve_twist * 2.5 * radius if ball.rotation else 0.0
        points = [*list(self._paths[entity])[:-1], interpolated(ball.position, interpolation)]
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


def _nearest(balls: dict[int, Figure], place: complex) -> int:
    return min(balls, key=lambda each: abs(interpolated(balls[each].position, 1) - place))
