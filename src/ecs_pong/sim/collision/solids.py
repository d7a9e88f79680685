"""What a solid does to a ball: returns it, spins it, bears its weight or catches it."""

from typing import Final

from ecs_pong.sim.collision.ball_sweep import SAME_HIT, BallSweep
from ecs_pong.sim.collision.rebound import deflected, reflect, steer, topped_up
from ecs_pong.sim.collision.resting import follow_curve, settle
from ecs_pong.sim.components import Gravity, Held, PaddleControl, Spin, Track, Velocity
from ecs_pong.sim.events import Bounced
from ecs_pong.sim.obstacles import Obstacle
from ecs_pong.sim.units import (
    TICKS_PER_SECOND,
    Vector,
    capped,
    clamp,
    dot,
    length,
    rotated,
    ticks,
    unrotated,
)

_MOST_SHOVES: Final = 2  # A solid that advances on a ball more often in one tick is crushing it.
_SPIN_SPENT: Final = 0.5  # The share of its spin that a ball gives up in a bounce.


def rebound(sweep: BallSweep, solid: Obstacle, normal: Vector) -> bool:
    """False if the solid has caught it, or is crushing it."""
    velocity, bounce = sweep.velocity, solid.bounce
    arriving = velocity.x, velocity.y
    is_new = not sweep.is_forecast and _report(sweep, solid, normal)
    steered = _steered(sweep, solid, normal)
    # The surface's speeds are on the ball's own clock, which a power-up may have changed.
    motion = solid.surface_motion(sweep.x, sweep.y, sweep.elapsed)
    advance = dot(motion, normal) * TICKS_PER_SECOND / velocity.tempo
    sliding = dot(motion, _rim(normal)) * TICKS_PER_SECOND / velocity.tempo
    is_crushed = advance > 0 and _is_shoved_again(sweep, solid)
    # A steered return keeps its speed and angle, so a paddle must not overtake it.
    is_overtaken = advance > 0 and _is_overtaken(sweep, solid, steered, advance, normal)
    if (is_crushed or is_overtaken) and solid.entity in sweep.game.query(PaddleControl):
        hold_back(sweep, solid)
        advance, sliding, is_crushed, is_overtaken = 0.0, 0.0, False, False
    sweep.solids_met.append(solid)

    leaving = steered or reflect(arriving, normal, advance, bounce, sweep.ball.max_speed)
    if bounce.kind == "catch" and is_new:
        _catch(sweep, solid, leaving)
        return False
    gravity = sweep.home_world.query(Gravity).get(sweep.entity)
    if gravity and not steered:
        leaving = settle(sweep, solid, gravity[0], leaving, normal, advance)
    if bounce.grip or sweep.ball.curve:
        leaving = _with_spin(sweep, solid, leaving, normal, sliding, is_mirror=not steered)
    if solid.shape.is_hollow:
        leaving = follow_curve(sweep, solid, leaving, normal)
    is_curving = not steered and (solid.turns or solid.shape.is_hollow)
    if bounce.grip or sweep.ball.curve or is_curving or is_overtaken:
        least = advance + _clearance(sweep, solid, leaving)
        leaving = topped_up(leaving, normal, least - dot(leaving, normal))
    velocity.x, velocity.y = leaving
    sweep.follow_velocity()
    sweep.is_unsure |= is_crushed  # Any other solid keeps to its course, and squeezes it out.
    return not is_crushed


def _report(sweep: BallSweep, solid: Obstacle, normal: Vector) -> bool:
    """Add the event, unless this is more of a contact that has been reported. True if it is new."""
    flight, now = sweep.flight, sweep.game.progress.tick
    if solid.entity not in flight.touching:
        flight.touching += (solid.entity,)
    elif solid.entity != flight.paddle:
        return False
    elif now - flight.touched_at <= SAME_HIT:
        flight.touched_at = now
        return False
    normal_x, normal_y = normal
    x, y = sweep.x - normal_x * sweep.radius, sweep.y - normal_y * sweep.radius
    sweep.events.append(Bounced(solid.entity, x, y, sweep.entity, normal_x, normal_y))
    return True


