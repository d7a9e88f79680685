"""Retraces a ball's move through one tick, contact by contact."""

from ecs_pong.sim.components import (
    Ball,
    Collider,
    Flight,
    PaddleControl,
    Portal,
    Position,
    Velocity,
)
from ecs_pong.sim.events import Bounced, Collected, Missed, Teleported
from ecs_pong.sim.game import Game
from ecs_pong.sim.physics.body import Body, Kind
from ecs_pong.sim.physics.geometry import INSIDE
from ecs_pong.sim.physics.rebound import MIRROR, reflect, steer
from ecs_pong.sim.physics.space import Contact
from ecs_pong.sim.physics.unstick import free_spot
from ecs_pong.sim.units import TICKS_PER_SECOND
from ecs_pong.sim.world import Entity

_MOST_CONTACTS = 200  # More than this in a tick means a gap barely wider than the ball.
_MOST_SHOVES = 2  # A solid that advances on a ball more often in one tick is crushing it.


class Tracer:
    """Invariant: after `retrace`, no ball is inside a hard solid."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._space = game.space
        self._balls = game.query(Ball)
        self._flying = game.query(Flight, Position, Velocity, Collider)
        self._paddles = game.query(PaddleControl)
        self._spent: set[Entity] = set()  # Sensors that can do no more in this tick.
        self._in_doubt = False  # Whether a ball that has been traced may be inside something.

    def retrace(self) -> None:
        for ball in self._space.grid.crowded(self._flying):
            _, position, velocity, collider = self._flying[ball]
            self._trace(ball, position, velocity, collider.radius)
        if self._in_doubt:  # A solid that gave way may be back where another ball has since gone.
            self._in_doubt = False
            for ball in self._space.grid.crowded(self._flying):
                _, position, _, collider = self._flying[ball]
                position.x, position.y = free_spot(
                    self._space, position.x, position.y, collider.radius, elapsed=1.0
                )
        self._spent.clear()

    def _trace(self, ball: Entity, position: Position, velocity: Velocity, radius: float) -> None:
        """Spend the ball's whole travel, earliest contact first."""
        space, events = self._space, self._game.events
        x, y = position.from_x, position.from_y
        dx, dy = position.x - x, position.y - y
        elapsed = 0.0
        shoves: list[Body] = []
        for _ in range(_MOST_CONTACTS):
            contact = space.first_contact(x, y, dx, dy, radius, elapsed, self._spent)
            if contact is None:
                return
            time, normal_x, normal_y, body = contact
            if time > 0:
                x, y = x + dx * time, y + dy * time
                dx, dy = dx * (1 - time), dy * (1 - time)
                elapsed += (1 - elapsed) * time

            if body.kind is Kind.GOAL:
                position.x, position.y = x, y
                events.append(Missed(body.entity, x, y, ball))
                return
            if body.kind is Kind.PICKUP:
                self._spent.add(body.entity)
                events.append(Collected(body.entity, body.x, body.y, ball))
            elif body.kind is Kind.PORTAL:
                x, y = self._teleport(ball, body, x, y)
                position.jump_to(x, y)
            elif time == INSIDE:
                x, y = free_spot(space, x, y, radius, elapsed)
            else:
                self._rebound(ball, velocity, contact, x, y, radius, elapsed, shoves)
                touch_x, touch_y = x - normal_x * radius, y - normal_y * radius
                events.append(Bounced(body.entity, touch_x, touch_y, ball, normal_x, normal_y))
                share_left = (1 - elapsed) * velocity.tempo
                dx = velocity.x * share_left / TICKS_PER_SECOND
                dy = velocity.y * share_left / TICKS_PER_SECOND
            position.x, position.y = x + dx, y + dy

        # Rattling in a gap: slide along it, as far as is clear.
        into = dx * normal_x + dy * normal_y
        dx, dy = dx - into * normal_x, dy - into * normal_y
        contact = space.first_contact(x, y, dx, dy, radius, elapsed, self._spent)
        share = max(contact.time, 0.0) if contact else 1.0
        position.x, position.y = x + dx * share, y + dy * share
        self._in_doubt = True

    def _rebound(
        self,
        ball: Entity,
        velocity: Velocity,
        contact: Contact,
        x: float,
        y: float,
        radius: float,
        elapsed: float,
        shoves: list[Body],
    ) -> None:
        _, normal_x, normal_y, body = contact
        bounce = self._space.bounce_of(body) or MIRROR
        arriving, normal = (velocity.x, velocity.y), (normal_x, normal_y)
        surface_speed = 0.0
        if body.moves:
            moved_x, moved_y = body.x - body.position.from_x, body.y - body.position.from_y
            advance = moved_x * normal_x + moved_y * normal_y
            surface_speed = advance * TICKS_PER_SECOND / velocity.tempo

        steered = None
        if bounce.kind != "mirror":
            body_x, body_y = body.at(elapsed)
            half_size = body.half_width, body.half_height
            steered = steer(arriving, normal, (x - body_x, y - body_y), half_size, radius, bounce)
        if surface_speed > 0:
            shoves.append(body)
            # A steered return keeps its speed and angle, so it is the solid that must yield.
            outrun = steered and steered[0] * normal_x + steered[1] * normal_y < surface_speed
            if outrun or shoves.count(body) > _MOST_SHOVES:
                self._hold_back(body)
                surface_speed = 0.0
        velocity.x, velocity.y = steered or reflect(
            arriving, normal, surface_speed, bounce, self._balls[ball][0].max_speed
        )

    def _hold_back(self, body: Body) -> None:
        """Undo a solid's move for this tick. A seat's paddles move as one, so they stop as one."""
        held = [body.entity]
        if row := self._paddles.get(body.entity):
            held = [each for each, (other,) in self._paddles.items() if other.seat == row[0].seat]
        for entity in held:
            if other_body := self._space.bodies.get(entity):
                position = other_body.position
                position.jump_to(position.from_x, position.from_y)
                self._space.relocate(other_body)
        self._in_doubt = True

    def _teleport(self, ball: Entity, body: Body, x: float, y: float) -> tuple[float, float]:
        way_out = far_end(self._game, body.entity)
        if way_out is None:  # It has been broken or removed, so the ball flies on.
            self._spent.add(body.entity)
            return x, y
        self._game.events.append(Teleported(body.entity, way_out.x, way_out.y, ball))
        return way_out.x, way_out.y


def far_end(game: Game, entity: Entity) -> Position | None:
    """Where a ball comes out, if this is a portal."""
    portal = game.get(entity, Portal)
    way_out = game.find(portal.to) if portal else None
    return game.get(way_out, Position) if way_out else None
