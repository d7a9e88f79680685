"""A match in the window, and what is kept of it: its recording and its score."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import date

from ecs_pong.app.match.plan import Plan
from ecs_pong.app.match.score_tables import table_for
from ecs_pong.app.match.two_players import note_win
from ecs_pong.app.profile import Profile
from ecs_pong.session.session import MOST_FOLLOWED, Session
from ecs_pong.sim.events import Event, LifeLost
from ecs_pong.sim.match import Match, human_seats
from ecs_pong.store.output import Output
from ecs_pong.store.recording.reader import Recording
from ecs_pong.store.recording.writer import Writer, dated_recording, recording_file
from ecs_pong.store.scores import Entry, Result
from ecs_pong.view.court.styles import SideStyle

NOT_RECORDED = "A crowd is recorded only if the game is started with --record."


class GameSession(Session):
    def __init__(
        self,
        profile: Profile,
        plan: Plan,
        record: Output | None = None,
        match: Match | None = None,
        people: list[str] | None = None,
    ) -> None:
        """Online, the match is given, and so are the seats of the people at this computer."""
        match = match or plan.new_match(profile.settings.opponent)
        people = human_seats(match) if people is None else people
        self._profile = profile
        self.record = record
        self._writer = Writer(profile.warn_once, in_background=True)
        super().__init__(match, None if self._is_too_big(match) else self._writer)
        self.plan = replace(plan, waits=False)  # Those who play again have read the hints.
        self.is_waiting = plan.waits and bool(people)
        names = [*profile.two_names] if len(people) > 1 else [profile.settings.name]
        names += [f"Player {number}" for number in range(3, len(people) + 1)]
        self.names = dict(zip(people, names, strict=False))
        """Of the people, by seat."""
        self.slowest = profile.settings.speed
        """The least game speed at which any of it was played."""
        self.is_worth_keeping = False
        """Whether a point was scored, a life was lost or the match was finished."""
        self.entry: Entry | None = None
        """Its place in the high scores, once it has ended."""
        self.own_sides = {match.mode.seats[seat].side for seat in people}
        """Those with a person on them."""
        you = profile.own_style(plan.mode.theme)
        self.side_styles = {
            side: you if len(self.own_sides) == 1 else SideStyle(name=self._name_of(side))
            for side in self.own_sides
        }
        """Names and looks, by side. Change them before the match is shown."""
        self.knocked_out: list[str] = []
        """The sides that have lost their last life, in order."""
        self.entry_seat = people[0] if people else ""
        """Whose name the entry has."""
        self.saved_as = ""
        """A sentence on where its replay was saved, if it was."""
        self.keep_result: Callable[[], object] = self._enter_score
        """What the match counts for. It is called once, at the end."""
        self._opening_scores = dict(self.scene.board.scores)
        self.has_tried_saving = self._has_started = self._has_ended = False

    @property
    def is_worth_celebrating(self) -> bool:
        """Once it has ended: whether a person won, or set a record with nobody to lose to."""
        is_record = self.entry is not None and self.entry.rank == 1
        return self.scene.board.winner in self.own_sides or (
            is_record and len(self.scene.layout.sides) == 1
        )

    def follow(self, events: list[Event]) -> None:
        if self.recorder and self._is_too_big(self.match):
            self.recorder.stop(is_whole=False)
            self.recorder = self.recorder if self.recorder.ticks else None
        super().follow(events)
        lost = [each for each in events if isinstance(each, LifeLost)]
        self.knocked_out += [each.side for each in lost if not each.lives_left]
        if not self._has_started:
            self._has_started = True
            if self.record:
                self._writer.add_file(self.record)
            self._save_as_last_match()
        if not self.is_worth_keeping and (lost or self.match.finished or self._has_scored()):
            self.is_worth_keeping = True
            self._save_as_last_match()

    def end(self) -> None:
        """It may be called again, and then does nothing."""
        if not self._has_ended:
            self._has_ended = True
            super().end()
            self.keep_result()
            self._add_to_tally()

    def recording(self) -> Recording:
        """Once it has ended. It comes from memory, so it is there even if saving failed."""
        return Recording(self._profile.last_match, bytes(self._writer.content))

    def save_replay(self) -> None:
        """Once it has ended."""
        if not self.recorder:
            self._profile.tell(NOT_RECORDED)
            return
        self.has_tried_saving = True
        output = dated_recording(self._profile.recordings, self.match.mode.name)
        self._writer.add_file(output)
        if self._writer.is_saved(output):
            self.saved_as = f"Saved as {output.path}"
            self._profile.tell(self.saved_as)

    def rename(self, name: str) -> None:
        if self.entry_seat:
            self.names[self.entry_seat] = name
            self._profile.rename(list(self.names).index(self.entry_seat), name)
        if self.entry:
            self._profile.scores.rename(self.entry, name)

    def _seats_of(self, side: str) -> list[str]:
        return [seat for seat in self.names if self.match.mode.seats[seat].side == side]

    def _name_of(self, side: str) -> str:
        seats = self._seats_of(side)
        return self.names[seats[0]] if len(seats) == 1 else ""

    def _add_to_tally(self) -> None:
        winner = self.scene.board.winner or ""
        is_a_pair = len(self.names) == len(self.own_sides) == 2
        if is_a_pair and winner in self.own_sides and not self.tampered:
            player = list(self.names).index(self._seats_of(winner)[0])
            note_win(self._profile.choices, player, self.plan.in_cup)

    def _has_scored(self) -> bool:
        scores = self.scene.board.scores.items()
        return any(points != self._opening_scores.get(side, 0) for side, points in scores)

    def _is_too_big(self, match: Match) -> bool:
        return not self.record and len(match.game) > MOST_FOLLOWED

    def _save_as_last_match(self) -> None:
        """One that is not worth keeping replaces no other."""
        if self.own_sides and self.recorder:
            output = recording_file(self._profile.last_match, force=True)
            self._writer.add_file(output, gives_way=not self.is_worth_keeping)
        elif self.own_sides and self.is_worth_keeping:
            with suppress(OSError):  # An older match must not pass for this one.
                self._profile.last_match.unlink()

    def _enter_score(self) -> None:
        scores = self.scene.board.games or self.scene.board.scores  # As of the last whole tick.
        own = [side for side in scores if side in self.own_sides and scores[side] > 0]
        if own and not self.plan.is_handicapped and not self.tampered:
            best = max(own, key=scores.__getitem__)
            conceded = max((each for side, each in scores.items() if side != best), default=None)
            rally, today = self.stats.longest_rally, date.today().isoformat()
            self.entry_seat = self._seats_of(best)[0]
            result = Result(self.names[self.entry_seat], scores[best], conceded, rally, today)
            rules = table_for(self.match.mode, self.match.players, self.slowest)
            self.entry = self._profile.scores.add(rules, result)
