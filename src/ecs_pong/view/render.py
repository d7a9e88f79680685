"""The Render system. It stands outside the schedule, and runs as often as the display asks."""

from collections.abc import Mapping

import esper
import numpy as np

from ecs_pong.modes.theme import Theme
from ecs_pong.sim.physics.shape import Shape
from ecs_pong.sim.scene import Scene
from ecs_pong.sim.units import TICK
from ecs_pong.view.captions import Captions
from ecs_pong.view.colors import Rgb, rgb, rgba
from ecs_pong.view.effects import EffectPlayer
from ecs_pong.view.geometry import Viewport, interpolated
from ecs_pong.view.graphics import Graphics
from ecs_pong.view.layer import Layer
from ecs_pong.view.mesh_layer import MeshLayer
from ecs_pong.view.move_marks import MoveMarks
from ecs_pong.view.scoreboard import Scoreboard
from ecs_pong.view.sprite_batches import SpriteBatches
from ecs_pong.view.styles import SideStyle, StyleResolver
from ecs_pong.view.trails import Trails
from ecs_pong.view.verdict import final_score, headline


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
        self._graphics = graphics
        self._scene = scene
        self._court = court = scene.stage.court
        self._ticks = scene.tick
        self.styles = styles = StyleResolver(theme, scene.stage, sides, not reduced_motion)
        graphics.pictures.load(styles.all_frames())
        self.effects = EffectPlayer(graphics, styles, court, reduced_motion)
        self._sprites = SpriteBatches(graphics, styles, scene)
        self._trails = Trails(graphics, styles)
        self._scoreboard = Scoreboard(graphics, styles, scene)
        self._captions = Captions(graphics, styles, scene)
        self._moves = MoveMarks(graphics, styles, scene)
        self._middle = complex(court.width, court.height) / 2
        self._theme_layers: dict[tuple[str, Shape, Rgb | None], list[Layer | MeshLayer]] = {}

    def advance(self) -> None:
        """Call once after each tick, when the scene holds that tick's cues."""
        now, sprites = self._ticks * TICK, self._sprites
        self._ticks += 1
        sprites.sync()
        trailing = {} if sprites.crowded else sprites.balls
        self._trails.follow(trailing)
        self.effects.remove_finished(now)
        for cue in self._scene.cues:
            self.effects.start(cue, now, sprites.crowded)
            if cue.kind == "paddle" and cue.figure:
                color = self.styles.color(cue.figure, cue.entity)
                colors = self.styles.side_style(cue.figure.side).trail or (color,)
                self._trails.recolor(trailing, complex(cue.x, cue.y), colors)
        self._scoreboard.track_scores(now)
        self._captions.follow(now)
        self._moves.follow(now)

    def process(self, area: Viewport, interpolation: float = 1.0, verdict: bool = False) -> None:
        """Draw the court, letterboxed in `area`, interpolated between the last two ticks."""
        now = (self._ticks - 1 + interpolation) * TICK
        if self._scene.board.ending:
            interpolation = 1.0  # Effects play on, but nothing else moves.
        canvas, sprites, court = self._graphics.canvas, self._sprites, self._court
        viewport = self.viewport(area)
        sprites.sync()
        recoils = self.effects.recoils(now)
        sprites.squash(self.effects.squashes(now))

        background = self.effects.flashed(rgb(self.styles.style.colors.background), now)
        canvas.fill(background, viewport)
        with canvas.layer(viewport, court.width, court.height, self.effects.shake(now)):
            whole = Shape(court.width / 2, court.height / 2)
            if not sprites.crowded or self.styles.backdrop != "backdrop":  # A crowd needs the time.
                self.draw_look(self.styles.backdrop, self._middle, whole, now)
            sprites.draw(False, interpolation, now, recoils)
            self._moves.draw_dashes(interpolation, now)
            self._moves.draw_recoveries(interpolation)
            self.effects.draw(now)
            self._captions.draw(sprites.pickups, interpolation, now)
            self._draw_trails_and_heat(interpolation, now)
            if sprites.crowded:  # A crowd must not hide the score, nor the score a lone ball.
                sprites.draw(True, interpolation, now, recoils)
            self._scoreboard.draw(sprites.labels, interpolation, now)
            if not sprites.crowded:
                sprites.draw(True, interpolation, now, recoils)
            if verdict and self._scene.board.ending:
                self._draw_verdict()

    def draw_look(
        self, name: str, place: complex, shape: Shape, seconds: float, color: Rgb | None = None
    ) -> bool:
        """A look that belongs to no entity. False if the theme has none of that name."""
        key = name, shape, color
        if key not in self._theme_layers:
            tint = color or rgb(self.styles.style.colors.accent)
            self._theme_layers[key] = self._sprites.layers(self.styles.look(name), shape, tint)
            for layer in self._theme_layers[key]:
                if name == self.styles.backdrop and isinstance(layer, Layer):
                    layer.prescale()
        for layer in self._theme_layers[key]:
            layer.draw(np.array([place], np.complex64), seconds)
        return bool(self._theme_layers[key])

    def viewport(self, area: Viewport) -> Viewport:
        return area.fitted(self._court.width, self._court.height)

    def _draw_trails_and_heat(self, interpolation: float, now: float) -> None:
        balls, status, style = self._sprites.balls, self._scene.status, self.styles.style
        glows = {
            ball: ("heat", rgb(step.color), step.scale)
            for ball, hits in status.rallies
            if (step := style.drama.heat_after(hits))
        }
        for ball in status.smashed:
            glows[ball] = "smashed", rgb(style.drama.smash_color or style.colors.accent), 1.0
        heads = {ball: color for ball, (_, color, _) in glows.items()}
        self._trails.draw(balls, interpolation, heads, status.smashed)
        for ball in glows.keys() & balls.keys():
            (look, color, scale), figure = glows[ball], balls[ball]
            shape = Shape(radius=max(figure.shape.extent()) * scale)
            place = interpolated(figure.position, interpolation)
            self.draw_look(look, place, shape, now * self.styles.allows_motion, color)

    def _draw_verdict(self) -> None:
        style, middle = self.styles.style, self._middle
        size = min(self._court.width, self._court.height) / 10
        self._graphics.canvas.box(
            middle, size * 6.4, size * 2.6, rgba(rgb(style.colors.background), 0.85)
        )
        write, tint = self._graphics.text_renderer.write, rgba(rgb(style.colors.text))
        write(headline(self._scene), middle + size * 0.45j, size, tint, style.font, room=size * 6)
        write(
            final_score(self._scene),
            middle - size * 0.6j,
            size / 2,
            tint,
            style.font,
            room=size * 6,
        )
