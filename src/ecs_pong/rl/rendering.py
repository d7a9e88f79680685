"""What `render` shows of an environment's match: a window, or frames as arrays."""

from typing import TYPE_CHECKING

from ecs_pong.modes.folders import defaults
from ecs_pong.modes.theme import load_theme
from ecs_pong.scene.builder import SceneBuilder
from ecs_pong.sim.events import Event
from ecs_pong.sim.match import Match
from ecs_pong.view.flat import Pixels, ThemedFlatRenderer
from ecs_pong.view.platform.display import opening_a_window, size_for

if TYPE_CHECKING:
    from ecs_pong.rl.window import EnvWindow

_SIZE = (640, 480)  # At most. A frame has the proportions of the court.


class Renderer:
    def __init__(self, match: Match) -> None:
        self._theme = load_theme(match.mode.theme or defaults().theme)
        self._size = size_for(match.mode.court, _SIZE)
        self._window: EnvWindow | None = None
        self.watch(match)

    def watch(self, match: Match) -> None:
        self._builder = SceneBuilder(match)
        self._flat = ThemedFlatRenderer(self._builder.scene, self._theme, self._size)

    def frame(self) -> Pixels:
        self._builder.update()
        return self._flat.draw()

    def advance(self, events: list[Event]) -> None:
        """Call after each tick, for the window's trails and sparks."""
        if self._window:
            self._builder.update(events)
            self._window.advance(self._builder.scene)

    def show(self, frame_seconds: float) -> None:
        if self._window is None or self._window.is_inherited:
            with opening_a_window():
                from ecs_pong.rl.window import EnvWindow

                self._window = EnvWindow(self._theme, self._size)
        self._builder.update()
        self._window.show(self._builder.scene, frame_seconds)

    def close(self) -> None:
        if self._window:
            self._window.close()
            self._window = None
