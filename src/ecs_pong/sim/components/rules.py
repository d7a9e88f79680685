"""What a side wins and loses when something happens."""

from typing import Literal

from ecs_pong.sim.components.body import Collider
from ecs_pong.sim.components.contact import Goal, Health, Pickup
from ecs_pong.sim.components.side import Owner
from ecs_pong.sim.declare import Amount, Count, Name, Requirement, component, setting

Trigger = Literal["touch", "break", "last_ball"]
Recipient = Literal["owner", "toucher", "opponents"]

_ON = "It is touched or picked up, it breaks, or (for a goal) it takes the last ball in play."
_ON_NEEDS: dict[str, Requirement] = {"break": (Pickup, Health), "last_ball": Goal}
_TO = "This thing's owner, the side that last touched the ball, or all sides but the owner."
_TO_NEEDS = {"owner": Owner}


@component(requires=[Collider])
class Points:
    """Gives points. A goal gives none to its own side as the `toucher`."""

    amount: Amount = setting("How many.", 1)
    on: Trigger = setting(_ON, "touch", requires=_ON_NEEDS)
    to: Recipient = setting(_TO, "toucher", requires=_TO_NEEDS)


@component(requires=[Collider])
class Penalty:
    """Takes lives."""

    amount: Count = setting("How many.", 1)
    on: Trigger = setting(_ON, "touch", requires=_ON_NEEDS)
    to: Recipient = setting(_TO, "owner", requires=_TO_NEEDS)


@component(requires=[Owner])
class WhenOut:
    """When its side is out, this thing keeps only its place, score and lives."""

    becomes: Name | None = setting("A prefab that it turns into, keeping its shape.", None)
