"""Sides: who owns what, and what they win and lose."""

from typing import Annotated, Literal

from ecs_pong.sim.declare import Bounds, Count, Name, component, setting

Trigger = Literal["touch", "break", "last_ball"]
Recipient = Literal["owner", "toucher", "opponents"]
Amount = Annotated[int, Bounds(-1_000_000, 1_000_000)]

_ON = "It is touched or picked up, it breaks, or (for a goal) it takes the last ball in play."
_TO = "This thing's owner, the side that last touched the ball, or all sides but the owner."


@component
class Owner:
    """The side that a thing belongs to.

    Without it a paddle belongs to its seat's side, and a lone seat is its own side.
    """

    side: Name = setting("A seat, or an entity with a `score` or `lives`.")


@component
class Score:
    """Keeps the points of this thing's side."""

    points: Amount = setting("What it starts with.", 0)


@component
class Lives:
    """Keeps the lives of this thing's side. With none left, the side is out."""

    count: Count = setting("What it starts with.", 3)


@component
class Points:
    """Gives points. A goal gives none to its own side as the `toucher`."""

    amount: Amount = setting("How many.", 1)
    on: Trigger = setting(_ON, "touch")
    to: Recipient = setting(_TO, "toucher")


@component
class Penalty:
    """Takes lives."""

    amount: Count = setting("How many.", 1)
    on: Trigger = setting(_ON, "touch")
    to: Recipient = setting(_TO, "owner")


@component
class WhenOut:
    """When its side is out, this thing keeps only its place, score and lives."""

    becomes: Name | None = setting("A prefab that it turns into, keeping its shape.", None)
