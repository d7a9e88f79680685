"""Components are plain data. They have no rules of their own: those are in `systems`."""

from ecs_pong.sim.components.ball import Ball, Countdown, Difficulty, Flight, Launch, Nudge, Serve
from ecs_pong.sim.components.body import (
    Collider,
    Drag,
    Gravity,
    Home,
    Path,
    Point,
    Position,
    Velocity,
)
from ecs_pong.sim.components.contact import Bounce, Goal, Health, InLevel, Pickup, Portal, Target
from ecs_pong.sim.components.looks import Effects, Label, Sprite
from ecs_pong.sim.components.match import Identity, Progress
from ecs_pong.sim.components.paddle import AIControl, PaddleControl
from ecs_pong.sim.components.side import Lives, Owner, Penalty, Points, Score, WhenOut
from ecs_pong.sim.components.spawning import Boost, Grant, Lifetime, Spawned, Spawner

__all__ = [
    "AIControl",
    "Ball",
    "Boost",
    "Bounce",
    "Collider",
    "Countdown",
    "Difficulty",
    "Drag",
    "Effects",
    "Flight",
    "Goal",
    "Grant",
    "Gravity",
    "Health",
    "Home",
    "Identity",
    "InLevel",
    "Label",
    "Launch",
    "Lifetime",
    "Lives",
    "Nudge",
    "Owner",
    "PaddleControl",
    "Path",
    "Penalty",
    "Pickup",
    "Point",
    "Points",
    "Portal",
    "Position",
    "Progress",
    "Score",
    "Serve",
    "Spawned",
    "Spawner",
    "Sprite",
    "Target",
    "Velocity",
    "WhenOut",
]
