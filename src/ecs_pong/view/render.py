"""The Render system. It stands outside the schedule, and runs as often as the display asks."""

import esper
import numpy as np

from ecs_pong.modes.theme import Theme
from ecs_pong.sim.scene import Scene, Shape
from ecs_pong.sim.units import TICK
from ecs_pong.view.cast import Cast
from ecs_pong.view.colors import ink, rgb
from ecs_pong.view.effects import Fireworks
from ecs_pong.view.geometry import Viewport
from ecs_pong.view.kit import Kit
from ecs_pong.view.layer import Layer
from ecs_pong.view.scoreboard import Scoreboard
from ecs_pong.view.trails import Trails
from ecs_pong.view.verdict import final_score, headline
from ecs_pong.view.wardrobe import Wardrobe


class RenderSystem(esper.Processor):
    """Its only clock is `advance`, so every effect freezes when the match does."""

    def __init__(self, kit: Kit, scene: Scene, theme: Theme, reduced_motion: bool = False) -> None:
        self._kit = kit
        self._scene = scene
        self._court = court = scene.stage.court
        self._ticks = scene.tick
        self.wardrobe = wardrobe = Wardrobe(theme, scene.stage)
        kit.pictures.load(wardrobe.all_frames())
        self.fireworks = Fireworks(kit, wardrobe, court, calm=reduced_motion)
        self._cast = Cast(kit, wardrobe, scene)
        self._trails = Trails(kit, wardrobe)
        self._scoreboard = Scoreboard(kit, wardrobe, scene)
        self._middle = complex(court.width, court.height) / 2
        self._scenery: dict[str, list[Layer]] = {}

    def advance(self) -> None:
        """Call once after each tick, when the scene holds that tick's cues."""
        now, cast = self._ticks * TICK, self._cast
        self._ticks += 1
        cast.catch_up()
        trailing = {} if cast.crowded else cast.balls
        self._trails.follow(trailing)
        self.fireworks.sweep_up(now)
        for cue in self._scene.cues:
            self.fireworks.set_off(cue, now, cast.crowded)
            if cue.kind == "paddle" and cue.figure:
                color = self.wardrobe.color(cue.figure, cue.entity)
                self._trails.dye(trailing, complex(cue.x, cue.y), color)
        self._scoreboard.notice_points(now)

    def process(self, area: Viewport, blend: float = 1.0, verdict: bool = False) -> None:
        """Draw the court, letterboxed in `area`, `blend` of the way through the latest tick."""
        now = (self._ticks - 1 + blend) * TICK
        if self._scene.board.ending:
            blend = 1.0  # Effects play on, but nothing else moves.
        canvas, cast, court = self._kit.canvas, self._cast, self._court
        viewport = self.viewport(area)
        cast.catch_up()
        recoils = self.fireworks.recoils(now)

        background = self.fireworks.lit(rgb(self.wardrobe.style.colors.background), now)
        canvas.fill(background, viewport)
        with canvas.layer(viewport, court.width, court.height, self.fireworks.shake(now)):
            self.draw_look("backdrop", self._middle, (court.width / 2, court.height / 2, 0), now)
            cast.draw(False, blend, now, recoils)
            self.fireworks.draw(now)
            self._trails.draw(cast.balls, blend)
            cast.draw(True, blend, now, recoils)
            self._scoreboard.draw(cast.labels, blend, now)
            if verdict and self._scene.board.ending:
                self._draw_verdict()

    def draw_look(self, name: str, place: complex, shape: Shape, seconds: float) -> bool:
        """A look that belongs to no entity. False if the theme has none of that name."""
        if name not in self._scenery:
            accent = rgb(self.wardrobe.style.colors.accent)
            self._scenery[name] = self._cast.layers(self.wardrobe.look(name), shape, accent)
        for layer in self._scenery[name]:
            layer.draw(np.array([place], np.complex64), seconds)
        return bool(self._scenery[name])

    def viewport(self, area: Viewport) -> Viewport:
        return area.fitted(self._court.width, self._court.height)

    def _draw_verdict(self) -> None:
        style, middle = self.wardrobe.style, self._middle
        size = min(self._court.width, self._court.height) / 10
        self._kit.canvas.box(
            middle, size * 6.4, size * 2.6, ink(rgb(style.colors.background), 0.85)
        )
        write, paint = self._kit.lettering.write, ink(rgb(style.colors.text))
        write(headline(self._scene), middle + size * 0.45j, size, paint, style.font, room=size * 6)
        write(
            final_score(self._scene),
            middle - size * 0.6j,
            size / 2,
            paint,
            style.font,
            room=size * 6,
        )
