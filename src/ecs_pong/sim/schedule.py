"""The whole game, in the order in which it happens in each tick.

Render is not listed, since it runs once a frame and changes nothing. It is in `view/render.py`.
"""

from ecs_pong.ecs.system import System
from ecs_pong.sim.game import Game
from ecs_pong.sim.systems.ai import AISystem
from ecs_pong.sim.systems.becoming import BecomingSystem
from ecs_pong.sim.systems.boosting import BoostingSystem
from ecs_pong.sim.systems.collision import CollisionSystem
from ecs_pong.sim.systems.curve import CurveSystem
from ecs_pong.sim.systems.damage import DamageSystem
from ecs_pong.sim.systems.difficulty import DifficultySystem
from ecs_pong.sim.systems.drag import DragSystem
from ecs_pong.sim.systems.elimination import EliminationSystem
from ecs_pong.sim.systems.granting import GrantingSystem
from ecs_pong.sim.systems.gravity import GravitySystem
from ecs_pong.sim.systems.input import InputSystem
from ecs_pong.sim.systems.levels import LevelSystem
from ecs_pong.sim.systems.lifetime import LifetimeSystem
from ecs_pong.sim.systems.movement import MovementSystem
from ecs_pong.sim.systems.moves import MovesSystem
from ecs_pong.sim.systems.nudge import NudgeSystem
from ecs_pong.sim.systems.path import PathSystem
from ecs_pong.sim.systems.rally import RallySystem
from ecs_pong.sim.systems.referee import RefereeSystem
from ecs_pong.sim.systems.release import ReleaseSystem
from ecs_pong.sim.systems.removal import RemovalSystem
from ecs_pong.sim.systems.rotor import RotorSystem
from ecs_pong.sim.systems.scoring import ScoringSystem
from ecs_pong.sim.systems.serve import ServeSystem
from ecs_pong.sim.systems.smash import SmashSystem
from ecs_pong.sim.systems.spawning import SpawningSystem
from ecs_pong.sim.systems.track import TrackSystem

SYSTEMS: list[type[System[Game]]] = [
    # Decide how everything will move.
    BoostingSystem,
    AISystem,
    InputSystem,
    MovesSystem,
    ServeSystem,
    ReleaseSystem,
    GravitySystem,
    DragSystem,
    CurveSystem,
    PathSystem,
    TrackSystem,
    RotorSystem,
    # Move it, and find out what it met.
    MovementSystem,
    CollisionSystem,
    # Apply the rules to what happened.
    RallySystem,
    SmashSystem,
    DamageSystem,
    ScoringSystem,
    SpawningSystem,
    GrantingSystem,
    BecomingSystem,
    DifficultySystem,
    NudgeSystem,
    # Tidy up for the next tick.
    RemovalSystem,
    EliminationSystem,
    LevelSystem,
    LifetimeSystem,
    RefereeSystem,
]
