"""How far a player has come in a tour."""

from dataclasses import dataclass

from ecs_pong.store.progress import Stars
from ecs_pong.tour.format import STARS_A_STAGE, Prize, TourFile


@dataclass(frozen=True)
class Act:
    title: str
    stages: list[str]


def acts_of(tour: TourFile) -> list[Act]:
    acts: list[Act] = []
    for name, stage in tour.stages.items():
        if stage.act or not acts:
            acts.append(Act(stage.act or tour.title, []))
        acts[-1].stages.append(name)
    return acts


def open_stages(tour: TourFile, stars: Stars) -> list[str]:
    """Up to the one after the furthest that is cleared, so a stage that is added locks none."""
    names = list(tour.stages)
    furthest = max((index for index, name in enumerate(names) if stars.get(name)), default=-1)
    return names[: furthest + 2]


def next_stage(tour: TourFile, stars: Stars) -> str:
    """The first that is not cleared, or else the first with a star left to earn."""
    unfinished = [name for name in tour.stages if len(stars.get(name, ())) < STARS_A_STAGE]
    return min(unfinished or tour.stages, key=lambda name: bool(stars.get(name)))


def total(stars: Stars) -> int:
    """Those of a stage that has been taken out still count, so no prize is taken back."""
    return sum(map(len, stars.values()))


def unlocked(tour: TourFile, stars: int) -> dict[str, Prize]:
    return {name: prize for name, prize in tour.prizes.items() if prize.stars <= stars}
