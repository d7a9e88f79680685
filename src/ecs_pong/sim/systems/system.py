"""What all systems have in common."""

from typing import ClassVar

import esper

from ecs_pong.sim.game import Game


class System(esper.Processor):
    """One rule. It may keep live queries and caches, but all state belongs in components."""

    needs: ClassVar[type | None] = None
    """It is skipped while no entity has this component."""
    reacts: ClassVar[bool] = False
    """If true, it is skipped while the tick has had no events."""

    def __init__(self, game: Game) -> None:
        self.game = game

    @classmethod
    def title(cls) -> str:
        return cls.__name__.removesuffix("System")

    def start(self) -> None:
        """Runs once, before the first tick."""

    def process(self) -> None:
        """Runs once a tick."""
        raise NotImplementedError
