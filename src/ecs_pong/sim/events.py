"""What can happen in a tick. Later systems react to these, and so does the view."""

from typing import ClassVar

from ecs_pong.ecs.declare import table


@table
class Event:
    """Something happened to `entity` at (`x`, `y`)."""

    triggers: ClassVar[tuple[str, ...]] = ()
    """Those of the entity's own rules that it fires."""

    entity: int
    x: float
    y: float

    @property
    def cause(self) -> int:
        """The ball or the paddle that brought it about, or else the entity itself."""
        return getattr(self, "ball", getattr(self, "by", self.entity))


@table
class Served(Event):
    """The ball `entity` came into play."""


@table
class Bounced(Event):
    """`ball` rebounded from `entity`, out of which the normal points. A lasting contact is one."""

    triggers = ("touch",)
    ball: int
    normal_x: float
    normal_y: float


@table
class PaddleHit(Event):
    """The paddle `entity` of `side` made this ball's hit number `rally`."""

    triggers = ("touch",)
    ball: int
    normal_x: float
    normal_y: float
    side: str
    rally: int


@table
class Smashed(Event):
    """The paddle `entity` of `side` smashed `ball` that way. `is_return` if it came smashed."""

    triggers = ("smash",)
    ball: int
    way_x: float
    way_y: float
    side: str
    speed: float
    is_return: bool


@table
class Whiffed(Event):
    """The paddle `entity` swung for a smash, and hit nothing."""

    triggers = ("whiff",)


@table
class Dashed(Event):
    """The paddle `entity` began to lunge that way."""

    triggers = ("dash",)
    way_x: float
    way_y: float


@table
class Missed(Event):
    """`ball` went into the goal `entity`."""

    triggers = ("touch",)
    ball: int


@table
class Teleported(Event):
    """`ball` went into the portal `entity`, and came out at (`x`, `y`)."""

    triggers = ("touch", "pass")
    ball: int


@table
class Passed(Event):
    """The centre of `ball` went into `entity`, which has a `pass` rule or meets no ball."""

    triggers = ("pass",)
    ball: int


@table
class Released(Event):
    """The caught ball `entity` was thrown."""


@table
class Damaged(Event):
    """`entity` was hit, and can take `hits_left` more."""

    hits_left: int


@table
class Broken(Event):
    """`entity` is used up, and goes at the end of the tick. `by` is a ball or a paddle."""

    triggers: ClassVar[tuple[str, ...]] = ("break",)
    by: int


@table
class Collected(Broken):
    """The pick-up `entity` was taken."""

    triggers = ("touch", "break")


@table
class Scored(Event):
    """`side`, whose score `entity` holds, gained `points`."""

    side: str
    points: int


@table
class LifeLost(Event):
    """`side`, whose lives `entity` holds, lost some and has `lives_left`."""

    side: str
    lost: int
    lives_left: int


@table
class SpedUp(Event):
    """The ball `entity` now flies at `speed`."""

    speed: float


@table
class Nudged(Event):
    """The ball `entity` had stalled, and was turned or will be served again."""


@table
class LevelStarted(Event):
    """The bricks of `level`, counted from 1, were laid."""

    level: int


@table
class GameWon(Event):
    """`side` won one game of several, and the points start again."""

    side: str


@table
class MatchEnded(Event):
    """`winner` is None after a draw, or when a lone side has lost."""

    winner: str | None
