"""Paddles, and the computer that can play them."""

from typing import Literal

from ecs_pong.sim.declare import (
    Coordinate,
    Distance,
    Name,
    Speed,
    component,
    setting,
    state,
    table,
)
from ecs_pong.sim.units import MAX_DISTANCE

HUMAN = "human"
DEFAULT_LEVEL = "normal"


@table
class Area:
    """A part of the court. An edge that is left out is the court's own."""

    left: Coordinate = setting("Its least x.", 0.0)
    right: Coordinate = setting("Its greatest x.", float(MAX_DISTANCE))
    bottom: Coordinate = setting("Its least y.", 0.0)
    top: Coordinate = setting("Its greatest y.", float(MAX_DISTANCE))

    def __post_init__(self) -> None:
        if self.left >= self.right or self.bottom >= self.top:
            raise ValueError("expected left to be less than right, and bottom less than top")


@component
class PaddleControl:
    """Makes a solid a paddle. It stays on the court and stops at other solids."""

    seat: Name = setting("Whose commands move it. Several paddles may share a seat.")
    axis: Literal["x", "y", "both"] = setting("The way it moves.")
    speed: Speed = setting("Units a second.")
    area: Area | None = setting("The whole paddle stays inside this.", None)
    reach: Distance | None = setting("How far it may go from where it starts.", None)
    jump: Speed = setting("Its upward speed on the action button. Needs `gravity`.", 0.0)
    standing: bool = state(False)
    overdrive: float = state(1.0)  # Above 1 only for an AI level that may outrun a person.


@component
class AIControl:
    """The computer plays this paddle's seat, unless a person asks for it."""

    level: Name = setting("One of the AI levels.", DEFAULT_LEVEL)
    # The rest is its memory, which is here so that a snapshot holds it.
    luck: int = state(0)  # The state of its own dice.
    ball: int = state(0)  # The ball that it is playing,
    shot: int = state(-1)  # and a number that changes whenever that is hit or served.
    seen_x: float = state(0.0)  # That ball's velocity at the last look.
    seen_y: float = state(0.0)
    look_at: int = state(0)  # The tick of its next look.
    lean: float = state(0.0)  # Where on the paddle it means to take this shot, from -1 to 1.
    slip: float = state(0.0)  # How badly it judges this shot, in standard deviations.
    aimed: bool = state(False)
    target_x: float | None = state(None)
    target_y: float | None = state(None)
    attacking: bool = state(False)
    jump_at: int = state(-1)
