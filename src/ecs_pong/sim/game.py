"""The world as systems see it: entities, plus the mode, the tick's commands and its events."""

from collections.abc import Sequence
from typing import Any, Final, TypeVar

from ecs_pong.sim import rng
from ecs_pong.sim.command import Command
from ecs_pong.sim.components import (
    Ball,
    Flight,
    Home,
    Identity,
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
from ecs_pong.sim.declare import RELATIONS
from ecs_pong.sim.events import Event
from ecs_pong.sim.mode import Blueprint, Mode
from ecs_pong.sim.obstacles import Obstacles
from ecs_pong.sim.units import MAX_ENTITIES
from ecs_pong.sim.values import clone
from ecs_pong.sim.world import Entity, World

C = TypeVar("C")

MATCH: Final = 1
"""The entity that holds the match's `Progress`."""


class Game(World):
    def __init__(self, mode: Mode, seed: int, system_types: Sequence[Any]) -> None:
        super().__init__()
        self.mode = mode
        self.seed = seed
        self.system_types = list(system_types)
        """The schedule, as it stood when the match began."""
        self.commands: dict[str, Command] = {}
        """What each seat asks for in this tick."""
        self.events: list[Event] = []
        """What has happened so far in this tick, in order."""
        self.progress = Progress(rng_state=rng.seeded(seed, "rules"))
        self.next_entity: Entity = MATCH
        self.create(Identity("(match)"), self.progress)
        self.obstacles: Obstacles = Obstacles(self, mode)
        self._scratch: Game | None = None

    @property
    def full(self) -> bool:
        return len(self) > MAX_ENTITIES

    def create(self, *components: object) -> Entity:
        """Make an entity with these components, and with all that they bring."""
        entity = self.next_entity
        self.next_entity += 1
        parts: Blueprint = {type(each): each for each in components}
        if Identity not in parts:
            parts[Identity] = Identity(f"entity #{entity}", self.progress.tick)
        self._put_in(entity, [*parts.values(), *self._brought(parts)])
        return entity

    def build(self, name: str, blueprint: Blueprint, *extras: object) -> Entity:
        """Make an entity from a blueprint. `extras` add to its components, or replace them."""
        copies = [clone(part) for part in blueprint.values()]
        return self.create(Identity(name, self.progress.tick), *copies, *extras)

    def add(self, entity: Entity, *components: object) -> None:
        """Give an entity components, in place of any of the same types, and all that they bring."""
        if entity not in self:
            raise KeyError(f"there is no entity {entity}")
        had = self.components(entity)
        parts = had | {type(each): each for each in components}
        brought = self._brought(parts)
        if Ball in had:  # It is in play or parked already.
            brought = [each for each in brought if not isinstance(each, Flight)]
        self._put_in(entity, [*components, *brought])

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
        return len(self.query(Flight)) - len(self.query(Flight, Shot))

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

    def _put_in(self, entity: Entity, components: list[Any]) -> None:
        """A new rule's clock starts now. One that is given back has kept its own."""
        for part in components:
            if isinstance(part, Rule) and part.since < 0:
                part.since = self.progress.tick
        self.insert(entity, components)

    def _brought(self, parts: Blueprint) -> list[object]:
        """Defaults for whatever these parts bring and lack."""
        defaults: Blueprint = {}
        for bringer in parts:
            for kind in RELATIONS[bringer].get("brings", ()) if bringer in RELATIONS else ():
                if kind not in parts and kind not in defaults:
                    defaults[kind] = self._default(kind, parts)
        return [each for each in defaults.values() if each is not None]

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
