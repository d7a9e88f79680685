"""What paddles meet: their limits, other solids and pick-ups."""

from math import copysign

from ecs_pong.sim.components import Home, PaddleControl, Pickup, Velocity
from ecs_pong.sim.events import Collected
from ecs_pong.sim.game import Game
from ecs_pong.sim.mode import Court
from ecs_pong.sim.physics.body import Body, Kind
from ecs_pong.sim.physics.geometry import INSIDE, SLOP, overlap, sweep
from ecs_pong.sim.physics.rebound import Vector
from ecs_pong.sim.units import clamp
from ecs_pong.sim.world import Entity

_SOLID = Kind.SOLID  # Looking it up on the enum each time is slow.


def limits(
    body: Body, control: PaddleControl, home: Home, court: Court
) -> tuple[float, float, float, float]:
    """The least x, greatest x, least y and greatest y of a paddle's centre."""
    half_width, half_height = body.half_width + body.radius, body.half_height + body.radius
    left, right = half_width, court.width - half_width
    bottom, top = half_height, court.height - half_height
    if area := control.area:
        left, right = max(left, area.left + half_width), min(right, area.right - half_width)
        bottom, top = max(bottom, area.bottom + half_height), min(top, area.top - half_height)
    if control.reach is not None:
        left, right = max(left, home.x - control.reach), min(right, home.x + control.reach)
        bottom, top = max(bottom, home.y - control.reach), min(top, home.y + control.reach)
    if left > right:  # It is bigger than its area.
        left = right = (left + right) / 2
    if bottom > top:
        bottom = top = (bottom + top) / 2
    return left, right, bottom, top


class Paddles:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._space = game.space
        self._paddles = game.query(PaddleControl, Velocity, Home)

    def stop_at_obstacles(self) -> None:
        """Cut each paddle's move short where it would break a limit or enter a solid."""
        space = self._space
        for paddle, (control, velocity, home) in self._paddles.items():
            body = space.bodies[paddle]
            has_own_limits = control.area or control.reach is not None
            if has_own_limits or space.rearranged or not body.is_in_the_clear:
                self._confine(body, control, velocity, home)
        space.rearranged = False

    def try_to_catch(self, entity: Entity) -> None:
        """Give a pick-up that is meant for paddles to the one that touches it first, if any."""
        pickup, (rule,) = self._space.bodies.get(entity), self._game.query(Pickup)[entity]
        if pickup is None or rule.by != "paddle":
            return
        catches = []
        for paddle in self._space.grid.near(pickup.left, pickup.bottom, pickup.right, pickup.top):
            if paddle.entity in self._paddles:
                x = pickup.position.from_x - paddle.position.from_x
                y = pickup.position.from_y - paddle.position.from_y
                dx, dy = pickup.x - paddle.x - x, pickup.y - paddle.y - y
                if touch := sweep(x, y, dx, dy, *_summed(pickup, paddle)):
                    catches.append((touch[0], paddle.entity))
        if catches:
            self._game.events.append(Collected(entity, pickup.x, pickup.y, min(catches)[1]))

    def _confine(self, body: Body, control: PaddleControl, velocity: Velocity, home: Home) -> None:
        space, position = self._space, body.position
        wanted_x, wanted_y = position.x, position.y
        left, right, bottom, top = limits(body, control, home, space.court)
        if not (left <= wanted_x <= right and bottom <= wanted_y <= top):
            position.jump_to(
                clamp(position.from_x, left, right), clamp(position.from_y, bottom, top)
            )
            position.x, position.y = clamp(wanted_x, left, right), clamp(wanted_y, bottom, top)
            space.relocate(body)
        solids = []
        for other in space.grid.near(body.left, body.bottom, body.right, body.top):
            if other.kind is _SOLID and other is not body:
                solids.append(other)
        if solids:
            hard = sorted(filter(space.is_hard, solids), key=lambda other: other.entity)
            x, y = _move_among(hard, body, control)
            position.x, position.y = clamp(x, left, right), clamp(y, bottom, top)
            space.relocate(body)
        control.standing = position.y > wanted_y
        body.is_in_the_clear = not (solids or control.standing)
        if position.x != wanted_x:
            velocity.x = 0.0
        if position.y != wanted_y:
            velocity.y = 0.0


def _move_among(solids: list[Body], body: Body, control: PaddleControl) -> Vector:
    """Where a paddle's move ends. One that is free in both axes slides along what it meets."""
    position = body.position
    x, y = position.from_x, position.from_y
    dx, dy = position.x - x, position.y - y
    may_slide = control.axis == "both" or control.jump > 0
    push_x, push_y = _way_out_of_walls(solids, body, "both" if may_slide else control.axis)
    x, y, end = x + push_x, y + push_y, (position.x + push_x, position.y + push_y)
    for _ in range(3):  # Enough to slide along one solid and into a corner.
        touches = [touch for other in solids if (touch := _touch(body, x, y, dx, dy, other))]
        if not touches:
            return end
        time, normal_x, normal_y = min(touches, key=lambda touch: touch[0])
        x, y = x + dx * time, y + dy * time
        dx, dy = dx * (1 - time), dy * (1 - time)
        into = dx * normal_x + dy * normal_y
        dx, dy = (dx - into * normal_x, dy - into * normal_y) if may_slide else (0.0, 0.0)
        end = x + dx, y + dy
    return x, y


def _way_out_of_walls(solids: list[Body], body: Body, axis: str) -> Vector:
    """The shift that frees a paddle that has grown into a wall.

    One on a rail backs away along it, unless the wall runs alongside, as a floor does.
    """
    push_x = push_y = 0.0
    for wall in solids:
        x, y = body.position.from_x + push_x - wall.x, body.position.from_y + push_y - wall.y
        sums = _summed(body, wall)
        depth, normal_x, normal_y = overlap(x, y, *sums)
        if depth <= SLOP or wall.moves:
            continue
        if axis == "both":
            push_x, push_y = push_x + normal_x * depth, push_y + normal_y * depth
        elif axis == "x" and abs(x) > wall.half_width + wall.radius:
            push_x += copysign(sums[0] + sums[2], x) - x
        elif axis == "y" and abs(y) > wall.half_height + wall.radius:
            push_y += copysign(sums[1] + sums[2], y) - y
    return push_x, push_y


def _touch(
    body: Body, x: float, y: float, dx: float, dy: float, other: Body
) -> tuple[float, float, float] | None:
    """As `sweep`, but a paddle that overlaps something is free to move out of it."""
    # Older paddles have had their turn. Younger ones may yet be stopped where they were.
    other_x, other_y = other.at(1.0 if other.entity < body.entity else 0.0)
    touch = sweep(x - other_x, y - other_y, dx, dy, *_summed(body, other))
    if touch and touch[0] == INSIDE:
        _, normal_x, normal_y = touch
        return (0.0, normal_x, normal_y) if dx * normal_x + dy * normal_y < 0 else None
    return touch


def _summed(one: Body, other: Body) -> tuple[float, float, float]:
    return (
        one.half_width + other.half_width,
        one.half_height + other.half_height,
        one.radius + other.radius,
    )
