"""Components that only the running game gives out. No mode file names them."""

from dataclasses import dataclass
from typing import Literal

Ending = Literal["points", "lives", "time", "levels"]


@dataclass(frozen=True, slots=True)
class Identity:
    """Held by every entity."""

    name: str
    born: int = 0  # tick


@dataclass(slots=True)
class Progress:
    """How far the match has got. One entity holds it."""

    tick: int = 0
    level: int = 1
    cleared: bool = False  # Whether the last level is done.
    boosted: bool = False  # Whether a power-up was in force in the last tick.
    loser: str | None = None  # The side that missed last.
    rng_state: int = 0  # Of the rules' random numbers.
    ending: Ending | None = None
    winner: str | None = None


@dataclass(slots=True)
class Home:
    """Where a paddle, a served ball or a thing with a path began."""

    x: float
    y: float


@dataclass(slots=True)
class Flight:
    """Held by a ball while it is in play, so each serve starts these afresh."""

    served_at: int = 0  # tick
    hits: int = 0
    toucher: str | None = None  # The side whose paddle touched it last.
    paddle: int = 0  # That paddle,
    touched_at: int = 0  # and the tick.
    progress_at: int = 0  # The last tick on which it was served, hit, or damaged something.


@dataclass(slots=True)
class Countdown:
    """Held by a parked ball that is about to be served with this velocity."""

    ticks_left: int
    velocity_x: float
    velocity_y: float


@dataclass(frozen=True, slots=True)
class InLevel:
    """Held by what a level laid, which goes when the level does."""
