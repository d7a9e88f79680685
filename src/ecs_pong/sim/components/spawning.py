"""Things that come and go: spawners, lifetimes and power-ups."""

from dataclasses import dataclass
from typing import Annotated, Literal

from ecs_pong.sim.components.ball import Launch
from ecs_pong.sim.components.body import Position
from ecs_pong.sim.components.contact import Health, Pickup
from ecs_pong.sim.declare import (
    Bounds,
    Factor,
    Interval,
    Name,
    Share,
    component,
    setting,
    state,
)
from ecs_pong.sim.units import MAX_ENTITIES

Crowd = Annotated[int, Bounds(1, MAX_ENTITIES)]
Stat = Literal["paddle_size", "paddle_speed", "ball_speed"]


@component(requires=[Position])
class Spawner(Launch):
    """Makes entities from prefabs. With no speed or velocity of its own, it leaves them theirs."""

    prefabs: tuple[Name, ...] = setting("One is picked at random for each entity.", ())
    on: Literal["start", "timer", "break"] = setting(
        "When it fires.", "start", requires={"break": (Pickup, Health)}
    )
    every: Interval = setting("Timer: seconds between firings.", 5.0)
    count: Crowd = setting("How many it makes each time.", 1)
    chance: Share = setting("The chance that it fires when it could.", 1.0)
    limit: Crowd | None = setting("The most of its own that may exist at once.", None)
    at: Literal["here", "goal"] = setting(
        "`goal` lays a box along the mouth of the goal of the side that broke this.", "here"
    )
    age: int = state(0)  # ticks

    def __post_init__(self) -> None:
        Launch.__post_init__(self)
        if not self.prefabs:
            raise ValueError('expected prefabs, such as prefabs = ["spare_ball"]')


@dataclass(frozen=True, slots=True)
class Spawned:
    """Held by what a spawner made."""

    spawner: int


@component
class Lifetime:
    """Removes a thing after a time."""

    seconds: Interval = setting("How long it lasts.")
    outlasts_goal: bool = setting("If false, it also goes when any ball enters a goal.", True)
    age: int = state(0)  # ticks


@component(requires=[(Pickup, Health)])
class Grant:
    """A power-up: when this breaks, a stat is multiplied for a time, or until the next goal."""

    stat: Stat = setting("What changes.")
    factor: Factor = setting("What it is multiplied by.")
    seconds: Interval = setting("How long that lasts.", 10.0)
    to: Literal["toucher", "opponents"] = setting("Whose paddles change.", "toucher")


@dataclass(slots=True)
class Boost:
    """A power-up in force. It is an entity of its own, with a lifetime."""

    stat: Stat
    factor: float
    side: str | None
