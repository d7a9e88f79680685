"""What the inspector can do to a match. It draws nothing, so it can be tested with no window."""

from collections import deque
from collections.abc import Callable, Iterator
from time import perf_counter
from typing import Any, NamedTuple

from ecs_pong.ecs.declare import COMPONENTS, LOOKS
from ecs_pong.ecs.system import System
from ecs_pong.ecs.values import field_names, values_of
from ecs_pong.ecs.world import Entity
from ecs_pong.modes.reading import validation
from ecs_pong.modes.reading.describe import hints_of
from ecs_pong.session.history import History
from ecs_pong.session.session import Session
from ecs_pong.sim.command import Command
from ecs_pong.sim.events import Event
from ecs_pong.sim.game import Game

_SMOOTHING = 0.05  # The weight of the newest timing.


class Field(NamedTuple):
    """One field of one component of one entity."""

    entity: Entity
    kind: type
    name: str


class Debugger:
    def __init__(
        self,
        session: Session,
        commands: Callable[[], dict[str, Command]],
        after_tick: Callable[[], None],
    ) -> None:
        self.session = session
        self.match = session.match
        self.held = False
        self.microseconds: dict[System[Game], float] = {}
        self.next_system: System[Game] | None = None
        """Set while a tick is part done."""
        self.changed: set[Field] = set()
        self.recent_events: deque[tuple[int, Event]] = deque(maxlen=40)
        self._commands, self._after_tick = commands, after_tick
        self._steps: Iterator[System[Game]] = iter(())
        self._edited = False
        self._history = session.history = session.history or History(self.match)

    def run_tick(self) -> None:
        """Finish the tick that is under way, or else play a whole one."""
        self.changed = set()
        self._run_system()
        while self.next_system:
            self._run_system()

    def step_tick(self) -> None:
        self._noting_changes(self.run_tick)

    def step_system(self) -> None:
        self._noting_changes(self._run_system)

    def step_back(self, ticks: int) -> None:
        """From a tick that is part done, the first step goes to its start."""
        self.held, self.changed = True, set()
        self._steps, self.next_system = iter(()), None
        self._history.rewind(self.match.tick - ticks)
        self.recent_events.clear()
        self.session.tamper()

    def toggle(self, system: System[Game]) -> None:
        self.match.schedule.switched_off ^= {system}
        self.session.tamper()

    def is_editable(self, field: Field) -> bool:
        """Numbers that a mode file could set. The rest is book-keeping, which must stay in step."""
        if field.kind in LOOKS or field.kind not in COMPONENTS.values():
            return False
        value = getattr(self.match.game.get(field.entity, field.kind), field.name, None)
        return type(value) in (int, float) and field.name in hints_of(field.kind)

    def edit(self, field: Field, text: str) -> str:
        """What is wrong with the value, by the same rules as for a file; or "" if it was set."""
        component: Any = self.match.game.get(field.entity, field.kind)
        if component is None:
            return "that has gone"
        try:
            value = validation.read_setting(component, field.name, text)
        except ValueError as error:
            return str(error)
        setattr(component, field.name, value)
        self._edited = True
        if not self.next_system:
            self._checkpoint()
        self.session.tamper()
        return ""

    def _run_system(self) -> None:
        if not self.next_system:
            self.session.scene.cues = []
            self._steps = self.match.step_slowly(self._commands())
            self.next_system = next(self._steps, None)
        if system := self.next_system:
            events = self.match.game.events
            known, began = len(events), perf_counter()
            self.next_system = next(self._steps, None)
            took = (perf_counter() - began) * 1e6
            usual = self.microseconds.get(system, took)
            self.microseconds[system] = usual + (took - usual) * _SMOOTHING
            self.recent_events.extend((self.match.tick, event) for event in events[known:])
            if not self.next_system:
                self.session.follow(events)
        if not self.next_system:
            self._checkpoint()
            self._after_tick()

    def _checkpoint(self) -> None:
        if self._edited:
            self._edited = False
            self._history.checkpoint()

    def _noting_changes(self, step: Callable[[], None]) -> None:
        self.held = True
        before = self._values()
        step()
        self.changed = {
            Field(entity, kind, name)
            for (entity, kind), values in self._values().items()
            if (old := before.get((entity, kind))) != values
            for index, name in enumerate(field_names(kind))
            if old is None or old[index] != values[index]
        }
        self.session.tamper()

    def _values(self) -> dict[tuple[Entity, type], list[Any]]:
        game = self.match.game
        return {
            (entity, type(part)): values_of(part)
            for entity in game.entities()
            for part in game.components(entity).values()
            if type(part) not in LOOKS
        }
