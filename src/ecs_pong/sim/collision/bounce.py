"""A ball's way through one tick: up to a contact, off the solid that it meets, and on again.

The ordinary bounce is all here. The files beside this one have the rarer cases.
"""

from typing import Final, cast

from ecs_pong.sim.collision import crushing, resting, sensors
from ecs_pong.sim.collision.ball_sweep import SAME_HIT, BallSweep
from ecs_pong.sim.collision.carrying import catch
from ecs_pong.sim.collision.spin import with_spin
from ecs_pong.sim.components import Bounce
from ecs_pong.sim.events import Bounced, Missed
from ecs_pong.sim.obstacles import Obstacle
from ecs_pong.sim.physics.body import Contact
from ecs_pong.sim.physics.geometry import INSIDE, SLOP
from ecs_pong.sim.physics.shape import Shape
from ecs_pong.sim.units import Vector, capped, clamp, direction, dot, length, rotated, unrotated

MOST_CONTACTS: Final = 200
"""More than this in a tick means a gap barely wider than the ball."""


def travel(sweep: BallSweep) -> None:
    """The whole move of a ball, earliest contact first."""
    for _ in range(MOST_CONTACTS):
        contact = sweep.obstacles.first_contact(sweep)
        if contact is None:
            return sweep.go(1.0)
        if not meet(sweep, contact):
            return None
        last = contact
    return crushing.slide_along(sweep, last)


def meet(sweep: BallSweep, contact: Contact) -> bool:
    """Take a ball as far as a contact, and act on it. False if it goes no further in this tick."""
    obstacle, normal = cast(Obstacle, contact.body), (contact.normal_x, contact.normal_y)
    if sweep.spent and sensors.collect_heap(sweep, contact):
        return True
    sweep.go(contact.time)
    goes_on = True
    if obstacle.role == "pickup":
        sensors.collect(sweep, obstacle)
    elif obstacle.role == "portal":
        sensors.teleport(sweep, obstacle)
    elif sweep.is_shot:  # Whatever it meets spends it.
        _report(sweep, obstacle, normal)
        goes_on = False
    elif obstacle.role == "goal":
        sweep.events.append(Missed(obstacle.entity, sweep.x, sweep.y, sweep.entity))
        goes_on = False
    elif contact.time == INSIDE and not sweep.is_stuck:
        sweep.get_free()
    else:
        goes_on = rebound(sweep, obstacle, normal)
    if not goes_on:
        sweep.dx = sweep.dy = 0.0
    sweep.position.x, sweep.position.y = sweep.x + sweep.dx, sweep.y + sweep.dy
    return goes_on


def rebound(sweep: BallSweep, solid: Obstacle, normal: Vector) -> bool:
    """Turn a ball at a solid. False if the solid has caught it, or is crushing it."""
    velocity, bounce = sweep.velocity, solid.bounce
    is_new = not sweep.is_forecast and _is_new_contact(sweep, solid)
    if is_new:
        _report(sweep, solid, normal)
    aimed = None if bounce.kind == "mirror" else _aimed(sweep, solid, normal)
    surface = crushing.Surface(sweep, solid, normal, aimed)
    arriving = velocity.x, velocity.y
    leaving = aimed or reflect(arriving, normal, surface.advance, bounce, sweep.ball.max_speed)
    if bounce.kind == "catch" and is_new:
        catch(sweep, solid, leaving)
        return False

    if sweep.gravity and not aimed:
        leaving = resting.settle(sweep, solid, sweep.gravity, leaving, normal, surface.advance)
    spins = bounce.grip > 0 or sweep.ball.curve > 0
    if spins:
        leaving = with_spin(sweep, solid, leaving, normal, surface.sliding, is_mirror=not aimed)
    if solid.shape.is_hollow:
        leaving = resting.follow_curve(sweep, solid, leaving, normal)
    if spins or surface.may_overtake:
        least = surface.advance + crushing.clearance(sweep, solid, leaving)
        leaving = _topped_up(leaving, normal, least - dot(leaving, normal))
    velocity.x, velocity.y = leaving
    sweep.follow_velocity()
    return not surface.crushes


