"""One try at a stage. It earns stars in place of a high score."""

from ecs_pong.app.match.game_session import GameSession
from ecs_pong.sim.events import Event
from ecs_pong.store.progress import StarsFile
from ecs_pong.tour import standing
from ecs_pong.tour.format import Prize
from ecs_pong.tour.goals import Tally
from ecs_pong.tour.load import Challenge
from ecs_pong.view.court.styles import SideStyle


class Attempt:
    def __init__(self, session: GameSession, challenge: Challenge, progress: StarsFile) -> None:
        self.challenge, self._session, self._progress = challenge, session, progress
        self.tally = Tally(session.match, challenge.side)
        self.is_over = False
        self.held_before = set(progress.stars(challenge.progress_key).get(challenge.name, ()))
        self.new_prizes: list[Prize] = []
        session.listeners.append(self._follow)
        session.keep_result = self._keep_stars
        seats, rival = challenge.mode.seats, challenge.stage.rival
        sides = {seats[it].side for it, who in challenge.players.items() if who == rival}
        if challenge.rival and len(sides) == 1:
            session.side_styles[sides.pop()] = SideStyle(name=challenge.rival.title)

    @property
    def earned(self) -> set[int]:
        return set() if self._session.tampered else self.tally.stars(self.challenge.stage.stars)

    def _follow(self, events: list[Event]) -> None:
        if not self.is_over:
            self.tally.take_in(events)
            self.is_over = self.tally.is_over(self.challenge.stage.stars)

    def _keep_stars(self) -> None:
        played = self.challenge
        if stars := self.earned - self.held_before:
            before = self._prizes()
            self._progress.add(played.progress_key, played.name, stars, not played.day)
            self.new_prizes = [it for name, it in self._prizes().items() if name not in before]

    def _prizes(self) -> dict[str, Prize]:
        tour = self.challenge.tour
        return standing.unlocked(tour.file, standing.total(self._progress.stars(tour.name)))
