"""What the blocks of a recording hold, as JSON. These types check it on the way in."""

from functools import cache
from typing import Annotated, Any, Literal, NamedTuple, NotRequired, TypeVar

from annotated_types import Interval, MaxLen
from pydantic_core import ValidationError
from typing_extensions import TypedDict

from ecs_pong.scene.scene import Meets
from ecs_pong.store.recording.container import RecordingError

T = TypeVar("T")

STEPS_PER_UNIT = 1024
"""Places are whole numbers of these."""

TOLERANCE = STEPS_PER_UNIT // 32
"""How many steps from the truth a recorded place may be."""

STEPS_PER_TURN = 2**20
"""Angles are whole numbers of these."""

TURN_TOLERANCE = 16
"""How many steps from the truth a recorded angle may be: 1/32 of a unit at 325 units' reach."""

MAX_TICKS = 60 * 60 * 60 * 24

Whole = Annotated[int, Interval(ge=-(10**18), le=10**18)]
Tick = Annotated[int, Interval(ge=0, le=MAX_TICKS)]
Real = Annotated[float, Interval(ge=-1e15, le=1e15)]
Size = Annotated[float, Interval(ge=0, le=1e7)]
Extent = Annotated[float, Interval(ge=1, le=1e7)]
Axis = Annotated[int, Interval(ge=-127, le=127)]
Cosine = Annotated[float, Interval(ge=-1.001, le=1.001)]
Role = Literal["ball", "shot", "paddle", "solid", "goal", "brick", "portal", "pickup", "marking"]


Look = tuple[Literal["sprite", "label", "effects"], dict[str, Any]]


class Header(TypedDict):
    # To watch it:
    title: str
    court: tuple[Extent, Extent]
    sides: list[tuple[str, str | None, Real]]
    theme: str | None
    backdrop: NotRequired[str | None]
    effects: int
    time_limit: Size | None
    has_levels: bool
    shows_lives: bool
    looks: list[Look]
    games: NotRequired[Whole]
    finish: NotRequired[tuple[Whole, Whole, Whole, Whole]]
    # To run it again:
    name: str
    mode: dict[str, Any]
    seed: int
    players: dict[str, str]
    tampered: bool


class BlockIndex(TypedDict):
    """Where the blocks are. Format 1 has these keys in its header."""

    ticks: Tick
    block_starts: list[Tick]


class Appearance(NamedTuple):
    """A figure, as it comes or changes. Its looks are places in the header's list, or -1.

    A new field goes last and has a default, so that older recordings still open.
    """

    entity: int
    role: Role
    place: tuple[Whole, Whole, Whole, Whole]  # x and y, then its step in each tick.
    shape: tuple[Size, Size, Size]
    moves: bool
    side: str | None
    wear: Annotated[float, Interval(ge=0, le=1)]
    born: Tick
    looks: tuple[int, int, int]  # sprite, label, effects
    axis: tuple[Cosine, Cosine] = (1.0, 0.0)
    is_hollow: bool = False
    meets: Meets = "all"
    turns: bool = False


class BoardRecord(NamedTuple):
    """The fields of a `Board`."""

    scores: dict[str, Whole]
    lives: dict[str, Whole]
    level: Whole
    serving: int
    serve_at: Whole
    ending: str | None
    winner: str | None
    games: dict[str, Whole] | None = None


class StatusRecord(NamedTuple):
    """The fields of a `Status`."""

    rallies: tuple[tuple[int, Tick], ...]
    power_ups: Annotated[tuple[tuple[str, str | None, Whole, Whole], ...], MaxLen(100)]
    smashed: tuple[int, ...] = ()
    recoveries: tuple[tuple[int, Whole, Whole], ...] = ()


class Line(TypedDict, total=False):
    """What changed in one tick. A block's first line holds everything. Any key may be absent."""

    tick: Tick
    cues: list[tuple[str, int, Real, Real, Real, Real, Whole]]
    gone: list[int]
    new: list[Appearance]
    moves: list[tuple[int, Whole, Whole, Whole, Whole]]  # entity, new step, then a correction
    turns: list[tuple[int, Whole, Whole]]  # entity, angle, then its step in each tick
    board: BoardRecord
    status: StatusRecord
    commands: dict[str, tuple[Axis, Axis, bool]]


@cache
def _adapter(kind: type) -> Any:
    from pydantic import TypeAdapter  # A launch does not wait for it.

    return TypeAdapter(kind)


def parse(kind: type[T], text: bytes) -> T:
    declared: type = kind
    try:
        record: T = _adapter(declared).validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise RecordingError(f"it is damaged: {place}: {first['msg']}") from None
    return record