def reflect(
    velocity: Vector, normal: Vector, surface_speed: float, bounce: Bounce, max_speed: float
) -> Vector:
    """A mirror bounce. `surface_speed` is how fast the solid moves along its normal."""
    x, y = velocity
    normal_x, normal_y = normal
    arriving = x * normal_x + y * normal_y
    carried = surface_speed * bounce.carry
    leaving = carried + (carried - arriving) * bounce.restitution
    leaving = max(leaving, arriving, bounce.kick)
    x += (leaving - arriving) * normal_x
    y += (leaving - arriving) * normal_y
    if leaving > abs(arriving):
        speed, limit = length(x, y), max(max_speed, length(*velocity))
        if speed > limit:
            x, y, leaving = x * limit / speed, y * limit / speed, leaving * limit / speed
    return _topped_up((x, y), normal, surface_speed - leaving)


def steer(
    velocity: Vector, normal: Vector, offset: Vector, shape: Shape, radius: float, bounce: Bounce
) -> Vector | None:
    """An aimed or segmented return, by the ball's `offset` from the centre of a box.

    None if the ball met one of the box's ends, or a circle: those are mirrors.
    """
    is_flat = shape.half_width >= shape.half_height
    half_length = max(shape.half_width, shape.half_height) + shape.radius
    drift, approach = velocity if is_flat else (velocity[1], velocity[0])
    normal_along, normal_across = normal if is_flat else (normal[1], normal[0])
    along = offset[0] if is_flat else offset[1]
    if shape.is_circle() or shape.is_hollow or abs(normal_across) < SLOP:
        return None
    if bounce.kind == "segments":
        count = len(bounce.segments)
        segment = int(clamp((along / half_length + 1) / 2 * count, 0, count - 1))
        forward, sideways = abs(approach), bounce.segments[segment]
    else:
        share = clamp(along / (half_length + radius), -1, 1)
        forward, sideways = direction(bounce.least + abs(share) * (bounce.greatest - bounce.least))
        if share < 0 or (not share and drift < 0):
            sideways = -sideways
        speed = length(velocity[0], velocity[1])
        forward, sideways = forward * speed, sideways * speed
    if normal_across < 0:
        forward = -forward
    if forward * normal_across + sideways * normal_along <= 0:
        return None
    return (sideways, forward) if is_flat else (forward, sideways)


def _aimed(sweep: BallSweep, solid: Obstacle, normal: Vector) -> Vector | None:
    """The return is worked out as if the solid were upright, and then turned back."""
    axis, offset = solid.axis_at(sweep.elapsed), solid.to_local(sweep.x, sweep.y, sweep.elapsed)
    arriving, facing = (
        unrotated((sweep.velocity.x, sweep.velocity.y), axis),
        unrotated(normal, axis),
    )
    local = steer(arriving, facing, offset, solid.shape, sweep.radius, solid.bounce)
    if local and solid.bounce.kind == "segments":
        local = capped(local, max(sweep.ball.max_speed, length(arriving[0], arriving[1])))
    return rotated(local, axis) if local else None


def _topped_up(velocity: Vector, normal: Vector, lacking: float) -> Vector:
    """A ball must leave as fast as the surface follows it, or it would be hit again at once."""
    if lacking <= 0:
        return velocity
    return velocity[0] + lacking * normal[0], velocity[1] + lacking * normal[1]


def _is_new_contact(sweep: BallSweep, solid: Obstacle) -> bool:
    """A lasting contact counts once, and so do quick touches of one paddle."""
    flight, now = sweep.flight, sweep.game.progress.tick
    if solid.entity not in flight.touching:
        flight.touching += (solid.entity,)
        return True
    if solid.entity == flight.paddle and now - flight.touched_at <= SAME_HIT:
        flight.touched_at = now
        return False
    return solid.entity == flight.paddle


def _report(sweep: BallSweep, solid: Obstacle, normal: Vector) -> None:
    x, y = sweep.x - normal[0] * sweep.radius, sweep.y - normal[1] * sweep.radius
    sweep.events.append(Bounced(solid.entity, x, y, sweep.entity, normal[0], normal[1]))
