"""What one contact does to a ball. Play and the computer's forecasts both go through this."""

from typing import Final, cast

from ecs_pong.sim.collision.rebound import reflect, steer
from ecs_pong.sim.components import Ball, PaddleControl, Portal, Position, Velocity
from ecs_pong.sim.events import Bounced, Collected, Event, Missed, Teleported
from ecs_pong.sim.game import Game
from ecs_pong.sim.obstacles import Obstacle
from ecs_pong.sim.physics.body import Body, Contact, Sweep
from ecs_pong.sim.physics.depenetrate import depenetrate
from ecs_pong.sim.physics.geometry import INSIDE, Impact
from ecs_pong.sim.units import TICKS_PER_SECOND
from ecs_pong.sim.world import Entity

_WAYS: Final = {"left": (-1.0, 0.0), "right": (1.0, 0.0), "up": (0.0, 1.0), "down": (0.0, -1.0)}
_MOST_SHOVES: Final = 2  # A solid that advances on a ball more often in one tick is crushing it.


class BallSweep(Sweep):
    """One ball's move through one tick."""

    def __init__(
        self,
        game: Game,
        entity: Entity,
        ball: Ball,
        position: Position,
        velocity: Velocity,
        radius: float,
        spent: set[Entity],
    ) -> None:
        x, y = position.from_x, position.from_y
        super().__init__(x, y, position.x - x, position.y - y, radius)
        self.game, self.entity, self.ball = game, entity, ball
        self.position, self.velocity = position, velocity
        self.events: list[Event] = game.events
        self.spent = spent  # Sensors that can do no more in this tick.
        self.shoves: list[Obstacle] = []
        self.held_back = False  # Whether a solid has given way to it.

    def stops_at(self, body: Body, impact: Impact) -> bool:
        obstacle = cast(Obstacle, body)
        time, normal_x, normal_y = impact
        if obstacle.role == "solid":
            if obstacle.bounce.one_way is None:
                return True
            way_x, way_y = _WAYS[obstacle.bounce.one_way]
            facing = normal_x * way_x + normal_y * way_y > 0
            return time != INSIDE and facing and self.dx * way_x + self.dy * way_y < 0
        if obstacle.entity in self.spent:
            return False
        if obstacle.role == "portal":
            return time != INSIDE  # A ball starts inside the portal that it comes out of.
        return obstacle.pickup is None or obstacle.pickup.by == "ball"

    def must_avoid(self, body: Body) -> bool:
        return cast(Obstacle, body).is_hard()

    def meet(self, contact: Contact) -> bool:
        """Go as far as a contact, and act on it. False if that takes the ball out of play."""
        self.advance(contact.time)
        obstacle = cast(Obstacle, contact.body)
        if obstacle.role == "goal":
            self.dx = self.dy = 0.0
            self.events.append(Missed(obstacle.entity, self.x, self.y, self.entity))
            return False
        if obstacle.role == "pickup":
            self.spent.add(obstacle.entity)
            self.events.append(Collected(obstacle.entity, obstacle.x, obstacle.y, self.entity))
        elif obstacle.role == "portal":
            self._teleport(obstacle)
        elif contact.time == INSIDE:
            self.get_free()
        else:
            self._rebound(obstacle, contact.normal_x, contact.normal_y)
        return True

    def get_free(self) -> None:
        court = self.game.mode.court
        depenetrate(self.game.obstacles, self, court.width, court.height)

    def _teleport(self, obstacle: Obstacle) -> None:
        game = self.game
        portal = game.get(obstacle.entity, Portal)
        far_end = game.find(portal.to) if portal else None
        way_out = game.get(far_end, Position) if far_end else None
        if way_out is None:  # It has been broken or removed, so the ball flies on.
            self.spent.add(obstacle.entity)
        else:
            self.x, self.y = way_out.x, way_out.y
            self.events.append(Teleported(obstacle.entity, self.x, self.y, self.entity))
        self.position.jump_to(self.x, self.y)

    def _rebound(self, solid: Obstacle, normal_x: float, normal_y: float) -> None:
        velocity, bounce = self.velocity, solid.bounce
        arriving, normal = (velocity.x, velocity.y), (normal_x, normal_y)
        advance = (solid.x - solid.from_x) * normal_x + (solid.y - solid.from_y) * normal_y
        surface_speed = advance * TICKS_PER_SECOND / velocity.tempo

        centre_x, centre_y = solid.at(self.elapsed)
        offset = self.x - centre_x, self.y - centre_y
        steered = steer(arriving, normal, offset, solid.shape, self.radius, bounce)
        if surface_speed > 0:
            self.shoves.append(solid)
            # A steered return keeps its speed and angle, so it is the solid that must yield.
            outrun = steered and steered[0] * normal_x + steered[1] * normal_y < surface_speed
            if outrun or self.shoves.count(solid) > _MOST_SHOVES:
                self._hold_back(solid)
                surface_speed = 0.0
        velocity.x, velocity.y = steered or reflect(
            arriving, normal, surface_speed, bounce, self.ball.max_speed
        )

        share_left = (1 - self.elapsed) * velocity.tempo
        self.dx = velocity.x * share_left / TICKS_PER_SECOND
        self.dy = velocity.y * share_left / TICKS_PER_SECOND
        x, y = self.x - normal_x * self.radius, self.y - normal_y * self.radius
        self.events.append(Bounced(solid.entity, x, y, self.entity, normal_x, normal_y))

    def _hold_back(self, solid: Obstacle) -> None:
        """Undo a solid's move for this tick. A seat's paddles move as one, so they stop as one."""
        obstacles, paddles = self.game.obstacles, self.game.query(PaddleControl)
        held = [solid.entity]
        if solid.entity in paddles:
            seat = paddles[solid.entity][0].seat
            held = [entity for entity, (control,) in paddles.items() if control.seat == seat]
        for entity in held:
            if obstacle := obstacles.by_entity.get(entity):
                obstacle.position.jump_to(obstacle.from_x, obstacle.from_y)
                obstacles.follow(obstacle)
        self.held_back = True
