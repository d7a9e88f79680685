from pathlib import Path

from ecs_pong.app.demo import Demo
from ecs_pong.app.menu import Row
from ecs_pong.app.screens.screen import Backdrop, MenuScreen, Navigator
from ecs_pong.app.ui import Box, Page
from ecs_pong.modes import ModeError, folders, load_mode
from ecs_pong.sim.mode import Mode
from ecs_pong.view.colors import rgb

_PREVIEW = Box(380, 196, 540, 390)
_CAPTION = Box(380, 50, 540, 90)


class PickerScreen(MenuScreen):
    """Every mode, the user's own too, with a live preview of the one in focus."""

    heading = "Modes"
    menu_box = Box(40, 28, 300, 560)
    row_height = 40

    def __init__(self, navigator: Navigator, backdrop: Backdrop) -> None:
        super().__init__(navigator, backdrop)
        self._modes = {path: _loaded(path) for path in folders.listed("mode")}
        self._preview: Demo | None = None

    def rows(self) -> list[Row]:
        return [
            Row(_caption(path, mode), self._choose)
            if isinstance(mode, Mode)
            else Row(f"{folders.name_of(path)} (broken)")
            for path, mode in self._modes.items()
        ] + [Row("Back", self.back)]

    def on_update(self, delta_time: float) -> None:
        path, mode = self._in_focus()
        if not isinstance(mode, Mode):
            self._preview = None
        elif self._preview and self._preview.mode is mode:
            self._preview.idle(delta_time)
        elif path:
            try:
                self._preview = Demo(self.window, mode)
            except ModeError as error:  # Its art could not be loaded.
                self._modes[path] = error

    def draw(self, page: Page) -> None:
        self.window.graphics.canvas.fill(rgb(self.theme.style.colors.background))
        if self._preview:
            self._preview.draw_court(page.pixels_of(_PREVIEW))
        with page.drawing():
            self.draw_front(page)

    def draw_details(self, page: Page) -> None:
        _, mode = self._in_focus()
        page.outline(_PREVIEW, "quiet", 0.5)
        inside = Box(
            _PREVIEW.left + 16, _PREVIEW.bottom + 16, _PREVIEW.width - 32, _PREVIEW.height - 32
        )
        if isinstance(mode, Mode):
            page.write(
                mode.title, complex(_CAPTION.left, 162), 26, "accent", "left", _CAPTION.width
            )
            page.paragraph(mode.description, _CAPTION, 21)
        elif mode:
            page.paragraph(str(mode), inside, 17)
        else:
            folder = folders.data_folder() / "modes"
            where = f"Modes of your own appear here if they are in\n{folder}"
            page.paragraph(f"{where}\n\nTo install a pack, drop it on this window.", inside, 19)

    def _in_focus(self) -> tuple[Path | None, Mode | ModeError | None]:
        return [*self._modes.items(), (None, None)][self.menu.index]

    def _choose(self) -> None:
        self.on_update(0.0)
        if self._preview:
            self.navigator.open("setup", self._preview)


def _caption(path: Path, mode: Mode) -> str:
    """A user's mode may have inherited its title, so its file's name is shown too."""
    is_clear = folders.is_shipped(path) or mode.title.casefold() == mode.name.casefold()
    return mode.title if is_clear else f"{mode.title} ({mode.name})"


def _loaded(path: Path) -> Mode | ModeError:
    try:
        return load_mode(path)
    except ModeError as error:
        return error
