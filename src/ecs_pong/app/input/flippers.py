"""Which of a seat's buttons is on the left and which on the right, by where its flippers are."""

from typing import NamedTuple

from ecs_pong.sim.components import PaddleControl, Position, Track
from ecs_pong.sim.mode import Mode


class Flippers(NamedTuple):
    """Each is the name of a button, if the seat has a use for it."""

    left: str | None
    right: str | None
    plunger: str | None


def flippers_of(mode: Mode, seat: str) -> Flippers:
    """The outermost hinged paddles are the flippers. One that slides is the plunger."""
    paddles = [
        (each[Position].x, each[Track])
        for each in mode.entities.values()
        if Track in each and each[Track].button and each[PaddleControl].seat == seat
    ]
    tracks = [track for _, track in sorted(paddles, key=lambda it: it[0])]
    hinged = list(dict.fromkeys(each.button for each in tracks if each.around))
    sliding = [each.button for each in tracks if each.button not in hinged]
    return Flippers(
        left=hinged[0] if hinged else None,
        right=hinged[-1] if hinged else None,
        plunger=sliding[0] if sliding else None,
    )
