"""What a stage earned."""

from datetime import date
from typing import cast

from ecs_pong.app.menu import Row
from ecs_pong.app.screens.end_screen import EndScreen
from ecs_pong.app.screens.screen import Backdrop, Navigator
from ecs_pong.app.tour.drawing import draw_face, draw_goals, draw_stars
from ecs_pong.app.tour.plan import StageSession
from ecs_pong.app.ui import MIDDLE, Box, Page, counted
from ecs_pong.tour import daily
from ecs_pong.view.result_text import final_score


class StageResultsScreen(EndScreen):
    menu_box = Box(290, 44, 380, 200)
    row_height = 40
    dimming = 0.5

    def __init__(self, navigator: Navigator, backdrop: Backdrop) -> None:
        super().__init__(navigator, backdrop)
        self._session = cast(StageSession, navigator.session)
        self._plan = self._session.plan
        if self._session.earned:
            self.finale.celebrate()

    def rows(self) -> list[Row]:
        again = Row("Try again", lambda: self.navigator.play(self._plan))
        if self._session.earned:
            return [Row("Continue", self.back), again, *self.replay_rows()]
        return [again, Row("Stages", self.back), *self.replay_rows()]

    def back(self) -> None:
        self.navigator.tour(self._plan)

    def draw_details(self, page: Page) -> None:
        session, stage, rival = self._session, self._plan.stage, self._plan.rival
        earned = session.earned
        page.panel(Box(190, 34, 580, 652))
        page.write(self._headline(), complex(MIDDLE, 634), 48, "accent", room=520)
        score = final_score(session.scene, session.own_sides) if session.match.finished else ""
        page.write(f"{stage.title}    {score}".strip(), complex(MIDDLE, 584), 22, "quiet", room=520)
        draw_stars(page, complex(MIDDLE + (70 if rival else 0), 500), 78, earned)
        if rival:
            draw_face(page, rival.face, complex(MIDDLE - 150, 504), 116, is_beaten=bool(earned))
        notes = [self._note(number) for number in range(1, len(stage.stars) + 1)]
        draw_goals(page, Box(240, 314, 480, 120), stage.stars, earned | session.held_before, notes)
        page.paragraph(self._news(), Box(240, 250, 480, 56), 18, "accent")

    def _headline(self) -> str:
        if not self._session.earned:
            return "Not this time"
        is_last = self._plan.name == list(self._plan.tour.file.stages)[-1]
        return "Champion!" if is_last else "Cleared!"

    def _note(self, number: int) -> str:
        session, goal = self._session, self._plan.stage.stars[number - 1]
        if number in session.held_before:
            return "" if number in session.earned else "from before"
        if number in session.earned:
            return "New!"
        return "clear it first" if session.tally.holds(goal) else session.tally.figure(goal)

    def _news(self) -> str:
        session, plan = self._session, self._plan
        if session.tampered:
            return "The inspector changed this match, so it earns no stars."
        if not session.earned:
            return plan.rival.habit if plan.rival else plan.stage.about
        if plan.is_daily:
            days = daily.streak(self.profile.progress.stars(plan.progress_key), date.today())
            return f"Your streak: {counted(days, 'day')}. There is a new one tomorrow."
        prizes = " and ".join(f"the {prize.title} {prize.on}" for prize in session.new_prizes)
        return f"You have unlocked {prizes}. It is under Paddle and trail." if prizes else ""
