from typing import TYPE_CHECKING

from ecs_pong.app.demo import Demo
from ecs_pong.app.menu import Row
from ecs_pong.app.plan import Plan
from ecs_pong.app.screens.picker import PickerScreen
from ecs_pong.app.screens.recordings import RecordingsScreen
from ecs_pong.app.screens.scores import ScoresScreen
from ecs_pong.app.screens.screen import MenuScreen
from ecs_pong.app.screens.settings import SettingsScreen
from ecs_pong.app.ui import MIDDLE, Box, Page
from ecs_pong.modes import folders, load_mode

if TYPE_CHECKING:
    from ecs_pong.app.launcher import Launcher


_LOGO = complex(MIDDLE, 540)


class TitleScreen(MenuScreen):
    menu_box = Box(300, 90, 360, 350)
    veil = 0.35

    def __init__(self, launcher: "Launcher", usual: Plan) -> None:
        self._demo = Demo(launcher.window, usual.mode)
        super().__init__(launcher.window, self._demo, previous=None)
        self._launcher = launcher
        self._usual = usual

    def rows(self) -> list[Row]:
        launcher, here = self._launcher, (self.window, self.backdrop, self)
        two_players = folders.defaults().two_player_mode
        return [
            Row("Play", lambda: launcher.play(self._usual)),
            Row("2 players", lambda: launcher.play(Plan(load_mode(two_players)))),
            Row("Modes", lambda: PickerScreen(launcher, self).show()),
            Row("High scores", lambda: ScoresScreen(*here).show()),
            Row("Replays", lambda: RecordingsScreen(*here).show()),
            Row("Settings", lambda: SettingsScreen(*here).show()),
            Row("Quit", self.window.on_close),
        ]

    def draw_details(self, page: Page) -> None:
        page.box(Box(290, 80, 380, 370), "background", 0.8)
        page.write("E  C  S", _LOGO + 84j, 24, "quiet")
        if not self._demo.draw_look("logo", _LOGO, (180, 60, 0)):
            page.write("PONG", _LOGO, 120)
