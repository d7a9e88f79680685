"""A stage in play: the usual screen, with its goals in a strip below the court."""

from ecs_pong.app.match.game_session import GameSession
from ecs_pong.app.screens.play import PlayScreen
from ecs_pong.app.screens.screen import Navigator
from ecs_pong.app.tour.attempt import Attempt
from ecs_pong.app.tour.drawing import draw_face, draw_star
from ecs_pong.app.tour.results import StageResultsScreen
from ecs_pong.app.widgets.page import MIDDLE, WIDTH, Box, Page
from ecs_pong.tour.load import Challenge
from ecs_pong.view.gl.geometry import Viewport

_STRIP = 52  # Page units.
_LESSON_LINE = 38
_FACE_ROOM = 70
_LAST_MOMENT_SECONDS = 0.7  # Time to see the end of a match that has no end of its own.


class StageScreen(PlayScreen):
    def __init__(
        self, challenge: Challenge, navigator: Navigator, session: GameSession, needs_focus: bool
    ) -> None:
        self.attempt = Attempt(session, challenge, navigator.window.profile.progress)
        self._stage = challenge.stage
        self._height = _STRIP + _LESSON_LINE * self._stage.lesson
        super().__init__(navigator, session, needs_focus)
        self._done_for = 0.0

    @property
    def court_area(self) -> Viewport:
        area, strip = self.window.area, self.window.page().pixels_of(Box(0, 0, 1, self._height))
        top = min(strip.y + strip.height, area.height - 1)
        return Viewport(0, top, area.width, area.height - top)

    def on_update(self, delta_time: float) -> None:
        super().on_update(delta_time)
        if self.attempt.is_over and not (self.match.finished or self.inspector):
            self._done_for += delta_time
            if self._done_for >= _LAST_MOMENT_SECONDS:
                self.show_results()

    def show_results(self) -> None:
        self.navigator.push(StageResultsScreen(self.navigator, self, self.attempt))

    def draw_overlay(self, page: Page) -> None:
        with page.drawing():
            self._draw_goals(page)

    def _draw_goals(self, page: Page) -> None:
        tally, rival, y = self.attempt.tally, self.attempt.challenge.rival, _STRIP / 2
        if self._stage.lesson:
            page.write(self._stage.about, complex(MIDDLE, _STRIP + 16), 22, "accent")
        width = (WIDTH - (_FACE_ROOM if rival else 0)) / len(self._stage.stars)
        for index, goal in enumerate(self._stage.stars):
            left, holds = index * width + 12, tally.holds(goal)
            is_lost = goal.is_limit and not holds
            color = "quiet" if is_lost else "text"
            page.card(Box(left - 6, 6, width - 10, _STRIP - 12), "quiet", 0.16)
            draw_star(page, complex(left + 16, y), 24, holds and not goal.is_limit)
            page.write(goal.text, complex(left + 36, y), 17, color, "left", width - 116)
            note, color = ("Missed", "quiet") if is_lost else (tally.figure(goal), "accent")
            page.write(note, complex(left + width - 26, y), 17, color, "right", 50)
        if rival:
            draw_face(page, rival.face, complex(WIDTH - _FACE_ROOM / 2, y), _STRIP - 4)
