"""The geometry of a track. Points, arcs and hinges all become one line of short straight pieces."""

from bisect import bisect_right
from functools import lru_cache
from itertools import pairwise
from typing import Final

from ecs_pong.sim.components import Point, Track
from ecs_pong.sim.units import Vector, clamp, direction, length, rotated, unit, unrotated

_CORNER: Final = 16.0  # A paddle turns over this distance on either side of a corner.


class Course:
    """Places are shifts from the paddle's home. A distance is measured from the first place."""

    def __init__(self, places: list[Vector], turns: list[Vector], is_loop: bool) -> None:
        self.places = places
        self.is_loop = is_loop
        self.distances = [0.0]
        for (x, y), (next_x, next_y) in pairwise(places):
            self.distances.append(self.distances[-1] + length(next_x - x, next_y - y))
        self.length = self.distances[-1]
        self.start = self.nearest(0.0, 0.0)
        self.far_end = 0.0 if self.start > self.length / 2 else self.length
        self._turns = turns
        at_start = self.turn(self.start)
        self._turns = [unrotated(turn, at_start) for turn in turns]

    def place(self, distance: float) -> Vector:
        return self._between(self.places, distance)

    def turn(self, distance: float) -> Vector:
        """How far a paddle there has turned since its start, as a unit vector."""
        x, y = self._between(self._turns, distance)
        return unit(x, y)

    def tangent(self, distance: float) -> Vector:
        piece = self._piece(distance)
        (x, y), (next_x, next_y) = self.places[piece], self.places[piece + 1]
        return unit(next_x - x, next_y - y)

    def limited(self, distance: float) -> float:
        return distance % self.length if self.is_loop else clamp(distance, 0.0, self.length)

    def way_to(self, start: float, end: float) -> float:
        """The signed distance between two points of it, by the shorter way if it is a loop."""
        if self.is_loop:
            return (end - start + self.length / 2) % self.length - self.length / 2
        return end - start

    def nearest(self, x: float, y: float) -> float:
        best_gap, best = -1.0, 0.0
        for piece in range(len(self.places) - 1):
            (from_x, from_y), (to_x, to_y) = self.places[piece], self.places[piece + 1]
            size = self.distances[piece + 1] - self.distances[piece]
            way_x, way_y = ((to_x - from_x) / size, (to_y - from_y) / size) if size else (0.0, 0.0)
            along = clamp((x - from_x) * way_x + (y - from_y) * way_y, 0.0, size)
            gap = length(from_x + way_x * along - x, from_y + way_y * along - y)
            if best_gap < 0 or gap < best_gap:
                best_gap, best = gap, self.distances[piece] + along
        return best

    def _piece(self, distance: float) -> int:
        return min(max(bisect_right(self.distances, distance) - 1, 0), len(self.places) - 2)

    def _between(self, values: list[Vector], distance: float) -> Vector:
        piece = self._piece(distance)
        size = self.distances[piece + 1] - self.distances[piece]
        share = (distance - self.distances[piece]) / size if size else 0.0
        (x, y), (next_x, next_y) = values[piece], values[piece + 1]
        return x + (next_x - x) * share, y + (next_y - y) * share


def course_of(track: Track) -> Course:
    return _arc(track.around, track.arc) if track.around else _line(track.points)


@lru_cache(maxsize=256)
def _arc(pivot: Point, arc: tuple[float, ...]) -> Course:
    """A piece for each degree or less, with a corner exactly at the start."""
    low, high = (min([0.0, *arc]), max([0.0, *arc])) if arc else (0.0, 360.0)
    degrees = [low, *(float(each) for each in range(-359, 360) if low < each < high), high]
    turns = [direction(each) for each in degrees]
    arms = [rotated((-pivot.x, -pivot.y), turn) for turn in turns]
    return Course([(pivot.x + x, pivot.y + y) for x, y in arms], turns, high - low == 360)


@lru_cache(maxsize=256)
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
