"""Sweeps each ball along its move through one tick, contact by contact."""

from typing import Final

from ecs_pong.sim.collision.contacts import BallSweep
from ecs_pong.sim.components import Ball, Collider, Flight, Position, Velocity
from ecs_pong.sim.game import Game
from ecs_pong.sim.physics.body import Contact
from ecs_pong.sim.world import Entity

_MOST_CONTACTS: Final = 200  # More than this in a tick means a gap barely wider than the ball.


class Balls:
    """Invariant: after `sweep`, no ball is inside a hard solid."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._balls = game.query(Ball, Position, Velocity, Collider)
        self._flying = game.query(Flight, Position, Collider)
        self._spent: set[Entity] = set()

    def sweep(self) -> None:
        candidates = self._collision_candidates()
        if not candidates:
            return
        is_sure = True
        for entity in candidates:
            is_sure = self._spend_travel(self._sweep_of(entity)) and is_sure
        if not is_sure:  # A solid that gave way may be back where another ball has since gone.
            for entity in self._collision_candidates():
                sweep = self._sweep_of(entity)
                sweep.x, sweep.y, sweep.elapsed = sweep.position.x, sweep.position.y, 1.0
                sweep.get_free()
                sweep.position.x, sweep.position.y = sweep.x, sweep.y
        self._spent.clear()

    def _collision_candidates(self) -> list[Entity]:
        """The balls that may have touched something in this tick. Most have not."""
        obstacles, found = self._game.obstacles, []
        for entity, (_, at, collider) in self._flying.items():
            if obstacles.near(at.from_x, at.from_y, at.x, at.y, collider.radius, collider.radius):
                found.append(entity)
        return found

    def _sweep_of(self, entity: Entity) -> BallSweep:
        ball, position, velocity, collider = self._balls[entity]
        return BallSweep(self._game, entity, ball, position, velocity, collider.radius, self._spent)

    def _spend_travel(self, sweep: BallSweep) -> bool:
        """Earliest contact first. False if this ball or another may now be inside something."""
        obstacles, position = self._game.obstacles, sweep.position
        for _ in range(_MOST_CONTACTS):
            contact = obstacles.first_contact(sweep)
            if contact is None:
                return not sweep.held_back
            is_in_play = sweep.meet(contact)
            position.x, position.y = sweep.x + sweep.dx, sweep.y + sweep.dy
            if not is_in_play:
                return not sweep.held_back
            last = contact
        self._slide_along_gap(sweep, last)
        return False

    def _slide_along_gap(self, sweep: BallSweep, side: Contact) -> None:
        """As far as is clear."""
        into = sweep.dx * side.normal_x + sweep.dy * side.normal_y
        sweep.dx, sweep.dy = sweep.dx - into * side.normal_x, sweep.dy - into * side.normal_y
        contact = self._game.obstacles.first_contact(sweep)
        sweep.advance(contact.time if contact else 1.0)
        sweep.position.x, sweep.position.y = sweep.x, sweep.y
