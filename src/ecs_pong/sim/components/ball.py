"""Balls, and how they speed up."""

from typing import Annotated, Literal

from ecs_pong.ecs.declare import Bounds, component, setting, state
from ecs_pong.sim.components.body import Velocity
from ecs_pong.sim.components.collider import Collider
from ecs_pong.sim.components.motion import Path
from ecs_pong.sim.components.state import Flight
from ecs_pong.sim.quantities import Count, Factor, Interval, Speed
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


@component(requires=[Ball])
class Shot:
    """Makes a ball a shot, which play never waits for. A solid, a goal or a miss spends it."""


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
