"""Finds balls and paddles that start inside a wall."""

from collections.abc import Callable, Iterator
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
    Serve,
    Track,
)
from ecs_pong.sim.mode import Blueprint, Mode
from ecs_pong.sim.obstacles import usual_reach
from ecs_pong.sim.physics.body import Body
from ecs_pong.sim.physics.broad_phase import BroadPhase
from ecs_pong.sim.physics.geometry import SLOP
from ecs_pong.sim.units import rotated


def starts_inside_walls(mode: Mode) -> Iterator[Fault]:
    for name, wall in _starting_in(mode, _contains):
        yield Fault(("entities", name, "position"), f"it starts wholly inside {wall!r}")


def balls_start_in_solids(mode: Mode) -> Iterator[Fault]:
    """Even partly, as between tiles. That is allowed, since a ball gets free."""
    for name, wall in _starting_in(mode, _overlaps):
        serve = mode.entities.get(name, {}).get(Serve)
        if Ball in mode.entities.get(name, {}) and not (serve and (serve.held or serve.lead)):
            message = f"it starts inside {wall!r}, and will be pushed out; move it, or use `meets`"
            yield Fault(("entities", name, "position"), message)


def _starting_in(mode: Mode, is_in: Callable[[Body, Body], bool]) -> Iterator[tuple[str, str]]:
    """The name of each ball or paddle that is in a wall, and that of the wall."""
    placed = {
        name: blueprint
        for name, blueprint in (mode.entities | (mode.levels[0] if mode.levels else {})).items()
        if Position in blueprint and Collider in blueprint
    }
    names = list(placed)
    walls: BroadPhase[Body] = BroadPhase(usual_reach(mode))
    movers = []
    for number, blueprint in enumerate(placed.values()):
        position = blueprint[Position]
        body = Body(number, blueprint[Collider].shape(), position.x, position.y, moves=False)
        if Track in blueprint:  # Nothing stops it, so a plunger may start in the floor.
            continue
        if Ball in blueprint or PaddleControl in blueprint:
            movers.append(body)
        elif _is_wall(blueprint):
            walls.add(body)
    for mover in movers:
        for wall in walls.near(mover.x, mover.y, mover.x, mover.y, 0.0, 0.0):
            if is_in(wall, mover):
                yield names[mover.entity], names[wall.entity]
                break


def _is_wall(blueprint: Blueprint) -> bool:
    one_way = Bounce in blueprint and blueprint[Bounce].one_way
    meets_only_some = blueprint[Collider].meets is not None
    return not (one_way or meets_only_some) and blueprint.keys().isdisjoint((Goal, Portal, Pickup))


def _overlaps(wall: Body, ball: Body) -> bool:
    return wall.penetration(ball.x, ball.y, ball.shape.radius, 1.0)[0] > SLOP


def _contains(outer: Body, inner: Body) -> bool:
    """Both are convex, so it is enough that each corner, with its radius, is inside."""
    for sign_x, sign_y in product((-1, 1), repeat=2):
        corner = sign_x * inner.shape.half_width, sign_y * inner.shape.half_height
        x, y = rotated(corner, inner.axis)
        if outer.penetration(inner.x + x, inner.y + y, 0.0, 1.0)[0] < inner.shape.radius - SLOP:
            return False
    return True
