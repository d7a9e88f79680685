"""When rules fire. Every kind of rule has the same triggers, and this is all the code for them."""

from collections.abc import Iterable, Iterator
from typing import Any

from ecs_pong.ecs.world import Entity
from ecs_pong.sim.components import Goal, Listener, PaddleControl, Position, Shot
from ecs_pong.sim.events import Bounced, Event, LifeLost, Missed, Served
from ecs_pong.sim.game import Game
from ecs_pong.sim.units import times_due


class Firing:
    """A rule of `entity` has fired at (x, y). `cause` is a ball, a paddle or the entity itself."""

    def __init__(self, rule: Any, entity: Entity, cause: Entity, x: float, y: float) -> None:
        self.rule, self.entity, self.cause = rule, entity, cause
        self.x, self.y = x, y


class Triggers:
    """Finds the firings of some kinds of rule."""

    def __init__(self, game: Game, *kinds: type) -> None:
        self._game = game
        self._rules: list[dict[Entity, Any]] = [game.query(kind) for kind in kinds]
        self._listening: list[dict[Entity, Any]] = [game.query(kind, Listener) for kind in kinds]
        self._paddles, self._shots = game.query(PaddleControl), game.query(Shot)
        self._goals, self._listeners = game.query(Goal), game.query(Listener)

    def fired(self) -> Iterable[Firing]:
        """In order. Events that are added meanwhile count too."""
        if self._game.events or (self._listeners and any(self._listening)):
            return self._firings()
        return ()  # This is most ticks, and a generator is slow to make.

    def _firings(self) -> Iterator[Firing]:
        game = self._game
        if any(self._listening):
            yield from self._started()
            for entity, rule, since in self._listening_for("timer", "action"):
                if rule.on == "action":
                    causes = self._paddles_pressing(entity, rule)
                else:
                    causes = [entity] * times_due(game.progress.tick - since, rule.every)
                for cause in causes:
                    yield self._in_place(rule, entity, cause)
        if not game.events:
            return
        balls_left = game.balls_in_play()
        for event in game.events:
            if isinstance(event, Missed):
                balls_left -= 1
            yield from self._from_event(event, is_last_ball=not balls_left)

    def _started(self) -> list[Firing]:
        firings = []
        for rows in self._listening:
            for entity, (first, _) in rows.items():
                if not first.has_started:
                    first.has_started = True
                    rules = [rule for rule in first.all() if rule.on == "start"]
                    firings += [self._in_place(rule, entity, entity) for rule in rules]
        return firings

    def _from_event(self, event: Event, is_last_ball: bool) -> list[Firing]:
        if isinstance(event, Served):
            return self._from_elsewhere("serve", event.entity, event.entity)
        if isinstance(event, LifeLost) and not event.lives_left:
            return self._from_elsewhere("out", event.entity, event.entity, only_side=event.side)
        if isinstance(event, Missed):
            own = self._from_self(event, ("touch", "last_ball") if is_last_ball else ("touch",))
            return own + self._from_elsewhere("goal", event.ball, event.entity)
        if isinstance(event, Bounced):
            if event.entity in self._paddles and event.ball not in self._shots:
                return []  # A paddle's touch is its hit, which shots do not make.
            if event.entity in self._goals:  # Only a shot does this, and it scores only by name.
                return [it for it in self._from_self(event, event.triggers) if it.rule.by]
        return self._from_self(event, event.triggers) if event.triggers else []

    def _from_self(self, event: Event, triggers: tuple[str, ...]) -> list[Firing]:
        """The rules of what it happened to, and those of a ball that name that thing in `by`."""
        game, cause, firings = self._game, event.cause, []
        for trigger in triggers:
            for rows in self._rules:
                for rule in rows[event.entity][0].all() if event.entity in rows else ():
                    if rule.on == trigger and (not rule.by or game.is_any_of(cause, rule.by)):
                        firings.append(Firing(rule, event.entity, cause, event.x, event.y))
                for rule in rows[cause][0].all() if cause in rows and cause != event.entity else ():
                    if rule.on == trigger and game.is_any_of(event.entity, rule.by):
                        firings.append(Firing(rule, cause, cause, event.x, event.y))
        return firings

    def _from_elsewhere(
        self, trigger: str, cause: Entity, other: Entity, only_side: str = ""
    ) -> list[Firing]:
        """The rules that listen for something that happened elsewhere."""
        game, firings = self._game, []
        for entity, rule, _ in self._listening_for(trigger):
            if rule.by:
                is_meant = game.is_any_of(cause, rule.by) or game.is_any_of(other, rule.by)
            else:
                is_meant = not only_side or game.owner(entity) in (None, only_side)
            if is_meant:
                firings.append(self._in_place(rule, entity, cause))
        return firings

    def _paddles_pressing(self, entity: Entity, rule: Any) -> list[Entity]:
        """One paddle for each seat that has just pressed: its own, its owner's, or any in `by`."""
        game = self._game
        by_seat: dict[str, Entity] = {}
        for paddle, (control,) in self._paddles.items():
            if rule.by:
                counts = game.is_any_of(paddle, rule.by)
            elif entity in self._paddles:
                counts = paddle == entity
            else:
                counts = game.owner(entity) in (None, game.owner(paddle))
            if counts and control.action_ticks == 1:
                by_seat.setdefault(control.seat, paddle)
        return list(by_seat.values())

    def _listening_for(self, *triggers: str) -> list[tuple[Entity, Any, int]]:
        """Each rule with its entity, and the tick on which its clock started."""
        found = []
        for rows in self._listening:
            for entity, (first, _) in rows.items():
                for rule in first.all():
                    if rule.on in triggers:
                        found.append((entity, rule, first.since))
        return found

    def _in_place(self, rule: Any, entity: Entity, cause: Entity) -> Firing:
        position = self._game.get(entity, Position) or Position(0.0, 0.0)
        return Firing(rule, entity, cause, position.x, position.y)


def sides_for(game: Game, firing: Firing, who: str) -> list[str | None]:
    """The sides that a rule means by "owner", "toucher" or "opponents"."""
    owner, toucher = game.owner(firing.entity), game.toucher(firing.cause)
    if who == "opponents":
        return [side for side in game.standing() if side != (owner or toucher)]
    return [owner if who == "owner" else toucher]
