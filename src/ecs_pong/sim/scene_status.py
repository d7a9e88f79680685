"""Works out a scene's `Status` from a live match. It only reads."""

from collections.abc import Iterable
from dataclasses import dataclass

from ecs_pong.sim.components import (
    Becomes,
    Boost,
    Flight,
    Form,
    Grant,
    Identity,
    Lifetime,
    Overspeed,
    Recovery,
    Spawned,
    Spawner,
    Sprite,
)
from ecs_pong.sim.events import Collected, Event
from ecs_pong.sim.game import Game
from ecs_pong.sim.mode import Blueprint
from ecs_pong.sim.scene import PowerUp, Status
from ecs_pong.sim.units import TICKS_PER_SECOND, ticks

_MOST_BALLS = 24  # In a crowd, nobody follows one ball's rally.
_MOST_POWER_UPS = 12
_UNTIMED_TICKS = 2 * TICKS_PER_SECOND  # How long one that has no time limit is listed.


@dataclass
class _Taken:
    """A power-up, and what keeps it in force: entities with a lifetime, or timed forms."""

    power_up: PowerUp
    entities: list[int]
    forms: set[tuple[str, int]]  # Each is a prefab, and the tick on which it ends.


class StatusBuilder:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._flights = game.query(Flight)
        self._overspeeds = game.query(Overspeed, Flight)
        self._recovering = game.query(Recovery)
        self._began: dict[tuple[int, int], int] = {}  # By each recovery's paddle and last tick.
        self._pickups: dict[int, Blueprint] = {}  # Kept, since one that is taken is gone at once.
        self._taken: list[_Taken] = []

    def note_pickup(self, entity: int, parts: Blueprint | None) -> None:
        """Call when a pick-up appears or changes, and with None when it may have gone."""
        if parts and (Grant in parts or Becomes in parts or Spawner in parts):
            self._pickups[entity] = parts
        else:
            self._pickups.pop(entity, None)

    def note_events(self, happened: Iterable[Event]) -> None:
        for event in happened if self._pickups else ():
            if isinstance(event, Collected) and event.entity in self._pickups:
                self._take(event, self._pickups[event.entity])

    def status(self) -> Status:
        rallies: list[tuple[int, int]] = []
        if len(self._flights) <= _MOST_BALLS:
            rallies = [(ball, it.hits) for ball, (it,) in self._flights.items() if it.hits]
        if self._taken:
            self._taken = [each for each in self._taken if self._is_in_force(each)]
        power_ups = [each.power_up for each in self._taken]
        smashed = [ball for ball, (it, flight) in self._overspeeds.items() if it.hit == flight.hits]
        return Status(tuple(rallies), tuple(power_ups), tuple(smashed), self._recoveries())

    def _recoveries(self) -> tuple[tuple[int, int, int], ...]:
        keys = [(paddle, recovery.until) for paddle, (recovery,) in self._recovering.items()]
        self._began = {key: self._began.get(key, self._game.progress.tick) for key in keys}
        return tuple([(paddle, since, until) for (paddle, until), since in self._began.items()])

    def _take(self, event: Collected, parts: Blueprint) -> None:
        game, now = self._game, self._game.progress.tick
        grants = [(it.stat, it.factor) for it in parts[Grant].all()] if Grant in parts else []
        prefabs = [it.prefab for it in parts[Becomes].all()] if Becomes in parts else []
        ends: dict[int, int] = {}
        for entity, (lifetime,) in game.query(Lifetime).items():
            boost, spawned = game.get(entity, Boost), game.get(entity, Spawned)
            is_granted = boost and lifetime.age <= 1 and (boost.stat, boost.factor) in grants
            if is_granted or (spawned and spawned.spawner == event.entity):
                ends[entity] = now + ticks(lifetime.seconds) - lifetime.age + 1
        forms = {
            (former.prefab, former.until)
            for (form,) in game.query(Form).values()
            for former in form.stack
            if former.prefab in prefabs and form.since >= now - 1
        }
        until = max([*ends.values(), *[end for _, end in forms]], default=0)
        if until or Spawner in parts or prefabs:  # Otherwise nobody had earned it.
            power_up = PowerUp(_name(parts), game.toucher(event.by), now, until)
            self._taken.append(_Taken(power_up, list(ends), forms))
            del self._taken[:-_MOST_POWER_UPS]

    def _is_in_force(self, taken: _Taken) -> bool:
        game = self._game
        age = game.progress.tick - taken.power_up.since
        if age < 0 or not taken.power_up.until:  # The inspector can go back in time.
            return 0 <= age < _UNTIMED_TICKS
        return any(game.get(entity, Lifetime) for entity in taken.entities) or any(
            (former.prefab, former.until) in taken.forms
            for (form,) in game.query(Form).values()
            for former in form.stack
        )


def _name(parts: Blueprint) -> str:
    """Its caption, or else the name of its prefab or entity: "big_bat #12" gives "Big bat"."""
    caption: str = parts[Sprite].caption if Sprite in parts else ""
    name: str = parts[Identity].name
    return caption or name.partition(" #")[0].replace("_", " ").capitalize()
