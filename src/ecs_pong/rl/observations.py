"""The kinds of observation, and their spaces."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Box
from numpy.typing import NDArray

from ecs_pong.ecs.names import suggestion
from ecs_pong.rl.pixels import PixelReader
from ecs_pong.rl.seat import viewpoint
from ecs_pong.rl.state import FULL_SIZE, LIMIT, SIZE, StateReader, needs_full_state
from ecs_pong.sim.match import Match
from ecs_pong.sim.mode import Mode

Observation = NDArray[Any]
Size = int | Sequence[int]
"""Pixels a side, or a height and a width."""

DEFAULT_SIZE = 84
_MOST_PIXELS = 2048
_TYPES = "state", "full_state", "grayscale", "rgb"


def observation_shape(mode: Mode, obs_type: str, obs_size: Size) -> tuple[int, ...]:
    """It has one dimension for a state, two for grey and three for colour."""
    if obs_type not in _TYPES:
        raise ValueError(f"there is no obs_type {obs_type!r}; {suggestion(str(obs_type), _TYPES)}")
    sides = tuple(obs_size) if isinstance(obs_size, Sequence) else (obs_size, obs_size)
    if len(sides) != 2 or not all(
        isinstance(side, int | np.integer) and 1 <= side <= _MOST_PIXELS for side in sides
    ):
        raise ValueError(
            f"expected an obs_size from 1 to {_MOST_PIXELS}, or a height and a width, "
            f"not {obs_size!r}"
        )
    if obs_type in ("grayscale", "rgb"):
        return (*sides, 3) if obs_type == "rgb" else sides
    return (FULL_SIZE if obs_type == "full_state" or needs_full_state(mode) else SIZE,)


def observation_space(shape: tuple[int, ...]) -> Box:
    is_state = len(shape) == 1
    return Box(-LIMIT, LIMIT, shape, np.float32) if is_state else Box(0, 255, shape, np.uint8)


def observer(match: Match, seat: str, shape: tuple[int, ...]) -> Callable[[], Observation]:
    """A function that observes the match as it is at each call."""
    view = viewpoint(match.mode, seat)
    if len(shape) > 1:
        return PixelReader(match, view, shape).read
    size = shape[0]
    read = StateReader(match.game, view, size == FULL_SIZE).read
    return lambda: np.fromiter(read(), np.float32, size)


def observe(
    match: Match, seat: str, obs_type: str = "state", obs_size: Size = DEFAULT_SIZE
) -> Observation:
    """What an environment would give this seat, for a policy that plays as a bot."""
    return observer(match, seat, observation_shape(match.mode, obs_type, obs_size))()
