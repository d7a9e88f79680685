"""How a thing is sent into play."""

from dataclasses import dataclass
from typing import Literal

from ecs_pong.ecs.declare import component, setting, table
from ecs_pong.sim.components.ball import Ball
from ecs_pong.sim.components.state import Home
from ecs_pong.sim.components.tables import Point
from ecs_pong.sim.quantities import (
    Coordinate,
    Count,
    Degrees,
    Range,
    Rate,
    Seconds,
    Speed,
)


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
