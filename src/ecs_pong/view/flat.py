"""Draws a scene as flat shapes, into an array. It needs no display and no OpenGL.

The court fills the picture. Each collider is drawn in one colour, and decoration is not.
"""

from collections.abc import Callable
from functools import lru_cache
from math import floor

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from ecs_pong.modes.theme import Theme
from ecs_pong.scene.scene import Figure, Scene
from ecs_pong.sim.physics.shape import Shape
from ecs_pong.view.court.styles import StyleResolver, depth_of, is_item
from ecs_pong.view.gl.colors import Rgb, rgb
from ecs_pong.view.gl.geometry import turn_of

Pixels = NDArray[np.uint8]
"""Rows from the top, then columns, and then red, green and blue unless it is grey."""

Mask = NDArray[np.bool_]
Palette = Callable[[Figure, int], int | Rgb]
"""The shade or colour of a figure, given its entity."""


class FlatRenderer:
    """What does not move is kept drawn, so a frame costs one copy and the things that move."""

    def __init__(self, scene: Scene, blank: Pixels, palette: Palette) -> None:
        self._scene, self._palette = scene, palette
        self._blank = self._background = blank
        self._changed = scene.changes.watch(scene.figures)
        self._fixed: dict[int, _Sprite] = {}
        self._moving: dict[int, _Sprite] = {}

    def draw(self) -> Pixels:
        if self._changed:
            self._update_sprites()
        pixels = self._background.copy()
        for sprite in self._moving.values():
            sprite.draw(pixels)
        return pixels

    def _update_sprites(self) -> None:
        is_background_stale = False
        for entity in self._changed:
            self._moving.pop(entity, None)
            is_background_stale |= self._fixed.pop(entity, None) is not None
            figure = self._scene.figures.get(entity)
            if figure and figure.role != "marking":
                sprite = _Sprite(figure, self._palette(figure, entity), self._scene, self._blank)
                (self._moving if figure.moves else self._fixed)[entity] = sprite
                is_background_stale |= not figure.moves
        self._changed.clear()
        self._moving = _back_to_front(self._moving)
        if is_background_stale:
            self._draw_background()

    def _draw_background(self) -> None:
        self._background = self._blank.copy()
        for sprite in _back_to_front(self._fixed).values():
            sprite.draw(self._background)


