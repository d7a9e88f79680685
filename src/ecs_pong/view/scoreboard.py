"""Scores, games, lives, the clock, the level, the countdown and labels."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from ecs_pong.sim.components import Label
from ecs_pong.sim.scene import Figure, Scene
from ecs_pong.sim.units import TICKS_PER_SECOND, clamp, clock, ticks
from ecs_pong.view.colors import Rgba, rgb, rgba
from ecs_pong.view.effects import FLASH_GAP
from ecs_pong.view.geometry import corners, interpolated
from ecs_pong.view.graphics import Graphics
from ecs_pong.view.styles import StyleResolver

_POP_SECONDS = 0.35
_BEAT = 30  # Ticks for each number of the countdown.
_MOST_BEATS = 3  # A longer wait is not counted, as the beats would be taken for seconds.
_MOST_HEARTS = 5
_MOST_BARS = 5
_GLYPH_HEIGHT = 1.4  # A digit's picture, with room for its glow, against the digit itself.
_GLYPH_STEP = 0.78


class PlacedLabel(NamedTuple):
    label: Label
    place: complex
    side: str | None = None


class Scoreboard:
    def __init__(self, graphics: Graphics, styles: StyleResolver, scene: Scene) -> None:
        self._graphics = graphics
        self._styles = styles
        self._scene = scene
        self._scores = scene.board.scores
        self._seated = {each.side for each in scene.figures.values() if each.role == "paddle"}
        self._popped: dict[str | None, float] = {}

    def track_scores(self, now: float) -> None:
        scores = self._scene.board.scores
        for side, points in scores.items():
            rested = now - self._popped.get(side, -FLASH_GAP) >= FLASH_GAP
            if points != self._scores.get(side) and rested:
                self._popped[side] = now
        self._scores = scores

    def draw(self, labels: dict[int, Figure], interpolation: float, now: float) -> None:
        placed = [
            PlacedLabel(
                figure.label,
                interpolated(figure.position, interpolation if figure.moves else 1),
                figure.side,
            )
            for figure in labels.values()
            if figure.label
        ]
        for each in (*placed, *self._default_labels({each.label.show for each in placed})):
            self._draw_label(each, now)
        self._draw_countdown()

    def _default_labels(self, shown: set[str]) -> Iterator[PlacedLabel]:
        """Along the top: what the mode has given no label of its own."""
        stage, board = self._scene.stage, self._scene.board
        width, height = stage.court.width, stage.court.height
        sides = sorted(stage.sides, key=lambda side: side.end_x)
        alone = len(sides) == 1
        size = min(width, height) * (0.058 if alone else 0.1)
        y = height - size * (0.95 if alone else 0.45 + self._styles.style.score_size * 0.6)
        if shown.isdisjoint(("score", "lives")):
            drop = 1.5 if board.games else 1.1
            gap = width * min(0.26, 0.8 / max(1, len(sides)))
            digits = max(map(len, map(str, board.scores.values())), default=1)
            row = (digits + 1) * _GLYPH_STEP * self._styles.style.score_size
            most = size if alone else gap / row  # So that long scores do not run together.
            for index, side in enumerate(sides):
                x = width / 2 + (index - (len(sides) - 1) / 2) * gap
                yield PlacedLabel(Label("score", size=min(size, most)), complex(x, y), side.name)
                if stage.shows_lives:
                    place = complex(width * 0.88, y) if alone else complex(x, y - size * drop)
                    yield PlacedLabel(
                        Label("lives", size=min(width, height) * 0.036), place, side.name
                    )
        if stage.time_limit and "time" not in shown:
            yield PlacedLabel(Label("time", size=size * 0.7), complex(width * 0.11, y))
        if stage.has_levels and "level" not in shown and board.level:
            below = size * 1.2 if stage.time_limit else 0
            yield PlacedLabel(Label("level", size=size * 0.62), complex(width * 0.11, y - below))

    def _draw_label(self, placed: PlacedLabel, now: float) -> None:
        scene, style = self._scene, self._styles.style
        (label, place, side), board = placed, scene.board
        own = style.colors.score if label.show == "score" else None
        tint = rgba(rgb(own) if own else self._styles.writing_color(side))
        if label.show == "score" and side in board.scores:
            left = max(0.0, 1 - (now - self._popped.get(side, -_POP_SECONDS)) / _POP_SECONDS)
            size = label.size * style.score_size * (1 + style.score_pop * min(left, 1) ** 2)
            digits = list(str(board.scores[side]))
            if side not in self._seated:  # It may be a count of what lies behind it.
                plate = rgba(rgb(style.colors.background), 0.85)
                across = (len(digits) + 0.4) * size * _GLYPH_STEP
                self._graphics.canvas.box(place, across, size * 1.3, plate)
            self._glyphs(digits, place, size, tint)
            if board.games and side in board.games:
                self._draw_games(board.games[side], place, label.size * style.score_size, tint)
        elif label.show == "lives" and side in board.lives:
            count = board.lives[side]
            hearts = ["life"] * count if count <= _MOST_HEARTS else ["life", *str(count)]
            self._glyphs(hearts, place, label.size, tint, step=1.3)
        elif label.show == "time":
            limit = scene.stage.time_limit
            # Counting down, a second shows until it has wholly gone.
            shown = (
                max(0, ticks(limit) - scene.tick) + TICKS_PER_SECOND - 1 if limit else scene.tick
            )
            self._glyphs(list(clock(shown)), place, label.size, tint)
        elif label.show in ("level", "text"):
            words = label.text if label.show == "text" else f"Level {board.level}"
            self._graphics.text_renderer.write(words, place, label.size, tint, style.font)

    def _draw_games(self, won: int, score: complex, size: float, tint: Rgba) -> None:
        """Under a score, a bar for each game that is needed. Those that are won are lit."""
        needed = max(won, self._scene.stage.games)
        if needed > _MOST_BARS:
            self._glyphs(list(str(won)), score - size * 0.8j, size * 0.35, tint)
            return
        unlit = rgba(tint[:3], 0.28)
        for index in range(needed):
            place = score + complex((index - (needed - 1) / 2) * 0.36, -0.7) * size
            self._graphics.canvas.box(
                place, size * 0.28, size * 0.1, tint if index < won else unlit
            )

    def _draw_countdown(self) -> None:
        scene, court = self._scene, self._scene.stage.court
        ball = scene.figures.get(scene.board.serving)
        beats = ceil((scene.board.serve_at - scene.tick) / _BEAT)
        if ball and beats <= _MOST_BEATS and not scene.board.ending:
            size = min(court.width, court.height) * 0.045
            x = clamp(ball.position.x + size, size, court.width - size)  # Clear of any net line.
            y = ball.position.y + (ball.shape.radius + size * 1.1) * (
                1 if ball.position.y < court.height * 0.75 else -1
            )
            tint = rgba(rgb(self._styles.style.colors.text))
            self._glyphs(list(str(max(1, beats))), complex(x, y), size, tint)

    def _glyphs(
        self, names: list[str], place: complex, size: float, tint: Rgba, step: float = _GLYPH_STEP
    ) -> None:
        draw_glyphs(self._graphics, self._styles, names, place, size, tint, step)


def draw_glyphs(
    graphics: Graphics,
    styles: StyleResolver,
    names: list[str],
    place: complex,
    size: float,
    tint: Rgba,
    step: float = _GLYPH_STEP,
) -> None:
    """A centred row of the theme's own digits or signs."""
    for index, name in enumerate(names):
        picture = graphics.pictures[styles.frame(name)]
        at = place + (index - (len(names) - 1) / 2) * size * step
        height = size * _GLYPH_HEIGHT
        quad = corners(at, height * picture.width / picture.height, height)
        graphics.canvas.draw(picture, quad, tint)
