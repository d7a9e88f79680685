"""State that belongs to the match as a whole. It lives in components like all the rest."""

from dataclasses import dataclass
from typing import Literal

Ending = Literal["points", "lives", "time", "levels"]


@dataclass(slots=True)
class Identity:
    """Held by every entity."""

    name: str
    born: int = 0  # tick


@dataclass(slots=True)
class Progress:
    """How far the match has got."""

    tick: int = 0
    level: int = 1
    cleared: bool = False  # Whether the last level is done.
    boosted: bool = False  # Whether a power-up was in force in the last tick.
    loser: str | None = None  # The side that missed last.
    luck: int = 0  # The state of the rules' dice.
    ending: Ending | None = None
    winner: str | None = None
