"""Where a paddle on a track can meet a ball."""

from math import inf
from typing import Final

from ecs_pong.ecs.world import Entity
from ecs_pong.sim.ai.player import Player
from ecs_pong.sim.components import Track
from ecs_pong.sim.paddles.course import Course, course_of
from ecs_pong.sim.units import Vector, dot, length, unit, unrotated

_SLANTING: Final = 0.3  # The least sine at which a ball is taken to cross the track.
_HORIZON: Final = 3.0  # Seconds. It looks again sooner than this.
_FEW_BALLS: Final = 4  # With no more than this in play, it works out which comes first.


def place_to_meet(player: Player, track: Track, ball: Entity) -> Vector | None:
    """On the track, with its lean and its misjudgement. None if no ball is coming."""
    course, game, meets = course_of(track), player.game, player.collider.meets
    others = [it for it in player.balls if it != ball] if len(player.balls) <= _FEW_BALLS else []
    first = _meeting(player, course, ball, _HORIZON)
    for each in others:
        if meets is None or game.is_any_of(each, meets):
            first = _meeting(player, course, each, first[0] if first else _HORIZON) or first
    if first is None:
        return None
    x, y = course.place(course.limited(first[1]))
    return player.home.x + x, player.home.y + y


def place_to_wait(player: Player, track: Track) -> Vector | None:
    """On a loop, while a ball is for someone else to play: across from where they will."""
    course = course_of(track)
    if course.is_loop and player.balls:
        meeting = _meeting(player, course, min(player.balls), _HORIZON)
        if meeting:
            x, y = course.place(course.limited(meeting[1] + course.length / 2))
            return player.home.x + x, player.home.y + y
    return None


def _meeting(player: Player, course: Course, ball: Entity, within: float) -> Vector | None:
    """The seconds until a ball comes, and the distance along the course at which to take it."""
    home, level, radius = player.home, player.level, player.balls[ball][3].radius
    half_length, half_thickness = player.collider.shape().half_sides()
    overhang = 0.0 if course.is_loop else half_length + radius
    court = player.game.mode.court
    middle = court.width / 2 - home.x, court.height / 2 - home.y
    bounces = 0
    clear = 0.0  # How much further the ball can go without reaching the course.
    for leg in player.forecaster.path(ball, horizon=within):
        start, stride = (leg.x - home.x, leg.y - home.y), length(leg.dx, leg.dy)
        if clear <= stride or leg.bounces != bounces:
            clear = _clearance(course, start) - overhang
        clear -= stride
        bounces = leg.bounces  # A portal counts as one, and may have taken it anywhere.
        if clear > 0:  # Under a force the legs are many and short, and most are nowhere near.
            continue
        crossing = _crossing(course, overhang, start, (leg.dx, leg.dy), middle)
        if crossing is None or not leg.lasts:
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
        seconds = leg.starts + leg.lasts * share
        return (seconds, stand) if seconds < within else None
    return None


def _clearance(course: Course, place: Vector) -> float:
    """No more than the distance from a place to the course."""
    least = inf
    for piece in course.outline:
        least = min(least, length(piece.x - place[0], piece.y - place[1]) - piece.size)
    return least


def _crossing(
    course: Course, overhang: float, start: Vector, move: Vector, middle: Vector
) -> Vector | None:
    """The share of a move before it first crosses the course, and the sine of its slant there.

    The course is taken to go on past its ends by the `overhang`. A ball that is on its way back
    to the `middle` of the court is let through.
    """
    first, whole = None, course.outline[-1].ends
    for piece in course.outline:
        closing = unrotated(move, piece.way)[1]
        inward = unrotated((middle[0] - piece.x, middle[1] - piece.y), piece.way)[1]
        if not closing or closing * inward > 0:
            continue
        along, gap = unrotated((start[0] - piece.x, start[1] - piece.y), piece.way)
        share = -gap / closing
        along += dot(move, piece.way) * share
        low = -overhang if piece.starts == 0 else 0.0
        high = piece.size + (overhang if piece.ends == whole else 0.0)
        if low <= along <= high and 0 <= share <= (first[0] if first else 1.0):
            first = share, abs(closing) / length(move[0], move[1])
    return first