class ThemedFlatRenderer(FlatRenderer):
    """In a theme's colours, with the scores."""

    def __init__(self, scene: Scene, theme: Theme, size: tuple[int, int]) -> None:
        super().__init__(scene, np.zeros((size[1], size[0], 3), np.uint8), self._color)
        self._styles, self._size = StyleResolver(theme, scene.layout), size
        self._shown: object = None

    def draw(self) -> Pixels:
        board = self._scene.board
        if self._shown != (shown := (board.scores, board.lives, board.games)):
            self._shown, self._blank = shown, self._scores()
            self._draw_background()
        return super().draw()

    def _color(self, figure: Figure, entity: int) -> Rgb:
        if is_item(figure):  # The theme's choice depends on what else there is.
            own = figure.sprite.color if figure.sprite else ()
            return rgb(own[entity % len(own)] if own else self._styles.style.colors.item[0])
        return self._styles.color(figure, entity)

    def _scores(self) -> Pixels:
        (width, height), board, layout = self._size, self._scene.board, self._scene.layout
        image = Image.new("RGB", self._size, self._styles.style.colors.background)
        pen, font = ImageDraw.Draw(image), ImageFont.load_default(max(1, height // 16))
        for number, side in enumerate(sorted(layout.sides, key=lambda side: side.end_x), 1):
            text = str(board.scores.get(side.name, ""))
            if layout.shows_lives and side.name in board.lives:
                text += f" ({board.lives[side.name]})"
            if board.games and side.name in board.games:
                text += f" [{board.games[side.name]}]"
            place = width * number / (len(layout.sides) + 1), height / 16
            pen.text(place, text, self._styles.text_color(side.name), font, anchor="mm")
        return np.array(image)


class _Sprite:
    """A figure as a block of pixels. While it is on the court, it covers at least one."""

    def __init__(self, figure: Figure, color: int | Rgb, scene: Scene, picture: Pixels) -> None:
        # What is only an outline goes behind others of its role, so that it cannot hide them.
        self.depth = depth_of(figure), figure.meets != "none"
        self._shape, self._position = figure.shape, figure.position
        # A ball's rotation only shows its spin.
        self._rotation = None if figure.role in ("ball", "shot") else figure.rotation
        self._color = np.array(color, np.uint8)
        self._rows, self._columns = picture.shape[:2]
        self._scale_x = self._columns / scene.layout.court.width
        self._scale_y = self._rows / scene.layout.court.height
        is_open = figure.role in ("goal", "portal") or figure.shape.is_hollow
        is_bold = is_open and min(self._rows, self._columns) > 200
        self._line = 2 if is_bold else 1 if is_open or figure.meets == "none" else 0
        self._turn, self._window = 0j, (0, 0, 0, 0)
        self._turn_to(turn_of(self._shape, None))

    def draw(self, pixels: Pixels) -> None:
        if self._rotation:
            self._turn_to(turn_of(self._shape, self._rotation))
        width, height = self._width, self._height
        x, y = self._position.x * self._scale_x, self._rows - self._position.y * self._scale_y
        left, top = floor(x + (1 - width) / 2), floor(y + (1 - height) / 2)
        window = 0, 0, width, height  # The part of the block that is in the picture.
        if left < 0 or top < 0 or left + width > self._columns or top + height > self._rows:
            if not (
                -self._reach_x < x < self._columns + self._reach_x
                and -self._reach_y < y < self._rows + self._reach_y
            ):
                return
            left = min(max(left, 1 - width), self._columns - 1)
            top = min(max(top, 1 - height), self._rows - 1)
            right, bottom = min(width, self._columns - left), min(height, self._rows - top)
            window = max(0, -left), max(0, -top), right, bottom
        if window != self._window:
            self._window, size = window, (width, height, self._scale_x, self._scale_y)
            self._mask = _mask(self._shape, self._turn, self._line, size, window)
        block = pixels[top + window[1] : top + window[3], left + window[0] : left + window[2]]
        block[... if self._mask is None else self._mask] = self._color

    def _turn_to(self, turn: complex) -> None:
        """Rounded so that its ends are within a quarter of a pixel, and masks are used again."""
        steps = 4 * max(1.0, self._shape.half_sides()[0] * max(self._scale_x, self._scale_y))
        turn = complex(round(turn.real * steps), round(turn.imag * steps))
        turn /= abs(turn)
        if turn != self._turn:
            reach_x, reach_y = self._shape.extent_at(turn.real, turn.imag)
            self._reach_x, self._reach_y = reach_x * self._scale_x, reach_y * self._scale_y
            self._width = max(1, round(2 * self._reach_x))
            self._height = max(1, round(2 * self._reach_y))
            self._turn, self._window = turn, (0, 0, 0, 0)


def _back_to_front(sprites: dict[int, _Sprite]) -> dict[int, _Sprite]:
    return dict(sorted(sprites.items(), key=lambda item: (item[1].depth, item[0])))


@lru_cache(maxsize=512)
def _mask(
    shape: Shape,
    turn: complex,
    line: int,
    size: tuple[int, int, float, float],
    window: tuple[int, int, int, int],
) -> Mask | None:
    """Which pixels of a block the shape covers, or None for all. A `line` of 0 fills it."""
    (width, height, scale_x, scale_y), (left, top, right, bottom) = size, window
    xs = (np.arange(left, right) + (1 - width) / 2) / scale_x
    ys = (np.arange(top, bottom) + (1 - height) / 2) / -scale_y
    upright = (xs + 1j * ys[:, None]) / turn
    over_x, over_y = abs(upright.real) - shape.half_width, abs(upright.imag) - shape.half_height
    # The signed distance from each pixel's centre to the outline, which is below 0 within it.
    distance = np.hypot(np.maximum(over_x, 0), np.maximum(over_y, 0)) - shape.radius
    distance += np.minimum(np.maximum(over_x, over_y), 0)
    pixel = 1 / min(scale_x, scale_y)
    edge = max(0.0, 0.75 * pixel - shape.half_sides()[1])  # A thin shape grows, to leave no gaps.
    mask: Mask = distance <= edge
    if line:
        mask &= distance >= -line * pixel
    return None if mask.all() else mask
