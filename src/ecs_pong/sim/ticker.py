"""Turns frames of any length into whole ticks."""

from ecs_pong.sim.units import TICK

_LONGEST_FRAME = 5 * TICK  # After a stall the game carries on; it does not catch up.
_ROUNDING = 1e-9  # Ticks. Sixty frames of 1/60 s must come to sixty ticks, not fifty-nine.


class Ticker:
    def __init__(self) -> None:
        self._accumulated = 0.0  # ticks

    def ticks_in(self, seconds: float, speed: float = 1.0) -> int:
        self._accumulated += min(seconds, _LONGEST_FRAME) * speed / TICK
        whole = int(self._accumulated + _ROUNDING)
        self._accumulated -= whole
        return whole

    @property
    def interpolation(self) -> float:
        """How far it is from the last tick to the next, from 0 to 1."""
        return max(0.0, self._accumulated)
