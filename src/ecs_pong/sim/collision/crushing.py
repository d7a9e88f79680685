"""Solids that move against a ball, and balls that are pinned."""

from typing import Final

from ecs_pong.sim.collision.ball_sweep import BallSweep
from ecs_pong.sim.components import PaddleControl, Track, Velocity
from ecs_pong.sim.obstacles import Obstacle
from ecs_pong.sim.physics.body import Contact
from ecs_pong.sim.units import TICKS_PER_SECOND, Vector, dot, length

_MOST_SHOVES: Final = 2  # A solid that advances on a ball more often in one tick is crushing it.


class Surface:
    """How a solid moves where a ball meets it. A paddle gives way rather than crush or overtake."""

    def __init__(
        self, sweep: BallSweep, solid: Obstacle, normal: Vector, aimed: Vector | None
    ) -> None:
        # Its speeds are on the ball's own clock, which a power-up may have changed.
        motion, tempo = solid.surface_motion(sweep.x, sweep.y, sweep.elapsed), sweep.velocity.tempo
        self.advance: float = dot(motion, normal) * TICKS_PER_SECOND / tempo
        self.sliding: float = dot(motion, (normal[1], -normal[0])) * TICKS_PER_SECOND / tempo
        self.crushes: bool = self.advance > 0 and _is_shoved_again(sweep, solid)
        self.may_overtake: bool = False
        if aimed and self.advance > 0:
            self.may_overtake = dot(aimed, normal) < self.advance + clearance(sweep, solid, aimed)
        if (self.crushes or self.may_overtake) and solid.entity in sweep.game.query(PaddleControl):
            hold_back(sweep, solid)
            self.advance, self.sliding, self.crushes, self.may_overtake = 0.0, 0.0, False, False
        self.may_overtake |= not aimed and (solid.turns or solid.shape.is_hollow)
        sweep.solids_met.append(solid)
        sweep.is_unsure |= self.crushes  # Any other solid keeps to its course, and squeezes it out.


def clearance(sweep: BallSweep, solid: Obstacle, leaving: Vector) -> float:
    """How much faster than a turning surface a ball must leave it, in units a second."""
    tick = sweep.velocity.tempo / TICKS_PER_SECOND
    dx, dy = leaving[0] * tick, leaving[1] * tick
    return solid.clearance(sweep.x, sweep.y, dx, dy, sweep.elapsed) / tick


def hold_back(sweep: BallSweep, solid: Obstacle) -> None:
    """Undo a paddle's move for this tick. Paddles that move as one also stop as one."""
    game, held = sweep.game, [solid.entity]
    paddles, tracks = game.query(PaddleControl), game.query(Track)
    if solid.entity in tracks:
        (track,) = tracks[solid.entity]
        track.at = track.was_at
    else:
        seat = paddles[solid.entity][0].seat
        held = [
            it for it, (control,) in paddles.items() if control.seat == seat and it not in tracks
        ]
    for entity in held:
        if obstacle := game.obstacles.by_entity.get(entity):
            is_landing = sweep.y < obstacle.y < obstacle.from_y
            if is_landing and paddles[entity][0].jump:
                # It has landed on the ball. It springs off, or its weight would pin both for ever.
                game.query(Velocity)[entity][0].y = paddles[entity][0].jump / 2
            obstacle.position.jump_to(obstacle.from_x, obstacle.from_y)
            if rotation := obstacle.rotation:
                rotation.x, rotation.y = rotation.from_x, rotation.from_y
            game.obstacles.follow(obstacle)
    sweep.is_unsure = True


def slide_along(sweep: BallSweep, side: Contact) -> None:
    """A ball that rattles in a gap slides along it as far as is clear."""
    normal, velocity = (side.normal_x, side.normal_y), sweep.velocity
    if len({solid for solid in sweep.solids_met if solid.moves}) > 1:
        # Two that can both press on would pin it for ever.
        velocity.x, velocity.y = squeezed_out((velocity.x, velocity.y), normal)
        sweep.follow_velocity()
    into = dot((sweep.dx, sweep.dy), normal)
    sweep.dx, sweep.dy = sweep.dx - into * normal[0], sweep.dy - into * normal[1]
    contact = sweep.obstacles.first_contact(sweep)
    sweep.go(contact.time if contact else 1.0, passes_gates=False)
    sweep.position.x, sweep.position.y = sweep.x, sweep.y
    sweep.is_unsure = True


def squeezed_out(velocity: Vector, normal: Vector) -> Vector:
    """Along a gap with this wall, at the same speed: the way that it was drifting, or else up."""
    way = -normal[1], normal[0]
    sign = 1.0 if (dot(velocity, way) or way[1] or way[0]) > 0 else -1.0
    speed = length(velocity[0], velocity[1]) * sign
    return way[0] * speed, way[1] * speed


def _is_shoved_again(sweep: BallSweep, solid: Obstacle) -> bool:
    """A turning solid may carry a ball in many small pushes, which are one shove."""
    if not (solid.turns and sweep.solids_met and sweep.solids_met[-1] is solid):
        sweep.shoves.append(solid)
    return sweep.shoves.count(solid) > _MOST_SHOVES
