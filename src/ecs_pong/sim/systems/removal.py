from ecs_pong.sim.events import Broken, Missed
from ecs_pong.sim.launch import retire
from ecs_pong.sim.system import System


class RemovalSystem(System):
    """Clears away broken things and missed balls, once the other systems are done with them."""

    reacts = True

    def process(self) -> None:
        game = self.game
        for event in game.events:
            if isinstance(event, Missed):
                game.progress.loser = game.owner(event.entity)
                retire(game, event.ball)
            elif isinstance(event, Broken) and event.entity in game:
                game.delete(event.entity)
