"""Components that only the running game gives out. No mode file names them."""

from dataclasses import dataclass, field
from typing import Any, Literal

from ecs_pong.ecs.declare import LOOKS, runtime_component
from ecs_pong.sim.units import Vector

Ending = Literal["points", "lives", "time", "levels"]
Stat = Literal["paddle_size", "paddle_speed", "ball_speed"]


@dataclass(slots=True)
class Progress:
    """How far the match has got. One entity has it."""

    tick: int = 0
    level: int = 1
    cleared: bool = False  # Whether the last level is done.
    boosted: bool = False  # Whether a power-up was in force in the last tick.
    loser: str | None = None  # The side that missed last.
    serves: int = 0  # In this game, if the serve alternates.
    turn: int = 0  # Counts through the sides to the one that receives,
    opening_turn: int = -1  # from this at the start of a game.
    rng_state: int = 0  # Of the rules' random numbers.
    ending: Ending | None = None
    winner: str | None = None


@dataclass(slots=True)
class Home:
    """Where a paddle, a served ball or a thing with a path began."""

    x: float
    y: float


@runtime_component
class Flight:
    """On a ball while it is in play, so each serve starts these afresh."""

    served_at: int = 0  # tick
    hits: int = 0
    toucher: str | None = None  # The side whose paddle touched it last.
    paddle: int = 0  # That paddle,
    touched_at: int = 0  # and the tick.
    progress_at: int = 0  # The last tick on which it was served, hit, or damaged something.
    touching: tuple[int, ...] = ()  # The solids that it has met and not yet moved away from.


@dataclass(slots=True)
class Countdown:
    """On a parked ball that is about to be served with this velocity."""

    ticks_left: int
    velocity_x: float
    velocity_y: float
    server: int = 0  # The paddle that it waits on, if any.


@runtime_component
class Held:
    """On a ball that a solid carries. The place and velocity turn as that does."""

    by: int
    x: float  # From the solid's centre.
    y: float
    velocity_x: float = 0.0  # With which a caught ball will be thrown,
    velocity_y: float = 0.0
    until: int = 0  # on this tick at the latest.
    is_frozen: bool = False  # By a smash, so that no button lets it go sooner.


@dataclass(slots=True)
class Overspeed:
    """On a ball from a smash until the second hit after it."""

    before: float  # The speed that the next hit brings it back to.
    speed: float
    hit: int  # Which hit of the rally the smash was.


@dataclass(slots=True)
class Swing:
    """On a paddle whose player has pressed to smash, until it hits or misses."""

    since: int  # tick


@dataclass(slots=True)
class Lunge:
    """On a paddle that is dashing, at this velocity."""

    x: float
    y: float
    until: int  # Its last tick.


@runtime_component
class Recovery:
    """On a paddle that can make no move, since it has dashed or missed a smash."""

    until: int  # Its last tick.
    speed: float  # The share that it has of its own.


@runtime_component
class Spin:
    """On a ball that a moving surface has spun."""

    speed: float  # Of its rim, in units a second, anticlockwise.


@dataclass(slots=True)
class Rotation:
    """How far a thing has turned, now and before this tick. Each is a unit vector."""

    x: float = 1.0
    y: float = 0.0
    from_x: float = 1.0
    from_y: float = 0.0

    def turn_to(self, turn: Vector) -> None:
        self.from_x, self.from_y = self.x, self.y
        self.x, self.y = turn


@dataclass(frozen=True, slots=True)
class Listener:
    """On a thing with a rule that waits for something other than a contact with it."""


@dataclass(frozen=True, slots=True, eq=False)  # Equal parts may differ in their state.
class SavedForm:
    """What a thing had before it became `prefab` for a time."""

    prefab: str
    until: int  # tick
    outlasts_goal: bool
    source: int = field(default=0, repr=False)  # The entity whose rule it was. It is only shown.
    lacked: tuple[Any, ...] = field(default=(), repr=False)  # Types of component.
    parts: tuple[Any, ...] = ()
    looks: tuple[Any, ...] = field(default=(), repr=False)  # So they stay out of digests.


@dataclass(slots=True)
class Form:
    """On a thing that has just become a prefab, and for as long as it will turn back."""

    since: int  # The tick of its last change.
    stack: tuple[SavedForm, ...] = ()  # Oldest first.


@dataclass(slots=True)
class Boost:
    """A power-up in force. It is an entity of its own, with a lifetime."""

    stat: Stat
    factor: float
    side: str | None


@dataclass(frozen=True, slots=True)
class Granted:
    """On a boost, to name the entity whose rule it was. It is only shown."""

    by: int


LOOKS.add(Granted)


@dataclass(frozen=True, slots=True)
class Spawned:
    """On what a spawner made."""

    spawner: int
    rule: tuple[int, tuple[str, ...]]  # Its place in the list and its prefabs, for `limit`.


@dataclass(frozen=True, slots=True)
class InLevel:
    """On what a level laid, which goes when the level does."""
