"""The world as systems see it: entities, plus the mode and the match's progress."""

from functools import cached_property
from typing import TypeVar

from ecs_pong.sim import dice
from ecs_pong.sim.components import (
    Ball,
    Flight,
    Gravity,
    Health,
    Home,
    Identity,
    Lives,
    Owner,
    PaddleControl,
    Path,
    Position,
    Progress,
    Score,
    Serve,
    Target,
    Velocity,
)
from ecs_pong.sim.declare import clone
from ecs_pong.sim.mode import Blueprint, Mode
from ecs_pong.sim.physics.space import Space
from ecs_pong.sim.units import MAX_ENTITIES
from ecs_pong.sim.world import Entity, World

C = TypeVar("C")

MATCH: Entity = 1
"""The entity that holds the match's `Progress`."""


class Game(World):
    def __init__(self, mode: Mode, seed: int) -> None:
        super().__init__()
        self.mode = mode
        self.seed = seed
        self.progress = Progress(luck=dice.seeded(seed, "rules"))
        # Scenery is numbered below zero, so that adding some changes no other entity's number.
        self.next_entity = -len(mode.scenery)
        for name in mode.scenery:
            self.build(name, mode.entities[name])
        self.next_entity = MATCH
        self.create(Identity("(match)"), self.progress)
        self._named: dict[str, Entity] = {}
        self._named_at = -1

    @cached_property
    def space(self) -> Space:
        return Space(self, self.mode)

    @property
    def full(self) -> bool:
        return len(self) > MAX_ENTITIES

    def build(self, name: str, blueprint: Blueprint, *extras: object) -> Entity:
        """Make an entity from a blueprint. `extras` add to its components, or replace them."""
        parts = {kind: clone(part) for kind, part in blueprint.items()}
        parts |= {type(extra): extra for extra in extras}
        return self.create(Identity(name, self.progress.tick), *self.completed(name, parts))

    def completed(self, name: str, parts: Blueprint) -> list[object]:
        """These components, and the ones that they cannot work without."""
        if not parts.keys().isdisjoint((Ball, PaddleControl, Path, Gravity)):
            parts.setdefault(Velocity, Velocity())
        if not parts.keys().isdisjoint((PaddleControl, Path, Serve)):
            parts[Home] = Home(parts[Position].x, parts[Position].y)
        if side := self.mode.side_of(name, parts):
            parts[Owner] = Owner(side)
        if Health in parts and parts[Health].clears:
            parts[Target] = Target()
        if Ball in parts and (Serve not in parts or parts[Velocity].x or parts[Velocity].y):
            parts.setdefault(Flight, self.new_flight())
        return list(parts.values())

    def new_flight(self, toucher: str | None = None) -> Flight:
        now = self.progress.tick
        return Flight(served_at=now, progress_at=now, toucher=toucher)

    def find(self, name: str) -> Entity | None:
        entity = self._named.get(name)
        if (entity is None or entity not in self) and self._named_at != self.revision:
            self._named = {who.name: each for each, (who,) in self.query(Identity).items()}
            self._named_at = self.revision
            entity = self._named.get(name)
        return entity if entity is not None and entity in self else None

    def forget_names(self) -> None:
        """Call after a restore, from which point a number may come to mean another entity."""
        self._named.clear()

    def owner(self, entity: Entity) -> str | None:
        owner = self.get(entity, Owner)
        return owner.side if owner else None

    def toucher(self, entity: Entity) -> str | None:
        """The side behind a ball's or a paddle's doings."""
        flight = self.get(entity, Flight)
        return flight.toucher if flight else self.owner(entity)

    def keepers(self, kind: type[C]) -> dict[str, tuple[Entity, C]]:
        """Each side's `Score` or `Lives`. If several of its things have one, the oldest counts."""
        found: dict[str, tuple[Entity, C]] = {}
        for entity, (owner, kept) in self.query(Owner, kind).items():
            found.setdefault(owner.side, (entity, kept))
        return found

    def points(self) -> dict[str, int]:
        return {side: score.points for side, (_, score) in self.keepers(Score).items()}

    def lives(self) -> dict[str, int]:
        return {side: lives.count for side, (_, lives) in self.keepers(Lives).items()}

    def standing(self) -> list[str]:
        """The sides that are not out of lives."""
        lives = self.lives()
        return [side for side in self.mode.sides if lives.get(side, 1) > 0]
