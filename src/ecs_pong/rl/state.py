"""The numbers of a state observation. docs/bots.md lists each of them."""

from math import inf
from typing import Final

from ecs_pong.ecs.world import Entity
from ecs_pong.rl.seat import Viewpoint
from ecs_pong.sim.ai.player import urgency
from ecs_pong.sim.components import (
    Ball,
    Collider,
    Dash,
    Flight,
    Held,
    Identity,
    Owner,
    PaddleControl,
    Position,
    Recovery,
    Rotation,
    Shot,
    Spin,
    Track,
    Velocity,
)
from ecs_pong.sim.game import Game
from ecs_pong.sim.mode import Mode
from ecs_pong.sim.paddles.course import course_of
from ecs_pong.sim.units import TICK, clamp

BALLS: Final = 3
TRACKS: Final = 3
SIZE: Final = 5 + 5 + 5 * BALLS
FULL_SIZE: Final = SIZE + 6 + TRACKS + BALLS
LIMIT: Final = 4.0
"""No value lies further from 0."""


def needs_full_state(mode: Mode) -> bool:
    """Whether it has tracks, dashes, spin or turns, which places and speeds do not show."""
    return any(
        Track in each
        or Dash in each
        or (Ball in each and each[Ball].curve > 0)
        or (Collider in each and each[Collider].meets == ())
        for each in mode.blueprints
    )


class StateReader:
    def __init__(self, game: Game, view: Viewpoint, is_full: bool) -> None:
        self._game, self._is_full = game, is_full
        self._seat, self._side, self._paddle = view.seat, view.place.side, view.place.paddle
        self._paddles = game.query(Identity, Owner, Position, Velocity, Collider, PaddleControl)
        self._balls, self._shots = game.query(Position, Velocity, Flight), game.query(Shot)

        court = game.mode.court
        (right_x, right_y), (forward_x, forward_y) = view.right, view.forward
        self._middle_x, self._middle_y = court.width / 2, court.height / 2
        self._across_is_x = bool(right_x)
        self._half_across = self._middle_x if right_x else self._middle_y
        self._length = court.height if right_x else court.width
        self._across = (right_x + right_y) / self._half_across
        self._along = (forward_x + forward_y) / (self._length / 2)
        self._sideways = (right_x + right_y) / self._length
        self._handedness = right_x * forward_y - right_y * forward_x  # -1 in a mirror.

    def read(self) -> list[float]:
        values = [0.0] * (FULL_SIZE if self._is_full else SIZE)
        own, own_along, rival_along = 0, 0.0, -inf
        for entity, (who, owner, position, velocity, collider, _) in self._paddles.items():
            if owner.side != self._side:
                if self._place_along(position) > rival_along:
                    rival_along = self._place_along(position)
                    self._put(values, 5, position, velocity, 1.0)
            elif who.name == self._paddle:
                own, own_along = entity, self._place_along(position)
                half_length = collider.shape().half_sides()[0] / self._half_across
                self._put(values, 0, position, velocity, half_length)
        balls = self._most_urgent(own_along)
        for rank, ball in enumerate(balls):
            position, velocity, _ = self._balls[ball]
            self._put(values, 10 + 5 * rank, position, velocity, 1.0)
        if self._is_full:
            extras = [*self._paddle_extras(own), *self._tracks(), *map(self._spin, balls)]
            values[SIZE : SIZE + len(extras)] = [clamp(each, -LIMIT, LIMIT) for each in extras]
        return values

    def _place_along(self, position: Position) -> float:
        if self._across_is_x:
            return (position.y - self._middle_y) * self._along
        return (position.x - self._middle_x) * self._along

    def _speed_along(self, velocity: Velocity) -> float:
        return (velocity.y if self._across_is_x else velocity.x) * velocity.tempo * self._along / 2

    def _put(
        self, values: list[float], start: int, position: Position, velocity: Velocity, last: float
    ) -> None:
        """Across and along from -1 to 1, and then speeds in court lengths a second."""
        across, speed = position.y - self._middle_y, velocity.y
        if self._across_is_x:
            across, speed = position.x - self._middle_x, velocity.x
        values[start] = clamp(across * self._across, -LIMIT, LIMIT)
        values[start + 1] = clamp(self._place_along(position), -LIMIT, LIMIT)
        values[start + 2] = clamp(speed * velocity.tempo * self._sideways, -LIMIT, LIMIT)
        values[start + 3] = clamp(self._speed_along(velocity), -LIMIT, LIMIT)
        values[start + 4] = min(last, LIMIT)

    def _most_urgent(self, own_along: float) -> list[Entity]:
        balls = [ball for ball in self._balls if ball not in self._shots]
        if len(balls) <= 1:
            return balls
        best: list[tuple[int, float, Entity]] = []
        for ball in balls:
            position, velocity, _ = self._balls[ball]
            gap, closing = self._place_along(position) - own_along, -self._speed_along(velocity)
            group, wait = urgency(gap, closing)
            if len(best) < BALLS or (group, wait, ball) < best[-1]:
                best = sorted([*best, (group, wait, ball)])[:BALLS]
        return [each[2] for each in best]

    def _paddle_extras(self, paddle: Entity) -> list[float]:
        game = self._game
        if paddle not in self._paddles:
            return [0.0] * 6
        collider, control = self._paddles[paddle][4:]
        recovery, turn = game.get(paddle, Recovery), game.get(paddle, Rotation) or Rotation()
        return [
            float(collider.meets != ()),
            float(any(held.by == paddle for (held,) in game.query(Held).values())),
            float(control.action_ticks > 0),
            (recovery.until + 1 - game.progress.tick) * TICK if recovery else 0.0,
            turn.x,
            turn.y * self._handedness,
        ]

    def _tracks(self) -> list[float]:
        shares = []
        for track, control in self._game.query(Track, PaddleControl).values():
            if control.seat == self._seat:
                course = course_of(track)
                shares.append(course.way_to(0.0, track.at) / course.length)
        return (shares + [0.0] * TRACKS)[:TRACKS]

    def _spin(self, ball: Entity) -> float:
        spin = self._game.get(ball, Spin)
        return spin.speed * self._handedness / self._length if spin else 0.0
