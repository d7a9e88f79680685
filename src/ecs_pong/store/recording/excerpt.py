"""A part of a recording, such as the winning shot."""

from ecs_pong.sim.units import TICKS_PER_SECOND
from ecs_pong.store.recording.playback import Playback
from ecs_pong.store.recording.reader import Recording

_LEAD_IN = TICKS_PER_SECOND // 3  # Ticks shown before the last hit.


class Excerpt:
    """So many ticks, up to the `last`."""

    def __init__(self, recording: Recording, last: int, length: int) -> None:
        self._playback = Playback(recording)
        self._playback.seek(last - length)
        self.scene = self._playback.scene
        self.ticks_left = last - self._playback.played
        """It goes on below zero, while the last effects play out."""

    def step(self) -> None:
        self.ticks_left -= 1
        self.scene.cues = []
        if self.ticks_left >= 0:
            self._playback.step()


def winning_shot(recording: Recording, last: int, most: int) -> int:
    """Its ticks, from just before the last hit. 0 unless something on the court won just then."""
    excerpt = Excerpt(recording, last, most)
    scene, length = excerpt.scene, excerpt.ticks_left
    whole = length
    while excerpt.ticks_left:
        excerpt.step()
        if any(cue.kind == "paddle" for cue in scene.cues):
            length = min(whole, max(excerpt.ticks_left + _LEAD_IN, TICKS_PER_SECOND))
    is_won = scene.board.winner and scene.board.ending != "time"
    return length if is_won and any(cue.kind != "end" for cue in scene.cues) else 0
