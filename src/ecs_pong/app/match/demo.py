"""A silent match that the computer plays against itself, for ever."""

from collections.abc import Mapping
from itertools import count

from arcade.gl import Texture2D

from ecs_pong.app.match.presenter import Presenter
from ecs_pong.app.widgets.page import Box, Page
from ecs_pong.app.window import GameWindow
from ecs_pong.modes.theme import Theme
from ecs_pong.scene.builder import SceneBuilder
from ecs_pong.sim.match import Match, computers
from ecs_pong.sim.mode import Mode
from ecs_pong.sim.physics.shape import Shape
from ecs_pong.sim.ticker import Ticker
from ecs_pong.sim.units import TICK
from ecs_pong.view.court.styles import SideStyle
from ecs_pong.view.gl.colors import rgb
from ecs_pong.view.gl.geometry import Viewport


class Demo:
    is_frozen = False

    def __init__(
        self, window: GameWindow, mode: Mode, sides: Mapping[str, SideStyle] | None = None
    ) -> None:
        self._sides = sides
        self.mode = mode
        self._window = window
        self._seeds = count(1)
        self._ticker = Ticker()
        self._restart()

    @property
    def theme(self) -> Theme:
        return self._window.profile.theme()

    def idle(self, seconds: float) -> None:
        for _ in range(self._ticker.ticks_in(seconds)):
            if self.match.finished:
                self._restart()
            self._builder.update(self.match.step())
            self._presenter.advance()

    def draw_court(self, area: Viewport | None = None) -> None:
        self._presenter.render.process(area or self._window.area, self._ticker.interpolation)

    def draw_framed(self, page: Page, box: Box) -> None:
        """As large as fits in the box. Call it outside `Page.drawing`."""
        box = box.fitted(self.mode.court.width, self.mode.court.height)
        self.draw_court(page.pixels_of(box))
        with page.drawing():
            page.card(box.inset(-6, -6), "quiet", 0.5, line=2)

    def thumbnail(self, width: int, height: int) -> Texture2D:
        """The court as it stands, upside down as OpenGL has it."""
        self.idle(2 * TICK)  # Levels are laid out in the first tick.
        context = self._window.ctx
        texture = context.texture((width, height))
        with context.framebuffer(color_attachments=[texture]).activate():
            self._window.graphics.canvas.fill(rgb(self.theme.style.colors.background))
            self.draw_court(Viewport(0, 0, width, height))
        return texture

    def draw_look(self, name: str, place: complex, shape: Shape) -> bool:
        """One of the theme's looks, on the layer that is open. False if it has none."""
        return self._presenter.render.painter.draw_look(name, place, shape, self.match.tick * TICK)

    def _restart(self) -> None:
        players = computers(self.mode) if self.mode.ai_levels else {}
        self.match = Match(self.mode, next(self._seeds), players)
        self._builder = SceneBuilder(self.match)
        self._presenter = Presenter(
            self._window, self._builder.scene, silent=True, sides=self._sides
        )
