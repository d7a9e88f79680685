from ecs_pong.ecs.system import System
from ecs_pong.sim.components import Flight, Health, Position
from ecs_pong.sim.events import Bounced, Broken, Damaged
from ecs_pong.sim.game import Game


class DamageSystem(System[Game]):
    """Wears down what has health, one point for each bounce."""

    needs = Health
    reacts = True

    def process(self) -> None:
        game = self.game
        breakables = game.query(Health, Position)
        for event in game.events:
            if not (isinstance(event, Bounced) and event.entity in breakables):
                continue
            health, position = breakables[event.entity]
            # Balls never break, and another ball may have broken it in this same tick.
            if event.entity in game.query(Flight) or health.damage >= health.hits:
                continue
            health.damage += 1
            game.changes.mark(event.entity)
            game.query(Flight)[event.ball][0].progress_at = game.progress.tick
            if hits_left := health.hits - health.damage:
                game.events.append(Damaged(event.entity, event.x, event.y, hits_left))
            else:
                game.events.append(Broken(event.entity, position.x, position.y, event.ball))
