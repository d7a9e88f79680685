"""Paddles, and the computer that can play them."""

from dataclasses import dataclass
from typing import Literal

from ecs_pong.sim.components.ball import Ball
from ecs_pong.sim.components.body import Velocity
from ecs_pong.sim.components.collider import Collider
from ecs_pong.sim.components.motion import Gravity, Path
from ecs_pong.sim.components.side import Owner
from ecs_pong.sim.components.state import Home
from ecs_pong.sim.components.tables import Area
from ecs_pong.sim.declare import Distance, Name, Speed, register, setting, state

HUMAN = "human"
DEFAULT_LEVEL = "normal"

Axis = Literal["x", "y", "both"]


@dataclass(slots=True)
class PaddleControl:
    seat: str = setting("Whose commands move it. Several paddles may share a seat.", takes=Name)
    axis: Axis = setting("The way it moves or, on a track, the keys that move it.", takes=Axis)
    speed: float = setting("Units a second.", takes=Speed)
    area: Area | None = setting("The whole paddle stays inside this.", None, takes=Area)
    reach: float | None = setting("How far it may go from where it starts.", None, takes=Distance)
    jump: float = setting(
        "Its upward speed on the action button.", 0.0, takes=Speed, requires=Gravity
    )
    action_ticks: int = state(0)  # For how long the action button has been down.
    standing: bool = state(False)
    overdrive: float = state(1.0)  # Above 1 only for an AI level that may outrun a person.


register(
    PaddleControl,
    "Makes a solid a paddle. It stays on the court and stops at other solids.",
    requires=[Collider],
    brings=[Velocity, Home, Owner],
    excludes=[Ball, Path],
)


@dataclass(slots=True)
class AIControl:
    level: str = setting("One of the AI levels.", DEFAULT_LEVEL, takes=Name)
    # The rest is its memory, which is here so that a snapshot holds it.
    rng_state: int = state(0)  # Of its own random numbers.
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
    press_at: int = state(-1)  # The tick on which it will let go of a ball that it holds.
    meet_at: int = state(-1)  # The tick on which it expects the ball.
    planned: int = state(-1)  # The last shot for which it chose its moves:
    swing_at: int = state(-1)  # the tick on which to press for a smash,
    stroke: float = state(0.0)  # and the seconds for which to brush the ball. The sign is the way.
    dashed: int = state(-1)  # The last shot for which it thought of a dash.


register(
    AIControl,
    "The computer plays this paddle's seat, unless a person asks for it.",
    requires=[PaddleControl],
)
