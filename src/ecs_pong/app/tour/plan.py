"""A stage, as a match that is about to be played and one that is under way."""

from dataclasses import dataclass
from datetime import date

from ecs_pong.app.game_session import GameSession
from ecs_pong.app.plan import Plan
from ecs_pong.app.profile import Profile
from ecs_pong.sim.events import Event
from ecs_pong.store.output import Output
from ecs_pong.tour import daily, standing
from ecs_pong.tour.format import Prize, Rival, Stage
from ecs_pong.tour.goals import Tally
from ecs_pong.tour.load import Tour
from ecs_pong.view.styles import SideStyle


@dataclass(frozen=True, kw_only=True)
class StagePlan(Plan):
    tour: Tour
    stage: Stage
    name: str  # That under which its stars are kept. A daily challenge has its date.
    side: str
    is_daily: bool = False
    waits: bool = True
    is_stage = True

    @property
    def rival(self) -> Rival | None:
        return self.tour.file.rivals.get(self.stage.rival or "")

    @property
    def progress_key(self) -> str:
        return self.tour.daily_name if self.is_daily else self.tour.name


def stage_plan(tour: Tour, name: str) -> StagePlan:
    """Raises ModeError."""
    stage = tour.file.stages[name]
    setup = tour.set_up(stage, ("stages", name))
    changes = setup.mode.settings
    return StagePlan(
        setup.mode, changes, setup.players, tour=tour, stage=stage, name=name, side=setup.side
    )


def daily_plan(tour: Tour, day: date) -> StagePlan:
    """Raises ModeError."""
    name, stage, seed = daily.challenge_on(day, tour.file)
    setup = tour.set_up(stage, ("daily", name))
    return StagePlan(
        setup.mode,
        setup.mode.settings,
        setup.players,
        seed=seed,
        tour=tour,
        stage=stage,
        name=day.isoformat(),
        side=setup.side,
        is_daily=True,
    )


class StageSession(GameSession):
    """It earns stars in place of a high score."""

    plan: StagePlan

    def __init__(self, profile: Profile, plan: StagePlan, record: Output | None = None) -> None:
        super().__init__(profile, plan, record)
        self._progress = profile.progress
        self.tally = Tally(self.match, plan.side)
        self.is_over = False
        self.held_before = set(self._progress.stars(plan.progress_key).get(plan.name, ()))
        self.new_prizes: list[Prize] = []
        rivals = {
            plan.mode.seats[it].side for it, who in plan.players.items() if who == plan.stage.rival
        }
        if plan.rival and len(rivals) == 1:
            self.side_styles[rivals.pop()] = SideStyle(name=plan.rival.title)

    @property
    def earned(self) -> set[int]:
        return set() if self.tampered else self.tally.stars(self.plan.stage.stars)

    def follow(self, events: list[Event]) -> None:
        if not self.is_over:
            self.tally.take_in(events)
            self.is_over = self.tally.is_over(self.plan.stage.stars)
        super().follow(events)

    def _enter_score(self) -> None:
        plan = self.plan
        if stars := self.earned - self.held_before:
            before = self._prizes()
            self._progress.add(plan.progress_key, plan.name, stars, is_latest=not plan.is_daily)
            self.new_prizes = [it for name, it in self._prizes().items() if name not in before]

    def _prizes(self) -> dict[str, Prize]:
        tour = self.plan.tour
        return standing.unlocked(tour.file, standing.total(self._progress.stars(tour.name)))
