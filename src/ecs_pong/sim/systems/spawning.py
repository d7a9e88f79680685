from collections import Counter
from typing import Final

from ecs_pong.ecs.system import System
from ecs_pong.ecs.world import Entity
from ecs_pong.sim import rng
from ecs_pong.sim.collision.carrying import put_ball
from ecs_pong.sim.components import (
    Ball,
    Collider,
    Goal,
    Owner,
    Pickup,
    Position,
    Spawned,
    Spawner,
    Velocity,
)
from ecs_pong.sim.game import Game
from ecs_pong.sim.mode import Blueprint
from ecs_pong.sim.rules.launch import random_place, random_velocity, rotation_of
from ecs_pong.sim.rules.triggers import Firing, Triggers
from ecs_pong.sim.units import length, rotated, unit

_TRIES: Final = 20  # At finding a free place for a pick-up.


class SpawningSystem(System[Game]):
    """Makes entities from prefabs, whenever a spawner fires."""

    needs = Spawner

    def start(self) -> None:
        self.triggers = Triggers(self.game, Spawner)
        self.process()

    def process(self) -> None:
        game = self.game
        firings = list(self.triggers.fired())
        if not firings:
            return
        counts: Counter[Spawned] = Counter()
        if any(firing.rule.limit for firing in firings):
            counts.update([origin for (origin,) in game.query(Spawned).values()])
        for firing in firings:
            spawner: Spawner = firing.rule
            if game.full or rng.fraction(game.progress) >= spawner.chance:
                continue
            origin = self._origin(firing)
            room = spawner.limit - counts[origin] if spawner.limit else spawner.count
            for _ in range(min(spawner.count, room)):
                if game.full or not self._spawn(spawner, firing, origin):
                    break
                counts[origin] += 1

    def _origin(self, firing: Firing) -> Spawned:
        """A rule that `becomes` replaces with its like goes on counting toward the same limit."""
        (first,) = self.game.query(Spawner)[firing.entity]
        place = [rule is firing.rule for rule in first.all()].index(True)
        return Spawned(firing.entity, (place, firing.rule.prefabs))

    def _spawn(self, spawner: Spawner, firing: Firing, origin: Spawned) -> bool:
        """False if there is nowhere to put it."""
        game, side = self.game, self.game.toucher(firing.cause)
        here = game.get(firing.entity, Position) or firing
        name = rng.choice(game.progress, spawner.prefabs)
        prefab = game.mode.prefabs[name]
        position = self._place(spawner, prefab, firing.entity, here.x, here.y)
        if position is None:
            return False
        is_at_goal = spawner.at == "goal"
        parts: list[object] = self._across_goal(prefab, side) if is_at_goal else [position]
        if not parts:
            return False
        velocity: Velocity | None = prefab.get(Velocity)
        if spawner.velocity or any(spawner.speed):
            turn = rotation_of(game, firing.entity)
            parts.append(velocity := Velocity(*rotated(random_velocity(game, spawner), turn)))
        if Ball in prefab:
            parts.append(game.new_flight(toucher=side))
        made = game.build(f"{name} #{game.next_entity}", prefab, origin, *parts)
        if Ball in prefab and velocity and spawner.on != "break":
            self._move_out_of(firing.entity, made, velocity)
        return True

    def _place(
        self, spawner: Spawner, prefab: Blueprint, source: Entity, x: float, y: float
    ) -> Position | None:
        """A pick-up that is scattered needs a place of its own. None if it finds none."""
        is_scattered = spawner.at == "here" and (spawner.spread.x or spawner.spread.y)
        for _ in range(_TRIES):
            position = Position(*random_place(self.game, spawner, x, y))
            if not (is_scattered and Pickup in prefab) or self._is_free(position, prefab, source):
                return position
        return None

    def _is_free(self, at: Position, prefab: Blueprint, source: Entity) -> bool:
        """Of all that a ball can meet, apart from the spawner itself."""
        obstacles, shape = self.game.obstacles, prefab[Collider].shape()
        obstacles.update()
        radius = length(shape.half_width, shape.half_height) + shape.radius
        return not any(
            other.entity != source
            and other.collider.meets != ()
            and other.penetration(at.x, at.y, radius, 1.0)[0] > 0
            for other in obstacles.near(at.x, at.y, at.x, at.y, radius, radius)
        )

    def _move_out_of(self, entity: Entity, made: Entity, velocity: Velocity) -> None:
        """A ball that a solid fires starts on that solid's surface, the way it was fired."""
        ball, collider = self.game.query(Position, Collider)[made]
        radius = collider.radius
        self.game.obstacles.update()
        solid = self.game.obstacles.by_entity.get(entity)
        if not (solid and solid.role == "solid" and (velocity.x or velocity.y)):
            return
        if not solid.shape.is_hollow and solid.penetration(ball.x, ball.y, radius, 1.0)[0] > 0:
            far = 2 * (solid.extent_x + solid.extent_y + 2 * radius)
            way_x, way_y = unit(velocity.x, velocity.y)
            x, y = ball.x + way_x * far - solid.x, ball.y + way_y * far - solid.y
            if back := solid.impact_from_centre(x, y, -way_x * far, -way_y * far, radius):
                way = far * (1 - back[0])
                put_ball(self.game, made, entity, ball.x + way_x * way, ball.y + way_y * way)

    def _across_goal(self, prefab: Blueprint, side: str | None) -> list[object]:
        """The components that lay a prefab's box, thin side on, along a side's goal mouth."""
        game = self.game
        for _, owner, position, collider in game.query(Goal, Owner, Position, Collider).values():
            if owner.side == side and side in game.mode.ends:
                end_x, end_y = game.mode.ends[side]
                half_width, half_height = collider.shape().extent()
                thickness = min(prefab[Collider].width, prefab[Collider].height)
                x = position.x - end_x * (half_width + thickness / 2)
                y = position.y - end_y * (half_height + thickness / 2)
                width = thickness if end_x else 2 * half_width
                height = 2 * half_height if end_x else thickness
                return [Position(x, y), Collider(width=width, height=height), Owner(side)]
        return []
