"""How the computer plays. A level is data that picks a strategy and tunes it."""

from collections.abc import Callable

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
    STRATEGIES[play.__name__.lower()] = play
    return play
