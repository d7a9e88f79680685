"""The world as systems see it: entities, plus the mode, the tick's commands and its events."""

from collections.abc import Sequence
from typing import Any, Final, TypeVar

from ecs_pong.ecs.declare import RELATIONS
from ecs_pong.ecs.values import clone
from ecs_pong.ecs.world import Entity, Identity, World
from ecs_pong.sim import rng
from ecs_pong.sim.command import Command
from ecs_pong.sim.components import (
    Ball,
    Flight,
    Home,
    Listener,
    Lives,
    Owner,
    Position,
    Progress,
    Rule,
    Score,
    Serve,
    Shot,
    Tags,
    Velocity,
)
from ecs_pong.sim.events import Event
from ecs_pong.sim.mode import Blueprint, Mode
from ecs_pong.sim.obstacles import Obstacles
from ecs_pong.sim.units import MAX_ENTITIES

C = TypeVar("C")

MATCH: Final = 1
"""The entity that holds the match's `Progress`."""


class Game(World):
    events: list[Event]

    def __init__(self, mode: Mode, seed: int, system_types: Sequence[Any]) -> None:
        super().__init__()
        self.mode = mode
        self.seed = seed
        self.system_types = list(system_types)
        """The schedule, as it stood when the match began."""
        self.commands: dict[str, Command] = {}
        """What each seat asks for in this tick."""
        self.progress = Progress(rng_state=rng.seeded(seed, "rules"))
        self.create(Identity("(match)"), self.progress)
        self.obstacles: Obstacles = Obstacles(self, mode)
        self._flights, self._movers = self.query(Flight), self.query(Position, Velocity)
        self._scratch: Game | None = None

    @property
    def full(self) -> bool:
        return len(self) > MAX_ENTITIES

    def begin_tick(self, commands: dict[str, Command]) -> None:
        self.commands = commands
        self.progress.tick += 1

    def build(self, name: str, blueprint: Blueprint, *extras: object) -> Entity:
        """Make an entity from a blueprint. `extras` add to its components, or replace them."""
        copies = [clone(part) for part in blueprint.values()]
        return self.create(Identity(name, self.progress.tick), *copies, *extras)

    def completed(self, entity: Entity, components: list[Any]) -> list[Any]:
        """With a name, and with defaults for whatever they bring and lack."""
        had, new = self.components(entity), {type(each): each for each in components}
        if Identity not in had and Identity not in new:
            new[Identity] = Identity(f"entity #{entity}", self.progress.tick)
        parts = had | new
        for bringer, part in parts.items():
            if isinstance(part, Rule) and part.since < 0:  # One that is given back has its clock.
                part.since = self.progress.tick
            for kind in RELATIONS[bringer].get("brings", ()) if bringer in RELATIONS else ():
                is_settled = kind is Flight and Ball in had  # It is in play or parked already.
                if kind not in parts and kind not in new and not is_settled:
                    new[kind] = self._default(kind, parts)
        return [each for each in new.values() if each is not None]

    def after_outside_code(self) -> None:
        """These two are written too often to convert each write, as other components do."""
        super().after_outside_code()
        for position, velocity in self._movers.values():
            position.x, position.y = float(position.x), float(position.y)
            velocity.x, velocity.y = float(velocity.x), float(velocity.y)

    def new_flight(self, toucher: str | None = None) -> Flight:
        now = self.progress.tick
        return Flight(served_at=now, progress_at=now, toucher=toucher)

    def owner(self, entity: Entity) -> str | None:
        owner = self.get(entity, Owner)
        return owner.side if owner else None

    def toucher(self, entity: Entity) -> str | None:
        """The side that last hit a ball, or that owns a paddle."""
        flight = self.get(entity, Flight)
        return flight.toucher if flight else self.owner(entity)

    def is_any_of(self, entity: Entity, names: tuple[str, ...]) -> bool:
        """By its name, its prefabs or its side. A ball with no owner is on its toucher's side."""
        if not names:
            return False
        identity, tags = self.get(entity, Identity), self.get(entity, Tags)
        own = [identity.name if identity else None, self.owner(entity) or self.toucher(entity)]
        return any(name in own or (tags is not None and name in tags.names) for name in names)

    def balls_in_play(self) -> int:
        """Shots do not count."""
        return len(self._flights) - len(self.query(Flight, Shot))

    def by_side(self, kind: type[C]) -> dict[str, tuple[Entity, C]]:
        """Each side's `Score` or `Lives`. If several of its things have one, the oldest counts."""
        found: dict[str, tuple[Entity, C]] = {}
        for entity, (owner, kept) in self.query(Owner, kind).items():
            found.setdefault(owner.side, (entity, kept))
        return found

    def points(self) -> dict[str, int]:
        return {side: score.points for side, (_, score) in self.by_side(Score).items()}

    def games(self) -> dict[str, int]:
        """Empty unless the match is of several games."""
        scores = self.by_side(Score) if self.mode.rules.games > 1 else {}
        return {side: score.games for side, (_, score) in scores.items()}

    def lives(self) -> dict[str, int]:
        return {side: lives.count for side, (_, lives) in self.by_side(Lives).items()}

    def standing(self) -> list[str]:
        """The sides that are not out of lives."""
        lives = self.lives()
        return [side for side in self.mode.sides if lives.get(side, 1) > 0]

    def scratch(self) -> "Game":
        """A second world, in which forecasts are played out."""
        if self._scratch is None:
            self._scratch = Game(self.mode, self.seed, self.system_types)
        return self._scratch

    def close(self) -> None:
        super().close()
        if self._scratch is not None:
            self._scratch.close()

    def _default(self, kind: Any, parts: Blueprint) -> object:
        if kind is Home:
            return Home(parts[Position].x, parts[Position].y) if Position in parts else None
        if kind is Owner:
            return Owner(self.mode.side_of(parts[Identity].name, parts) or parts[Identity].name)
        if kind is Flight:  # A ball that waits for its serve is not in play.
            is_moving = Velocity in parts and (parts[Velocity].x or parts[Velocity].y)
            return self.new_flight() if is_moving or Serve not in parts else None
        if kind is Listener:
            listens = any(isinstance(part, Rule) and part.listens() for part in parts.values())
            return Listener() if listens else None
        return kind()
