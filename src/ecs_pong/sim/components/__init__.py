"""Components are plain data. They have no rules of their own: those are in `systems`."""

from ecs_pong.ecs.world import Identity
from ecs_pong.sim.components.ball import Ball, Difficulty, Nudge, Shot
from ecs_pong.sim.components.body import Position, Velocity
from ecs_pong.sim.components.collider import Collider
from ecs_pong.sim.components.computer import AIControl
from ecs_pong.sim.components.contact import Bounce, Goal, Health, Pickup, Portal
from ecs_pong.sim.components.looks import Effects, Label, Sprite
from ecs_pong.sim.components.motion import Drag, Gravity, Path
from ecs_pong.sim.components.moves import Dash, Smash
from ecs_pong.sim.components.paddle import PaddleControl
from ecs_pong.sim.components.rotor import Rotor
from ecs_pong.sim.components.rules import (
    Becomes,
    Grant,
    Lifetime,
    Penalty,
    Points,
    Rule,
    Spawner,
    Tags,
    WhenOut,
)
from ecs_pong.sim.components.serve import Launch, Serve
from ecs_pong.sim.components.side import Lives, Owner, Score
from ecs_pong.sim.components.state import (
    Boost,
    Countdown,
    Flight,
    Form,
    Granted,
    Held,
    Home,
    InLevel,
    Listener,
    Lunge,
    Overspeed,
    Progress,
    Recovery,
    Rotation,
    SavedForm,
    Spawned,
    Spin,
    Swing,
)
from ecs_pong.sim.components.tables import Point
from ecs_pong.sim.components.track import Track
