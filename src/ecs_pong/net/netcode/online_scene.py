"""What a player sees of an online match: predicted motion, and confirmed results.

Hits are shown as soon as they are predicted. Scores, goals, pick-ups and the end wait until they
are confirmed, so none is ever taken back. A correction is spread over the next few ticks.
"""

from dataclasses import replace

from ecs_pong.net.netcode.event_filter import EventFilter
from ecs_pong.net.netcode.rollback import Rollback
from ecs_pong.scene.builder import CUES, SceneBuilder
from ecs_pong.scene.scene import Cue, Scene
from ecs_pong.sim import events
from ecs_pong.sim.components import Countdown, Flight, Position

_HITS = (
    *(events.PaddleHit, events.Bounced, events.Damaged, events.Teleported),
    *(events.Smashed, events.Whiffed, events.Dashed),
)
_HIT_CUES = {CUES[kind] for kind in _HITS}
_KEPT_EACH_TICK = 0.65  # Of a correction. A tenth is left after five ticks.
_LEAST_OFFSET = 0.1  # units
_MOST_OFFSET = 0.4  # Of the court's longer side. Something that is further out was teleported.


class OnlineScene:
    def __init__(self, rollback: Rollback, confirmed: Scene) -> None:
        """Call `note_confirmed` after each confirmed tick, once `confirmed` is up to date."""
        self.scene = Scene(confirmed.layout)
        self._rollback, self._confirmed = rollback, confirmed
        self._builder = SceneBuilder(rollback.predicted)
        self._changed = self._builder.scene.changes.watch(self._builder.scene.figures)
        self._filter = EventFilter()
        self._hits: list[events.Event] = []  # These two wait for the next `update`.
        self._results: list[Cue] = []
        self._moving: dict[int, tuple[Position, Position]] = {}  # Each predicted, and as shown.
        self._offsets: dict[int, complex] = {}
        self._hidden: set[int] = set()
        self._is_corrected = False
        rollback.on_predicted, rollback.on_rollback = self._note_predicted, self._note_rollback
        self.update()

    def note_confirmed(self, happened: list[events.Event]) -> None:
        self._hits += self._filter.new_in_confirmation(self._confirmed.tick, _hits(happened))
        self._results += [cue for cue in self._confirmed.cues if cue.kind not in _HIT_CUES]

    def update(self) -> None:
        """Call once for each tick that is shown."""
        scene, predicted, confirmed = self.scene, self._builder.scene, self._confirmed
        self._builder.update(self._hits)
        has_skipped = predicted.tick > scene.tick + 1 and not self._rollback.is_over
        scene.cues = [] if has_skipped else predicted.cues + self._results
        self._hits, self._results = [], []
        scene.tick = confirmed.tick if confirmed.board.ending else self._rollback.tick
        scene.board = confirmed.board
        scene.status = confirmed.status._replace(
            smashed=predicted.status.smashed, recoveries=predicted.status.recoveries
        )
        self._copy_figures()
        if self._is_corrected:
            self._measure_offsets()
        self._move_figures()

    def _note_predicted(self, happened: list[events.Event]) -> None:
        self._hits += self._filter.new_in_prediction(self._rollback.predicted.tick, _hits(happened))

    def _note_rollback(self) -> None:
        self._filter.roll_back()
        self._is_corrected = True

    def _copy_figures(self) -> None:
        """A ball is not shown back at its serve until the goal that put it there is confirmed."""
        waiting = self._rollback.predicted.game.query(Countdown)
        flying = self._rollback.confirmed.game.query(Flight)
        hidden = {ball for ball in waiting if ball in flying}
        for entity in self._changed | (hidden ^ self._hidden):
            figure = None if entity in hidden else self._builder.scene.figures.get(entity)
            before = self._moving.pop(entity, None)
            if figure and figure.moves:
                start = figure.position.from_x, figure.position.from_y
                shown = before[1] if before else Position(*start)
                self._moving[entity] = figure.position, shown
                figure = replace(figure, position=shown)
            else:
                self._offsets.pop(entity, None)
            self.scene.put(entity, figure)
        self._changed.clear()
        self._hidden = hidden

    def _measure_offsets(self) -> None:
        """From where each thing should have been a tick ago to where it was shown."""
        self._is_corrected = False
        court = self.scene.layout.court
        most = _MOST_OFFSET * max(court.width, court.height)
        self._offsets = {}
        for entity, (true, shown) in self._moving.items():
            offset = complex(shown.x - true.from_x, shown.y - true.from_y)
            if _LEAST_OFFSET < abs(offset) < most:
                self._offsets[entity] = offset

    def _move_figures(self) -> None:
        for true, shown in self._moving.values():
            shown.x, shown.y, shown.from_x, shown.from_y = true.x, true.y, true.from_x, true.from_y
        for entity, offset in list(self._offsets.items()):
            shown, left = self._moving[entity][1], offset * _KEPT_EACH_TICK
            shown.from_x, shown.from_y = shown.from_x + offset.real, shown.from_y + offset.imag
            if abs(left) > _LEAST_OFFSET and not self._rollback.is_over:
                shown.x, shown.y = shown.x + left.real, shown.y + left.imag
                self._offsets[entity] = left
            else:
                del self._offsets[entity]


def _hits(happened: list[events.Event]) -> list[events.Event]:
    return [event for event in happened if isinstance(event, _HITS)]
