"""Sides: who owns what, and what they have won and lost."""

from ecs_pong.ecs.declare import component, setting, state
from ecs_pong.sim.quantities import Amount, Count, Name


@component
class Owner:
    """The side that a thing belongs to.

    Without it a paddle belongs to its seat's side, and a lone seat is its own side.
    """

    side: Name = setting("A seat, or an entity with a `score` or `lives`.")


@component(brings=[Owner])
class Score:
    """Keeps the points of this thing's side."""

    points: Amount = setting("What it starts with.", 0)
    games: int = state(0)  # Those won, in a match of several.


@component(brings=[Owner])
class Lives:
    """Keeps the lives of this thing's side. With none left, the side is out."""

    count: Count = setting("What it starts with.", 3)
