from ecs_pong.sim.components import Boost, Grant, Identity, Lifetime
from ecs_pong.sim.events import Broken
from ecs_pong.sim.system import System


class GrantingSystem(System):
    """Starts the power-up that a broken thing holds."""

    needs = Grant
    reacts = True

    def process(self) -> None:
        game = self.game
        for event in game.events:
            if isinstance(event, Broken) and (grant := game.get(event.entity, Grant)):
                for side in self._sides(grant, game.toucher(event.by)):
                    game.create(
                        Identity(f"{grant.stat} #{game.next_entity}", game.progress.tick),
                        Boost(grant.stat, grant.factor, side),
                        Lifetime(grant.seconds, outlasts_goal=False),
                    )

    def _sides(self, grant: Grant, toucher: str | None) -> list[str | None]:
        if grant.stat == "ball_speed":
            return [None]
        if toucher is None:  # Nobody has hit this ball yet, so nobody has earned it.
            return []
        if grant.to == "toucher":
            return [toucher]
        return [side for side in self.game.standing() if side != toucher]
