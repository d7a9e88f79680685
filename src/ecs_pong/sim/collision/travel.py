"""The stretches of a ball's path through one tick: up to a contact, and on to the end."""

from typing import Final

from ecs_pong.sim.collision.ball_sweep import BallSweep
from ecs_pong.sim.collision.contacts import collect, meet
from ecs_pong.sim.collision.rebound import squeezed_out
from ecs_pong.sim.events import Passed
from ecs_pong.sim.physics.body import Contact, Sweep
from ecs_pong.sim.units import WAYS, dot

MOST_CONTACTS: Final = 200
"""More than this in a tick means a gap barely wider than the ball."""

_HEAP: Final = 16  # With more pick-ups than this taken in a tick, the rest go all at once.


def travel_alone(sweep: BallSweep) -> None:
    """The whole move of a ball that meets no other, earliest contact first."""
    for _ in range(MOST_CONTACTS):
        contact = sweep.game.obstacles.first_contact(sweep)
        if contact is None:
            return finish(sweep)
        if not travel_to(sweep, contact):
            return None
        last = contact
    return give_up(sweep, last)


def travel_to(sweep: BallSweep, contact: Contact) -> bool:
    """False if the ball goes no further in this tick."""
    pass_gates(sweep, contact.time)
    if len(sweep.spent) > _HEAP:
        _collect_heap(sweep)
        if contact.body.entity in sweep.spent:
            return True
    goes_on = meet(sweep, contact)
    if not goes_on:
        sweep.dx = sweep.dy = 0.0
    sweep.position.x, sweep.position.y = sweep.x + sweep.dx, sweep.y + sweep.dy
    return goes_on


def finish(sweep: BallSweep) -> None:
    """Nothing more is in its way, and its position is the end of its path already."""
    pass_gates(sweep, 1.0)
    sweep.go(1.0)


def give_up(sweep: BallSweep, side: Contact) -> None:
    """It rattles in a gap, so it slides along that as far as is clear."""
    normal, velocity = (side.normal_x, side.normal_y), sweep.velocity
    if len({solid for solid in sweep.solids_met if solid.moves}) > 1:
        # Two that can both press on would pin it for ever.
        velocity.x, velocity.y = squeezed_out((velocity.x, velocity.y), normal)
        sweep.follow_velocity()
    into = dot((sweep.dx, sweep.dy), normal)
    sweep.dx, sweep.dy = sweep.dx - into * normal[0], sweep.dy - into * normal[1]
    contact = sweep.game.obstacles.first_contact(sweep)
    sweep.go(contact.time if contact else 1.0)
    sweep.position.x, sweep.position.y = sweep.x, sweep.y
    sweep.is_unsure = True


def pass_gates(sweep: BallSweep, share: float) -> None:
    """Report each gate that the ball's centre goes into, in this share of what is left."""
    obstacles = sweep.game.obstacles
    if not obstacles.gates or share <= 0:
        return
    centre = Sweep(sweep.x, sweep.y, sweep.dx, sweep.dy, 0.0)
    centre.elapsed = sweep.elapsed
    entries = []
    for gate in obstacles.near(sweep.x, sweep.y, sweep.x + sweep.dx, sweep.y + sweep.dy, 0.0, 0.0):
        impact = gate.impact(centre) if gate.entity in obstacles.gates else None
        # A centre that ends on the very edge goes in on its next stretch.
        if impact and 0 <= impact[0] < share:
            one_way = gate.bounce.one_way
            if one_way is None or dot((impact[1], impact[2]), WAYS[one_way]) < 0:
                entries.append((impact[0], gate.entity))
    for time, entity in sorted(entries):
        x, y = sweep.x + sweep.dx * time, sweep.y + sweep.dy * time
        sweep.events.append(Passed(entity, x, y, sweep.entity))


def _collect_heap(sweep: BallSweep) -> None:
    """One search for each would take time by the square of their number."""
    x, y, radius = sweep.x, sweep.y, sweep.radius
    touched = []
    for it in sweep.game.obstacles.near(x, y, x + sweep.dx, y + sweep.dy, radius, radius):
        impact = it.impact(sweep)
        if impact and sweep.stops_at(it, impact):
            touched.append((impact[0], it.entity))
    for _, entity in sorted(touched):
        obstacle = sweep.game.obstacles.by_entity[entity]
        if obstacle.role != "pickup":
            return
        collect(sweep, obstacle)
