"""The daily challenge. The date alone decides it, so everyone gets the same one."""

from dataclasses import replace
from datetime import date, timedelta
from typing import NamedTuple

from ecs_pong.sim import rng
from ecs_pong.store.progress import Stars
from ecs_pong.tour.format import Stage, TourFile

_DAY = timedelta(days=1)


class Daily(NamedTuple):
    name: str
    stage: Stage
    seed: int


def challenge_on(day: date, tour: TourFile) -> Daily:
    """The challenges take turns, so that two days in a row never have the same one."""
    name = list(tour.daily)[day.toordinal() % len(tour.daily)]
    stage, rivals = tour.daily[name], tour.daily_rivals
    if rivals and not stage.rival:
        stage = replace(stage, rival=rivals[rng.seeded(day.toordinal(), "rival") % len(rivals)])
    return Daily(name, stage, rng.seeded(day.toordinal(), "daily") % (1 << 32))


def streak(stars: Stars, today: date) -> int:
    """Days in a row that were cleared. Today cannot break it until it is over."""
    day, days = today if stars.get(today.isoformat()) else today - _DAY, 0
    while stars.get(day.isoformat()):
        day, days = day - _DAY, days + 1
    return days
