"""What moves a thing without a player's help."""

from typing import Annotated

from ecs_pong.ecs.declare import Bounds, component, setting, state
from ecs_pong.sim.components.body import Position, Velocity
from ecs_pong.sim.components.state import Home
from ecs_pong.sim.components.tables import Point
from ecs_pong.sim.quantities import Rate, Speed


@component(requires=[Position], brings=[Velocity])
class Gravity:
    """Pulls a thing down, or any other way."""

    x: Rate = setting("Units a second, each second, to the right.", 0.0)
    y: Rate = setting("Units a second, each second, upward.", -900.0)


@component
class Drag:
    """Slows a thing, as a table slows a puck."""

    rate: Annotated[float, Bounds(0, 60)] = setting("The share of its speed lost a second.")
    min_speed: Speed = setting("It is not slowed below this.", 0.0)


@component(requires=[Position], brings=[Velocity, Home])
class Path:
    """Carries a thing from where it starts through some points and back, over and over."""

    points: tuple[Point, ...] = setting("Each is a shift from where it starts.")
    speed: Speed = setting("Units a second.")
    leg: int = state(0)  # The point that it is heading for; one past the last is its start.
