"""Where a ball will go if nothing that moves gets in its way."""

from collections.abc import Iterator
from typing import NamedTuple

from ecs_pong.sim.components import Ball, Collider, Drag, Gravity, Pickup, Position, Velocity
from ecs_pong.sim.game import Game
from ecs_pong.sim.physics.body import Kind
from ecs_pong.sim.physics.flight import far_end
from ecs_pong.sim.physics.geometry import INSIDE, length
from ecs_pong.sim.physics.rebound import MIRROR, Vector, reflect
from ecs_pong.sim.units import TICKS_PER_SECOND
from ecs_pong.sim.world import Entity

_MOST_LEGS = 60
_HORIZON = 6.0  # seconds
_CURVE_STEP = 0.08  # Seconds for which a curving path is taken as straight.


class Leg(NamedTuple):
    """A straight stretch of the path."""

    x: float
    y: float
    dx: float
    dy: float
    starts: float  # seconds from now
    lasts: float  # seconds
    bounces: int  # before it


class _Unforeseen:
    """The entities that a forecast sees through: those that move, and pick-ups."""

    def __init__(self, game: Game) -> None:
        self._moving, self._pickups = game.query(Velocity), game.query(Pickup)

    def __contains__(self, entity: object) -> bool:
        return entity in self._moving or entity in self._pickups


def forecast(game: Game, ball: Entity, shot: tuple[Vector, Vector] | None = None) -> Iterator[Leg]:
    """The ball's path until it meets a goal. `shot` is a place and velocity to try it from."""
    limits, position, velocity, collider = game.query(Ball, Position, Velocity, Collider)[ball]
    (x, y), (speed_x, speed_y) = shot or ((position.x, position.y), (velocity.x, velocity.y))
    gravity, drag = game.get(ball, Gravity), game.get(ball, Drag)
    space, unforeseen = game.space, _Unforeseen(game)
    space.refresh()
    stride = max(game.mode.court.width, game.mode.court.height)
    seconds, bounces = 0.0, 0
    for _ in range(_MOST_LEGS):
        speed = length(speed_x, speed_y)
        if seconds >= _HORIZON or not (speed or gravity):
            return
        lasts = (
            _CURVE_STEP if gravity else min(stride / speed, 4 * _CURVE_STEP if drag else _HORIZON)
        )
        # The mean velocity over a stretch, as whole ticks of Gravity and Movement give it.
        pull = (lasts + 1 / TICKS_PER_SECOND) / 2
        mean_x = speed_x + gravity.x * pull if gravity else speed_x
        mean_y = speed_y + gravity.y * pull if gravity else speed_y
        dx, dy = mean_x * velocity.tempo * lasts, mean_y * velocity.tempo * lasts
        contact = space.first_contact(x, y, dx, dy, collider.radius, 1.0, unforeseen)
        if contact:
            if contact.time == INSIDE:
                return
            dx, dy, lasts = dx * contact.time, dy * contact.time, lasts * contact.time
        yield Leg(x, y, dx, dy, seconds, lasts, bounces)

        x, y, seconds = x + dx, y + dy, seconds + lasts
        if gravity:
            speed_x, speed_y = speed_x + gravity.x * lasts, speed_y + gravity.y * lasts
        if drag and speed > drag.min_speed:
            kept = max(1 - drag.rate * lasts, drag.min_speed / speed)
            speed_x, speed_y = speed_x * kept, speed_y * kept
        if contact is None:
            continue
        bounces += 1
        if contact.body.kind is Kind.SOLID:
            bounce = space.bounce_of(contact.body) or MIRROR
            normal = contact.normal_x, contact.normal_y
            speed_x, speed_y = reflect((speed_x, speed_y), normal, 0.0, bounce, limits.max_speed)
        elif way_out := far_end(game, contact.body.entity):
            x, y = way_out.x, way_out.y
        else:
            return
