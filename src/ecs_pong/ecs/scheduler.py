"""Hands a world's systems to esper, and runs them in each tick.

A system is registered only once something needs it, so a game pays nothing for the rules that
it does not use.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

import esper

from ecs_pong.ecs.system import System
from ecs_pong.ecs.world import World


class Scheduler:
    def __init__(self, world: World, kinds: Iterable[Any], expected: set[type]) -> None:
        """`kinds` are the systems' classes, in order. `expected` components may come later."""
        world.enter()
        self.systems: list[System[Any]] = [kind(world) for kind in kinds]
        self.through_esper = False
        """Whether `esper.process` runs a tick. The loop here does the same, faster."""
        self._world, self._expected = world, expected
        self._kinds_seen = 0  # How many types of component the world had held, at the last check.
        self._switched_off: frozenset[System[Any]] = frozenset()
        self._registered: list[System[Any]] = []
        self._processors = esper._processors  # These, and any that esper was given directly.
        for place, system in enumerate(self.systems):
            if system.is_plugin:
                plugin: Any = system
                plugin.process = partial(self._run_plugin, place, plugin.process)
                world.enter()
                plugin.start()
                world.after_outside_code()
            else:
                system.start()
        self._register()

    @property
    def switched_off(self) -> frozenset[System[Any]]:
        """The systems that the inspector has stopped."""
        return self._switched_off

    @switched_off.setter
    def switched_off(self, systems: frozenset[System[Any]]) -> None:
        if systems != self._switched_off:
            self._switched_off = systems
            self._register()

    def run(self) -> list[Any]:
        """Play one tick, and return its events."""
        self._begin_tick()
        if self.through_esper or len(self._processors) != len(self._registered):
            esper.process()
        else:
            for system in self._registered:
                system.process()
        self._world.enter()  # A forecast may have left esper in another world.
        return self._world.events

    def run_slowly(self) -> Iterator[System[Any]]:
        """The same, but it pauses before each system that may have something to do."""
        self._begin_tick()
        for system in self.systems:
            if system in self._registered and (self._world.events or not system.reacts):
                yield system
            if system in self._registered:
                system.process()

    def _begin_tick(self) -> None:
        world = self._world
        world.events = []
        world.catch_up()
        if len(world.kinds) != self._kinds_seen:
            self._kinds_seen = len(world.kinds)
            self._register()

    def _run_plugin(self, place: int, process: Callable[[], object]) -> None:
        """A plug-in may add any component, and that must count from the very next system."""
        world, system = self._world, self.systems[place]
        if system.has_work(world) and (world.events or not system.reacts):
            world.enter()
            process()
            world.after_outside_code()
            if len(world.kinds) != self._kinds_seen:
                self._register(place + 1)

    def _register(self, first: int = 0) -> None:
        """In mid-tick, only later systems may be added, since the list is being looped over."""
        self._world.enter()
        kinds = self._expected.union(self._world.kinds)
        for place in range(first, len(self.systems)):
            system, needs = self.systems[place], self.systems[place].needed()
            is_wanted = system not in self._switched_off and not (needs and kinds.isdisjoint(needs))
            if is_wanted and system not in self._registered:
                esper.add_processor(system, priority=-place)
                self._registered.append(system)
                self._registered.sort(key=self.systems.index)
            elif system in self._registered and not is_wanted:
                esper.remove_processor(type(system))
                self._registered.remove(system)
