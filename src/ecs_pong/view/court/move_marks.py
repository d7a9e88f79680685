"""Shows a paddle's moves on it: the blur of a dash, and how much of a recovery is left."""

from ecs_pong.scene.scene import Figure, Scene
from ecs_pong.view.court.painter import Painter
from ecs_pong.view.gl.colors import rgb, rgba
from ecs_pong.view.gl.geometry import interpolated, turn_of

_BLUR_SECONDS = 0.35
_AFTERIMAGES = 5


class MoveMarks:
    def __init__(self, painter: Painter, scene: Scene) -> None:
        self._painter, self._styles = painter, painter.styles
        self._scene = scene
        self._dashes: dict[int, tuple[complex, float]] = {}  # By paddle: from where, and when.

    def advance(self, now: float) -> None:
        """Call once a tick."""
        for cue in self._scene.cues:
            if cue.kind == "dash" and self._styles.allows_motion:
                self._dashes[cue.entity] = complex(cue.x, cue.y), now

    def draw(self, interpolation: float, now: float) -> None:
        self._draw_dashes(interpolation, now)
        self._draw_recoveries(interpolation)

    def _draw_dashes(self, interpolation: float, now: float) -> None:
        """Afterimages, from where each dash began to its paddle."""
        for entity, (start, began) in self._dashes.items():
            left = min(1.0, 1 - (now - began) / _BLUR_SECONDS) * self._styles.style.drama.dash_blur
            if left > 0 and (paddle := self._scene.figures.get(entity)):
                way = interpolated(paddle.position, interpolation) - start
                width, height = paddle.shape.half_size()
                half = width * turn_of(paddle.shape, paddle.rotation, interpolation)
                soft = self._painter.picture("spark").texture(32, 32)
                texture = soft if paddle.shape.is_circle() else None
                tint = rgba(self._styles.color(paddle, entity), left / 2, glow=True)
                for index in range(_AFTERIMAGES):
                    at = start + way * index / _AFTERIMAGES
                    self._painter.canvas.line(at - half, at + half, 2 * height, tint, texture)

    def _draw_recoveries(self, interpolation: float) -> None:
        """A bar within the paddle, which shrinks away until its button can be used again."""
        scene, style = self._scene, self._styles.style
        tint = rgba(rgb(style.drama.recovery_color or style.colors.background))
        for entity, since, until in scene.status.recoveries:
            if paddle := scene.figures.get(entity):
                share = min(1.0, max(0, until - scene.tick) / max(1, until - since))
                half, thickness = _bar_of(paddle, interpolation)
                place = interpolated(paddle.position, interpolation)
                ends = place - half * share, place + half * share
                self._painter.canvas.line(*ends, thickness, tint)


def _bar_of(paddle: Figure, interpolation: float) -> tuple[complex, float]:
    """From its middle to one end of a full bar, and the bar's thickness."""
    width, height = paddle.shape.half_size()
    turn = turn_of(paddle.shape, paddle.rotation, interpolation) * (1j if height > width else 1)
    long, short = max(width, height), min(width, height)
    return turn * long * 0.88, min(short * 1.3, long * 0.35)
