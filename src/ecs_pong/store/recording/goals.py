"""Finds a recording's goals a little at a time, so that a long one opens at once."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from ecs_pong.store.recording.container import RecordingError
from ecs_pong.store.recording.reader import Recording

_MOST_MARKS = 200  # Goals that are closer together than this allows share a mark.
_WORK = 600  # For one call: each tick costs 1, and 1 more for each thing that changes its step.


class GoalFinder:
    def __init__(self, recording: Recording) -> None:
        self.ticks: list[int] = []
        self.is_done = False
        self._steps = self._search(recording)

    def read_on(self) -> None:
        work = 0
        with suppress(RecordingError):  # Playback reports damage, if it gets that far.
            for cost in self._steps:
                if (work := work + cost) > _WORK:
                    return
        self.is_done = True

    def _search(self, recording: Recording) -> Iterator[int]:
        gap = recording.ticks / _MOST_MARKS
        for block, start in enumerate(recording.block_starts):
            for tick, line in enumerate(islice(recording.lines(block), 1, None), start + 1):
                is_goal = any(cue[0] == "goal" for cue in line.get("cues", ()))
                if is_goal and (not self.ticks or tick - self.ticks[-1] > gap):
                    self.ticks.append(tick)
                yield 1 + len(line.get("moves", ()))
