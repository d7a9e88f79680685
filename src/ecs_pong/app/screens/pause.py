from ecs_pong.app.screens.screen import MenuScreen
from ecs_pong.app.widgets.menu import Row
from ecs_pong.app.widgets.page import MIDDLE, Box, Page


class PauseScreen(MenuScreen):
    title = "Paused"
    menu_box = Box(320, 190, 320, 260)
    dimming = 0.4

    def rows(self) -> list[Row]:
        plan = self.navigator.session.plan
        return [
            Row("Resume", self.back),
            Row("Restart", lambda: self.navigator.play(plan)),
            self.link("Settings", "settings"),
            *([Row("Finish", self.navigator.show_results)] if plan.mode.rules.endless else []),
            Row("Quit", self.navigator.title),
        ]

    def draw_details(self, page: Page) -> None:
        bottom = self.menu.box_of(len(self.rows()) - 1).bottom - 20
        page.panel(Box(300, bottom, 360, 550 - bottom))
        page.write(self.title, complex(MIDDLE, 500), 48, "accent", room=320)

    def on_key(self, name: str) -> None:
        if name == self.profile.settings.bindings()["game"]["pause"]:
            self.back()
        else:
            super().on_key(name)
