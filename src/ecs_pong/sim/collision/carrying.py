"""Balls that a solid holds, serves or fires. They go where it puts them, but through no wall."""

from typing import Final, cast

from ecs_pong.ecs.world import Entity
from ecs_pong.sim.collision.ball_sweep import BallSweep
from ecs_pong.sim.collision.crushing import hold_back
from ecs_pong.sim.components import Held, PaddleControl
from ecs_pong.sim.game import Game
from ecs_pong.sim.obstacles import Obstacle
from ecs_pong.sim.physics.body import Body
from ecs_pong.sim.physics.geometry import INSIDE, SLOP, Impact
from ecs_pong.sim.rules.launch import rotation_of
from ecs_pong.sim.units import Vector, rotated, ticks, unrotated

_WIDEST_GAP: Final = 1.5  # Units. A ball that is further from its holder is not on it.


class _Slide(BallSweep):
    """A move at the end of a tick, which stops at goals and at every solid but the holder."""

    def __init__(self, game: Game, entity: Entity, holder: Entity) -> None:
        super().__init__(game, entity, set())
        self.holder, self.elapsed = holder, 1.0

    def stops_at(self, body: Body, impact: Impact) -> bool:
        obstacle = cast(Obstacle, body)
        is_barrier = (obstacle.role == "goal" or obstacle.is_hard()) and self.meets(obstacle)
        is_leaving = impact[0] == INSIDE and self.dx * impact[1] + self.dy * impact[2] >= 0
        return is_barrier and not is_leaving and body.entity != self.holder

    def go_to(self, x: float, y: float) -> bool:
        """From the ball's position, sliding along what is in the way. True if nothing is."""
        self.x, self.y = self.position.x, self.position.y
        self.dx, self.dy = x - self.x, y - self.y
        for contacts in range(3):  # Enough to slide along one solid and into a corner.
            contact = self.obstacles.first_contact(self)
            if contact is None:
                self.x, self.y = (self.x + self.dx, self.y + self.dy) if contacts else (x, y)
                return not contacts
            self.advance(contact.time)
            into = self.dx * contact.normal_x + self.dy * contact.normal_y
            self.dx, self.dy = self.dx - into * contact.normal_x, self.dy - into * contact.normal_y
        return False


def catch(sweep: BallSweep, solid: Obstacle, thrown: Vector) -> None:
    turn = unrotated(solid.axis_at(sweep.elapsed), (solid.shape.axis_x, solid.shape.axis_y))
    centre_x, centre_y = solid.at(sweep.elapsed)
    x, y = unrotated((sweep.x - centre_x, sweep.y - centre_y), turn)
    velocity_x, velocity_y = unrotated(thrown, turn)
    until = sweep.game.progress.tick + ticks(solid.bounce.hold)
    sweep.home_world.add(sweep.entity, Held(solid.entity, x, y, velocity_x, velocity_y, until))
    sweep.velocity.x = sweep.velocity.y = 0.0


def put_ball(game: Game, ball: Entity, solid: Entity, x: float, y: float) -> None:
    """Take a ball from within a solid to a place beside it, or as near as the walls allow."""
    game.obstacles.update()
    slide = _Slide(game, ball, solid)
    slide.go_to(x, y)
    slide.position.jump_to(slide.x, slide.y)


def carry(game: Game, ball: Entity, held: Held) -> bool:
    """Move a held ball with its holder. True if a paddle had to stop for it."""
    slide, holder = _Slide(game, ball, held.by), game.obstacles.by_entity.get(held.by)
    if holder is None:
        held.until = game.progress.tick
        return False
    is_clear = _follow(slide, held, holder)
    if not (is_clear or held.is_frozen or _is_on(slide, holder)):
        if held.by in game.query(PaddleControl):
            hold_back(slide, holder)
            _follow(slide, held, holder)
        else:  # Any other holder keeps to its course, so the wall knocks the ball off it.
            held.until = game.progress.tick
    x, y = slide.x, slide.y
    slide.get_free()
    slide.position.x, slide.position.y = slide.x, slide.y
    if not is_clear or slide.x != x or slide.y != y:
        shift = slide.x - holder.x, slide.y - holder.y
        held.x, held.y = unrotated(shift, rotation_of(game, held.by))
    return slide.is_unsure


def _follow(slide: _Slide, held: Held, holder: Obstacle) -> bool:
    """Head for the ball's place on the holder's surface, which may have grown or shrunk."""
    x, y = rotated((held.x, held.y), rotation_of(slide.game, held.by))
    x, y = holder.x + x, holder.y + y
    depth, normal_x, normal_y = holder.penetration(x, y, slide.radius, 1.0)
    if depth > SLOP or (depth < -_WIDEST_GAP and not held.is_frozen):
        x, y = x + normal_x * depth, y + normal_y * depth
    return slide.go_to(x, y)


def _is_on(slide: _Slide, holder: Obstacle) -> bool:
    return -_WIDEST_GAP <= holder.penetration(slide.x, slide.y, slide.radius, 1.0)[0] <= SLOP