def _steered(sweep: BallSweep, solid: Obstacle, normal: Vector) -> Vector | None:
    """An aimed return is worked out as the solid sees it, and then turned back."""
    if solid.bounce.kind == "mirror":
        return None
    axis, offset = solid.axis_at(sweep.elapsed), solid.to_local(sweep.x, sweep.y, sweep.elapsed)
    arriving = unrotated((sweep.velocity.x, sweep.velocity.y), axis)
    local = steer(
        arriving, unrotated(normal, axis), offset, solid.shape, sweep.radius, solid.bounce
    )
    if local and solid.bounce.kind == "segments":
        local = capped(local, max(sweep.ball.max_speed, length(arriving[0], arriving[1])))
    return rotated(local, axis) if local else None


def _rim(normal: Vector) -> Vector:
    """The way that a ball's near side goes if it spins anticlockwise."""
    return normal[1], -normal[0]


def _clearance(sweep: BallSweep, solid: Obstacle, leaving: Vector) -> float:
    if not solid.turns:
        return 0.0
    tick = sweep.velocity.tempo / TICKS_PER_SECOND
    return (
        solid.clearance(sweep.x, sweep.y, leaving[0] * tick, leaving[1] * tick, sweep.elapsed)
        / tick
    )


def _is_shoved_again(sweep: BallSweep, solid: Obstacle) -> bool:
    """A turning solid may carry a ball in many small pushes, which are one shove."""
    if not (solid.turns and sweep.solids_met and sweep.solids_met[-1] is solid):
        sweep.shoves.append(solid)
    return sweep.shoves.count(solid) > _MOST_SHOVES


def _is_overtaken(
    sweep: BallSweep, solid: Obstacle, steered: Vector | None, advance: float, normal: Vector
) -> bool:
    if steered is None:
        return False
    return dot(steered, normal) < advance + _clearance(sweep, solid, steered)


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


def _catch(sweep: BallSweep, solid: Obstacle, thrown: Vector) -> None:
    turn = unrotated(solid.axis_at(sweep.elapsed), (solid.shape.axis_x, solid.shape.axis_y))
    centre_x, centre_y = solid.at(sweep.elapsed)
    x, y = unrotated((sweep.x - centre_x, sweep.y - centre_y), turn)
    velocity_x, velocity_y = unrotated(thrown, turn)
    until = sweep.game.progress.tick + ticks(solid.bounce.hold)
    sweep.home_world.add(sweep.entity, Held(solid.entity, x, y, velocity_x, velocity_y, until))
    sweep.velocity.x = sweep.velocity.y = 0.0


def _with_spin(
    sweep: BallSweep,
    solid: Obstacle,
    leaving: Vector,
    normal: Vector,
    sliding: float,
    is_mirror: bool,
) -> Vector:
    """Spin that it had turns its rebound. The surface's own motion then gives it more."""
    rim, grip, world = _rim(normal), solid.bounce.grip, sweep.home_world
    spin = world.get(sweep.entity, Spin)
    if spin:
        leaving = deflected(leaving, rim, -spin.speed * _SPIN_SPENT)
        spin.speed *= (1 - _SPIN_SPENT) * (1 - grip)
    if grip and sliding:
        if spin:
            spin.speed += grip * sliding
        elif sweep.ball.curve:
            world.add(sweep.entity, Spin(grip * sliding))
        if is_mirror:  # It drags the ball toward its own speed, but never holds it back.
            gain = grip * clamp(sliding - dot(leaving, rim), min(sliding, 0.0), max(sliding, 0.0))
            most = max(sweep.ball.max_speed, length(leaving[0], leaving[1]))
            leaving = capped((leaving[0] + rim[0] * gain, leaving[1] + rim[1] * gain), most)
    return leaving
