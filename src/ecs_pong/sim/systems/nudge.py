from math import copysign, inf
from typing import Final

from ecs_pong.ecs.system import System
from ecs_pong.ecs.world import Entity
from ecs_pong.sim import rng
from ecs_pong.sim.components import (
    Ball,
    Collider,
    Flight,
    Held,
    Nudge,
    PaddleControl,
    Position,
    Serve,
    Track,
    Velocity,
)
from ecs_pong.sim.events import Nudged
from ecs_pong.sim.game import Game
from ecs_pong.sim.rules.launch import retire
from ecs_pong.sim.units import TICKS_PER_SECOND, Vector, direction, length, rotated, ticks, unit

_RETRY: Final = 3 * TICKS_PER_SECOND
_ROUNDING: Final = 1e-9  # So that a ball that has been steepened is then left alone.
_ONE_PLACE: Final = 5  # A ball is in one place until it has gone this many times its radius.
_SCATTER: Final = 25  # Degrees either way, so that a ball behind an obstacle tries new ways.


class NudgeSystem(System[Game]):
    """Turns a stalled ball toward the nearest paddle, and has a dead one served again."""

    needs = Nudge

    def start(self) -> None:
        self.balls = self.game.query(Nudge, Flight)
        self.paddles = self.game.query(PaddleControl, Position)

    def process(self) -> None:
        now = self.game.progress.tick
        dead = []
        for ball, (nudge, flight) in self.balls.items():
            overdue = now - flight.progress_at - nudge.after * TICKS_PER_SECOND
            if overdue >= 0 and int(overdue) % _RETRY == 0 and not self._awaits_player(flight):
                self._turn(ball, nudge)
            if nudge.least_angle:
                self._steepen(ball, nudge.least_angle)
            if nudge.dead_after and self._is_dead(ball, nudge.dead_after):
                dead.append(ball)
        for ball in dead:
            (position,) = self.game.query(Position)[ball]
            self.game.events.append(Nudged(ball, position.x, position.y))
            retire(self.game, ball)

    def _is_dead(self, ball: Entity, seconds: float) -> bool:
        game, (nudge, flight) = self.game, self.balls[ball]
        position, collider = game.query(Position, Collider)[ball]
        gone = length(position.x - nudge.seen_x, position.y - nudge.seen_y)
        is_fresh = nudge.seen_at < flight.served_at or ball in game.query(Held)
        if is_fresh or gone > _ONE_PLACE * collider.radius:
            nudge.seen_x, nudge.seen_y, nudge.seen_at = position.x, position.y, game.progress.tick
        return game.progress.tick - nudge.seen_at >= ticks(seconds) and ball in game.query(Serve)

    def _steepen(self, ball: Entity, degrees: float) -> None:
        """A corner or spin can send a ball almost along the paddles' line, which is a long wait."""
        position, velocity = self.game.query(Position, Velocity)[ball]
        speed = length(velocity.x, velocity.y)
        cosine, sine = direction(degrees)
        least = speed * sine * (1 - _ROUNDING)
        if min(abs(velocity.x), abs(velocity.y)) >= least:
            return
        axis = self._nearest_paddle(position)[2]
        if axis != "y" and abs(velocity.y) < least:
            velocity.x = copysign(speed * cosine, velocity.x)
            velocity.y = copysign(speed * sine, velocity.y)
        elif axis != "x" and abs(velocity.x) < least:
            velocity.x = copysign(speed * sine, velocity.x)
            velocity.y = copysign(speed * cosine, velocity.y)

    def _awaits_player(self, flight: Flight) -> bool:
        """A ball that lies on a flipper or a plunger is waiting for the player."""
        return any(solid in self.game.query(Track) for solid in flight.touching)

    def _turn(self, ball: Entity, nudge: Nudge) -> None:
        game = self.game
        limits, position, velocity = game.query(Ball, Position, Velocity)[ball]
        toward = self._way_to_a_paddle(position)
        x, y = rotated(toward, direction(rng.between(game.progress, -_SCATTER, _SCATTER)))
        speed = max(length(velocity.x, velocity.y), min(nudge.min_speed, limits.max_speed))
        velocity.x, velocity.y = x * speed, y * speed
        game.events.append(Nudged(ball, position.x, position.y))

    def _way_to_a_paddle(self, ball: Position) -> Vector:
        """A unit vector. It crosses the paddle's line, since running along it is a stall too."""
        x, y, axis = self._nearest_paddle(ball)
        if not length(x, y):
            return direction(rng.between(self.game.progress, 0, 360))
        if axis == "y":
            x = copysign(max(abs(x), abs(y)), x)
        elif axis == "x":
            y = copysign(max(abs(x), abs(y)), y)
        return unit(x, y)

    def _nearest_paddle(self, ball: Position) -> tuple[float, float, str]:
        """The shift from the ball to it, and its axis."""
        nearest, least = (0.0, 0.0, "both"), inf
        for control, place in self.paddles.values():
            x, y = place.x - ball.x, place.y - ball.y
            if length(x, y) < least:
                nearest, least = (x, y, control.axis), length(x, y)
        return nearest
