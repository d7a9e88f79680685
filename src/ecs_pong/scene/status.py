"""Works out a scene's `Status` from a live match. It only reads."""

from collections.abc import Iterable

from ecs_pong.scene.scene import CROWD, PowerUp, Status
from ecs_pong.sim.components import (
    Becomes,
    Flight,
    Form,
    Grant,
    Granted,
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
from ecs_pong.sim.units import TICKS_PER_SECOND, ticks

_MOST_POWER_UPS = 12
_UNTIMED_TICKS = 2 * TICKS_PER_SECOND  # How long one that has no time limit is listed.


class StatusBuilder:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._flights = game.query(Flight)
        self._overspeeds = game.query(Overspeed, Flight)
        self._recovering = game.query(Recovery)
        self._began: dict[tuple[int, int], int] = {}  # By each recovery's paddle and last tick.
        self._pickups: dict[int, Blueprint] = {}  # Kept, since one that is taken is gone at once.
        self._taken: dict[int, PowerUp] = {}  # By the pick-up.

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
        if len(self._flights) <= CROWD:
            rallies = [(ball, it.hits) for ball, (it,) in self._flights.items() if it.hits]
        if self._taken:
            ends = self._ends()
            self._taken = {it: up for it, up in self._taken.items() if self._lasts(up, it in ends)}
        power_ups = list(self._taken.values())[-_MOST_POWER_UPS:]
        smashed = [ball for ball, (it, flight) in self._overspeeds.items() if it.hit == flight.hits]
        return Status(tuple(rallies), tuple(power_ups), tuple(smashed), self._recoveries())

    def _recoveries(self) -> tuple[tuple[int, int, int], ...]:
        keys = [(paddle, recovery.until) for paddle, (recovery,) in self._recovering.items()]
        self._began = {key: self._began.get(key, self._game.progress.tick) for key in keys}
        return tuple([(paddle, since, until) for (paddle, until), since in self._began.items()])

    def _take(self, event: Collected, parts: Blueprint) -> None:
        game, until = self._game, self._ends().get(event.entity, 0)
        if until or Spawner in parts or Becomes in parts:  # Otherwise nobody had earned it.
            taker, now = game.toucher(event.by), game.progress.tick
            self._taken[event.entity] = PowerUp(_name(parts), taker, now, until)

    def _ends(self) -> dict[int, int]:
        """By each entity that has timed effects in force, the tick on which the last ends."""
        game = self._game
        timed = [(it.by, life) for it, life in game.query(Granted, Lifetime).values()]
        timed += [(it.spawner, life) for it, life in game.query(Spawned, Lifetime).values()]
        ends = [(it, game.progress.tick + ticks(life.seconds) - life.age + 1) for it, life in timed]
        ends += [
            (it.source, it.until) for (form,) in game.query(Form).values() for it in form.stack
        ]
        return dict(sorted(ends))

    def _lasts(self, power_up: PowerUp, is_in_force: bool) -> bool:
        age = self._game.progress.tick - power_up.since  # The inspector can go back in time.
        return age >= 0 and (is_in_force if power_up.until else age < _UNTIMED_TICKS)


def _name(parts: Blueprint) -> str:
    """Its caption, or else the name of its prefab or entity: "big_bat #12" gives "Big bat"."""
    caption: str = parts[Sprite].caption if Sprite in parts else ""
    name: str = parts[Identity].name
    return caption or name.partition(" #")[0].replace("_", " ").capitalize()
