"""How a plug-in's system joins the schedule."""

from collections.abc import Callable

from ecs_pong.sim.names import suggestion
from ecs_pong.sim.schedule import SYSTEMS
from ecs_pong.sim.system import System
from ecs_pong.sim.systems.rally import RallySystem


def system(*, before: str = "", after: str = "") -> Callable[[type[System]], type[System]]:
    """Put a plug-in's system into the schedule, next to a named one: `before="Movement"`."""
    if bool(before) == bool(after):
        raise TypeError("name one system, as either before= or after=")
    names = [each.title().lower() for each in SYSTEMS]
    neighbour = (before or after).lower().removesuffix("system")
    if neighbour not in names:
        raise ValueError(f"there is no system {before or after!r}; {suggestion(neighbour, names)}")

    def insert(added: type[System]) -> type[System]:
        place = names.index(neighbour) + bool(after)
        added.is_plugin = True
        if "is_force" not in vars(added):  # Anything that runs this early may move a ball.
            added.is_force = place <= SYSTEMS.index(RallySystem) and not added.reacts
        SYSTEMS.insert(place, added)
        return added

    return insert
