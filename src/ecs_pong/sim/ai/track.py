"""Where a paddle on a track can meet a ball."""

from itertools import pairwise
from typing import Final

from ecs_pong.sim.ai.player import Player
from ecs_pong.sim.components import Track
from ecs_pong.sim.course import Course, course_of
from ecs_pong.sim.forecast import Leg
from ecs_pong.sim.units import Vector, dot, length, unit, unrotated
from ecs_pong.sim.world import Entity

_MOST_PIECES: Final = 48  # A finer line than this is taken in longer strides.
_SLANTING: Final = 0.3  # The least sine at which a ball is taken to cross the track.
_FEW_BALLS: Final = 4  # With no more than this in play, it works out which comes first.


def place_to_meet(player: Player, track: Track, ball: Entity) -> Vector | None:
    """On the track, with its lean and its misjudgement. None if no ball is coming."""
    course, game, meets = course_of(track), player.game, player.collider.meets
    balls = list(player.balls) if len(player.balls) <= _FEW_BALLS else [ball]
    meetings = []
    for each in balls:
        is_playable = each == ball or meets is None or game.is_any_of(each, meets)
        if is_playable and (meeting := _meeting(player, course, each)):
            meetings.append(meeting)
    if not meetings:
        return None
    x, y = course.place(course.limited(min(meetings)[1]))
    return player.home.x + x, player.home.y + y


def place_to_wait(player: Player, track: Track) -> Vector | None:
    """On a loop, while a ball is for someone else to play: across from where they will."""
    course = course_of(track)
    if course.is_loop and player.balls:
        meeting = _meeting(player, course, min(player.balls))
        if meeting:
            x, y = course.place(course.limited(meeting[1] + course.length / 2))
            return player.home.x + x, player.home.y + y
    return None


def _meeting(player: Player, course: Course, ball: Entity) -> tuple[float, float] | None:
    """The seconds until a ball comes, and the distance along the course at which to take it."""
    home, level, radius = player.home, player.level, player.balls[ball][3].radius
    half_length, half_thickness = player.collider.shape().half_sides()
    line = _guarded_line(player, course, half_length + radius)
    court = player.game.mode.court
    bounces = 0
    clear = 0.0  # How much further the ball can go without reaching the line.
    for leg in player.forecaster.path(ball):
        stride = length(leg.dx, leg.dy)
        clear = (
            clear if clear > stride and leg.bounces == bounces else _clearance(line, leg)
        ) - stride
        bounces = leg.bounces  # A portal counts as one, and may have taken it anywhere.
        if clear > 0:  # Under a force the legs are many and short, and most are nowhere near.
            continue
        if not (leg.lasts and (crossing := _crossing(line, leg, court.width, court.height))):
            continue
        # The ball touches the paddle's face a little before it would cross the track itself.
        share, slant = crossing
        way_x, way_y = unit(leg.dx, leg.dy)
        early = (half_thickness + radius) / max(slant, _SLANTING)
        x, y = leg.x + leg.dx * share - way_x * early, leg.y + leg.dy * share - way_y * early
        speed = stride / leg.lasts
        error = speed * level.error * (1 + level.bounce_error * leg.bounces)
        stand = course.nearest(x - home.x, y - home.y)
        stand += player.memory.slip * error - player.memory.lean * half_length
        return leg.starts + leg.lasts * share, stand
    return None


def _guarded_line(player: Player, course: Course, overhang: float) -> list[Vector]:
    """The course on the court, and as far past its ends as the paddle reaches."""
    stride = 1 + len(course.places) // _MOST_PIECES
    places = [*course.places[:-1:stride], course.places[-1]]
    if not course.is_loop:
        (x, y), (way_x, way_y) = places[0], course.tangent(0.0)
        places.insert(0, (x - way_x * overhang, y - way_y * overhang))
        (x, y), (way_x, way_y) = places[-1], course.tangent(course.length)
        places.append((x + way_x * overhang, y + way_y * overhang))
    return [(player.home.x + x, player.home.y + y) for x, y in places]


def _clearance(line: list[Vector], leg: Leg) -> float:
    """No more than the distance from the start of a leg to the line."""
    return min(
        length(x - leg.x, y - leg.y) - length(next_x - x, next_y - y)
        for (x, y), (next_x, next_y) in pairwise(line)
    )


def _crossing(line: list[Vector], leg: Leg, width: float, height: float) -> Vector | None:
    """The share of the leg before it first crosses the line, and the sine of its slant there.

    A ball that is on its way back to the middle of the court is let through.
    """
    first = None
    for (from_x, from_y), (to_x, to_y) in pairwise(line):
        piece = to_x - from_x, to_y - from_y
        closing = unrotated((leg.dx, leg.dy), piece)[1]
        middle = unrotated((width / 2 - from_x, height / 2 - from_y), piece)[1]
        if not closing or closing * middle > 0:
            continue
        share = unrotated((from_x - leg.x, from_y - leg.y), piece)[1] / closing
        along = dot((leg.x + leg.dx * share - from_x, leg.y + leg.dy * share - from_y), piece)
        if 0 <= share <= (first[0] if first else 1) and 0 <= along <= dot(piece, piece):
            first = share, abs(closing) / (length(piece[0], piece[1]) * length(leg.dx, leg.dy))
    return first
