"""Balls: how they come into play, and how they speed up."""

from dataclasses import dataclass
from typing import Annotated, Literal

from ecs_pong.sim.changes import COLLIDER_WRITES
from ecs_pong.sim.components.body import Velocity
from ecs_pong.sim.components.collider import Collider
from ecs_pong.sim.components.motion import Path
from ecs_pong.sim.components.state import Flight, Home
from ecs_pong.sim.components.tables import Point
from ecs_pong.sim.declare import (
    Bounds,
    Coordinate,
    Count,
    Degrees,
    Factor,
    Interval,
    Range,
    Rate,
    Seconds,
    Speed,
    component,
    setting,
    state,
    table,
)
from ecs_pong.sim.units import MAX_SPEED


@component(requires=[Collider], brings=[Velocity, Flight], excludes=[Path])
class Ball:
    """Makes a circle a ball. It rebounds from solids."""

    max_speed: Speed = setting("No bounce or speed-up takes it past this.", float(MAX_SPEED))
    collides: bool = setting("Two balls that both collide rebound. Others pass through.", False)
    mass: Annotated[float, Bounds(0.001, 1000)] = setting("Against that of a ball it strikes.", 1.0)
    curve: Annotated[float, Bounds(0, 100)] = setting(
        "How much spin bends it. At 1, a spin of 500 units a second turns it 57 degrees a second.",
        0.0,
    )

    def __setattr__(self, name: str, value: object) -> None:
        if name == "collides" and getattr(self, name, value) != value:
            COLLIDER_WRITES.count += 1
        object.__setattr__(self, name, value)


@component(requires=[Ball])
class Shot:
    """Makes a ball a shot, which play never waits for. A solid, a goal or a miss spends it."""


@table
class VelocityRange:
    """A velocity given axis by axis."""

    x: Range[Rate] = setting("Units a second to the right.", (0.0, 0.0))
    y: Range[Rate] = setting("Units a second upward.", (0.0, 0.0))


@dataclass(slots=True)
class Launch:
    """The settings that `serve` and `spawner` share."""

    speed: Range[Speed] = setting("Units a second, at `angle`.", (0.0, 0.0))
    angle: Range[Degrees] = setting("Degrees: 0 is to the right and 90 is up.", (0.0, 0.0))
    velocity: VelocityRange | None = setting("In place of `speed` and `angle`.", None)
    flip: Literal["none", "x", "y", "both"] = setting(
        "The axes of the velocity that are reversed half of the time.", "none"
    )
    spread: Point = setting("It starts at random, up to this far either way.", Point())

    def __post_init__(self) -> None:
        if self.velocity and (any(self.speed) or any(self.angle)):
            raise ValueError(
                "expected a velocity, or a speed and an angle, but not both; "
                "velocity = false removes an inherited one"
            )


@component(requires=[Ball], brings=[Home])
class Serve(Launch):
    """Serves this ball from where it starts, whenever no ball is in play."""

    delay: Seconds = setting("The countdown before each serve.", 1.5)
    toward: Literal["none", "loser", "random", "alternate"] = setting(
        "Turn the serve so that its x axis points at a side: whoever missed last, any, or each "
        "in turn. It then veers either way.",
        "none",
    )
    lead: Coordinate = setting("Start this far toward that side.", 0.0)
    every: Count = setting("Alternate: the points in each turn, until deuce makes it one.", 1)
    held: bool = setting(
        "It waits on the server's paddle, and the action button ends the countdown.", False
    )


@component(requires=[Ball])
class Difficulty:
    """Speeds a ball up as a rally goes on, as far as its `max_speed`. A serve starts afresh."""

    every_hits: Count | None = setting("Speed up after every so many paddle hits.", None)
    at_hits: tuple[Count, ...] = setting("Speed up at just these hits.", ())
    every_seconds: Interval | None = setting("Speed up after every so many seconds.", None)
    factor: Factor = setting("What the speed is multiplied by.", 1.05)
    speeds: tuple[Speed, ...] = setting("In place of `factor`: a speed for each of `at_hits`.", ())
    axis: Literal["both", "x", "y"] = setting("The part of the velocity that changes.", "both")

    def __post_init__(self) -> None:
        if not (self.every_hits or self.at_hits or self.every_seconds):
            raise ValueError("expected every_hits, at_hits or every_seconds to say when")
        if self.speeds and len(self.speeds) != len(self.at_hits):
            raise ValueError("expected one of speeds for each of at_hits")


@component(requires=[Ball])
class Nudge:
    """Ends a stalled rally by turning the ball toward the nearest paddle."""

    after: Interval = setting("Seconds in which it met no paddle and damaged nothing.", 8.0)
    min_speed: Speed = setting("A slower ball is brought up to this.", 200.0)
    least_angle: Annotated[float, Bounds(0, 45)] = setting(
        "It never flies within this many degrees of an axis along which the nearest paddle moves, "
        "or of either axis if there is no paddle.",
        0.0,
    )
    dead_after: Interval | None = setting(
        "Seconds for which it may stay in one place, as when pinned. It is then served again.", None
    )
    seen_x: float = state(0.0)  # Where it has stayed near,
    seen_y: float = state(0.0)
    seen_at: int = state(0)  # since this tick.
