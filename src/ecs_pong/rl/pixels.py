"""A pixel observation. No theme affects it, and a colour says whose a thing is."""

import numpy as np

from ecs_pong.rl.seat import Viewpoint
from ecs_pong.scene.builder import SceneBuilder
from ecs_pong.scene.scene import Figure
from ecs_pong.sim.components import PaddleControl
from ecs_pong.sim.match import Match
from ecs_pong.view.flat import FlatRenderer, Pixels
from ecs_pong.view.gl.colors import Rgb, rgb

_COLORS = {  # In grey, and in colour.
    "ball": (255, "#ffffff"),
    "own paddle": (220, "#27e0ff"),
    "partner": (190, "#3ddc84"),
    "rival": (150, "#ff4fa3"),
    "pick-up or shot": (130, "#ffd23f"),
    "own": (115, "#2890a8"),
    "brick": (90, "#b78cff"),
    "other": (60, "#5f74ff"),
}


class PixelReader:
    def __init__(self, match: Match, view: Viewpoint, shape: tuple[int, ...]) -> None:
        self._game, self._view, self._is_grey = match.game, view, len(shape) == 2
        self._builder = SceneBuilder(match)
        (right_x, right_y), (up_x, up_y) = view.picture_right, view.picture_up
        self._is_on_its_side = not right_x
        self._is_turned = (right_x, up_y) != (1, 1)
        # The steps through rows and columns that flip the picture, after any swap of the two.
        self._flips = np.s_[:: int(up_y - up_x), :: int(right_x - right_y)]
        if self._is_on_its_side:
            shape = (shape[1], shape[0], *shape[2:])
        self._renderer = FlatRenderer(self._builder.scene, np.zeros(shape, np.uint8), self._color)

    def read(self) -> Pixels:
        if self._builder.is_stale():
            self._builder.update()
        pixels = self._renderer.draw()
        if self._is_turned:
            return (pixels.swapaxes(0, 1) if self._is_on_its_side else pixels)[self._flips].copy()
        return pixels

    def _color(self, figure: Figure, entity: int) -> int | Rgb:
        kind = self._kind(figure, entity)
        grey, color = _COLORS[kind]
        if figure.role in ("brick", "pickup", "portal") and figure.sprite and figure.sprite.color:
            color = figure.sprite.color[0]  # It may be all that tells one sort from another.
        dimming = 2 if figure.meets == "none" else 1
        if self._is_grey:
            return grey // dimming
        red, green, blue = (part // dimming for part in rgb(color))
        return red, green, blue

    def _kind(self, figure: Figure, entity: int) -> str:
        is_ours = figure.side == self._view.place.side
        if figure.role == "ball":
            return "ball"
        if control := self._game.get(entity, PaddleControl):
            is_own = control.seat == self._view.seat
            return "own paddle" if is_own else "partner" if is_ours else "rival"
        if figure.role in ("pickup", "shot"):
            return "pick-up or shot"
        return "own" if is_ours else "brick" if figure.role == "brick" else "other"
