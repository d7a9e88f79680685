"""What a ball sets off without rebounding: pick-ups and portals."""

from typing import Final

from ecs_pong.sim.collision.ball_sweep import BallSweep
from ecs_pong.sim.components import Portal, Position
from ecs_pong.sim.events import Collected, Teleported
from ecs_pong.sim.obstacles import Obstacle
from ecs_pong.sim.physics.body import Contact

_HEAP: Final = 16  # With more pick-ups than this taken in a tick, the rest go all at once.


def collect(sweep: BallSweep, pickup: Obstacle) -> None:
    sweep.spent.add(pickup.entity)
    sweep.events.append(Collected(pickup.entity, pickup.x, pickup.y, sweep.entity))


def collect_heap(sweep: BallSweep, contact: Contact) -> bool:
    """True if it took this one. A search for each would take time by the square of their number."""
    if len(sweep.spent) <= _HEAP:
        return False
    x, y, radius = sweep.x, sweep.y, sweep.radius
    touched = []
    for it in sweep.obstacles.near(x, y, x + sweep.dx, y + sweep.dy, radius, radius):
        impact = it.impact(sweep)
        if impact and sweep.stops_at(it, impact):
            touched.append((impact[0], it.entity))
    for _, entity in sorted(touched):
        if sweep.obstacles.by_entity[entity].role != "pickup":
            break
        collect(sweep, sweep.obstacles.by_entity[entity])
    return contact.body.entity in sweep.spent


def teleport(sweep: BallSweep, obstacle: Obstacle) -> None:
    game = sweep.game
    portal = game.get(obstacle.entity, Portal)
    far_end = game.find(portal.to) if portal else None
    way_out = game.get(far_end, Position)
    if way_out is None:  # It has been broken or removed, so the ball flies on.
        sweep.spent.add(obstacle.entity)
    else:
        sweep.x, sweep.y = way_out.x, way_out.y
        sweep.events.append(Teleported(obstacle.entity, sweep.x, sweep.y, sweep.entity))
    sweep.position.jump_to(sweep.x, sweep.y)
