from typing import Final

from ecs_pong.ecs.system import System
from ecs_pong.sim.components import Ball, Boost, Collider, Grant, Owner, PaddleControl, Velocity
from ecs_pong.sim.game import Game
from ecs_pong.sim.units import clamp

_MOST: Final = 2.5  # However many power-ups pile up, a stat stays within this factor of its base.


class BoostingSystem(System[Game]):
    """Works out each stat's factor from the power-ups in force.

    Base values are never changed, so there is nothing to undo when a power-up ends.
    """

    needs = Grant, Boost

    def start(self) -> None:
        self.boosts = self.game.query(Boost)

    def process(self) -> None:
        game = self.game
        if not (self.boosts or game.progress.boosted):
            return
        game.progress.boosted = bool(self.boosts)
        factors: dict[tuple[str, str | None], float] = {}
        for (boost,) in self.boosts.values():
            key = boost.stat, boost.side
            factors[key] = factors.get(key, 1.0) * boost.factor
        factors = {key: clamp(factor, 1 / _MOST, _MOST) for key, factor in factors.items()}

        paddles = game.query(PaddleControl, Owner, Collider, Velocity)
        for _, owner, collider, velocity in paddles.values():
            stretch = factors.get(("paddle_size", owner.side), 1.0)
            if collider.stretch != stretch:
                collider.stretch, collider.cached_shape = stretch, None
            velocity.tempo = factors.get(("paddle_speed", owner.side), 1.0)
        for _, velocity in game.query(Ball, Velocity).values():
            velocity.tempo = factors.get(("ball_speed", None), 1.0)
