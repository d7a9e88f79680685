"""What all systems have in common."""

from typing import ClassVar

import esper
from mypy_extensions import mypyc_attr

from ecs_pong.sim.game import Game


@mypyc_attr(allow_interpreted_subclasses=True)  # Plug-ins are not compiled.
class System(esper.Processor):
    """One rule. It may keep live queries and caches, but all state belongs in components."""

    needs: ClassVar[type | tuple[type, ...]] = ()
    """It has nothing to do while no entity has this component, or any of these."""
    reacts: ClassVar[bool] = False
    """If true, it has nothing to do while the tick has had no events."""
    is_force: ClassVar[bool] = False
    """If true, it changes how balls fly, so the computer's forecasts run it too."""
    is_plugin: ClassVar[bool] = False

    def __init__(self, game: Game) -> None:
        self.game = game

    @classmethod
    def title(cls) -> str:
        return cls.__name__.removesuffix("System")

    @classmethod
    def needed(cls) -> tuple[type, ...]:
        return cls.needs if isinstance(cls.needs, tuple) else (cls.needs,) if cls.needs else ()

    @classmethod
    def has_work(cls, game: Game) -> bool:
        """Whether what it needs is there now."""
        return not cls.needs or any(game.query(kind) for kind in cls.needed())

    def start(self) -> None:
        """Runs once, before the first tick."""

    def process(self) -> None:
        """Runs once a tick."""
        raise NotImplementedError
