"""The mouse: its buttons, and steering a paddle to its pointer."""

from collections import deque

from ecs_pong.app.input.keyboard import Buttons
from ecs_pong.sim.components import Home, PaddleControl, Position, Track, Velocity
from ecs_pong.sim.game import Game
from ecs_pong.sim.paddles.steering import command_toward
from ecs_pong.sim.units import TICK

_TAKES_OVER = 12  # Units that it must move, so that a knock to the desk does nothing.


class Mouse(Buttons):
    """Its buttons are "left" and "right"."""

    def __init__(self, delay: int) -> None:
        """`delay` is the ticks for which a command waits before it counts."""
        super().__init__()
        self._pending = deque([0j] * delay, maxlen=delay)  # Moves that have not counted yet.
        self._pointer: complex | None = None  # Set only while it steers.
        self._rest: complex | None = None

    def point_at(self, place: complex) -> None:
        if self._rest is None:
            self._rest = place
        if self._pointer is not None or abs(place - self._rest) > _TAKES_OVER:
            self._pointer = place

    def steer(self, game: Game, paddle: str, way: complex) -> complex:
        """Call once a tick. Any `way` from the keys or a stick takes over from the pointer."""
        if way:
            self._pointer = self._rest = None
        elif self._pointer is not None:
            # Moves that are still to come count too, or it would swing about the pointer.
            ticks = len(self._pending) + 1
            way = _toward(game, paddle, self._pointer, ticks) * ticks - sum(self._pending)
            way /= max(1.0, abs(way)) if self._pending else 1
        self._pending.append(way)
        return way


def _toward(game: Game, paddle: str, target: complex, ticks: int) -> complex:
    """Lands on the target if that is within so many ticks' travel, and else heads for it."""
    entity = game.find(paddle) or 0
    row = game.query(PaddleControl, Position, Velocity, Home).get(entity)
    if not row:
        return 0
    control, position, velocity, home = row
    stride = control.speed * velocity.tempo * TICK * ticks
    if not stride:
        return 0
    if track := game.get(entity, Track):
        shift = target - complex(home.x, home.y)
        return complex(*command_toward(track, control.axis, shift.real, shift.imag, stride))
    gap = target - complex(position.x, position.y)
    gap = {"x": gap.real, "y": gap.imag * 1j, "both": gap}[control.axis]
    return gap / max(abs(gap), stride)
