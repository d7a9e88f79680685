"""Hands a match's systems to esper, which runs them in each tick.

A system is registered only once something needs it, so a mode pays nothing for the rules that
it does not use.
"""

from collections.abc import Callable, Iterator
from functools import partial

import esper

from ecs_pong.sim.command import Command
from ecs_pong.sim.events import Event
from ecs_pong.sim.game import Game
from ecs_pong.sim.system import System


class Scheduler:
    def __init__(self, game: Game) -> None:
        self.systems: list[System] = [kind(game) for kind in game.system_types]
        self._game = game
        self._needs = [system.needed() for system in self.systems]
        self._kinds_seen = 0  # How many types of component the world had held, at the last check.
        self._switched_off: frozenset[System] = frozenset()
        self._registered: set[System] = set()
        for place, system in enumerate(self.systems):
            process = system.process  # Bound once, here, and not by esper in every tick.
            guarded = partial(self._run_plugin, place, process)
            system.process = guarded if system.is_plugin else process  # type: ignore[method-assign]
        for system in self.systems:
            system.start()
        self._register()

    @property
    def switched_off(self) -> frozenset[System]:
        """The systems that the inspector has stopped."""
        return self._switched_off

    @switched_off.setter
    def switched_off(self, systems: frozenset[System]) -> None:
        if systems != self._switched_off:
            self._switched_off = systems
            self._register()

    def run(self, commands: dict[str, Command]) -> list[Event]:
        """Play one tick."""
        self._begin_tick(commands)
        esper.process()
        return self._game.events

    def run_slowly(self, commands: dict[str, Command]) -> Iterator[System]:
        """The same, but it pauses before each system that may have something to do."""
        self._begin_tick(commands)
        for system in self.systems:
            if system in self._registered and (self._game.events or not system.reacts):
                yield system
            if system in self._registered:
                system.process()

    def _begin_tick(self, commands: dict[str, Command]) -> None:
        game = self._game
        game.commands, game.events = commands, []
        game.progress.tick += 1
        game.enter()
        if len(game.kinds) != self._kinds_seen:
            self._kinds_seen = len(game.kinds)
            self._register()

    def _run_plugin(self, place: int, process: Callable[[], None]) -> None:
        """A plug-in may add any component, and that must count from the very next system."""
        game, system = self._game, self.systems[place]
        if system.has_work(game) and (game.events or not system.reacts):
            process()
            if len(game.kinds) != self._kinds_seen:
                self._register(place + 1)

    def _register(self, first: int = 0) -> None:
        """In mid-tick, only later systems may be added: esper is looping over its list."""
        game = self._game
        game.enter()
        kinds = game.mode.component_types.union(game.kinds)
        for place in range(first, len(self.systems)):
            system, needs = self.systems[place], self._needs[place]
            is_wanted = system not in self._switched_off and not (needs and kinds.isdisjoint(needs))
            if is_wanted and system not in self._registered:
                esper.add_processor(system, priority=-place)
                self._registered.add(system)
            elif system in self._registered and not is_wanted:
                esper.remove_processor(type(system))
                self._registered.remove(system)
