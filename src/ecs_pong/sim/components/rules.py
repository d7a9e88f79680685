"""Rules: each has a trigger, and does one thing when that fires. `triggers.py` says when."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from ecs_pong.ecs.declare import Bounds, Requirement, component, setting, state
from ecs_pong.sim.components.body import Position
from ecs_pong.sim.components.collider import Collider
from ecs_pong.sim.components.contact import Goal, Health, Pickup
from ecs_pong.sim.components.moves import Dash, Smash
from ecs_pong.sim.components.serve import Launch
from ecs_pong.sim.components.side import Owner
from ecs_pong.sim.components.state import Listener, Stat
from ecs_pong.sim.quantities import Amount, Count, Factor, Interval, Name, Names, Share
from ecs_pong.sim.units import MAX_ENTITIES

Trigger = Literal[
    "touch", "pass", "break", "last_ball", "start", "timer", "serve", "goal", "out", "action",
    "smash", "whiff", "dash",
]  # fmt: skip
Recipient = Literal["owner", "toucher", "opponents"]
Crowd = Annotated[int, Bounds(1, MAX_ENTITIES)]

_OWN_TRIGGERS: dict[str, Requirement] = {
    "touch": Collider,
    "pass": Collider,
    "break": (Pickup, Health),
    "last_ball": Goal,
    "smash": Smash,
    "whiff": Smash,
    "dash": Dash,
}
"""Those that happen to the thing itself, and what it needs for that. It listens for the others."""

_TO = "This thing's owner, the side that last touched the ball, or all sides but the owner."


def _on(default: Trigger) -> Any:
    return setting("Its [trigger](rules.md#triggers).", default, requires=_OWN_TRIGGERS)


@dataclass(kw_only=True)
class Rule:
    """What all rules share, beside an `on`. A file may give a list of rules in place of one."""

    by: Names = setting("The entities, prefabs or sides that can set it off. Any if left out.", ())
    every: Interval = setting("Timer: seconds between firings.", 5.0)
    others: tuple[Any, ...] = state(())  # The rest of the list, if this was the first of several.
    since: int = state(-1)  # The tick on which the thing got this list. Its timers count from then.
    has_started: bool = state(False)  # Whether the list has had its "start".

    def all(self) -> tuple[Any, ...]:
        return self, *self.others

    def listens(self) -> bool:
        return any(rule.on not in _OWN_TRIGGERS for rule in self.all())


def rules_in(parts: dict[Any, Any]) -> list[Any]:
    """Every rule, of any kind, among the components of one thing."""
    return [rule for part in parts.values() if isinstance(part, Rule) for rule in part.all()]


@component(brings=[Listener])
class Points(Rule):
    """Gives points. A goal gives none to its own side as the `toucher`."""

    amount: Amount = setting("How many.", 1)
    on: Trigger = _on("touch")
    to: Recipient = setting(_TO, "toucher", requires={"owner": Owner})


@component(brings=[Listener])
class Penalty(Rule):
    """Takes lives."""

    amount: Count = setting("How many.", 1)
    on: Trigger = _on("touch")
    to: Recipient = setting(_TO, "owner", requires={"owner": Owner})


@component(requires=[Position], brings=[Listener])
class Spawner(Rule, Launch):
    """Makes entities from prefabs. With no speed or velocity of its own, it leaves them theirs.

    Its `angle` or `velocity` turns as far as a `rotor` or a `track` has turned this thing.
    """

    prefabs: Names = setting("One is picked at random for each entity.", ())
    on: Trigger = _on("start")
    count: Crowd = setting("How many it makes each time.", 1)
    chance: Share = setting("The chance that it fires when it could.", 1.0)
    limit: Crowd | None = setting("The most that this rule has made that may exist at once.", None)
    at: Literal["here", "goal"] = setting(
        "`goal` lays a box along the mouth of the goal of the side that set it off.", "here"
    )

    def __post_init__(self) -> None:
        Launch.__post_init__(self)
        if not self.prefabs:
            raise ValueError('expected prefabs, such as prefabs = ["spare_ball"]')


@component(brings=[Listener])
class Grant(Rule):
    """A power-up: a stat is multiplied for a time, or until the next goal."""

    stat: Stat = setting("What changes.")
    factor: Factor = setting("What it is multiplied by.")
    seconds: Interval = setting("How long that lasts.", 10.0)
    to: Literal["toucher", "opponents"] = setting("Whose paddles change.", "toucher")
    on: Trigger = _on("break")


@component(brings=[Listener])
class Becomes(Rule):
    """Turns a thing into a prefab, whose components replace its own.

    It keeps the others, unless the prefab has them as `false`, and always its place, seat, score
    and lives. A thing that turns as it breaks is not removed.
    """

    prefab: Name = setting("What it turns into.")
    on: Trigger = _on("touch")
    who: Literal["self", "ball", "owner", "toucher", "opponents"] = setting(
        "This thing, the ball that set it off, or the paddles of those sides.",
        "self",
        requires={"owner": Owner},
    )
    entity: Names = setting("In place of `who`: entities, or all that are made from prefabs.", ())
    seconds: Interval | None = setting("How long until it turns back. For good if left out.", None)
    outlasts_goal: bool = setting("If false, it also turns back when a goal takes a ball.", False)


@component(requires=[Owner])
class WhenOut:
    """When its side is out, this thing keeps only its place, score and lives."""

    becomes: Name | None = setting("A prefab that it turns into, keeping its shape.", None)


@component
class Lifetime:
    """Removes a thing after a time."""

    seconds: Interval = setting("How long it lasts.")
    outlasts_goal: bool = setting("If false, it also goes when any ball enters a goal.", True)
    age: int = state(0)  # ticks


@component
class Tags:
    """More names that `meets`, `by` and `entity` know it by. Its prefabs' names need no tag."""

    names: Names = setting("Any names.")
