"""Clips: which frame shows at which time."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from ecs_pong.sim.components.looks import Frame, Motion, Play

_ROUNDING = 1e-9  # Seconds. Three frames of 0.1 s end at 0.3, despite rounding.


class Clip:
    def __init__(self, frames: Sequence[Frame], play: Play = "loop") -> None:
        self.frames = list(frames)
        if play == "reverse":
            self.frames.reverse()
        elif play == "pingpong":  # The two end frames are not shown twice running.
            self.frames += self.frames[-2:0:-1]
        self._repeats = play != "once"
        self._ends = list(accumulate(frame.duration for frame in self.frames))
        self.length = self._ends[-1]
        """Seconds for one pass, or for there and back."""

    def frame_at(self, seconds: float) -> Frame:
        """A clip that plays once holds its last frame."""
        seconds = max(seconds, 0.0) + _ROUNDING
        if self._repeats:
            seconds %= self.length
        return self.frames[min(bisect_right(self._ends, seconds), len(self.frames) - 1)]


def progress(motion: Motion, seconds: float) -> float:
    """How far through a motion it is, from 0 to 1."""
    passes = max(seconds, 0.0) / motion.seconds
    if motion.play == "once":
        return min(passes, 1.0)
    if motion.play == "pingpong":
        there = 1 - abs(passes % 2 - 1)
        return there * there * (3 - 2 * there)  # Eased, so that it does not jerk as it turns.
    return 1 - passes % 1 if motion.play == "reverse" else passes % 1
