"""Many environments on every core, for `gymnasium.make_vec`.

Each process, this one included, steps a batch of them, so a step costs one message for each
worker. Actions and results are in shared memory.
"""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from math import ceil
from multiprocessing import RawArray, current_process
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ClosedEnvironmentError, ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ecs_pong.cores import usable_cores
from ecs_pong.rl.seat import viewpoint
from ecs_pong.rl.worker import Worker
from ecs_pong.sim.mode import Mode

Array = NDArray[Any]
Infos = dict[str, Any]

_LEAST_BATCH = 4  # A message costs about as much as a step, so a smaller batch gains nothing.


class EcsPongVectorEnv(VectorEnv[Array, Array, Array]):
    """It gives the same results as `SyncVectorEnv`, with any number of processes."""

    def __init__(
        self,
        num_envs: int = 1,
        processes: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        context: str | None = None,
        **options: Any,
    ) -> None:
        """`context` is a start method of `multiprocessing`. `options` are the environment's."""
        self._workers: list[Worker] = []
        if processes is None:  # A pool's worker may start no process.
            processes = 1 if current_process().daemon else _default_processes(num_envs)
        for name, count in (("num_envs", num_envs), ("processes", processes)):
            if count < 1:
                raise ValueError(f"expected {name} to be 1 or more, not {count}")
        one = _make(options)
        self.num_envs, self.render_mode = num_envs, one.render_mode
        self.metadata = one.metadata | {"autoreset_mode": AutoresetMode(autoreset_mode)}
        self.single_observation_space = space = one.observation_space
        self.single_action_space = one.action_space
        self.observation_space = batch_space(space, num_envs)
        self.action_space = batch_space(one.action_space, num_envs)
        mode = one.get_wrapper_attr("mode")
        self._view = viewpoint(mode, one.get_wrapper_attr("seat"))

        fields = [("action", "i8"), ("reward", "f8"), ("terminated", "?"), ("truncated", "?")]
        record = np.dtype([*fields, ("observation", space.dtype, space.shape)], align=True)
        memory = RawArray("b", record.itemsize * num_envs)
        self._table: Array = np.frombuffer(memory, record)

        count = min(processes, num_envs)
        bounds = [num_envs * each // count for each in range(count + 1)]
        options |= {"mode": None, "settings": ()}  # Each batch is given the mode, read once.
        batch = partial(_Batch, options, AutoresetMode(autoreset_mode), record)
        own, *others = (range(*pair) for pair in pairwise(bounds))
        try:
            for rows in others:
                name = f"the process of environments {rows[0]} to {rows[-1]}"
                self._workers.append(Worker(name, context, partial(batch, rows), memory, mode))
            self._batch = batch(own, memory, mode)
            for worker in self._workers:
                worker.answer()
        except BaseException:
            self.close()
            raise

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Infos | None = None
    ) -> tuple[Array, Infos]:
        """One seed counts up through the environments. The option "reset_mask" picks some."""
        count = self.num_envs
        seeds = range(seed, seed + count) if isinstance(seed, int | np.integer) else seed
        seeds = [None] * count if seeds is None else list(seeds)
        mask = list((options or {}).get("reset_mask", [True] * count))
        if not len(seeds) == len(mask) == count:
            raise ValueError(f"expected {count} seeds, and a reset_mask of that length")
        self._broadcast("reset", seeds, mask)
        return self._table["observation"].copy(), {}

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, Infos]:
        table, asked = self._table, np.asarray(actions)
        if asked.shape != table.shape:
            raise ValueError(f"expected {self.num_envs} actions, not the shape {asked.shape}")
        for action in set(asked.tolist()):  # Before any environment has moved.
            self._view.command(int(action))
        table["action"] = asked
        infos: Infos = {}
        for row, last in self._broadcast("step"):
            infos = self._add_info(infos, {"final_obs": last, "final_info": {}}, row)
        observations, rewards = table["observation"].copy(), table["reward"].copy()
        return observations, rewards, table["terminated"].copy(), table["truncated"].copy(), infos

    def render(self) -> tuple[Any, ...]:
        return self.call("render")

    def get_action_meanings(self) -> list[str]:
        return self._view.meanings()

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """A method's result, or an attribute's value, from each environment."""
        return tuple(self._broadcast("call", name, args, kwargs))

    def get_attr(self, name: str) -> tuple[Any, ...]:
        return self.call(name)

    def set_attr(self, name: str, values: Any) -> None:
        """A list or a tuple has a value for each environment."""
        values = values if isinstance(values, list | tuple) else [values] * self.num_envs
        if len(values) != self.num_envs:
            raise ValueError(f"expected {self.num_envs} values, not {len(values)}")
        self._broadcast("set_attr", name, values)

    def close_extras(self, **kwargs: Any) -> None:
        for worker in self._workers:
            worker.stop()
        if hasattr(self, "_batch"):
            self._batch.close()

    def _broadcast(self, method: str, *arguments: object) -> list[Any]:
        """Call a method of every batch at once, and join the lists that they return."""
        if self.closed:
            raise ClosedEnvironmentError(
                "the environments were closed or interrupted; make new ones"
            )
        try:
            for worker in self._workers:
                worker.ask(method, *arguments)
            results: list[Any] = getattr(self._batch, method)(*arguments)
            for worker in self._workers:
                results += worker.answer()
        except KeyboardInterrupt:
            if self._workers:  # A message may be half read, so no later one could be trusted.
                self.close()
            raise
        return results


