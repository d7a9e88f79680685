"""What can happen in a tick. Later systems react to these, and so does the view."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Event:
    """Something happened to `entity` at (`x`, `y`)."""

    entity: int
    x: float
    y: float


@dataclass(frozen=True, slots=True)
class Served(Event):
    """The ball `entity` came into play."""


@dataclass(frozen=True, slots=True)
class Bounced(Event):
    """`ball` rebounded from `entity`, out of which the normal points. A lasting contact is one."""

    ball: int
    normal_x: float
    normal_y: float


@dataclass(frozen=True, slots=True)
class PaddleHit(Event):
    """The paddle `entity` of `side` made this ball's hit number `rally`."""

    ball: int
    normal_x: float
    normal_y: float
    side: str
    rally: int


@dataclass(frozen=True, slots=True)
class Smashed(Event):
    """The paddle `entity` of `side` smashed `ball` that way. `is_return` if it came smashed."""

    ball: int
    way_x: float
    way_y: float
    side: str
    speed: float
    is_return: bool


@dataclass(frozen=True, slots=True)
class Whiffed(Event):
    """The paddle `entity` swung for a smash, and hit nothing."""


@dataclass(frozen=True, slots=True)
class Dashed(Event):
    """The paddle `entity` began to lunge that way."""

    way_x: float
    way_y: float


@dataclass(frozen=True, slots=True)
class Missed(Event):
    """`ball` went into the goal `entity`."""

    ball: int


@dataclass(frozen=True, slots=True)
class Teleported(Event):
    """`ball` went into the portal `entity`, and came out at (`x`, `y`)."""

    ball: int


@dataclass(frozen=True, slots=True)
class Passed(Event):
    """The centre of `ball` went into `entity`, which has a `pass` rule or meets no ball."""

    ball: int


@dataclass(frozen=True, slots=True)
class Released(Event):
    """The caught ball `entity` was thrown."""


@dataclass(frozen=True, slots=True)
class Damaged(Event):
    """`entity` was hit, and can take `hits_left` more."""

    hits_left: int


@dataclass(frozen=True, slots=True)
class Broken(Event):
    """`entity` is used up, and goes at the end of the tick. `by` is a ball or a paddle."""

    by: int


@dataclass(frozen=True, slots=True)
class Collected(Broken):
    """The pick-up `entity` was taken."""


@dataclass(frozen=True, slots=True)
class Scored(Event):
    """`side`, whose score `entity` holds, gained `points`."""

    side: str
    points: int


@dataclass(frozen=True, slots=True)
class LifeLost(Event):
    """`side`, whose lives `entity` holds, lost some and has `lives_left`."""

    side: str
    lost: int
    lives_left: int


@dataclass(frozen=True, slots=True)
class SpedUp(Event):
    """The ball `entity` now flies at `speed`."""

    speed: float


@dataclass(frozen=True, slots=True)
class Nudged(Event):
    """The ball `entity` had stalled, and was turned or will be served again."""


@dataclass(frozen=True, slots=True)
class LevelStarted(Event):
    """The bricks of `level`, counted from 1, were laid."""

    level: int


@dataclass(frozen=True, slots=True)
class GameWon(Event):
    """`side` won one game of several, and the points start again."""

    side: str


@dataclass(frozen=True, slots=True)
class MatchEnded(Event):
    """`winner` is None after a draw, or when a lone side has lost."""

    winner: str | None
