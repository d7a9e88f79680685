"""What a player asks of a seat for one tick. Keys, pads, bots and the AI all send these."""

from collections.abc import Iterable
from typing import Any, Final, NamedTuple, Self

AXIS_STEPS: Final = 127


class _Fields(NamedTuple):
    x: float
    y: float
    action: bool


def _snap(axis: float) -> float:
    if axis != axis:
        raise ValueError("a command's axis must be a number from -1 to 1, not nan")
    return 1.0 if axis >= 1 else -1.0 if axis <= -1 else round(axis * AXIS_STEPS) / AXIS_STEPS


class Command(_Fields):
    """Axes run from -1 to 1 in steps of 1/127, so that a recording can hold them exactly."""

    __slots__ = ()

    def __new__(cls, x: float = 0.0, y: float = 0.0, action: bool = False) -> Self:
        return tuple.__new__(cls, (_snap(x) if x else 0.0, _snap(y) if y else 0.0, bool(action)))

    @classmethod
    def _make(cls, iterable: Iterable[Any]) -> Self:  # type: ignore[override]
        return cls(*iterable)  # So that `_replace` snaps too.


REST: Final = Command()
