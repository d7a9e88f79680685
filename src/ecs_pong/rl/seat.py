"""The court as one seat sees it, whichever end that seat is at.

Its own end is at the bottom: "forward" leads away from it, and "right" is to the right of that.
"""

from heapq import nsmallest
from math import hypot
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from ecs_pong.sim.ai.player import urgency
from ecs_pong.sim.command import Command
from ecs_pong.sim.components import (
    Collider,
    Flight,
    Identity,
    Owner,
    PaddleControl,
    Position,
    Shot,
    Velocity,
)
from ecs_pong.sim.game import Game
from ecs_pong.sim.match import Match
from ecs_pong.sim.mode import Mode
from ecs_pong.sim.steering import pressing
from ecs_pong.sim.units import clamp

Observation = NDArray[np.float32]

BALLS = 3
SIZE = 5 + 5 + 5 * BALLS
LIMIT = 4.0
"""No value lies further from 0."""

_ABSENT: tuple[float, ...] = (0.0,) * 5
_PADDLE = Identity, PaddleControl, Owner, Position, Velocity, Collider


class Viewpoint:
    """What depends only on the mode and the seat."""

    def __init__(self, mode: Mode, seat: str) -> None:
        place, court = mode.seats[seat], mode.court
        self._seat = place
        end_x, end_y = mode.ends[place.side]
        forward_x, forward_y = -end_x, -end_y
        right_x, right_y = forward_y, -forward_x
        # Under gravity, up must stay the same way for both ends, so one is the other's mirror.
        if place.jumps and right_y < 0:
            right_x, right_y = -right_x, -right_y
        self.half_across = abs(right_x * court.width + right_y * court.height) / 2
        half_along = abs(forward_x * court.width + forward_y * court.height) / 2
        self._frame = (
            (court.width / 2, court.height / 2),
            bool(right_x),
            (right_x + right_y) / self.half_across,
            (forward_x + forward_y) / half_along,
            (right_x + right_y) / (2 * half_along),
        )

        moves = [(0, 0), (-1, 0), (1, 0)]  # (right, forward)
        if place.axis == "both":
            moves += [(side, ahead) for ahead in (1, -1) for side in (0, -1, 1)]
        elif (place.axis == "x") == bool(forward_x):  # It moves toward the other end and back.
            moves = [(0, 0), (0, -1), (0, 1)]
        self.commands = [
            Command(side * right_x + ahead * forward_x, side * right_y + ahead * forward_y)
            for side, ahead in (moves if place.steers else moves[:1])
        ]
        # Each button doubles the list, so the first actions mean the same with or without it.
        for button in dict.fromkeys([*place.buttons, *(["action"] if place.actions else [])]):
            self.commands += [pressing([button], command) for command in self.commands]

    def relative(self, position: Position, velocity: Velocity, last: float) -> tuple[float, ...]:
        """Across and along from -1 to 1, and then speeds in court lengths a second."""
        (middle_x, middle_y), across_is_x, across, along, sideways = self._frame
        x, y = position.x - middle_x, position.y - middle_y
        speed_x, speed_y = velocity.x * velocity.tempo, velocity.y * velocity.tempo
        if across_is_x:
            return x * across, y * along, speed_x * sideways, speed_y * along / 2, last
        return y * across, x * along, speed_y * sideways, speed_x * along / 2, last

    def observe(self, game: Game) -> Observation:
        own = rival = _ABSENT
        for who, _, owner, position, velocity, collider in game.query(*_PADDLE).values():
            if owner.side != self._seat.side:
                seen = self.relative(position, velocity, 1.0)
                if rival is _ABSENT or seen[1] > rival[1]:
                    rival = seen
            elif who.name == self._seat.paddle:
                own = self.relative(
                    position, velocity, max(collider.shape().half_size()) / self.half_across
                )
        balls = []
        shots = game.query(Shot)
        for ball, (_, position, velocity) in game.query(Flight, Position, Velocity).items():
            if ball not in shots:
                balls.append(self.relative(position, velocity, 1.0))
        if len(balls) > 1:
            balls = nsmallest(BALLS, balls, key=lambda ball: urgency(ball[1] - own[1], -ball[3]))
        values = sum(balls, own + rival)
        if hypot(*values) > LIMIT:  # Far quicker than comparing each, and seldom true.
            values = tuple(clamp(value, -LIMIT, LIMIT) for value in values)
        return np.fromiter(values + _ABSENT * (BALLS - len(balls)), np.float32, SIZE)


_viewpoints: WeakKeyDictionary[Mode, dict[str, Viewpoint]] = WeakKeyDictionary()


def viewpoint(mode: Mode, seat: str) -> Viewpoint:
    known = _viewpoints.get(mode) or _viewpoints.setdefault(mode, {})
    if seat not in known:
        known[seat] = Viewpoint(mode, seat)
    return known[seat]


def command_for(match: Match, seat: str, action: int) -> Command:
    """The command that one of the environment's actions stands for."""
    return viewpoint(match.mode, seat).commands[action]


def observe(match: Match, seat: str) -> Observation:
    """The seat's paddle, a rival's, and the most urgent balls. docs/bots.md lists each value."""
    return viewpoint(match.mode, seat).observe(match.game)
