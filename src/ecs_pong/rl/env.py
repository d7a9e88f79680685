"""The Gymnasium environment: one agent, in one seat."""

from collections.abc import Sequence
from typing import Any, SupportsInt

import gymnasium

from ecs_pong.rl.base import BaseEnv, ModeSource, playable_mode
from ecs_pong.rl.observations import Observation, observation_space
from ecs_pong.rl.seat import first_seat


class EcsPongEnv(BaseEnv, gymnasium.Env[Observation, SupportsInt]):
    def __init__(
        self,
        mode: ModeSource = None,
        seat: str | None = None,
        settings: Sequence[str] = (),
        **options: Any,
    ) -> None:
        """`seat` is by default the first that a person has. `BaseEnv` lists the `options`."""
        mode = playable_mode(mode, settings)
        self.seat = (seat or first_seat(mode)).lower()
        super().__init__(mode, [self.seat], **options)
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
