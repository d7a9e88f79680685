from collections import Counter

from ecs_pong.sim import dice
from ecs_pong.sim.components import (
    Ball,
    Collider,
    Goal,
    Owner,
    Position,
    Spawned,
    Spawner,
    Velocity,
)
from ecs_pong.sim.events import Broken
from ecs_pong.sim.game import Game
from ecs_pong.sim.launch import random_place, random_velocity
from ecs_pong.sim.mode import Blueprint
from ecs_pong.sim.system import System
from ecs_pong.sim.units import ticks
from ecs_pong.sim.world import Entity


class SpawningSystem(System):
    """Fires spawners: when they appear, on their timers, and when they break."""

    needs = Spawner

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.spawners = game.query(Spawner, Position)
        self.counts: Counter[Entity] = Counter()  # By spawner. Taken at most once a tick.

    def start(self) -> None:
        self.counts.clear()
        for entity in self._firing_on("start"):
            self._fire(entity)
            self.game.remove(entity, Spawner)

    def process(self) -> None:
        self.start()
        for entity in self._firing_on("timer"):
            spawner, _ = self.spawners[entity]
            spawner.age += 1
            if spawner.age % max(1, ticks(spawner.every)) == 0:
                self._fire(entity)
        for event in self.game.events:
            row = self.spawners.get(event.entity)
            if row and row[0].on == "break" and isinstance(event, Broken):
                self._fire(event.entity, self.game.toucher(event.by))

    def _firing_on(self, trigger: str) -> list[Entity]:
        return [entity for entity, (spawner, _) in self.spawners.items() if spawner.on == trigger]

    def _fire(self, entity: Entity, side: str | None = None) -> None:
        game = self.game
        spawner, position = self.spawners[entity]
        if game.full or dice.fraction(game.progress) >= spawner.chance:
            return
        count = spawner.count
        if spawner.limit:
            self.counts = self.counts or Counter(
                made.spawner for (made,) in game.query(Spawned).values()
            )
            count = min(count, spawner.limit - self.counts[entity])
        for _ in range(count):
            if game.full:
                return
            name = dice.choice(game.progress, spawner.prefabs)
            prefab = game.mode.prefabs[name]
            parts: list[object] = [Position(*random_place(game, spawner, position.x, position.y))]
            if spawner.at == "goal":
                parts = self._across_goal(prefab, side)
                if not parts:
                    return
            if spawner.velocity or any(spawner.speed):
                parts.append(Velocity(*random_velocity(game, spawner)))
            if Ball in prefab:
                parts.append(game.new_flight(toucher=side))
            game.build(f"{name} #{game.next_entity}", prefab, Spawned(entity), *parts)

    def _across_goal(self, prefab: Blueprint, side: str | None) -> list[object]:
        """What lays a prefab's box along the mouth of a side's goal, as thick as its thin side."""
        game = self.game
        for _, owner, position, collider in game.query(Goal, Owner, Position, Collider).values():
            if owner.side == side and side in game.mode.ends:
                end_x, end_y = game.mode.ends[side]
                half_width, half_height = collider.shape().extent()
                thickness = min(prefab[Collider].width, prefab[Collider].height)
                x = position.x - end_x * (half_width + thickness / 2)
                y = position.y - end_y * (half_height + thickness / 2)
                width, height = (
                    (thickness, 2 * half_height) if end_x else (2 * half_width, thickness)
                )
                return [Position(x, y), Collider(width=width, height=height), Owner(side)]
        return []
