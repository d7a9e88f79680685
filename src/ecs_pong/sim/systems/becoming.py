from typing import Final

from ecs_pong.sim.components import (
    Ball,
    Becomes,
    Flight,
    Form,
    Former,
    Health,
    Listener,
    Lives,
    Owner,
    PaddleControl,
    Pickup,
    Position,
    Rule,
    Score,
    Tags,
)
from ecs_pong.sim.declare import LOOKS
from ecs_pong.sim.events import Broken, LevelStarted, Missed
from ecs_pong.sim.game import Game
from ecs_pong.sim.mode import Blueprint
from ecs_pong.sim.system import System
from ecs_pong.sim.triggers import Firing, Triggers, sides_for
from ecs_pong.sim.units import ticks
from ecs_pong.sim.values import clone
from ecs_pong.sim.world import Entity

_ALWAYS_KEPT: Final = (Position, Score, Lives)


class BecomingSystem(System):
    """Turns things into prefabs, and back again when their time is up."""

    needs = Becomes, Form

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.triggers = Triggers(game, Becomes)
        self.forms = game.query(Form)

    def process(self) -> None:
        game = self.game
        if game.events or self.triggers.listeners:
            # All are found before any is applied, so that no change sets off another at once.
            changes = [
                (it.rule, each) for it in self.triggers.fired() for each in self._targets(it)
            ]
            broken = {event.entity for event in game.events if isinstance(event, Broken)}
            for rule, entity in changes:
                self._turn_back(entity)
                self._turn(entity, rule, is_broken=entity in broken)
        if self.forms:
            now = game.progress.tick
            round_over = any(isinstance(event, Missed | LevelStarted) for event in game.events)
            for entity, (form,) in list(self.forms.items()):
                ends_early = round_over and not form.outlasts_goal
                if form.since < now and (now >= form.until or ends_early):
                    self._turn_back(entity)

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

    def _turn(self, entity: Entity, rule: Becomes, is_broken: bool) -> None:
        game, now = self.game, self.game.progress.tick
        had, prefab = game.components(entity), game.mode.prefabs[rule.prefab]
        changes: Blueprint = dict.fromkeys([Tags, *game.mode.takes_away.get(rule.prefab, ())])
        if is_broken:  # They are used up, and come back whole.
            changes |= {Health: None, Pickup: None}
            if Health in had:
                had[Health].damage = 0
        changes |= {kind: clone(part) for kind, part in prefab.items()}
        changes = {
            kind: it for kind, it in changes.items() if not (kind in _ALWAYS_KEPT and kind in had)
        }
        self._apply(entity, changes)
        form = Form(now, now, rule.outlasts_goal)
        if rule.seconds:
            former = [clone(had[kind]) for kind in changes if kind in had]
            form.until = now + ticks(rule.seconds)
            form.former = Former(
                tuple(kind for kind in changes if kind not in had),
                tuple(part for part in former if type(part) not in LOOKS),
                tuple(part for part in former if type(part) in LOOKS),
            )
        game.add(entity, form)

    def _turn_back(self, entity: Entity) -> None:
        if form := self.game.get(entity, Form):
            self.game.remove(entity, Form)
            former = {type(part): clone(part) for part in (*form.former.parts, *form.former.looks)}
            self._apply(entity, dict.fromkeys(form.former.lacked) | former)

    def _apply(self, entity: Entity, changes: Blueprint) -> None:
        """None takes a component away."""
        game = self.game
        for kind, part in changes.items():
            if part is None:
                game.remove(entity, kind)
        if Ball in changes and changes[Ball] is None:
            game.remove(entity, Flight)
        game.add(entity, *(part for part in changes.values() if part is not None))
        renewed = [kind.__name__ for kind, part in changes.items() if isinstance(part, Rule)]
        if renewed and (listener := game.get(entity, Listener)):  # New rules start afresh.
            listener.since = game.progress.tick
            listener.started = tuple(kind for kind in listener.started if kind not in renewed)
