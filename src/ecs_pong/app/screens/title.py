from ecs_pong.app.demo import Demo
from ecs_pong.app.menu import Row
from ecs_pong.app.plan import Plan
from ecs_pong.app.screens.screen import MenuScreen, Navigator
from ecs_pong.app.ui import MIDDLE, Box, Page
from ecs_pong.modes import folders, load_mode
from ecs_pong.sim.physics.shape import Shape

_LOGO = complex(MIDDLE, 540)


class TitleScreen(MenuScreen):
    menu_box = Box(300, 90, 360, 350)
    veil = 0.35

    def __init__(self, navigator: Navigator, usual: Plan) -> None:
        self._demo = Demo(navigator.window, usual.mode)
        super().__init__(navigator, self._demo)
        self._usual = usual

    def rows(self) -> list[Row]:
        play, two_players = self.navigator.play, folders.defaults().two_player_mode
        return [
            Row("Play", lambda: play(self._usual)),
            Row("2 players", lambda: play(Plan(load_mode(two_players)))),
            self.link("Modes", "modes"),
            self.link("High scores", "scores"),
            self.link("Replays", "replays"),
            self.link("Settings", "settings"),
            Row("Quit", self.window.on_close),
        ]

    def back(self) -> None:
        """One Escape too many must not quit."""

    def draw_details(self, page: Page) -> None:
        page.box(Box(290, 80, 380, 370), "background", 0.8)
        page.write("E  C  S", _LOGO + 84j, 24, "quiet")
        if not self._demo.draw_look("logo", _LOGO, Shape(180, 60)):
            page.write("PONG", _LOGO, 120)
