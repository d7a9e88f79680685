from ecs_pong.ecs.system import System
from ecs_pong.ecs.world import Entity
from ecs_pong.sim.components import Ball, Becomes, Owner, PaddleControl, Pickup, Tags
from ecs_pong.sim.events import Broken
from ecs_pong.sim.game import Game
from ecs_pong.sim.rules.forms import turn_into
from ecs_pong.sim.rules.triggers import Firing, Triggers, sides_for


class BecomingSystem(System[Game]):
    """Turns things into prefabs, whenever a rule for that fires."""

    needs = Becomes

    def start(self) -> None:
        self.triggers = Triggers(self.game, Becomes)

    def process(self) -> None:
        game = self.game
        firings = list(self.triggers.fired())
        if not firings:
            return
        broken = {event.entity for event in game.events if isinstance(event, Broken)}
        # All are found before any is applied, so that no change sets off another at once.
        changes: dict[tuple[Entity, int], Firing] = {}
        for firing in firings:
            for entity in self._targets(firing):
                if entity not in broken or self._is_saved_by(firing):
                    changes[entity, id(firing.rule)] = firing
        for (entity, _), firing in changes.items():
            turn_into(game, entity, firing.rule, firing.entity, is_broken=entity in broken)

    def _is_saved_by(self, firing: Firing) -> bool:
        """A broken thing goes, unless its own rule says what it becomes as it breaks."""
        rule: Becomes = firing.rule
        is_about_breaking = rule.on == "break" or firing.entity in self.game.query(Pickup)
        return is_about_breaking and rule.who == "self" and not rule.entity

    def _targets(self, firing: Firing) -> list[Entity]:
        game, rule = self.game, firing.rule
        if rule.entity:
            named = {game.find(name) or 0 for name in rule.entity} - {0}
            tags = game.query(Tags).items()
            return sorted(named | {it for it, (own,) in tags if set(own.names) & set(rule.entity)})
        if rule.who == "self":
            return [firing.entity]
        if rule.who == "ball":
            return [firing.cause] if game.get(firing.cause, Ball) else []
        sides = sides_for(game, firing, rule.who)
        return [
            it for it, (_, own) in game.query(PaddleControl, Owner).items() if own.side in sides
        ]
