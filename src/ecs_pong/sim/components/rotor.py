"""Things that turn by themselves."""

from typing import Annotated

from ecs_pong.ecs.declare import Bounds, component, setting
from ecs_pong.sim.components.ball import Ball
from ecs_pong.sim.components.body import Position, Velocity
from ecs_pong.sim.components.state import Rotation
from ecs_pong.sim.components.track import Track


@component(requires=[Position], brings=[Velocity, Rotation], excludes=[Ball, Track])
class Rotor:
    """Turns a thing about its centre, for ever. It cannot be hollow."""

    speed: Annotated[float, Bounds(-2700, 2700)] = setting("Degrees a second, anticlockwise.")
