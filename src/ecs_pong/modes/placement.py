"""Finds balls and paddles that start wholly inside a wall."""

from collections.abc import Iterator
from itertools import product

from ecs_pong.modes.problems import Fault
from ecs_pong.sim.components import (
    Ball,
    Bounce,
    Collider,
    Goal,
    PaddleControl,
    Pickup,
    Portal,
    Position,
)
from ecs_pong.sim.mode import Blueprint, Mode
from ecs_pong.sim.physics.body import Body, Kind
from ecs_pong.sim.physics.geometry import SLOP, overlap
from ecs_pong.sim.physics.grid import Grid
from ecs_pong.sim.physics.space import reach_for


def buried(mode: Mode) -> Iterator[Fault]:
    placed = {
        name: blueprint
        for name, blueprint in (mode.entities | (mode.levels[0] if mode.levels else {})).items()
        if Position in blueprint and Collider in blueprint
    }
    names = list(placed)
    walls = Grid(reach_for(mode))
    movers = []
    for number, blueprint in enumerate(placed.values()):
        body = Body(number, Kind.SOLID, blueprint[Position], blueprint[Collider], moves=True)
        if Ball in blueprint or PaddleControl in blueprint:
            movers.append(body)
        elif _is_wall(blueprint):
            walls.add(body)
    for mover in movers:
        for wall in walls.near(mover.x, mover.y, mover.x, mover.y):
            if _contains(wall, mover):
                key = ("entities", names[mover.entity], "position")
                yield Fault(key, f"it starts wholly inside {names[wall.entity]!r}")
                break


def _is_wall(blueprint: Blueprint) -> bool:
    one_way = Bounce in blueprint and blueprint[Bounce].one_way
    return not one_way and blueprint.keys().isdisjoint((Goal, Portal, Pickup))


def _contains(outer: Body, inner: Body) -> bool:
    """Both are convex, so it is enough that each corner, with its radius, is inside."""
    for sign_x, sign_y in product((-1, 1), repeat=2):
        x = inner.x + sign_x * inner.half_width - outer.x
        y = inner.y + sign_y * inner.half_height - outer.y
        depth, _, _ = overlap(x, y, outer.half_width, outer.half_height, outer.radius)
        if depth < inner.radius - SLOP:
            return False
    return True
