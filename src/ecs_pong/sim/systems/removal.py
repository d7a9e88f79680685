from ecs_pong.ecs.system import System
from ecs_pong.sim.components import Form, Shot
from ecs_pong.sim.events import Bounced, Broken, Missed
from ecs_pong.sim.game import Game
from ecs_pong.sim.rules.launch import retire


class RemovalSystem(System[Game]):
    """Clears away what is broken, missed or spent, once the other systems are done with it."""

    reacts = True

    def process(self) -> None:
        game = self.game
        for event in game.events:
            if isinstance(event, Missed):
                retire(game, event.ball)
            elif isinstance(event, Broken) and event.entity in game:
                form = game.get(event.entity, Form)
                if not (form and form.since == game.progress.tick):  # Or it has become something.
                    game.delete(event.entity)
            elif isinstance(event, Bounced):
                for ball in (event.ball, event.entity):
                    if ball in game.query(Shot):
                        retire(game, ball)
