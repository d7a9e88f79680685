"""Finds the balls that may have met something in this tick, and takes each along its path."""

from ecs_pong.ecs.world import Entity
from ecs_pong.sim.collision.ball_pairs import sweep_together
from ecs_pong.sim.collision.ball_sweep import BallSweep
from ecs_pong.sim.collision.bounce import travel
from ecs_pong.sim.collision.carrying import carry
from ecs_pong.sim.components import Ball, Collider, Flight, Held, Position, Velocity
from ecs_pong.sim.game import Game


class Balls:
    """Invariant: after `sweep`, no ball is inside a hard solid that it can get out of."""

    def __init__(self, game: Game) -> None:
        self._game, self._obstacles = game, game.obstacles
        self._flying = game.query(Ball, Flight, Position, Velocity, Collider)
        self._held = game.query(Held)
        self._spent: set[Entity] = set()
        self._by_entity: dict[Entity, BallSweep] = {}
        self._free: list[BallSweep] = []  # Of the balls that are in play and not held.
        self._changed = game.changes.watch(self._flying)

    def sweep(self) -> None:
        is_unsure, colliding = False, []
        for sweep in self._candidates():
            sweep.begin()
            if sweep.ball.collides:
                colliding.append(sweep)
            else:
                travel(sweep)
                is_unsure |= sweep.is_unsure
        if colliding:
            sweep_together(colliding)
            is_unsure |= any(sweep.is_unsure for sweep in colliding)
        if self._held:
            is_unsure |= self._carry()
        if is_unsure:  # A paddle that gave way may be back where another ball has since gone.
            for sweep in self._candidates():
                _get_free(sweep)
        if self._spent:
            self._spent.clear()

    def _candidates(self) -> list[BallSweep]:
        """The few balls that may have touched an obstacle, and all those that collide."""
        if self._changed:
            self._list_balls()
        obstacles, found = self._obstacles, []
        for it in self._free:
            at, radius = it.position, it.collider.radius
            is_near = obstacles.near(at.from_x, at.from_y, at.x, at.y, radius, radius)
            if is_near or it.ball.collides or it.flight.touching:
                found.append(it)
        return found

    def _list_balls(self) -> None:
        for entity in self._changed:
            self._by_entity.pop(entity, None)
            if entity in self._flying:
                self._by_entity[entity] = BallSweep(self._game, entity, self._spent)
        self._changed.clear()
        self._free = [self._by_entity[it] for it in self._flying if it not in self._held]

    def _carry(self) -> bool:
        """True if a paddle has stopped for a ball. Any others that it holds then go back too."""
        stops = [carry(self._game, ball, held) for ball, (held,) in self._held.items()]
        if any(stops):
            for ball, (held,) in self._held.items():
                carry(self._game, ball, held)
        return any(stops)


def _get_free(sweep: BallSweep) -> None:
    """At the end of the tick."""
    sweep.begin()
    sweep.x, sweep.y, sweep.elapsed = sweep.position.x, sweep.position.y, 1.0
    sweep.get_free()
    sweep.position.x, sweep.position.y = sweep.x, sweep.y
