"""Text that follows the play: the rally, match point, and what each power-up is."""

from collections import Counter
from collections.abc import Mapping
from math import ceil

from ecs_pong.scene.scene import Figure, PowerUp, Scene
from ecs_pong.scene.stakes import stakes
from ecs_pong.sim.units import TICKS_PER_SECOND, clamp
from ecs_pong.view.court.painter import Painter
from ecs_pong.view.gl.colors import Rgb, rgb, rgba
from ecs_pong.view.gl.geometry import place_of

_POP_SECONDS = 0.25
_MAX_CAPTIONS = 12


class Captions:
    """Sizes are shares of the court's short side. Text keeps its size, as each size is cached."""

    def __init__(self, painter: Painter, scene: Scene) -> None:
        self._painter, self._styles = painter, painter.styles
        self._scene = scene
        self._drama = painter.style.drama
        self._court = court = scene.layout.court
        self._unit = min(court.width, court.height) * painter.style.text_size
        self._board = scene.board
        self._stakes = stakes(scene.layout, scene.board)
        self._rally = scene.status.rally()
        self._announced_at = self._hit_at = float("-inf")

    def advance(self, now: float) -> None:
        """Call once a tick."""
        board, rally = self._scene.board, self._scene.status.rally()
        if board != self._board:
            at_stake = stakes(self._scene.layout, board)
            if at_stake != self._stakes:
                self._stakes, self._announced_at = at_stake, now
        if rally > self._rally:
            self._hit_at = now
        self._board, self._rally = board, rally

    def draw(self, pickups: Mapping[int, Figure], interpolation: float, now: float) -> None:
        if self._scene.board.ending:
            return
        if 0 < self._drama.rally_from <= self._rally and len(self._scene.layout.sides) > 1:
            self._draw_rally(now)
        self._draw_stakes(now)
        if len(pickups) <= _MAX_CAPTIONS:
            for figure in pickups.values():
                self._draw_caption(figure, interpolation)
        rows: Counter[bool] = Counter()
        on_the_right = {side.name for side in self._scene.layout.sides if side.end_x > 0}
        for power_up in self._scene.status.power_ups:
            is_right = power_up.side in on_the_right
            self._draw_power_up(power_up, is_right, rows[is_right])
            rows[is_right] += 1

    def _draw_rally(self, now: float) -> None:
        style, heat = self._styles.style, self._drama.heat_after(self._rally)
        color = rgb(heat.color if heat else style.colors.quiet)
        pop = clamp(1 - (now - self._hit_at) / _POP_SECONDS, 0, 1) ** 2
        size = self._unit * 0.055 * (1 + style.score_pop * pop * self._styles.allows_motion)
        place = complex(self._court.width / 2, self._court.height * 0.17)
        self._plate(place - self._unit * 0.018j, self._unit * 0.03, self._unit * 0.12)
        self._painter.glyphs(str(self._rally), place, size, rgba(color))
        self._write(self._drama.words.rally, place - self._unit * 0.054j, 0.028, color)

    def _draw_stakes(self, now: float) -> None:
        if not (self._stakes and (words := getattr(self._drama.words, self._stakes.kind))):
            return
        sides = self._stakes.sides
        color = self._styles.text_color(sides[0] if len(sides) == 1 else None)
        size = 0.1 if now - self._announced_at < self._drama.announce_seconds else 0.036
        place = complex(self._court.width / 2, self._court.height * 0.69)
        self._plate(place, self._unit * 0.03, size * self._unit * 1.4)
        self._write(words, place, size, color)

    def _draw_caption(self, pickup: Figure, interpolation: float) -> None:
        if pickup.sprite and pickup.sprite.caption:
            place = place_of(pickup, interpolation)
            below = pickup.shape.extent()[1] + self._unit * 0.02
            color = rgb(self._styles.style.colors.quiet)
            self._write(pickup.sprite.caption, place - below * 1j, 0.027, color)

    def _draw_power_up(self, power_up: PowerUp, is_right: bool, row: int) -> None:
        """At its taker's end: whose it is, what it is, and the seconds and share that are left."""
        unit, tint = self._unit, rgba(self._styles.text_color(power_up.side))
        width, inset = min(unit * 0.42, self._court.width * 0.3), self._court.width * 0.08
        left = self._court.width - inset - width if is_right else inset
        place = complex(left, unit * (0.13 + 0.055 * row))
        words = power_up.name
        if power_up.side and len(self._scene.layout.sides) > 1:
            words = f"{self._styles.side_name(power_up.side)}: {words}"
        self._painter.write(words, place, unit * 0.03, tint, "left", width * 0.84)
        if power_up.until:
            ticks_left = max(0, power_up.until - self._scene.tick)
            seconds = f"{ceil(ticks_left / TICKS_PER_SECOND)} s"
            self._painter.write(seconds, place + width, unit * 0.03, tint, "right")
            share = min(1.0, ticks_left / max(1, power_up.until - power_up.since))
            start = place - unit * 0.022j
            self._painter.canvas.line(start, start + width * share, unit * 0.006, tint)

    def _plate(self, place: complex, width: float, height: float) -> None:
        """Dims a net line that runs behind text. An arena's picture is left as it is."""
        if not self._scene.layout.backdrop:
            self._painter.plate(place, width, height, 0.6)

    def _write(self, words: str, place: complex, size: float, color: Rgb) -> None:
        room = self._court.width * 0.9
        self._painter.write(words, place, size * self._unit, rgba(color), room=room)
