"""The court as one seat sees it, whichever end that seat is at.

Its own end is at the bottom: "forward" leads away from it, and "right" is to the right of that.
"""

from heapq import nsmallest
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from ecs_pong.sim.ai.player import urgency
from ecs_pong.sim.command import Command
from ecs_pong.sim.components import Collider, Flight, Owner, PaddleControl, Position, Velocity
from ecs_pong.sim.match import Match
from ecs_pong.sim.mode import Mode

Observation = NDArray[np.float32]

BALLS = 3
SIZE = 5 + 5 + 5 * BALLS
LIMIT = 4.0
"""No value lies further from 0."""

_ABSENT = (0.0,) * 5


class Viewpoint:
    """What depends only on the mode and the seat."""

    def __init__(self, mode: Mode, seat: str) -> None:
        place, court = mode.seats[seat], mode.court
        end_x, end_y = mode.ends[place.side]
        self.forward = forward_x, forward_y = -end_x, -end_y
        self.right = right_x, right_y = forward_y, -forward_x
        # Under gravity, up must stay the same way for both ends, so one is the other's mirror.
        if place.jumps and right_y < 0:
            self.right = right_x, right_y = -right_x, -right_y
        self.middle = court.width / 2, court.height / 2
        self.half_across = abs(right_x * court.width + right_y * court.height) / 2
        self.half_along = abs(forward_x * court.width + forward_y * court.height) / 2

        moves = [(0, 0), (-1, 0), (1, 0)]  # (right, forward)
        if place.axis == "both":
            moves += [(side, ahead) for ahead in (1, -1) for side in (0, -1, 1)]
        elif (place.axis == "x") == bool(forward_x):  # It moves toward the other end and back.
            moves = [(0, 0), (0, -1), (0, 1)]
        self.commands = [
            Command(side * right_x + ahead * forward_x, side * right_y + ahead * forward_y, action)
            for action in ((False, True) if place.jumps else (False,))
            for side, ahead in moves
        ]

    def relative(self, position: Position, velocity: Velocity) -> list[float]:
        """Across and along from -1 to 1, and then speeds in court lengths a second."""
        (right_x, right_y), (forward_x, forward_y) = self.right, self.forward
        x, y = position.x - self.middle[0], position.y - self.middle[1]
        pace = velocity.tempo / (2 * self.half_along)
        return [
            (x * right_x + y * right_y) / self.half_across,
            (x * forward_x + y * forward_y) / self.half_along,
            (velocity.x * right_x + velocity.y * right_y) * pace,
            (velocity.x * forward_x + velocity.y * forward_y) * pace,
        ]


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
    game, view, place = match.game, viewpoint(match.mode, seat), match.mode.seats[seat]
    paddles = game.query(PaddleControl, Owner, Position, Velocity, Collider)
    own: list[float] = list(_ABSENT)
    main, rivals = game.find(place.paddle), []
    for paddle, (_, owner, position, velocity, collider) in paddles.items():
        if paddle == main:
            own = [*view.relative(position, velocity), max(collider.extent()) / view.half_across]
        elif owner.side != place.side:
            rivals.append(view.relative(position, velocity))
    values = [*own, *max(rivals, key=_along), 1.0] if rivals else [*own, *_ABSENT]

    flying = game.query(Flight, Position, Velocity).values()
    balls = [view.relative(position, velocity) for _, position, velocity in flying]
    if len(balls) > 1:
        balls = nsmallest(BALLS, balls, key=lambda ball: urgency(ball[1] - own[1], -ball[3]))
    for ball in balls:
        values += ball
        values.append(1.0)
    if max(values) > LIMIT or min(values) < -LIMIT:
        values = [min(max(value, -LIMIT), LIMIT) for value in values]
    values += _ABSENT * (BALLS - len(balls))
    return np.array(values, np.float32)


def _along(values: list[float]) -> float:
    return values[1]
