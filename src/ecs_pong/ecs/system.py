"""What all systems have in common."""

from typing import Any, ClassVar, Generic, TypeVar

import esper
from mypy_extensions import mypyc_attr

from ecs_pong.ecs.world import World

W = TypeVar("W", bound=World)


@mypyc_attr(allow_interpreted_subclasses=True)  # Plug-ins are not compiled.
class System(esper.Processor, Generic[W]):
    """One rule. It may keep live queries and caches, but all state belongs in components."""

    needs: ClassVar[Any] = ()
    """It has nothing to do while no entity has this component, or any of these."""
    reacts: ClassVar[Any] = False
    """If true, it has nothing to do while the tick has had no events."""
    is_force: ClassVar[Any] = False
    """If true, it changes how things move, so a forecast must run it too."""
    is_plugin: ClassVar[bool] = False

    def __init__(self, game: W) -> None:
        self.game = game

    @classmethod
    def title(cls) -> str:
        return cls.__name__.removesuffix("System")

    @classmethod
    def needed(cls) -> tuple[type, ...]:
        return (cls.needs,) if isinstance(cls.needs, type) else tuple(cls.needs or ())

    @classmethod
    def has_work(cls, game: World) -> bool:
        """Whether what it needs is there now."""
        return not cls.needs or any(game.query(kind) for kind in cls.needed())

    def start(self) -> None:
        """Runs once, before the first tick. This is the place to keep queries."""

    def process(self) -> None:
        """Runs once a tick."""
        raise NotImplementedError
