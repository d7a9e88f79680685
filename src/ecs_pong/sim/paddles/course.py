"""The geometry of a track. Points, arcs and hinges all become one line of short straight pieces."""

from bisect import bisect_right
from itertools import pairwise
from math import inf
from typing import Final

from ecs_pong.sim.components import Point, Track
from ecs_pong.sim.units import Vector, clamp, direction, length, rotated, unit, unrotated

_CORNER: Final = 16.0  # A paddle turns over this distance on either side of a corner.
_MOST_CACHED: Final = 256
_MOST_PIECES: Final = 48  # In an outline.


class Piece:
    """A straight part of a course, between these distances along it."""

    def __init__(self, start: Vector, end: Vector, starts: float) -> None:
        self.x, self.y = start
        self.dx, self.dy = end[0] - self.x, end[1] - self.y
        self.starts, self.ends = starts, starts + length(self.dx, self.dy)
        self.size: float = self.ends - starts
        self.way: Vector = (self.dx / self.size, self.dy / self.size) if self.size else (0.0, 0.0)
        self.turn = self.next_turn = (1.0, 0.0)  # Of a paddle at its start, and at its end.

    def share(self, distance: float) -> float:
        return (distance - self.starts) / self.size if self.size else 0.0


class Course:
    """Places are shifts from the paddle's home. A distance is measured from the first place."""

    def __init__(self, places: list[Vector], turns: list[Vector], is_loop: bool) -> None:
        self.is_loop = is_loop
        self.chord = unit(places[-1][0] - places[0][0], places[-1][1] - places[0][1])
        """The way from its first place to its last."""
        self.outline = _pieces([*places[: -1 : 1 + len(places) // _MOST_PIECES], places[-1]])
        """Much the same line, in few pieces."""
        self._pieces = _pieces(places)
        self._corners = [piece.starts for piece in self._pieces[1:]]
        self._last = self._pieces[0]
        self._asked, self._nearest = (inf, inf), 0.0
        self.length = self._pieces[-1].ends
        self.start = self.nearest(0.0, 0.0)
        self.far_end = 0.0 if self.start > self.length / 2 else self.length
        self._set_turns(turns)
        at_start = self.turn(self.start)
        self._set_turns([unrotated(turn, at_start) for turn in turns])

    def place(self, distance: float) -> Vector:
        piece = self._piece(distance)
        share = piece.share(distance)
        return piece.x + piece.dx * share, piece.y + piece.dy * share

    def turn(self, distance: float) -> Vector:
        """How far a paddle there has turned since its start, as a unit vector."""
        piece = self._piece(distance)
        share, turn, next_turn = piece.share(distance), piece.turn, piece.next_turn
        return unit(
            turn[0] + (next_turn[0] - turn[0]) * share, turn[1] + (next_turn[1] - turn[1]) * share
        )

    def tangent(self, distance: float) -> Vector:
        piece = self._piece(distance)
        return unit(piece.dx, piece.dy)

    def limited(self, distance: float) -> float:
        return distance % self.length if self.is_loop else clamp(distance, 0.0, self.length)

    def way_to(self, start: float, end: float) -> float:
        """The signed distance between two points of it, by the shorter way if it is a loop."""
        if self.is_loop:
            return (end - start + self.length / 2) % self.length - self.length / 2
        return end - start

    def nearest(self, x: float, y: float) -> float:
        """It caches its last answer, since a paddle heads for one place for many ticks."""
        if (x, y) != self._asked:
            self._asked, least = (x, y), inf
            for piece in self._pieces:
                way_x, way_y = piece.way
                along = clamp((x - piece.x) * way_x + (y - piece.y) * way_y, 0.0, piece.size)
                gap = length(piece.x + way_x * along - x, piece.y + way_y * along - y)
                if gap < least:
                    least, self._nearest = gap, piece.starts + along
        return self._nearest

    def _piece(self, distance: float) -> Piece:
        """It is most often the same one as last time."""
        if not self._last.starts <= distance < self._last.ends:
            self._last = self._pieces[bisect_right(self._corners, distance)]
        return self._last

    def _set_turns(self, turns: list[Vector]) -> None:
        for piece, ends in zip(self._pieces, pairwise(turns), strict=True):
            piece.turn, piece.next_turn = ends


_cache: Final[dict[int, tuple[object, object, Course]]] = {}


def course_of(track: Track) -> Course:
    """Courses are cached by the identity of their settings, which are slow to hash."""
    pivot, arc = track.around, track.arc
    source = track.points if pivot is None else pivot
    cached = _cache.get(id(source))
    if cached is None or cached[1] is not arc:
        if len(_cache) > _MOST_CACHED:
            _cache.clear()
        course = _line(track.points) if pivot is None else _arc(pivot, arc)
        cached = _cache[id(source)] = source, arc, course
    return cached[2]


def _pieces(places: list[Vector]) -> list[Piece]:
    pieces: list[Piece] = []
    for start, end in pairwise(places):
        pieces.append(Piece(start, end, pieces[-1].ends if pieces else 0.0))
    return pieces


def _arc(pivot: Point, arc: tuple[float, ...]) -> Course:
    """A piece for each degree or less, with a corner exactly at the start."""
    low, high = (min([0.0, *arc]), max([0.0, *arc])) if arc else (0.0, 360.0)
    degrees = [low, *(float(each) for each in range(-359, 360) if low < each < high), high]
    turns = [direction(each) for each in degrees]
    arms = [rotated((-pivot.x, -pivot.y), turn) for turn in turns]
    return Course([(pivot.x + x, pivot.y + y) for x, y in arms], turns, high - low == 360)


def _line(points: tuple[Point, ...]) -> Course:
    corners = [(point.x, point.y) for point in points]
    corners = corners if len(corners) > 1 else [(0.0, 0.0), *corners]
    is_loop = len(corners) > 3 and corners[0] == corners[-1]
    sides = [(start, end) for start, end in pairwise(corners) if start != end]
    ways = [unit(end[0] - start[0], end[1] - start[1]) for start, end in sides]
    places: list[Vector] = []
    turns: list[Vector] = []
    for index, ((x, y), (end_x, end_y)) in enumerate(sides):
        way_x, way_y = way = ways[index]
        last_x, last_y = ways[index - 1] if index or is_loop else way
        ease = min(_CORNER, length(end_x - x, end_y - y) / 3)
        places += [(x, y), (x + way_x * ease, y + way_y * ease)]
        places += [(end_x - way_x * ease, end_y - way_y * ease)]
        turns += [unit(way_x + last_x, way_y + last_y), way, way]
    return Course([*places, corners[-1]], [*turns, turns[0] if is_loop else ways[-1]], is_loop)
