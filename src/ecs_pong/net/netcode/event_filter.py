"""A tick may be predicted many times and is then confirmed, but its events are shown only once."""

from collections.abc import Iterable
from dataclasses import dataclass

from ecs_pong.sim.events import Event

_SAME_WITHIN = 10  # Ticks by which a correction may move an event, and leave it the same event.


@dataclass
class _Shown:
    tick: int
    is_predicted: bool = True  # Whether the present prediction has had it.


class EventFilter:
    def __init__(self) -> None:
        self._shown: dict[object, list[_Shown]] = {}  # Those that are not yet confirmed.

    def new_in_prediction(self, tick: int, events: Iterable[Event]) -> list[Event]:
        new = []
        for event in events:
            shown = self._shown.setdefault(_key(event), [])
            if same := _near(tick, [each for each in shown if not each.is_predicted]):
                same.tick, same.is_predicted = tick, True
            else:
                shown.append(_Shown(tick))
                new.append(event)
        return new

    def new_in_confirmation(self, tick: int, events: Iterable[Event]) -> list[Event]:
        new = []
        for event in events:
            shown = self._shown.get(_key(event), [])
            if same := _near(tick, shown):
                shown.remove(same)
            else:
                new.append(event)
        if tick % _SAME_WITHIN == 0:
            self._forget_before(tick - _SAME_WITHIN)
        return new

    def roll_back(self) -> None:
        for shown in self._shown.values():
            for each in shown:
                each.is_predicted = False

    def _forget_before(self, tick: int) -> None:
        recent = {key: [it for it in each if it.tick >= tick] for key, each in self._shown.items()}
        self._shown = {key: each for key, each in recent.items() if each}


def _key(event: Event) -> object:
    return type(event), event.entity, getattr(event, "ball", None)


def _near(tick: int, shown: list[_Shown]) -> _Shown | None:
    return next((each for each in shown if abs(each.tick - tick) <= _SAME_WITHIN), None)
