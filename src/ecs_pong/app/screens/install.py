from collections.abc import Callable
from pathlib import Path

from ecs_pong.app.match.demo import Demo
from ecs_pong.app.screens.screen import Backdrop, MenuScreen, Navigator
from ecs_pong.app.widgets.menu import Row
from ecs_pong.app.widgets.page import Box, Page
from ecs_pong.modes import ModeError, load_mode
from ecs_pong.modes.problems import printable
from ecs_pong.store.files import well_formed
from ecs_pong.store.packs.archive import PackError
from ecs_pong.store.packs.install import AlreadyInstalledError, install

_REPORT = Box(130, 270, 700, 290)


class InstallScreen(MenuScreen):
    """Installs a pack that was dropped on the window, and says what happened."""

    menu_box = Box(300, 130, 360, 104)

    def __init__(
        self, navigator: Navigator, backdrop: Backdrop, pack: Path, on_installed: Callable[[], None]
    ) -> None:
        super().__init__(navigator, backdrop)
        self._pack, self._on_installed = pack, on_installed
        self._install(replace=False)

    def rows(self) -> list[Row]:
        return self._rows

    def draw_details(self, page: Page) -> None:
        page.paragraph(self._report, _REPORT, 22)

    def _install(self, replace: bool) -> None:
        back = Row("Back", self.back)
        try:
            installed = install(self._pack, replace)
            self._on_installed()
            self.backdrop = Demo(self.window, load_mode(installed.file))
        except AlreadyInstalledError as error:
            question = f"You have a mode called {error.name!r}. Replace it with {self._pack.name}?"
            keep, swap = Row("Keep mine", self.back), Row("Replace", lambda: self._install(True))
            self._say("Replace it?", question, keep, swap)
        except PackError as error:
            self._say("Not installed", f"{self._pack.name}: {error}", back)
        except ModeError as error:  # Its art could not be loaded.
            self._say("Installed, but broken", str(error), back)
        else:
            play = Row("Play it", lambda: self.navigator.open("setup", self.backdrop))
            self._say("Installed", installed.report, play, back)

    def _say(self, heading: str, report: str, *rows: Row) -> None:
        self.heading, self._rows = heading, list(rows)
        self._report = "\n".join(map(printable, well_formed(report).split("\n")))
        self.menu.focus(0)
