from ecs_pong.ecs.system import System
from ecs_pong.sim.collision.balls import Balls
from ecs_pong.sim.collision.paddles import Paddles
from ecs_pong.sim.components import Pickup
from ecs_pong.sim.game import Game


class CollisionSystem(System[Game]):
    """Retraces this tick's moves, so that nothing passes through anything.

    Each contact becomes an event, such as `Bounced`. Later systems decide what that is worth.
    """

    def start(self) -> None:
        self.obstacles = self.game.obstacles
        self.paddles = Paddles(self.game)
        self.balls = Balls(self.game)
        self.pickups = self.game.query(Pickup)

    def process(self) -> None:
        self.obstacles.update()  # These are all the colliders but the balls.
        self.paddles.stop_at_obstacles()  # First, so that balls meet them where they really go.
        self.balls.sweep()  # Each goes to its first contact, rebounds, and goes on.
        if self.pickups:
            self.paddles.catch(self.pickups)
