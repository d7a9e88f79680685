"""The Render system. It stands outside the schedule, and runs as often as the display asks."""

from collections.abc import Mapping

import esper

from ecs_pong.modes.theme import Theme
from ecs_pong.scene.scene import Scene
from ecs_pong.sim.physics.shape import Shape
from ecs_pong.sim.units import TICK
from ecs_pong.view.court.effects import EffectPlayer
from ecs_pong.view.court.move_marks import MoveMarks
from ecs_pong.view.court.painter import Painter
from ecs_pong.view.court.sprite_batches import SpriteBatches
from ecs_pong.view.court.styles import SideStyle, StyleResolver
from ecs_pong.view.court.trails import Trails
from ecs_pong.view.gl.colors import rgb
from ecs_pong.view.gl.geometry import Viewport
from ecs_pong.view.gl.graphics import Graphics
from ecs_pong.view.hud.captions import Captions
from ecs_pong.view.hud.scoreboard import Scoreboard


class RenderSystem(esper.Processor):
    """Its only clock is `advance`, so every effect freezes when the match does."""

    def __init__(
        self,
        graphics: Graphics,
        scene: Scene,
        theme: Theme,
        reduced_motion: bool = False,
        sides: Mapping[str, SideStyle] | None = None,
    ) -> None:
        self._scene = scene
        self._court = scene.layout.court
        self._ticks = scene.tick
        self.styles = StyleResolver(theme, scene.layout, sides, not reduced_motion)
        graphics.pictures.load(self.styles.all_frames())
        self.painter = painter = Painter(graphics, self.styles)
        self.effects = EffectPlayer(painter, scene)
        self._sprites = SpriteBatches(painter, scene)
        self._trails = Trails(painter, scene)
        self._scoreboard = Scoreboard(painter, scene)
        self._captions = Captions(painter, scene)
        self._moves = MoveMarks(painter, scene)

    def advance(self) -> None:
        """Call once after each tick, when the scene holds that tick's cues."""
        now, sprites = self._ticks * TICK, self._sprites
        self._ticks += 1
        sprites.sync()
        self._trails.advance({} if sprites.crowded else sprites.balls)
        self.effects.advance(now, sprites.crowded)
        self._scoreboard.advance(now)
        self._captions.advance(now)
        self._moves.advance(now)

    def process(
        self, area: Viewport, interpolation: float = 1.0, show_result: bool = False
    ) -> None:
        """Draw the court from back to front, letterboxed in `area`.

        `interpolation` runs from 0 for the tick before the latest, to 1 for the latest.
        """
        now = (self._ticks - 1 + interpolation) * TICK
        if self._scene.board.ending:
            interpolation = 1.0  # Effects play on, but nothing else moves.
        canvas, sprites, effects = self.painter.canvas, self._sprites, self.effects
        viewport = self.viewport(area)
        sprites.sync()
        recoils, squashes = effects.recoils(now), effects.squashes(now)

        canvas.fill(effects.flashed(rgb(self.styles.style.colors.background), now), viewport)
        with canvas.layer(viewport, self._court.width, self._court.height, effects.shake(now)):
            self._draw_backdrop(now)
            for batch in sprites.other_batches:
                batch.draw(interpolation, now, recoils, squashes)
            self._moves.draw(interpolation, now)
            effects.draw(now)
            self._captions.draw(sprites.pickups, interpolation, now)
            self._trails.draw(sprites.balls, interpolation, now)
            if not sprites.crowded:  # The score must not hide a lone ball, nor a crowd the score.
                self._scoreboard.draw(sprites.labels, interpolation, now)
            for batch in sprites.ball_batches:
                batch.draw(interpolation, now, recoils, squashes)
            if sprites.crowded:
                self._scoreboard.draw(sprites.labels, interpolation, now)
            if show_result and self._scene.board.ending:
                self._scoreboard.draw_result()

    def viewport(self, area: Viewport) -> Viewport:
        """The part of `area` that the court fills."""
        return area.fitted(self._court.width, self._court.height)

    def _draw_backdrop(self, now: float) -> None:
        """A crowd of balls goes without the theme's default one, to save time."""
        if not self._sprites.crowded or self.styles.backdrop != "backdrop":
            x, y = self._court.width / 2, self._court.height / 2
            self.painter.draw_look(self.styles.backdrop, complex(x, y), Shape(x, y), now)
