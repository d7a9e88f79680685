from dataclasses import replace

from ecs_pong.app.match.demo import Demo
from ecs_pong.app.match.plan import Plan
from ecs_pong.app.screens.screen import MenuScreen, Navigator
from ecs_pong.app.widgets.menu import Row
from ecs_pong.app.widgets.page import Box, Page
from ecs_pong.sim.physics.shape import Shape

_LOGO = complex(190, 598)
_DEMO = Box(380, 220, 548, 440)


class TitleScreen(MenuScreen):
    """The menu and the logo stand beside the demo, so that neither hides the other."""

    menu_box = Box(40, 40, 300, 480)
    row_height = 48

    def __init__(self, navigator: Navigator, usual: Plan) -> None:
        self._demo = Demo(navigator.window, usual.mode)
        super().__init__(navigator, self._demo)
        self._usual = usual

    def rows(self) -> list[Row]:
        play = self.navigator.play
        return [
            Row("Play", lambda: play(replace(self._usual, waits=True))),
            Row(
                "Continue" if self.profile.progress.latest else "Tour",
                self.navigator.tour,
                note="Learn the moves, beat the rivals, earn stars, and try the daily challenge.",
            ),
            self.link(
                "2 players", "two_players", "Two names, a running tally, a handicap and a cup."
            ),
            Row(
                "Online",
                lambda: self.navigator.online(self.backdrop),
                note="Send a friend a ticket, and play any mode together. There are no accounts.",
            ),
            self.link("Modes", "modes", "Sports, party games, arcade games and your own."),
            self.link("High scores", "scores", "The ten best results in each mode."),
            self.link("Replays", "replays", "Watch your last match, or one that you saved."),
            self.link("Settings", "settings", "Opponent, theme, sound, speed and keys."),
            Row("Quit", self.window.on_close, note="Until next time."),
        ]

    def back(self) -> None:
        """One Escape too many must not quit."""

    def draw(self, page: Page) -> None:
        super().draw(page)
        self._demo.draw_framed(page, _DEMO)

    def draw_details(self, page: Page) -> None:
        page.write("E  C  S", _LOGO + 72j, 20, "quiet")
        if not self._demo.draw_look("logo", _LOGO, Shape(156, 52)):
            page.write("PONG", _LOGO, 92, room=300)
        row, mode = self.menu.focused, self._usual.mode
        title, text = (row.label, row.note) if row.note else (mode.title, mode.description)
        page.write(title, complex(_DEMO.left, 180), 36, "accent", "left", _DEMO.width)
        page.paragraph(text, Box(_DEMO.left, 60, _DEMO.width, 88), 21)
        page.key_hints({"\u2191 \u2193": "Move", "Enter": "Choose"}, 44, _DEMO.centre.real)
