from ecs_pong.sim.collision.balls import Balls
from ecs_pong.sim.collision.paddles import Paddles
from ecs_pong.sim.components import Pickup
from ecs_pong.sim.game import Game
from ecs_pong.sim.system import System


class CollisionSystem(System):
    """Retraces this tick's moves, so that nothing passes through anything.

    Each contact becomes an event, such as `Bounced`. Later systems decide what that is worth.
    """

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.obstacles = game.obstacles
        self.paddles = Paddles(game)
        self.balls = Balls(game)
        self.pickups = game.query(Pickup)

    def process(self) -> None:
        self.obstacles.update()  # These are all the colliders but the balls.
        self.paddles.stop_at_obstacles()  # First, so that balls meet them where they really go.
        self.balls.sweep()  # Each goes to its first contact, rebounds, and goes on.
        if self.pickups:
            self.paddles.catch(self.pickups)
