"""Shows a scene in the window, in whichever theme the settings call for at the moment."""

from collections.abc import Mapping

from ecs_pong.app.window import GameWindow
from ecs_pong.modes.theme import Theme
from ecs_pong.scene.scene import Cue, Scene
from ecs_pong.view.audio.sound import notes_for
from ecs_pong.view.court.styles import SideStyle
from ecs_pong.view.gl.graphics import Graphics
from ecs_pong.view.render import RenderSystem


class Presenter:
    def __init__(
        self,
        window: GameWindow,
        scene: Scene,
        silent: bool = False,
        sides: Mapping[str, SideStyle] | None = None,
    ) -> None:
        self._window = window
        self.scene = scene
        self._silent = silent
        self._sides = sides
        self.reset()

    @property
    def theme(self) -> Theme:
        return self._window.profile.theme(self.scene.layout.theme)

    @property
    def render(self) -> RenderSystem:
        if self._made_for != (self.theme, self._window.profile.settings.reduced_motion):
            self.reset()
        return self._render

    def reset(self) -> None:
        """Drop all effects, as after a jump in time."""
        self._made_for = self.theme, self._window.profile.settings.reduced_motion
        self._render = self.render_for(self._window.graphics, self.scene)
        if not self._silent:
            self._window.speaker.load(self._render.styles)

    def render_for(self, graphics: Graphics, scene: Scene) -> RenderSystem:
        return RenderSystem(graphics, scene, *self._made_for, self._sides)

    def for_scene(self, scene: Scene) -> "Presenter":
        """Another like this one, for a scene of the same match."""
        return Presenter(self._window, scene, self._silent, self._sides)

    def celebrate(self) -> None:
        court = self.scene.layout.court
        self.scene.cues = [Cue("celebration", 0, None, court.width / 2, court.height / 2)]
        self.advance()

    def advance(self, quietly: bool = False) -> None:
        """Call once after each tick."""
        render = self.render
        render.advance()
        if self.scene.cues and not (self._silent or quietly):
            self._window.speaker.play(notes_for(self.scene, render.styles), self.scene.tick)
