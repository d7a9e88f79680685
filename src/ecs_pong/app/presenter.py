"""Shows a scene in the window, in whichever theme the settings call for at the moment."""

from ecs_pong.app.window import GameWindow
from ecs_pong.modes.theme import Theme
from ecs_pong.sim.scene import Scene
from ecs_pong.view.render import RenderSystem
from ecs_pong.view.sound import notes_for


class Presenter:
    def __init__(self, window: GameWindow, scene: Scene, silent: bool = False) -> None:
        self._window = window
        self._scene = scene
        self._silent = silent
        self.start_afresh()

    @property
    def theme(self) -> Theme:
        return self._window.profile.theme(self._scene.stage.theme)

    @property
    def render(self) -> RenderSystem:
        if self._made_for != (self.theme, self._window.profile.settings.reduced_motion):
            self.start_afresh()
        return self._render

    def start_afresh(self) -> None:
        """Drop all effects, as after a jump in time."""
        self._made_for = self.theme, self._window.profile.settings.reduced_motion
        self._render = RenderSystem(self._window.graphics, self._scene, *self._made_for)
        if not self._silent:
            self._window.speaker.load(self._render.styles)

    def advance(self, quietly: bool = False) -> None:
        """Call once after each tick."""
        render = self.render
        render.advance()
        if self._scene.cues and not (self._silent or quietly):
            self._window.speaker.play(notes_for(self._scene, render.styles), self._scene.tick)
