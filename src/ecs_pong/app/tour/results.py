"""What a stage earned."""

from datetime import date

from ecs_pong.app.screens.end_screen import EndScreen
from ecs_pong.app.screens.screen import Backdrop, Navigator
from ecs_pong.app.tour.attempt import Attempt
from ecs_pong.app.tour.drawing import draw_face, draw_goals, draw_stars
from ecs_pong.app.widgets.menu import Row
from ecs_pong.app.widgets.page import MIDDLE, Box, Page, counted
from ecs_pong.scene.result_text import final_score
from ecs_pong.tour import daily


class StageResultsScreen(EndScreen):
    menu_box = Box(290, 44, 380, 200)
    row_height = 40
    dimming = 0.5

    def __init__(self, navigator: Navigator, backdrop: Backdrop, attempt: Attempt) -> None:
        super().__init__(navigator, backdrop)
        self._attempt, self._played = attempt, attempt.challenge
        if attempt.earned:
            self.finale.celebrate()

    def rows(self) -> list[Row]:
        again = Row("Try again", lambda: self.navigator.play(self.navigator.session.plan))
        if self._attempt.earned:
            return [Row("Continue", self.back), again, *self.replay_rows()]
        return [again, Row("Stages", self.back), *self.replay_rows()]

    def back(self) -> None:
        self.navigator.tour(self._played)

    def draw_details(self, page: Page) -> None:
        session, stage, rival = self.navigator.session, self._played.stage, self._played.rival
        earned = self._attempt.earned
        page.panel(Box(190, 34, 580, 652))
        page.write(self._headline(), complex(MIDDLE, 634), 48, "accent", room=520)
        score = final_score(session.scene, session.own_sides) if session.match.finished else ""
        page.write(f"{stage.title}    {score}".strip(), complex(MIDDLE, 584), 22, "quiet", room=520)
        draw_stars(page, complex(MIDDLE + (70 if rival else 0), 500), 78, earned)
        if rival:
            draw_face(page, rival.face, complex(MIDDLE - 150, 504), 116, is_beaten=bool(earned))
        notes = [self._note(number) for number in range(1, len(stage.stars) + 1)]
        draw_goals(
            page, Box(240, 314, 480, 120), stage.stars, earned | self._attempt.held_before, notes
        )
        page.paragraph(self._news(), Box(240, 250, 480, 56), 18, "accent")

    def _headline(self) -> str:
        if not self._attempt.earned:
            return "Not this time"
        is_last = self._played.name == list(self._played.tour.file.stages)[-1]
        return "Champion!" if is_last else "Cleared!"

    def _note(self, number: int) -> str:
        attempt, goal = self._attempt, self._played.stage.stars[number - 1]
        if number in attempt.held_before:
            return "" if number in attempt.earned else "from before"
        if number in attempt.earned:
            return "New!"
        return "clear it first" if attempt.tally.holds(goal) else attempt.tally.figure(goal)

    def _news(self) -> str:
        attempt, played = self._attempt, self._played
        if self.navigator.session.tampered:
            return "The inspector changed this match, so it earns no stars."
        if not attempt.earned:
            return played.rival.habit if played.rival else played.stage.about
        if played.day:
            days = daily.streak(self.profile.progress.stars(played.progress_key), date.today())
            return f"Your streak: {counted(days, 'day')}. There is a new one tomorrow."
        prizes = " and ".join(f"the {prize.title} {prize.on}" for prize in attempt.new_prizes)
        return f"You have unlocked {prizes}. It is under Paddle and trail." if prizes else ""
