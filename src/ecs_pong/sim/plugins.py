"""How a plug-in's system joins the schedule."""

from collections.abc import Callable
from inspect import signature
from typing import Any, TypeVar

import esper

from ecs_pong.ecs.names import suggestion
from ecs_pong.ecs.system import System
from ecs_pong.sim.game import Game
from ecs_pong.sim.schedule import SYSTEMS
from ecs_pong.sim.systems.rally import RallySystem
from ecs_pong.sim.units import TICK

P = TypeVar("P", bound=type[esper.Processor])


def system(*, before: str = "", after: str = "") -> Callable[[P], P]:
    """Put a `System` or any `esper.Processor` into the schedule: `before="Movement"`."""
    if bool(before) == bool(after):
        raise TypeError("name one system, as either before= or after=")
    names = [each.title().lower() for each in SYSTEMS]
    neighbour = (before or after).lower().removesuffix("system")
    if neighbour not in names:
        raise ValueError(f"there is no system {before or after!r}; {suggestion(neighbour, names)}")

    def insert(declared: P) -> P:
        place = names.index(neighbour) + bool(after)
        added: Any = declared if issubclass(declared, System) else _as_system(declared)
        added.is_plugin = True
        if "is_force" not in vars(added):  # Anything that runs this early may move a ball.
            added.is_force = place <= SYSTEMS.index(RallySystem) and not added.reacts
        SYSTEMS.insert(place, added)
        return declared

    return insert


def _as_system(declared: Any) -> type:
    """Each match makes its own processor. One whose `process` takes a time is given a tick's."""
    signature(declared).bind()  # Raises TypeError now, if it cannot be made.
    arguments = [TICK] * (declared.process.__code__.co_argcount > 1)

    class Adapter(System[Game]):
        def start(self) -> None:
            self.processor = declared()
            self.processor.game = self.game

        def process(self) -> None:
            self.processor.process(*arguments)

    for name in ("__name__", "__module__", "needs", "reacts", "is_force"):
        if hasattr(declared, name):
            setattr(Adapter, name, getattr(declared, name))
    return Adapter
