"""The list of a tour's stages, an act at a time, beside all about the one in focus."""

from collections.abc import Callable, Collection
from datetime import date
from functools import partial
from pathlib import Path

from ecs_pong.app.match.plan import Plan
from ecs_pong.app.screens.screen import Backdrop, MenuScreen, Navigator
from ecs_pong.app.tour.drawing import draw_face, draw_goals, draw_star, draw_stars
from ecs_pong.app.tour.looks import LooksScreen
from ecs_pong.app.tour.play import StageScreen
from ecs_pong.app.widgets.menu import Row, choice
from ecs_pong.app.widgets.page import Box, Page, counted
from ecs_pong.modes import ModeError
from ecs_pong.tour import daily, standing
from ecs_pong.tour.format import STARS_A_STAGE, Stage
from ecs_pong.tour.load import Challenge, Tour, listed, load_tour, name_of

_CARD = Box(440, 62, 480, 540)
_INSIDE = _CARD.inset(26, 20)
_STAGES_A_PAGE = 6
_DAILY = "Daily challenge"


class TourScreen(MenuScreen):
    """It opens where the player left off or, given the stage just played, on what follows it."""

    menu_box = Box(40, 62, 372, 490)
    row_height = 49

    def __init__(self, navigator: Navigator, backdrop: Backdrop, after: Challenge | None) -> None:
        super().__init__(navigator, backdrop)
        self._progress, self._paths = self.profile.progress, listed()
        latest = [path for path in self._paths if name_of(path) == self._progress.latest]
        self._path = after.tour.path if after else (latest or self._paths)[0]
        self._error = ""
        self._page = 0
        self._pages: list[standing.Act] = []
        self._show(after.tour if after else self._loaded() or load_tour(self._paths[0]))
        if after and after.day:
            self.menu.focus(len(self._names))
        elif after:
            names = standing.open_stages(self._tour.file, self._stars)
            later = names[names.index(after.name) :] if after.name in names else names
            self._go_to(later[:2][-1] if self._stars.get(after.name) else later[0])

    @property
    def _stars(self) -> dict[str, set[int]]:
        return self._progress.stars(self._tour.name)

    @property
    def _names(self) -> list[str]:
        return self._pages[self._page].stages

    def rows(self) -> list[Row]:
        file = self._tour.file
        rows = [Row(file.stages[it].title, partial(self._play, it), "") for it in self._names]
        if file.daily:
            today = partial(self._tour.daily, date.today())
            rows.append(Row(_DAILY, partial(self._start, today), ""))
        if file.prizes:
            rows.append(Row("Paddle and trail", self._open_looks))
        if len(self._paths) > 1:
            rows.append(choice("Tour", self._paths, self._path, self._switch, lambda it: it.stem))
        return [*rows, Row("Back", self.back)]

    def on_intent(self, intent: str) -> None:
        if intent in ("left", "right") and not self.menu.focused.change:
            self._page = (self._page + (1 if intent == "right" else -1)) % len(self._pages)
            self.menu.focus(min(self.menu.index, len(self._names) - 1))
        else:
            super().on_intent(intent)

    def on_pointer(self, place: complex, clicked: bool) -> None:
        if clicked and Box(40, 556, 372, 50).contains(place):
            self.menu.focus(0)
            self.on_intent("left" if place.real < 150 else "right")
        else:
            super().on_pointer(place, clicked)

    def draw_footer(self, page: Page) -> None:
        turn = "Change" if self.menu.focused.change else "Other acts"
        page.key_hints({"Enter": "Choose", "\u2190 \u2192": turn, "Esc": "Back"})

    def draw_front(self, page: Page) -> None:
        super().draw_front(page)
        page.write(self._pages[self._page].title, complex(226, 580), 26, "accent", room=300)
        for x, arrow in ((54, "<"), (398, ">")) if len(self._pages) > 1 else ():
            page.write(arrow, complex(x, 580), 26, "quiet")
        playable = standing.open_stages(self._tour.file, self._stars)
        marks = [(self._stars.get(name, set()), name in playable) for name in self._names]
        marks += [(self._daily_stars(), True)] if self._tour.file.daily else []
        for index, (earned, is_open) in enumerate(marks):
            place = self.menu.box_of(index).centre + 130
            color = "background" if index == self.menu.index else ""
            if is_open:
                draw_stars(page, place, 24, earned, color)
            else:
                page.write("Locked", place, 17, color or "quiet")

    def draw_details(self, page: Page) -> None:
        page.panel(_CARD)
        index, file = self.menu.index, self._tour.file
        if self._error and self.menu.focused.change:
            page.paragraph(f"This tour cannot be played.\n{self._error}", _INSIDE, 17)
        elif index < len(self._names):
            name = self._names[index]
            is_open = name in standing.open_stages(file, self._stars)
            advice = "" if is_open else "Clear the stage before it first."
            self._draw_stage(page, file.stages[name], self._stars.get(name, ()), advice)
        elif index == len(self._names) and file.daily:
            days = daily.streak(self._progress.stars(self._tour.daily_name), date.today())
            streak = f"Your streak: {counted(days, 'day')}." if days else "Start a streak."
            stage = daily.challenge_on(date.today(), file).stage
            advice = f"Everyone plays this one today. {streak}"
            self._draw_stage(page, stage, self._daily_stars(), advice)
        else:
            self._draw_total(page)

    def _draw_stage(self, page: Page, stage: Stage, earned: Collection[int], advice: str) -> None:
        left, _, width, _ = _INSIDE
        page.write(stage.title, complex(left, 562), 34, "text", "left", width)
        page.paragraph(stage.about, Box(left, 456, width, 78), 19, "quiet")
        if rival := self._tour.file.rivals.get(stage.rival or ""):
            draw_face(page, rival.face, complex(left + 66, 392), 132)
            page.write(rival.title, complex(left + 150, 434), 28, "accent", "left", width - 150)
            said = f"\u201c{rival.line}\u201d" if rival.line else ""
            page.paragraph(said, Box(left + 150, 312, width - 150, 100), 18)
            page.paragraph(rival.habit, Box(left, 240, width, 74), 18, "accent")
        else:
            draw_stars(page, complex(_CARD.centre.real, 350), 84, earned)
        page.box(Box(left, 238, width, 1), "quiet", 0.5)
        draw_goals(page, Box(left, 108, width, 122), stage.stars, earned, ["to clear it", "", ""])
        page.write(advice, complex(_CARD.centre.real, 86), 17, "quiet", room=width, font="plain")

    def _draw_total(self, page: Page) -> None:
        file, middle = self._tour.file, _CARD.centre
        total = standing.total(self._stars)
        most = max(total, STARS_A_STAGE * len(file.stages))
        draw_star(page, middle + 110j, 140, total > 0)
        page.write(f"{total} of {most} stars", middle - 10j, 40, room=_INSIDE.width)
        if locked := [each for each in file.prizes.values() if each.stars > total]:
            prize = min(locked, key=lambda each: each.stars)
            text = f"{prize.stars - total} more for the {prize.title} {prize.on}"
            page.write(text, middle - 64j, 21, "accent", room=_INSIDE.width)

    def _daily_stars(self) -> set[int]:
        return self._progress.stars(self._tour.daily_name).get(date.today().isoformat(), set())

    def _show(self, tour: Tour) -> None:
        self._tour, self.heading = tour, tour.file.title
        self._pages = [
            standing.Act(act.title, act.stages[first : first + _STAGES_A_PAGE])
            for act in standing.acts_of(tour.file)
            for first in range(0, len(act.stages), _STAGES_A_PAGE)
        ]
        self._go_to(standing.next_stage(tour.file, self._stars))

    def _go_to(self, name: str) -> None:
        self._page = next(at for at, page in enumerate(self._pages) if name in page.stages)
        self.menu.focus(self._names.index(name))

    def _loaded(self) -> Tour | None:
        try:
            self._error = ""
            return load_tour(self._path)
        except ModeError as error:
            self._error = str(error).replace(str(self._path), self._path.name)
            self.profile.tell(f"{self._path.name} has faults.")
            return None

    def _switch(self, path: Path) -> None:
        self._path = path
        if tour := self._loaded():
            self.profile.clear_message()
            self._show(tour)
            self.menu.focus(len(self.rows()) - 2)

    def _open_looks(self) -> None:
        self.navigator.push(LooksScreen(self.navigator, self.backdrop, self._tour))

    def _play(self, name: str) -> None:
        if name in standing.open_stages(self._tour.file, self._stars):
            self._start(partial(self._tour.stage, name))

    def _start(self, set_up: Callable[[], Challenge]) -> None:
        try:
            it = set_up()
            screen = partial(StageScreen, it)
            self.navigator.play(Plan(it.mode, it.players, seed=it.seed, waits=True, screen=screen))
        except ModeError as error:
            self.profile.warn(f"This stage cannot be played: {error.problems[0]}")
