"""All that is needed to draw a match: places, shapes, looks, scores and cues.

A live match fills a scene in, and so does a recording. Render cannot tell which.
"""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ecs_pong.ecs.changes import Changes
from ecs_pong.sim.components import Effects, Label, Position, Rotation, Sprite
from ecs_pong.sim.mode import Court
from ecs_pong.sim.physics.shape import Shape

CROWD = 24
"""With more balls than this, they are drawn plainly, with no trails and no rally counts."""

Meets = Literal["all", "some", "none"]


@dataclass(frozen=True)
class Side:
    name: str
    color: str | None  # Its main paddle's own, or else that of the first thing that it owns.
    end_x: float  # Below 0 for a side on the left, above 0 on the right.


class Finish(NamedTuple):
    """The rules that end a match, as far as it takes to tell when that is near."""

    first_to: int = 0  # 0 if points never win it.
    win_by: int = 1
    score: int = 1  # The fewest points that are given at once.
    penalty: int = 0  # The fewest lives that are taken at once. 0 if lives never end it.


@dataclass(frozen=True)
class Layout:
    """What never changes during a match."""

    title: str
    court: Court
    sides: tuple[Side, ...]
    theme: str | None = None
    effects: Effects = field(default_factory=Effects)
    time_limit: float | None = None
    has_levels: bool = False
    shows_lives: bool = False
    looks: tuple[Sprite | Effects, ...] = ()  # All that may appear, to be loaded before play.
    games: int = 1  # How many win the match.
    finish: Finish = field(default_factory=Finish)
    backdrop: str | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Figure:
    """One thing to draw. Its position and rotation are live; other changes make a new figure."""

    role: str  # ball, shot, paddle, solid, goal, brick, portal, pickup or marking
    position: Position
    shape: Shape
    moves: bool = False
    side: str | None = None
    wear: float = 0.0  # The share of its health that it has lost.
    born: int = 0
    sprite: Sprite | None = None
    label: Label | None = None
    effects: Effects | None = None
    rotation: Rotation | None = None  # On top of its shape's own angle.
    meets: Meets = "all"  # Which balls touch it.


class Cue(NamedTuple):
    """An event, as the view needs it. `kind` is a field of `Effects`."""

    kind: str
    entity: int
    figure: Figure | None
    x: float
    y: float
    normal_x: float = 0.0
    normal_y: float = 0.0
    rally: int = 0


class Board(NamedTuple):
    scores: dict[str, int]
    lives: dict[str, int]
    level: int = 1
    serving: int = 0  # The ball that is about to be served,
    serve_at: int = 0  # and on which tick.
    ending: str | None = None
    winner: str | None = None
    games: dict[str, int] | None = None  # Those won so far, in a match of several.


class PowerUp(NamedTuple):
    """A pick-up that was taken."""

    name: str
    side: str | None  # Its taker.
    since: int  # tick
    until: int  # 0 if it has no time limit.


class Status(NamedTuple):
    """What is going on, beside the score."""

    rallies: tuple[tuple[int, int], ...] = ()  # Each ball that has been hit, and how often.
    power_ups: tuple[PowerUp, ...] = ()  # Those in force, oldest first.
    smashed: tuple[int, ...] = ()  # The balls whose last hit was a smash.
    recoveries: tuple[tuple[int, int, int], ...] = ()  # Paddles, each with its first and last tick.

    def rally(self) -> int:
        return max([hits for _, hits in self.rallies], default=0)


@dataclass
class Scene:
    layout: Layout
    tick: int = 0
    figures: dict[int, Figure] = field(default_factory=dict)
    changes: Changes = field(default_factory=Changes)  # Marks each figure that `put` changes.
    board: Board = field(default_factory=lambda: Board({}, {}))
    status: Status = field(default_factory=Status)
    cues: list[Cue] = field(default_factory=list)  # Those of the latest tick.

    def put(self, entity: int, figure: Figure | None) -> None:
        """Add or replace a figure or, with None, remove it."""
        if figure:
            self.figures[entity] = figure
        elif self.figures.pop(entity, None) is None:
            return
        self.changes.mark(entity)
