from typing import Final

from ecs_pong.ecs.system import System
from ecs_pong.ecs.world import Entity
from ecs_pong.sim.collision.ball_sweep import SAME_HIT
from ecs_pong.sim.collision.crushing import squeezed_out
from ecs_pong.sim.components import Collider, Flight, Owner, PaddleControl, Shot, Velocity
from ecs_pong.sim.events import Bounced, Missed, PaddleHit
from ecs_pong.sim.game import Game
from ecs_pong.sim.units import TICK, dot

_FACING: Final = -0.2  # Two normals face each other if the cosine between them is below this.


class RallySystem(System[Game]):
    """Counts paddle hits, and remembers who touched each ball last and who missed one."""

    reacts = True

    def start(self) -> None:
        self.paddles = self.game.query(PaddleControl, Owner)
        self.shots = self.game.query(Shot)
        self.flights = self.game.query(Flight)

    def process(self) -> None:
        for event in self.game.events:
            if isinstance(event, Missed):
                self.game.progress.loser = self.game.owner(event.entity)
            elif isinstance(event, Bounced) and event.entity in self.paddles:
                self._touch(event)

    def _touch(self, bounce: Bounced) -> None:
        """Touches in quick succession are one hit, unless another paddle has really taken over."""
        if bounce.ball in self.shots:
            return
        game, (flight,), now = self.game, self.flights[bounce.ball], self.game.progress.tick
        is_new = now - flight.touched_at > SAME_HIT
        if not is_new and flight.paddle != bounce.entity:
            is_new = not self._is_jammed(bounce, flight.paddle)
            if not is_new:  # The two would pin it there for as long as both pressed on.
                (velocity,) = game.query(Velocity)[bounce.ball]
                normal = bounce.normal_x, bounce.normal_y
                velocity.x, velocity.y = squeezed_out((velocity.x, velocity.y), normal)
        flight.paddle, flight.touched_at = bounce.entity, now
        if is_new:
            side = self.paddles[bounce.entity][1].side
            flight.hits += 1
            flight.toucher, flight.progress_at = side, now
            contact = bounce.x, bounce.y, bounce.ball, bounce.normal_x, bounce.normal_y
            game.events.append(PaddleHit(bounce.entity, *contact, side, flight.hits))

    def _is_jammed(self, bounce: Bounced, last_paddle: Entity) -> bool:
        """Whether the last paddle to hit the ball faces this one, as near as their moves allow."""
        game = self.game
        paddles, other = game.query(PaddleControl), game.obstacles.by_entity.get(last_paddle)
        if other is None or last_paddle not in paddles:
            return False
        radius = game.query(Collider)[bounce.ball][0].radius
        normal = bounce.normal_x, bounce.normal_y
        x, y = bounce.x + normal[0] * radius, bounce.y + normal[1] * radius
        depth, other_x, other_y = other.penetration(x, y, radius, 1.0)
        strides = (paddles[last_paddle][0].speed + paddles[bounce.entity][0].speed) * TICK
        return -depth < radius + strides and dot(normal, (other_x, other_y)) < _FACING
