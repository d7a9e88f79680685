"""One ball's move through one tick, and which things it stops at."""

from typing import Final, cast

from ecs_pong.ecs.world import Entity
from ecs_pong.sim.components import (
    Ball,
    Collider,
    Flight,
    Gravity,
    PaddleControl,
    Position,
    Shot,
    Velocity,
)
from ecs_pong.sim.events import Event, Passed
from ecs_pong.sim.game import Game
from ecs_pong.sim.obstacles import Obstacle
from ecs_pong.sim.physics.body import Body, Sweep
from ecs_pong.sim.physics.depenetrate import depenetrate
from ecs_pong.sim.physics.geometry import INSIDE, Impact
from ecs_pong.sim.units import MAX_SPEED, TICKS_PER_SECOND, WAYS, Vector, capped, dot

SAME_HIT: Final = 6
"""Touches of one paddle no more than this many ticks apart are one hit."""

_PARKED: Final = Flight()  # A ball that waits on a paddle has none of its own.
_SKIN: Final = 1.0  # A contact lasts until the ball is this many units away, or half its radius.


class BallSweep(Sweep):
    """It is kept for as long as the ball has the same components, and begun again in each tick."""

    def __init__(self, game: Game, entity: Entity, spent: set[Entity]) -> None:
        super().__init__(0.0, 0.0, 0.0, 0.0, 0.0)
        parts = game.components(entity)
        self.game, self.obstacles, self.entity = game, game.obstacles, entity
        self.ball: Ball = parts[Ball]
        self.collider: Collider = parts[Collider]
        self.position: Position = parts[Position]
        self.velocity: Velocity = parts[Velocity]
        self.flight: Flight = parts.get(Flight, _PARKED)
        self.gravity: Gravity | None = parts.get(Gravity)
        self.is_shot, self.is_forecast = Shot in parts, False
        self.home_world = game  # Which holds its spin. A forecast has its own.
        self.spent = spent  # Sensors that can do no more in this tick.
        self.begin()

    def begin(self) -> None:
        position = self.position
        self.x, self.y, self.elapsed = position.from_x, position.from_y, 0.0
        self.dx, self.dy, self.radius = (
            position.x - self.x,
            position.y - self.y,
            self.collider.radius,
        )
        self.events: list[Event] = self.game.events
        self.solids_met: list[Obstacle] = []
        self.shoves: list[Obstacle] = []  # Each time that a solid advanced on it.
        self.resting_on: Vector | None = None  # The normal of what last bore its weight.
        self.is_stuck = False  # Whether it is inside solids, with no way out.
        self.is_unsure = False  # Whether it, or another ball, may have been left inside one.

    def meets(self, obstacle: Obstacle) -> bool:
        meets = obstacle.collider.meets
        return meets is None or self.game.is_any_of(self.entity, meets)

    def stops_at(self, body: Body, impact: Impact) -> bool:
        obstacle = cast(Obstacle, body)
        time, normal_x, normal_y = impact
        if not self.meets(obstacle):
            return False
        one_way = obstacle.bounce.one_way
        if one_way is not None:
            way_x, way_y = WAYS[one_way]
            is_facing = normal_x * way_x + normal_y * way_y > 0
            if time == INSIDE or not (is_facing and self.dx * way_x + self.dy * way_y < 0):
                return False
        if obstacle.role == "solid":
            if self.is_stuck and time == INSIDE:  # It may move, but into nothing new.
                is_outside = obstacle.penetration(self.x, self.y, 0.0, self.elapsed)[0] < 0
                return is_outside and self.dx * normal_x + self.dy * normal_y < 0
            return True
        if obstacle.entity in self.spent:
            return False
        if obstacle.role == "portal":
            return time != INSIDE  # A ball starts inside the portal that it comes out of.
        return obstacle.pickup is None or obstacle.pickup.by == "ball"

    def must_avoid(self, body: Body) -> bool:
        obstacle = cast(Obstacle, body)
        return obstacle.is_hard() and self.meets(obstacle)

    def is_walled_by(self, body: Body) -> bool:
        return cast(Obstacle, body).is_permanent and self.must_avoid(body)

    def go(self, share: float, passes_gates: bool = True) -> None:
        """Make this share of the rest of the move, and let go of the contacts that it leaves."""
        if self.obstacles.gates and share > 0 and passes_gates and not self.is_forecast:
            self._pass_gates(share)
        if self.flight.touching and share > 0:
            kept = [each for each in self.flight.touching if self._stays_by(each, share)]
            self.flight.touching = tuple(kept)
        self.advance(share)

    def follow_velocity(self) -> None:
        """Call after changing the velocity. The rest of the tick is spent at the new one."""
        velocity = self.velocity
        velocity.x, velocity.y = capped((velocity.x, velocity.y), MAX_SPEED / velocity.tempo)
        share_left = (1 - self.elapsed) * velocity.tempo
        self.dx = velocity.x * share_left / TICKS_PER_SECOND
        self.dy = velocity.y * share_left / TICKS_PER_SECOND

    def get_free(self) -> None:
        court = self.game.mode.court
        self.is_stuck = not depenetrate(self.obstacles, self, court.width, court.height)

    def _pass_gates(self, share: float) -> None:
        """Report each gate that the ball's centre goes into, in this share of what is left."""
        centre = Sweep(self.x, self.y, self.dx, self.dy, 0.0)
        centre.elapsed = self.elapsed
        entries = []
        for gate in self.obstacles.near(
            self.x, self.y, self.x + self.dx, self.y + self.dy, 0.0, 0.0
        ):
            impact = gate.impact(centre) if gate.entity in self.obstacles.gates else None
            # A centre that ends on the very edge goes in on its next stretch.
            if impact and 0 <= impact[0] < share:
                one_way = gate.bounce.one_way
                if one_way is None or dot((impact[1], impact[2]), WAYS[one_way]) < 0:
                    entries.append((impact[0], gate.entity))
        for time, entity in sorted(entries):
            x, y = self.x + self.dx * time, self.y + self.dy * time
            self.events.append(Passed(entity, x, y, self.entity))

    def _stays_by(self, entity: Entity, share: float) -> bool:
        """The middle counts too, since a chord of a hollow both starts and ends on it."""
        solid = self.obstacles.by_entity.get(entity)
        if solid is None:
            return False
        return self._is_pinned_to(entity) or (
            self._is_by(solid, share) and self._is_by(solid, share / 2)
        )

    def _is_pinned_to(self, entity: Entity) -> bool:
        """While a ball rattles between a paddle and a wall, it is one hit and one touch."""
        flight, game = self.flight, self.game
        is_same_hit = flight.paddle != 0 and game.progress.tick - flight.touched_at <= SAME_HIT
        return is_same_hit and entity not in game.query(PaddleControl)

    def _is_by(self, solid: Obstacle, share: float) -> bool:
        x, y = self.x + self.dx * share, self.y + self.dy * share
        depth = solid.penetration(x, y, self.radius, self.elapsed + (1 - self.elapsed) * share)[0]
        return depth > -min(_SKIN, self.radius / 2)
