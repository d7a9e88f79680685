"""Paddles."""

from typing import Literal

from ecs_pong.ecs.declare import component, setting, state
from ecs_pong.sim.components.ball import Ball
from ecs_pong.sim.components.body import Velocity
from ecs_pong.sim.components.collider import Collider
from ecs_pong.sim.components.motion import Gravity, Path
from ecs_pong.sim.components.side import Owner
from ecs_pong.sim.components.state import Home
from ecs_pong.sim.components.tables import Area
from ecs_pong.sim.quantities import Distance, Name, Speed

Axis = Literal["x", "y", "both"]


@component(requires=[Collider], brings=[Velocity, Home, Owner], excludes=[Ball, Path])
class PaddleControl:
    """Makes a solid a paddle. It stays on the court and stops at other solids."""

    seat: Name = setting("Whose commands move it. Several paddles may share a seat.")
    axis: Axis = setting("The way it moves or, on a track, the keys that move it.")
    speed: Speed = setting("Units a second.")
    area: Area | None = setting("The whole paddle stays inside this.", None)
    reach: Distance | None = setting("How far it may go from where it starts.", None)
    jump: Speed = setting("Its upward speed on the action button.", 0.0, requires=Gravity)
    action_ticks: int = state(0)  # For how long the action button has been down.
    standing: bool = state(False)
    overdrive: float = state(1.0)  # Above 1 only for an AI level that may outrun a person.
