from ecs_pong.sim.components import (
    Collider,
    Flight,
    Home,
    PaddleControl,
    Pickup,
    Position,
    Velocity,
)
from ecs_pong.sim.events import Collected
from ecs_pong.sim.game import Game
from ecs_pong.sim.physics.flight import Tracer
from ecs_pong.sim.physics.paddles import confine, first_to_catch
from ecs_pong.sim.physics.unstick import free_spot
from ecs_pong.sim.systems.system import System


class CollisionSystem(System):
    """Retraces this tick's moves so that nothing passes through anything, and reports contacts.

    What a contact is worth is for later systems to decide.
    """

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.space = game.space
        self.tracer = Tracer(game)
        self.paddles = game.query(PaddleControl, Velocity, Home)
        self.balls = game.query(Flight, Position, Velocity, Collider)
        self.pickups = game.query(Pickup, Collider)

    def process(self) -> None:
        space, tracer = self.space, self.tracer
        space.refresh()
        for paddle, (control, velocity, home) in self.paddles.items():
            body = space.bodies[paddle]
            if space.rearranged or not body.is_settled:
                confine(space, body, control, velocity, home)
        space.rearranged = False
        for ball in space.grid.crowded(self.balls):
            _, position, velocity, collider = self.balls[ball]
            tracer.trace(ball, position, velocity, collider.radius)
        if tracer.unsettled:
            self._free_balls()
        if self.pickups:
            self._catch_pickups()
        if tracer.spent:
            tracer.spent.clear()

    def _free_balls(self) -> None:
        """A solid that gave way may be back where another ball has since gone."""
        self.tracer.unsettled = False
        for ball in self.space.grid.crowded(self.balls):
            _, position, _, collider = self.balls[ball]
            position.x, position.y = free_spot(
                self.space, position.x, position.y, collider.radius, elapsed=1.0
            )

    def _catch_pickups(self) -> None:
        for entity, (pickup, _) in self.pickups.items():
            body = self.space.bodies.get(entity)
            if body and pickup.by == "paddle":
                paddle = first_to_catch(self.space, body, self.paddles)
                if paddle:
                    self.game.events.append(Collected(entity, body.x, body.y, paddle))
