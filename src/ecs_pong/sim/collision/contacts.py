"""What one contact does to a ball. Play and the computer's forecasts both go through this."""

from typing import cast

from ecs_pong.sim.collision.ball_sweep import BallSweep
from ecs_pong.sim.collision.solids import rebound
from ecs_pong.sim.components import Portal, Position, Shot
from ecs_pong.sim.events import Bounced, Collected, Missed, Teleported
from ecs_pong.sim.obstacles import Obstacle
from ecs_pong.sim.physics.body import Contact
from ecs_pong.sim.physics.geometry import INSIDE


def meet(sweep: BallSweep, contact: Contact) -> bool:
    """Take a ball as far as a contact, and act on it. False if it goes no further in this tick."""
    sweep.go(contact.time)
    obstacle, normal_x, normal_y = cast(Obstacle, contact.body), contact.normal_x, contact.normal_y
    if obstacle.role == "pickup":
        collect(sweep, obstacle)
    elif obstacle.role == "portal":
        _teleport(sweep, obstacle)
    elif sweep.entity in sweep.game.query(Shot):
        x, y = sweep.x - normal_x * sweep.radius, sweep.y - normal_y * sweep.radius
        sweep.events.append(Bounced(obstacle.entity, x, y, sweep.entity, normal_x, normal_y))
        return False
    elif obstacle.role == "goal":
        sweep.events.append(Missed(obstacle.entity, sweep.x, sweep.y, sweep.entity))
        return False
    elif contact.time == INSIDE and not sweep.is_stuck:
        sweep.get_free()
    else:
        return rebound(sweep, obstacle, (normal_x, normal_y))
    return True


def collect(sweep: BallSweep, pickup: Obstacle) -> None:
    sweep.spent.add(pickup.entity)
    sweep.events.append(Collected(pickup.entity, pickup.x, pickup.y, sweep.entity))


def _teleport(sweep: BallSweep, obstacle: Obstacle) -> None:
    game = sweep.game
    portal = game.get(obstacle.entity, Portal)
    far_end = game.find(portal.to) if portal else None
    way_out = game.get(far_end, Position) if far_end else None
    if way_out is None:  # It has been broken or removed, so the ball flies on.
        sweep.spent.add(obstacle.entity)
    else:
        sweep.x, sweep.y = way_out.x, way_out.y
        sweep.events.append(Teleported(obstacle.entity, sweep.x, sweep.y, sweep.entity))
    sweep.position.jump_to(sweep.x, sweep.y)
