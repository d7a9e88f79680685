from ecs_pong.app.screens.screen import Backdrop, MenuScreen, Navigator
from ecs_pong.app.widgets.menu import Row, choice
from ecs_pong.app.widgets.page import MIDDLE, Box, Page
from ecs_pong.view.gl.text_renderer import Align

_COLUMNS: tuple[tuple[str, float, Align, float], ...] = (
    ("", 130, "right", 50),
    ("Name", 160, "left", 290),
    ("Score", 570, "right", 110),
    ("Rally", 680, "right", 90),
    ("Day", 860, "right", 160),
)


class ScoresScreen(MenuScreen):
    heading = "High scores"
    menu_box = Box(250, 48, 460, 88)
    row_height = 44

    def __init__(self, navigator: Navigator, backdrop: Backdrop) -> None:
        super().__init__(navigator, backdrop)
        self._tables = list(self.profile.scores.tables().items())
        self._shown = 0

    def rows(self) -> list[Row]:
        count = len(self._tables)
        table = choice(
            "Table", range(count), self._shown, self._show, lambda at: f"{at + 1} of {count}"
        )
        return [*([table] if count > 1 else []), Row("Back", self.back)]

    def draw_details(self, page: Page) -> None:
        if not self._tables:
            page.write("None yet. Go and set one!", complex(MIDDLE, 380), 28)
            return
        rules, results = self._tables[self._shown]
        page.write(rules.caption, complex(MIDDLE, 575), 26)
        for title, x, align, _ in _COLUMNS:
            page.write(title, complex(x, 520), 18, "quiet", align)
        for rank, result in enumerate(results, start=1):
            page.card(Box(84, 504 - 36 * rank, 792, 32), "quiet", 0.13)
            cells = rank, result.name, result.score, result.rally, result.day
            for cell, (_, x, align, room) in zip(cells, _COLUMNS, strict=True):
                color = "accent" if rank == 1 else "text"
                page.write(str(cell), complex(x, 520 - 36 * rank), 23, color, align, room, "sans")

    def _show(self, index: int) -> None:
        self._shown = index
