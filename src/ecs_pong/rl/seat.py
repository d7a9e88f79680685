"""The court as one seat sees it, whichever end that seat is at, and the actions that it has.

Its own end is at the bottom: "forward" leads away from it, and "right" is to the right of that.
"""

from functools import lru_cache

from ecs_pong.sim.command import Command
from ecs_pong.sim.components.computer import HUMAN
from ecs_pong.sim.match import Match, seated
from ecs_pong.sim.mode import Mode
from ecs_pong.sim.paddles.steering import pressing
from ecs_pong.sim.units import Vector


class Viewpoint:
    """What depends only on the mode and the seat. Each direction is along an axis of the court."""

    def __init__(self, mode: Mode, seat: str) -> None:
        seated(mode, {seat: HUMAN})  # Raises SeatError.
        self.seat, self.place = seat, mode.seats[seat]
        self.right, self.forward = right, forward = _directions(mode, seat)
        # The first seat's picture is the court as it is. The others' are turned to match that.
        first_right, first_forward = _directions(mode, first_seat(mode))
        self.picture_right = _mix(right, first_right[0], forward, first_forward[0])
        self.picture_up = _mix(right, first_right[1], forward, first_forward[1])

        moves = [(0, 0), (-1, 0), (1, 0)]  # (right, forward)
        if self.place.axis == "both":
            moves += [(side, ahead) for ahead in (1, -1) for side in (0, -1, 1)]
        elif (self.place.axis == "x") == bool(forward[0]):  # It moves toward the far end and back.
            moves = [(0, 0), (0, -1), (0, 1)]
        self.commands = [
            Command(*_mix(right, side, forward, ahead))
            for side, ahead in (moves if self.place.steers else moves[:1])
        ]
        # Each button doubles the list, so the first actions mean the same with or without it.
        buttons = [*self.place.buttons, *(["action"] if self.place.actions else [])]
        for button in dict.fromkeys(buttons):
            self.commands += [pressing([button], command) for command in self.commands]

    def command(self, action: int) -> Command:
        if not 0 <= action < len(self.commands):
            raise ValueError(f"expected an action from 0 to {len(self.commands) - 1}, not {action}")
        return self.commands[action]

    def meanings(self) -> list[str]:
        """In the Atari emulator's words, with directions as they are in the seat's picture."""
        return [
            _word(command, self.picture_up, "DOWN", "UP")
            + _word(command, self.picture_right, "LEFT", "RIGHT")
            + "FIRE" * command.action
            or "NOOP"
            for command in self.commands
        ]


def first_seat(mode: Mode) -> str:
    """The first that a person would have, or else the first of all."""
    return min(mode.seats, key=lambda name: mode.seats[name].player != HUMAN)


@lru_cache(maxsize=32)  # A bot asks for one in every tick.
def viewpoint(mode: Mode, seat: str) -> Viewpoint:
    return Viewpoint(mode, seat.lower())


def command_for(match: Match, seat: str, action: int) -> Command:
    """The command that one of the environment's actions stands for."""
    return viewpoint(match.mode, seat).command(int(action))


def _directions(mode: Mode, seat: str) -> tuple[Vector, Vector]:
    """Right, and forward."""
    place = mode.seats[seat]
    end_x, end_y = mode.ends[place.side]
    # Under gravity, up must stay the same way for both ends, so one is the other's mirror.
    is_mirrored = place.jumps and end_x < 0
    return (end_y, -end_x) if is_mirrored else (-end_y, end_x), (-end_x, -end_y)


def _mix(one: Vector, share: float, other: Vector, other_share: float) -> Vector:
    return one[0] * share + other[0] * other_share, one[1] * share + other[1] * other_share


def _word(command: Command, way: Vector, against: str, along: str) -> str:
    push = command.x * way[0] + command.y * way[1]
    return along if push > 0 else against if push < 0 else ""
