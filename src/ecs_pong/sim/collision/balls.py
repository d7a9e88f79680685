"""Sweeps each ball along its move through one tick, contact by contact."""

from typing import Final

from ecs_pong.sim.collision.ball_pairs import sweep_together
from ecs_pong.sim.collision.ball_sweep import BallSweep
from ecs_pong.sim.collision.travel import MOST_CONTACTS, finish, give_up, travel_to
from ecs_pong.sim.components import Ball, Collider, Flight, Held, Position, Velocity
from ecs_pong.sim.game import Game
from ecs_pong.sim.launch import rotation_of
from ecs_pong.sim.units import rotated
from ecs_pong.sim.world import Entity

_PARKED: Final = Flight()  # Stands in for that of a ball that waits on a paddle.


class Balls:
    """Invariant: after `sweep`, no ball is inside a hard solid that it can get out of."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._parts = game.query(Ball, Flight, Position, Velocity)
        self._flying = game.query(Flight, Position, Collider, Ball)
        self._held = game.query(Held)
        self._spent: set[Entity] = set()

    def sweep(self) -> None:
        alone, colliding = self._collision_candidates()
        if alone or colliding:
            sweeps = [self._sweep_of(entity) for entity in alone]
            for sweep in sweeps:
                self._spend_travel(sweep)
            if colliding:
                together = [self._sweep_of(entity) for entity in colliding]
                sweep_together(together)
                sweeps += together
            if any(sweep.is_unsure for sweep in sweeps):
                # A solid that gave way may be back where another ball has since gone.
                alone, colliding = self._collision_candidates()
                for entity in alone + colliding:
                    _get_free(self._sweep_of(entity))
            self._spent.clear()
        if self._held:
            self._carry()

    def _collision_candidates(self) -> tuple[list[Entity], list[Entity]]:
        """The few balls that may have touched an obstacle, and all those that collide."""
        obstacles, held = self._game.obstacles, self._held
        alone, colliding = [], []
        for entity, (flight, at, collider, ball) in self._flying.items():
            radius = collider.radius
            if held and entity in held:
                continue
            if ball.collides:
                colliding.append(entity)
            elif (
                obstacles.near(at.from_x, at.from_y, at.x, at.y, radius, radius) or flight.touching
            ):
                alone.append(entity)
        return alone, colliding

    def _sweep_of(self, entity: Entity) -> BallSweep:
        radius = self._flying[entity][2].radius
        return BallSweep(self._game, entity, self._parts[entity], radius, self._spent)

    def _spend_travel(self, sweep: BallSweep) -> None:
        """Earliest contact first."""
        for _ in range(MOST_CONTACTS):
            contact = self._game.obstacles.first_contact(sweep)
            if contact is None:
                return finish(sweep)
            if not travel_to(sweep, contact):
                return None
            last = contact
        return give_up(sweep, last)

    def _carry(self) -> None:
        """Each held ball goes where its holder has gone."""
        game = self._game
        for entity, row in game.query(Held, Ball, Position, Velocity, Collider).items():
            held, ball, position, velocity, collider = row
            if holder := game.get(held.by, Position):
                x, y = rotated((held.x, held.y), rotation_of(game, held.by))
                position.x, position.y = holder.x + x, holder.y + y
                parts = ball, _PARKED, position, velocity
                _get_free(BallSweep(game, entity, parts, collider.radius, self._spent))


def _get_free(sweep: BallSweep) -> None:
    """At the end of the tick."""
    sweep.x, sweep.y, sweep.elapsed = sweep.position.x, sweep.position.y, 1.0
    sweep.get_free()
    sweep.position.x, sweep.position.y = sweep.x, sweep.y
