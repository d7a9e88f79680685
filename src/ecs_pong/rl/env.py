"""The Gymnasium environment: one agent, in one seat."""

from collections.abc import Sequence
from typing import Any, SupportsInt

import gymnasium

from ecs_pong.rl.base import BaseEnv, ModeSource, playable_mode
from ecs_pong.rl.observations import DEFAULT_SIZE, Observation, Size, observation_space
from ecs_pong.rl.seat import first_seat
from ecs_pong.sim.components.paddle import DEFAULT_LEVEL
from ecs_pong.sim.match import Bot


class EcsPongEnv(BaseEnv, gymnasium.Env[Observation, SupportsInt]):
    def __init__(
        self,
        mode: ModeSource = None,
        seat: str | None = None,
        opponent: str | Bot = DEFAULT_LEVEL,
        frameskip: int = 4,
        max_ticks: int = 36_000,
        settings: Sequence[str] = (),
        render_mode: str | None = None,
        obs_type: str = "state",
        obs_size: Size = DEFAULT_SIZE,
        repeat_action_probability: float = 0.0,
    ) -> None:
        """`opponent` takes every other seat. `seat` is by default the first that a person has."""
        mode = playable_mode(mode, settings)
        self.seat = (seat or first_seat(mode)).lower()
        options = frameskip, max_ticks, render_mode, obs_type, obs_size, repeat_action_probability
        super().__init__(mode, [self.seat], opponent, *options)
        self._view = self._views[self.seat]
        self.action_space = gymnasium.spaces.Discrete(len(self._view.commands))
        self.observation_space = observation_space(self._shape)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._start(self.np_random)
        return self._observers[self.seat](), {}

    def step(self, action: SupportsInt) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        self._play({self.seat: self._view.command(int(action))})
        return self._result(self.seat)

    def get_action_meanings(self) -> list[str]:
        return self._view.meanings()
