"""Sweeps each ball along its move through one tick, contact by contact."""

from ecs_pong.sim.changes import COLLIDER_WRITES
from ecs_pong.sim.collision.ball_pairs import sweep_together
from ecs_pong.sim.collision.ball_sweep import BallSweep
from ecs_pong.sim.collision.carrying import carry
from ecs_pong.sim.collision.travel import travel_alone
from ecs_pong.sim.components import Ball, Collider, Flight, Held, Position, Velocity
from ecs_pong.sim.game import Game
from ecs_pong.sim.world import Entity


class _Flyer:
    """A ball in play. In a crowd, a list of these is read far faster than a query."""

    def __init__(
        self, entity: Entity, parts: tuple[Ball, Flight, Position, Velocity], radius: float
    ) -> None:
        self.entity, self.radius = entity, radius
        self.ball, self.flight, self.position, self.velocity = parts
        self.collides = bool(self.ball.collides)


class Balls:
    """Invariant: after `sweep`, no ball is inside a hard solid that it can get out of."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._flying = game.query(Ball, Flight, Position, Velocity, Collider)
        self._held = game.query(Held)
        self._spent: set[Entity] = set()
        self._flyers: list[_Flyer] = []
        self._changed = game.changes.watch()
        self._writes = -1

    def sweep(self) -> None:
        alone, colliding = self._collision_candidates()
        is_unsure = False
        for flyer in alone:
            sweep = self._sweep_of(flyer)
            travel_alone(sweep)
            is_unsure |= sweep.is_unsure
        if colliding:
            together = [self._sweep_of(flyer) for flyer in colliding]
            sweep_together(together)
            is_unsure |= any(sweep.is_unsure for sweep in together)
        if self._held:
            is_unsure |= self._carry()
        if is_unsure:
            # A paddle that gave way may be back where another ball has since gone.
            alone, colliding = self._collision_candidates()
            for flyer in alone + colliding:
                _get_free(self._sweep_of(flyer))
        if self._spent:
            self._spent.clear()

    def _collision_candidates(self) -> tuple[list[_Flyer], list[_Flyer]]:
        """The few balls that may have touched an obstacle, and all those that collide."""
        if self._changed or self._writes != COLLIDER_WRITES.count:
            self._list_flyers()
        obstacles = self._game.obstacles
        alone, colliding = [], []
        for it in self._flyers:
            at, radius = it.position, it.radius
            if it.collides:
                colliding.append(it)
            elif (
                obstacles.near(at.from_x, at.from_y, at.x, at.y, radius, radius)
                or it.flight.touching
            ):
                alone.append(it)
        return alone, colliding

    def _list_flyers(self) -> None:
        self._changed.clear()
        self._writes = COLLIDER_WRITES.count
        self._flyers = [
            _Flyer(entity, (ball, flight, position, velocity), collider.radius)
            for entity, (ball, flight, position, velocity, collider) in self._flying.items()
            if entity not in self._held
        ]

    def _sweep_of(self, it: _Flyer) -> BallSweep:
        parts = it.ball, it.flight, it.position, it.velocity
        return BallSweep(self._game, it.entity, parts, it.radius, self._spent)

    def _carry(self) -> bool:
        """True if a paddle has stopped for a ball. Any others that it holds then go back too."""
        stops = [carry(self._game, ball, held) for ball, (held,) in self._held.items()]
        if any(stops):
            for ball, (held,) in self._held.items():
                carry(self._game, ball, held)
        return any(stops)


def _get_free(sweep: BallSweep) -> None:
    """At the end of the tick."""
    sweep.x, sweep.y, sweep.elapsed = sweep.position.x, sweep.position.y, 1.0
    sweep.get_free()
    sweep.position.x, sweep.position.y = sweep.x, sweep.y
