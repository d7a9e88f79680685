"""How the computer plays. A level is data that picks a strategy and tunes it."""

from collections.abc import Callable
from typing import Any, cast

from ecs_pong.sim.ai.follow import follow
from ecs_pong.sim.ai.player import Player
from ecs_pong.sim.ai.predict import predict
from ecs_pong.sim.command import Command

Strategy = Callable[[Player], Command]

STRATEGIES: dict[str, Strategy] = {"follow": follow, "predict": predict}
BUILT_IN = frozenset(STRATEGIES)
"""These only move. Their buttons are pressed for them, where a plug-in presses its own."""


def strategy(play: Strategy) -> Strategy:
    """Let AI levels name this function as their `strategy`."""

    def checked(player: Player) -> Command:
        command: object = cast(Any, play)(player)
        if not isinstance(command, Command):
            raise TypeError(f"expected a Command from {play.__name__}, not {command!r}")
        player.game.after_outside_code()
        return command

    STRATEGIES[play.__name__.lower()] = checked
    return play
