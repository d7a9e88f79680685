"""The streak that each ball leaves."""

from collections import deque
from itertools import pairwise

from ecs_pong.modes.drama import Heat
from ecs_pong.sim.scene import Figure
from ecs_pong.sim.units import ticks
from ecs_pong.view.colors import Rgb, gradient, rgb, rgba
from ecs_pong.view.geometry import interpolated
from ecs_pong.view.graphics import Graphics
from ecs_pong.view.styles import StyleResolver

_MOST_TICKS = 60
_BRIGHTEST = 0.55  # Well below the ball, which must stay the easiest thing to see.


class Trails:
    def __init__(self, graphics: Graphics, styles: StyleResolver) -> None:
        self._graphics = graphics
        self._styles = styles
        self._length = min(ticks(styles.style.trail), _MOST_TICKS)
        self._paths: dict[int, deque[complex]] = {}
        self._colors: dict[int, tuple[Rgb, ...]] = {}

    def follow(self, balls: dict[int, Figure]) -> None:
        """Call once a tick. A path ends with where its ball is now."""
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

    def draw(self, balls: dict[int, Figure], interpolation: float, heat: dict[int, Heat]) -> None:
        """The head of a hot ball's trail has the colour of its heat."""
        picture = self._graphics.pictures[self._styles.frame("trail")]
        for entity, path in self._paths.items():
            if ball := balls.get(entity):
                pixels = 2 * ball.shape.radius * self._graphics.canvas.pixels_per_unit
                texture = picture.texture(pixels, pixels)
                colors = self._colors.get(entity) or (self._styles.color(ball, entity),)
                if entity in heat:
                    colors = rgb(heat[entity].color), *colors
                points = [*list(path)[:-1], interpolated(ball.position, interpolation)]
                for age, (near, far) in enumerate(pairwise(reversed(points))):
                    strength = 1 - max(0.0, age - 1 + interpolation) / self._length
                    width = ball.shape.radius * (0.8 + 1.6 * strength)
                    color = gradient(colors, min(1.0, 1.5 * (1 - strength)))
                    tint = rgba(color, _BRIGHTEST * strength * strength, glow=True)
                    self._graphics.canvas.line(far, near, width, tint, texture)
