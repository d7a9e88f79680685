from ecs_pong.ecs.system import System
from ecs_pong.sim.components import Boost, Grant, Granted, Identity, Lifetime
from ecs_pong.sim.game import Game
from ecs_pong.sim.rules.triggers import Triggers


class GrantingSystem(System[Game]):
    """Starts power-ups."""

    needs = Grant

    def start(self) -> None:
        self.triggers = Triggers(self.game, Grant)

    def process(self) -> None:
        game = self.game
        for firing in self.triggers.fired():
            grant: Grant = firing.rule
            for side in self._sides(grant, game.toucher(firing.cause)):
                if game.full:
                    return
                game.create(
                    Identity(f"{grant.stat} #{game.next_entity}", game.progress.tick),
                    Boost(grant.stat, grant.factor, side),
                    Lifetime(grant.seconds, outlasts_goal=False),
                    Granted(firing.entity),
                )

    def _sides(self, grant: Grant, toucher: str | None) -> list[str | None]:
        if grant.stat == "ball_speed":
            return [None]
        if toucher is None:  # Nobody has hit this ball yet, so nobody has earned it.
            return []
        if grant.to == "toucher":
            return [toucher]
        return [side for side in self.game.standing() if side != toucher]