class _Batch:
    """The environments of one process. Each has a row of the shared table."""

    def __init__(
        self,
        options: Infos,
        autoreset: AutoresetMode,
        record: np.dtype[Any],
        rows: range,
        memory: Any,
        mode: Mode,
    ) -> None:
        self._envs = {row: _make(options | {"mode": mode}) for row in rows}
        self._autoreset = autoreset
        self._ended: set[int] = set()
        table = np.frombuffer(memory, record)
        self._actions, self._observations = table["action"], table["observation"]
        self._rewards = table["reward"]
        self._terminated, self._truncated = table["terminated"], table["truncated"]

    def reset(self, seeds: list[int | None], mask: list[bool]) -> list[Any]:
        for row, env in self._envs.items():
            if mask[row]:
                self._observations[row] = env.reset(seed=seeds[row])[0]
                self._ended.discard(row)
        return []

    def step(self) -> list[tuple[int, Array]]:
        """Returns each row that ended and was reset at once, with its last observation."""
        actions, finals = self._actions.tolist(), []
        for row, env in self._envs.items():
            if row not in self._ended:
                observation, reward, terminated, truncated, _ = env.step(actions[row])
            elif self._autoreset is AutoresetMode.NEXT_STEP:
                observation, reward, terminated, truncated = env.reset()[0], 0.0, False, False
                self._ended.remove(row)
            else:
                raise ResetNeeded(f"environment {row} has ended, and autoreset is disabled")
            if terminated or truncated:
                if self._autoreset is AutoresetMode.SAME_STEP:
                    finals.append((row, observation))
                    observation = env.reset()[0]
                else:
                    self._ended.add(row)
            self._observations[row], self._rewards[row] = observation, reward
            self._terminated[row], self._truncated[row] = terminated, truncated
        return finals

    def call(self, name: str, args: tuple[Any, ...], kwargs: Infos) -> list[Any]:
        found = [env.get_wrapper_attr(name) for env in self._envs.values()]
        return [each(*args, **kwargs) if callable(each) else each for each in found]

    def set_attr(self, name: str, values: Sequence[Any]) -> list[Any]:
        for row, env in self._envs.items():
            env.set_wrapper_attr(name, values[row])
        return []

    def close(self) -> None:
        for env in self._envs.values():
            env.close()


def _make(options: Infos) -> gymnasium.Env[Any, Any]:
    return gymnasium.make("EcsPong-v0", **{"disable_env_checker": True, **options})


def _default_processes(num_envs: int) -> int:
    return min(usable_cores(), ceil(num_envs / _LEAST_BATCH))
