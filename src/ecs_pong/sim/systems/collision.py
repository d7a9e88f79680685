from ecs_pong.sim.components import Pickup
from ecs_pong.sim.game import Game
from ecs_pong.sim.physics.flight import Tracer
from ecs_pong.sim.physics.paddles import Paddles
from ecs_pong.sim.systems.system import System


class CollisionSystem(System):
    """Retraces this tick's moves so that nothing passes through anything, and reports contacts.

    What a contact is worth is for later systems to decide.
    """

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.paddles = Paddles(game)
        self.balls = Tracer(game)
        self.pickups = game.query(Pickup)

    def process(self) -> None:
        self.game.space.refresh()
        self.paddles.stop_at_obstacles()  # First, so that balls meet them where they really go.
        self.balls.retrace()
        for pickup in self.pickups:
            self.paddles.try_to_catch(pickup)
