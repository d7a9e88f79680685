"""Components are plain data. They have no rules of their own: those are in `systems`."""

from ecs_pong.sim.components.ball import Ball, Difficulty, Launch, Nudge, Serve
from ecs_pong.sim.components.body import Collider, Position, Velocity
from ecs_pong.sim.components.contact import Bounce, Goal, Health, Pickup, Portal
from ecs_pong.sim.components.looks import Effects, Label, Sprite
from ecs_pong.sim.components.motion import Drag, Gravity, Path
from ecs_pong.sim.components.paddle import AIControl, PaddleControl
from ecs_pong.sim.components.rules import Penalty, Points, WhenOut
from ecs_pong.sim.components.side import Lives, Owner, Score
from ecs_pong.sim.components.spawning import Boost, Grant, Lifetime, Spawned, Spawner
from ecs_pong.sim.components.state import Countdown, Flight, Home, Identity, InLevel, Progress
from ecs_pong.sim.components.tables import Point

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
    "Velocity",
    "WhenOut",
]
