from typing import Final

from ecs_pong.ecs.system import System
from ecs_pong.ecs.values import clone
from ecs_pong.ecs.world import Entity
from ecs_pong.sim.components import Collider, Identity, Lives, Owner, Position, Score, WhenOut
from ecs_pong.sim.events import LifeLost
from ecs_pong.sim.game import Game

_KEPT: Final = (Identity, Position, Owner, Score, Lives)


class EliminationSystem(System[Game]):
    """Changes a side's things when it loses its last life."""

    needs = WhenOut
    reacts = True

    def process(self) -> None:
        game = self.game
        out = [it.side for it in game.events if isinstance(it, LifeLost) and not it.lives_left]
        if out:
            with game.in_bulk():
                for entity, (when_out, owner) in list(game.query(WhenOut, Owner).items()):
                    if owner.side in out:
                        self._transform(entity, when_out.becomes)

    def _transform(self, entity: Entity, prefab: str | None) -> None:
        game = self.game
        old = game.components(entity)
        for kind in old.keys() - set(_KEPT):
            game.remove(entity, kind)
        if prefab:
            parts = {kind: clone(part) for kind, part in game.mode.prefabs[prefab].items()}
            parts |= {kind: part for kind, part in old.items() if kind in _KEPT or kind is Collider}
            game.add(entity, *parts.values())
