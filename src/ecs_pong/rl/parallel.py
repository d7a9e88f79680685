"""The PettingZoo environment: an agent in each seat, all acting at once."""

from collections.abc import Mapping, Sequence
from typing import Any, SupportsInt

import numpy as np
from gymnasium.spaces import Box, Discrete
from gymnasium.utils import seeding
from pettingzoo import ParallelEnv

from ecs_pong.ecs.names import suggestion
from ecs_pong.rl.base import METADATA, BaseEnv, ModeSource, playable_mode
from ecs_pong.rl.observations import Observation, observation_space
from ecs_pong.rl.seat import viewpoint
from ecs_pong.sim.match import SeatError


class EcsPongParallelEnv(BaseEnv, ParallelEnv):  # type: ignore[misc]
    metadata = METADATA | {"name": "ecs_pong_v0", "is_parallelizable": True}

    def __init__(
        self,
        mode: ModeSource = None,
        seats: Sequence[str] | None = None,
        settings: Sequence[str] = (),
        **options: Any,
    ) -> None:
        """The agents are the `seats`, which by default are all. `BaseEnv` lists the `options`."""
        mode = playable_mode(mode, settings)
        seats = [seats] if isinstance(seats, str) else seats or list(mode.seats)
        super().__init__(mode, [seat.lower() for seat in seats], **options)
        self.possible_agents = list(self._views)
        self.agents: list[str] = []
        self.action_spaces = {seat: Discrete(len(it.commands)) for seat, it in self._views.items()}
        self.observation_spaces = {seat: observation_space(self._shape) for seat in self._views}
        self._random: np.random.Generator | None = None

    def observation_space(self, agent: str) -> Box:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Discrete:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], dict[str, dict[str, Any]]]:
        if seed is not None or self._random is None:
            self._random, _ = seeding.np_random(seed if seed is None else int(seed))
        self._start(self._random)
        self.agents = list(self.possible_agents)
        observations = {seat: observe() for seat, observe in self._observers.items()}
        return observations, {seat: {} for seat in self.agents}

    def step(self, actions: Mapping[str, SupportsInt]) -> tuple[dict[str, Any], ...]:
        """An agent leaves once it is terminated or truncated, and its actions are then ignored."""
        self._current()  # Raises ResetNeeded.
        for seat in actions.keys() - self._views.keys():
            raise SeatError(f"there is no agent {seat!r}; {suggestion(str(seat), self._views)}")
        for seat in self.agents:
            if seat not in actions:
                raise SeatError(f"expected an action for the agent {seat!r}")
        if not self.agents:
            return {}, {}, {}, {}, {}
        self._play({seat: self._views[seat].command(int(actions[seat])) for seat in self.agents})
        columns = zip(*map(self._result, self.agents), strict=True)
        results = tuple(dict(zip(self.agents, column, strict=True)) for column in columns)
        terminated, truncated = results[2:4]
        self.agents = [seat for seat in self.agents if not (terminated[seat] or truncated[seat])]
        return results

    def get_action_meanings(self, agent: str | None = None) -> list[str]:
        """By default, those of the first agent."""
        return viewpoint(self.mode, agent or self.possible_agents[0]).meanings()
