"""The whole game, in the order in which it happens in each tick."""

from collections.abc import Callable, Iterator, Sized

from ecs_pong.sim.components import Progress
from ecs_pong.sim.game import Game
from ecs_pong.sim.names import suggestion
from ecs_pong.sim.systems.ai import AISystem
from ecs_pong.sim.systems.boosting import BoostingSystem
from ecs_pong.sim.systems.collision import CollisionSystem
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
from ecs_pong.sim.systems.nudge import NudgeSystem
from ecs_pong.sim.systems.path import PathSystem
from ecs_pong.sim.systems.rally import RallySystem
from ecs_pong.sim.systems.referee import RefereeSystem
from ecs_pong.sim.systems.removal import RemovalSystem
from ecs_pong.sim.systems.scoring import ScoringSystem
from ecs_pong.sim.systems.serve import ServeSystem
from ecs_pong.sim.systems.spawning import SpawningSystem
from ecs_pong.sim.systems.system import System

SYSTEMS: list[type[System]] = [
    # Decide how everything will move.
    BoostingSystem,
    AISystem,
    InputSystem,
    ServeSystem,
    GravitySystem,
    DragSystem,
    PathSystem,
    # Move it, and find out what it met.
    MovementSystem,
    CollisionSystem,
    # Apply the rules to what happened.
    RallySystem,
    DamageSystem,
    SpawningSystem,
    GrantingSystem,
    ScoringSystem,
    DifficultySystem,
    NudgeSystem,
    # Tidy up for the next tick.
    RemovalSystem,
    EliminationSystem,
    LevelSystem,
    LifetimeSystem,
    RefereeSystem,
]


def system(*, before: str = "", after: str = "") -> Callable[[type[System]], type[System]]:
    """Put a plug-in's system into the schedule, next to a named one: `before="Movement"`."""
    if bool(before) == bool(after):
        raise TypeError("name one system, as either before= or after=")
    names = [each.title().lower() for each in SYSTEMS]
    neighbour = (before or after).lower().removesuffix("system")
    if neighbour not in names:
        raise ValueError(f"there is no system {before or after!r}; {suggestion(neighbour, names)}")

    def insert(added: type[System]) -> type[System]:
        SYSTEMS.insert(names.index(neighbour) + bool(after), added)
        return added

    return insert


class Schedule:
    """One match's systems."""

    def __init__(self, game: Game) -> None:
        self.systems = [kind(game) for kind in SYSTEMS]
        self.switched_off: frozenset[System] = frozenset()
        self._game = game
        self._turns: list[tuple[System, Sized, bool]] = [
            (each, game.query(each.needs or Progress), each.reacts) for each in self.systems
        ]

    def due(self) -> Iterator[System]:
        """Each system in turn, but for those that have nothing to do when their turn comes."""
        events, switched_off = self._game.events, self.switched_off
        for system, needed, reacts in self._turns:
            if needed and (events or not reacts) and system not in switched_off:
                yield system
