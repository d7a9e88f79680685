from typing import TYPE_CHECKING

from ecs_pong.app.menu import Row
from ecs_pong.app.screens.results import ResultsScreen
from ecs_pong.app.screens.screen import MenuScreen
from ecs_pong.app.screens.settings import SettingsScreen
from ecs_pong.app.ui import MIDDLE, Box, Page

if TYPE_CHECKING:
    from ecs_pong.app.screens.play import PlayScreen


class PauseScreen(MenuScreen):
    menu_box = Box(320, 200, 320, 250)
    veil = 0.4

    def __init__(self, play: "PlayScreen") -> None:
        super().__init__(play.window, play, play)
        self._play = play

    def rows(self) -> list[Row]:
        play = self._play
        finish = Row("Finish", lambda: ResultsScreen(play).show())
        return [
            Row("Resume", self.back),
            Row("Restart", lambda: play.launcher.play(play.plan)),
            Row("Settings", lambda: SettingsScreen(self.window, play, self).show()),
            *([finish] if play.match.mode.rules.endless else []),
            Row("Quit", play.launcher.title),
        ]

    def draw_details(self, page: Page) -> None:
        bottom = self.menu.box_of(len(self.rows()) - 1).bottom - 20
        page.panel(Box(300, bottom, 360, 550 - bottom))
        page.write("Paused", complex(MIDDLE, 500), 48, "accent")

    def back(self) -> None:
        self._play.resume()

    def on_key(self, name: str) -> None:
        if name == self.profile.settings.bindings()["game"]["pause"]:
            self.back()
        else:
            super().on_key(name)
