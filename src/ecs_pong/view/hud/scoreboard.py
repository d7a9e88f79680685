"""Scores, games, lives, the clock, the level, the countdown, labels and the result."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from ecs_pong.scene.result_text import final_score, headline
from ecs_pong.scene.scene import Figure, Scene
from ecs_pong.sim.components import Label
from ecs_pong.sim.units import TICKS_PER_SECOND, clamp, clock, ticks
from ecs_pong.view.court.effects import FLASH_GAP
from ecs_pong.view.court.painter import GLYPH_STEP, Painter
from ecs_pong.view.gl.colors import Rgba, rgb, rgba
from ecs_pong.view.gl.geometry import place_of

_POP_SECONDS = 0.35
_BEAT = 30  # Ticks for each number of the countdown.
_MAX_BEATS = 3  # A longer wait is not counted, as the beats would be taken for seconds.
_MAX_HEARTS = 5
_MAX_BARS = 5


class PlacedLabel(NamedTuple):
    label: Label
    place: complex
    side: str | None = None


class Scoreboard:
    def __init__(self, painter: Painter, scene: Scene) -> None:
        self._painter, self._styles = painter, painter.styles
        self._scene = scene
        self._scores = scene.board.scores
        self._seated = {each.side for each in scene.figures.values() if each.role == "paddle"}
        self._popped: dict[str | None, float] = {}

    def advance(self, now: float) -> None:
        """Call once a tick."""
        scores = self._scene.board.scores
        for side, points in scores.items():
            may_pop = now - self._popped.get(side, -FLASH_GAP) >= FLASH_GAP
            if points != self._scores.get(side) and may_pop:
                self._popped[side] = now
        self._scores = scores

    def draw(self, labels: dict[int, Figure], interpolation: float, now: float) -> None:
        placed = [
            PlacedLabel(it.label, place_of(it, interpolation), it.side)
            for it in labels.values()
            if it.label
        ]
        for each in (*placed, *self._default_labels({each.label.show for each in placed})):
            self._draw_label(each, now)
        self._draw_countdown()

    def draw_result(self) -> None:
        painter, court = self._painter, self._scene.layout.court
        middle, size = complex(court.width, court.height) / 2, min(court.width, court.height) / 10
        tint = rgba(rgb(painter.style.colors.text))
        painter.plate(middle, size * 6.4, size * 2.6, 0.85)
        painter.write(headline(self._scene), middle + size * 0.45j, size, tint, room=size * 6)
        painter.write(final_score(self._scene), middle - size * 0.6j, size / 2, tint, room=size * 6)

    def _default_labels(self, shown: set[str]) -> Iterator[PlacedLabel]:
        """Along the top: what the mode has given no label of its own."""
        layout, board = self._scene.layout, self._scene.board
        width, height = layout.court.width, layout.court.height
        sides = sorted(layout.sides, key=lambda side: side.end_x)
        alone = len(sides) == 1
        size = min(width, height) * (0.058 if alone else 0.1)
        y = height - size * (0.95 if alone else 0.45 + self._styles.style.score_size * 0.6)
        if shown.isdisjoint(("score", "lives")):
            drop = 1.5 if board.games else 1.1
            gap = width * min(0.26, 0.8 / max(1, len(sides)))
            digits = max(map(len, map(str, board.scores.values())), default=1)
            row = (digits + 1) * GLYPH_STEP * self._styles.style.score_size
            most = size if alone else gap / row  # So that long scores do not run together.
            for index, side in enumerate(sides):
                x = width / 2 + (index - (len(sides) - 1) / 2) * gap
                yield PlacedLabel(Label("score", size=min(size, most)), complex(x, y), side.name)
                if layout.shows_lives:
                    place = complex(width * 0.88, y) if alone else complex(x, y - size * drop)
                    lives = Label("lives", size=min(width, height) * 0.036)
                    yield PlacedLabel(lives, place, side.name)
        if layout.time_limit and "time" not in shown:
            yield PlacedLabel(Label("time", size=size * 0.7), complex(width * 0.11, y))
        if layout.has_levels and "level" not in shown and board.level:
            below = size * 1.2 if layout.time_limit else 0
            yield PlacedLabel(Label("level", size=size * 0.62), complex(width * 0.11, y - below))

    def _draw_label(self, placed: PlacedLabel, now: float) -> None:
        scene, style = self._scene, self._styles.style
        (label, place, side), board = placed, scene.board
        own = style.colors.score if label.show == "score" else None
        tint = rgba(rgb(own) if own else self._styles.text_color(side))
        if label.show == "score" and side in board.scores:
            left = max(0.0, 1 - (now - self._popped.get(side, -_POP_SECONDS)) / _POP_SECONDS)
            size = label.size * style.score_size * (1 + style.score_pop * min(left, 1) ** 2)
            digits = str(board.scores[side])
            if side not in self._seated:  # It may be a count of what lies behind it.
                across = (len(digits) + 0.4) * size * GLYPH_STEP
                self._painter.plate(place, across, size * 1.3, 0.85)
            self._painter.glyphs(digits, place, size, tint)
            if board.games and side in board.games:
                self._draw_games(board.games[side], place, label.size * style.score_size, tint)
        elif label.show == "lives" and side in board.lives:
            count = board.lives[side]
            hearts = ["life"] * count if count <= _MAX_HEARTS else ["life", *str(count)]
            self._painter.glyphs(hearts, place, label.size, tint, step=1.3)
        elif label.show == "time":
            shown = scene.tick
            if limit := scene.layout.time_limit:  # It counts down, and rounds up to a second.
                shown = max(0, ticks(limit) - scene.tick) + TICKS_PER_SECOND - 1
            self._painter.glyphs(clock(shown), place, label.size, tint)
        elif label.show in ("level", "text"):
            words = label.text if label.show == "text" else f"Level {board.level}"
            self._painter.write(words, place, label.size, tint)

    def _draw_games(self, won: int, score: complex, size: float, tint: Rgba) -> None:
        """Under a score, a bar for each game that is needed. Those that are won are lit."""
        needed = max(won, self._scene.layout.games)
        if needed > _MAX_BARS:
            self._painter.glyphs(str(won), score - size * 0.8j, size * 0.35, tint)
            return
        unlit = rgba(tint[:3], 0.28)
        for index in range(needed):
            place = score + complex((index - (needed - 1) / 2) * 0.36, -0.7) * size
            self._painter.canvas.box(place, size * 0.28, size * 0.1, tint if index < won else unlit)

    def _draw_countdown(self) -> None:
        scene, court = self._scene, self._scene.layout.court
        ball = scene.figures.get(scene.board.serving)
        beats = ceil((scene.board.serve_at - scene.tick) / _BEAT)
        if ball and beats <= _MAX_BEATS and not scene.board.ending:
            size = min(court.width, court.height) * 0.045
            x = clamp(ball.position.x + size, size, court.width - size)  # Clear of any net line.
            gap = ball.shape.radius + size * 1.1
            y = ball.position.y + (gap if ball.position.y < court.height * 0.75 else -gap)
            tint = rgba(rgb(self._styles.style.colors.text))
            self._painter.glyphs(str(max(1, beats)), complex(x, y), size, tint)
