"""Choosing among the paddles and trails that stars have unlocked."""

from ecs_pong.app.match.demo import Demo
from ecs_pong.app.screens.screen import Backdrop, MenuScreen, Navigator
from ecs_pong.app.tour.drawing import draw_star
from ecs_pong.app.widgets.menu import Row, choice
from ecs_pong.app.widgets.page import Box, Page, counted
from ecs_pong.modes import folders, load_mode
from ecs_pong.tour import standing
from ecs_pong.tour.load import Tour

_PREVIEW = Box(380, 250, 540, 350)
_MAX_LISTED = 12


class LooksScreen(MenuScreen):
    heading = "Paddle and trail"
    menu_box = Box(230, 62, 500, 150)
    row_height = 50

    def __init__(self, navigator: Navigator, backdrop: Backdrop, tour: Tour) -> None:
        super().__init__(navigator, backdrop)
        self._mode = load_mode(folders.defaults().two_player_mode)
        self._choose()
        self._prizes = tour.file.prizes
        self._stars = standing.total(self.profile.progress.stars(tour.name))
        self._unlocked = standing.unlocked(tour.file, self._stars)

    def rows(self) -> list[Row]:
        settings = self.profile.settings
        return [
            self._chooser("paddle", settings.paddle_look),
            self._chooser("trail", settings.trail_look),
            Row("Back", self.back),
        ]

    def draw(self, page: Page) -> None:
        super().draw(page)
        self._demo.draw_framed(page, _PREVIEW)

    def draw_details(self, page: Page) -> None:
        page.write(f"You have {counted(self._stars, 'star')}", 40 + 584j, 24, "accent", "left", 310)
        prizes = sorted(self._prizes.values(), key=lambda prize: prize.stars)[:_MAX_LISTED]
        for index, prize in enumerate(prizes):
            place = complex(52, 540 - index * min(39, 320 / len(prizes)))
            is_unlocked = prize.stars <= self._stars
            color = "text" if is_unlocked else "quiet"
            draw_star(page, place, 24, is_unlocked)
            page.write(str(prize.stars), place + 50, 20, color, "right", 34)
            page.write(f"{prize.title} {prize.on}", place + 66, 20, color, "left", 240)

    def _choose(self, **looks: str) -> None:
        if looks:
            self.profile.change(**looks)
        sides = {self._mode.sides[0]: self.profile.own_style()}
        self.backdrop = self._demo = Demo(self.window, self._mode, sides)

    def _chooser(self, part: str, now: str) -> Row:
        titles = {"": "Plain"} | {k: v.title for k, v in self._unlocked.items() if v.on == part}
        return choice(
            part.capitalize(),
            list(titles),
            now,
            lambda look: self._choose(**{f"{part}_look": look}),
            lambda look: titles.get(look, "Another"),
            "This theme draws no trails." if part == "trail" and not self.theme.style.trail else "",
        )
