"""Where a paddle on a track can meet a ball."""

from typing import Final

from ecs_pong.sim.ai.player import Player
from ecs_pong.sim.components import Track
from ecs_pong.sim.course import Course, course_of
from ecs_pong.sim.forecast import Leg
from ecs_pong.sim.units import Vector, dot, length, unit, unrotated
from ecs_pong.sim.world import Entity

_MOST_PIECES: Final = 48  # A finer line than this is taken in longer strides.
_SLANTING: Final = 0.3  # The least sine at which a ball is taken to cross the track.


def place_to_meet(player: Player, track: Track, ball: Entity) -> Vector | None:
    """On the track, with its lean and its misjudgement. None if the ball is not coming."""
    course, home, level = course_of(track), player.home, player.level
    half_length, half_thickness = sorted(player.collider.shape().half_size(), reverse=True)
    for leg in player.forecaster.path(ball):
        if not (leg.lasts and (crossing := _crossing(course, leg, home.x, home.y))):
            continue
        # The ball touches the paddle's face a little before it would cross the track itself.
        share, slant = crossing
        way_x, way_y = unit(leg.dx, leg.dy)
        early = (half_thickness + player.balls[ball][3].radius) / max(slant, _SLANTING)
        x, y = leg.x + leg.dx * share - way_x * early, leg.y + leg.dy * share - way_y * early
        error = (
            length(leg.dx, leg.dy)
            / leg.lasts
            * level.error
            * (1 + level.bounce_error * leg.bounces)
        )
        stand = course.nearest(x - home.x, y - home.y)
        stand += player.memory.slip * error - player.memory.lean * half_length
        x, y = course.place(course.limited(stand))
        return home.x + x, home.y + y
    return None


def _crossing(course: Course, leg: Leg, home_x: float, home_y: float) -> Vector | None:
    """The share of the leg before it first crosses the course, and the sine of its slant there."""
    stride = 1 + len(course.places) // _MOST_PIECES
    places = [*course.places[:-1:stride], course.places[-1]]
    x, y, first = leg.x - home_x, leg.y - home_y, None
    for index in range(len(places) - 1):
        (from_x, from_y), (to_x, to_y) = places[index], places[index + 1]
        piece = to_x - from_x, to_y - from_y
        closing = unrotated((leg.dx, leg.dy), piece)[1]
        share = unrotated((from_x - x, from_y - y), piece)[1] / closing if closing else -1.0
        along = dot((x + leg.dx * share - from_x, y + leg.dy * share - from_y), piece)
        if (
            0 <= share <= 1
            and 0 <= along <= dot(piece, piece)
            and (first is None or share < first[0])
        ):
            first = share, abs(closing) / (length(piece[0], piece[1]) * length(leg.dx, leg.dy))
    return first
