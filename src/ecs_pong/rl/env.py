"""The environment. It steps an ordinary `Match`."""

from collections.abc import Sequence
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any, ClassVar, SupportsInt

import gymnasium
import numpy as np

from ecs_pong.modes import load_mode
from ecs_pong.modes.amend import amended
from ecs_pong.modes.folders import defaults
from ecs_pong.modes.theme import Theme, load_theme
from ecs_pong.modes.user_code.plugins import load_bot, with_fresh_bots
from ecs_pong.rl.seat import LIMIT, SIZE, Observation, viewpoint
from ecs_pong.sim.components import Countdown
from ecs_pong.sim.components.paddle import DEFAULT_LEVEL, HUMAN
from ecs_pong.sim.events import Event, LifeLost, Scored
from ecs_pong.sim.match import Bot, Match, seated
from ecs_pong.sim.mode import Mode
from ecs_pong.sim.scene_builder import SceneBuilder
from ecs_pong.sim.units import TICKS_PER_SECOND
from ecs_pong.view.display import opening_a_window, size_for
from ecs_pong.view.flat import draw_flat

if TYPE_CHECKING:
    from ecs_pong.rl.monitor import Monitor

_FRAME_SIZE = (640, 480)  # At most. A frame has the proportions of the court.


class EcsPongEnv(gymnasium.Env[Observation, SupportsInt]):
    metadata: ClassVar[dict[str, Any]] = {  # type: ignore[misc]
        "render_modes": ["human", "rgb_array"],
        "render_fps": TICKS_PER_SECOND,
    }

    def __init__(
        self,
        mode: str | PathLike[str] | Mode | None = None,
        seat: str | None = None,
        opponent: str | Bot = DEFAULT_LEVEL,
        frameskip: int = 4,
        max_ticks: int = 36_000,
        settings: Sequence[str] = (),
        render_mode: str | None = None,
    ) -> None:
        """`opponent` takes every other seat. `seat` is by default the first that a person has."""
        if frameskip < 1:
            raise ValueError(f"expected a frameskip of 1 or more, not {frameskip}")
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(
                f"expected a render_mode of 'human' or 'rgb_array', not {render_mode!r}"
            )
        settings = [settings] if isinstance(settings, str) else settings
        if isinstance(mode, Mode):
            self.mode = amended(mode, settings)
        else:
            self.mode = load_mode(mode or defaults().mode, settings)
        seats = self.mode.seats
        by_default = sorted(seats, key=lambda name: seats[name].player != HUMAN)
        self.seat = (seat or next(iter(by_default), "")).lower()
        if isinstance(opponent, str) and ":" in opponent:
            opponent = load_bot(opponent)
        self._players = seated(self.mode, {**dict.fromkeys(seats, opponent), self.seat: HUMAN})
        self._side = seats[self.seat].side
        self._view = viewpoint(self.mode, self.seat)
        self._commands = [{self.seat: each} for each in self._view.commands]
        self._frameskip, self._max_ticks = frameskip, max_ticks
        self._builder: SceneBuilder | None = None
        self._monitor: Monitor | None = None

        self.render_mode = render_mode
        self.metadata = self.metadata | {"render_fps": TICKS_PER_SECOND / frameskip}  # type: ignore[misc]
        self.action_space = gymnasium.spaces.Discrete(len(self._commands))
        self.observation_space = gymnasium.spaces.Box(-LIMIT, LIMIT, (SIZE,), np.float32)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        match_seed = int(self.np_random.integers(1 << 32))
        self.match = Match(self.mode, match_seed, with_fresh_bots(self._players))
        self._is_out = False
        self._builder = None
        self._skip_countdown()
        if self.render_mode == "human":
            self.render()
        return self._view.observe(self.match.game), {}

    def step(self, action: SupportsInt) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        match, reward = self.match, 0.0
        if not 0 <= (index := int(action)) < len(self._commands):
            raise ValueError(
                f"expected an action from 0 to {len(self._commands) - 1}, not {action}"
            )
        for _ in range(self._frameskip):
            events = match.step(self._commands[index])
            if self._monitor and self._builder:
                self._builder.update(events)
                self._monitor.advance(self._builder.scene)
            if events:
                reward += self._reward(events)
                if not self.match.game.balls_in_play():
                    reward += self._skip_countdown()
                    break
        progress = match.game.progress
        terminated = self._is_out or progress.ending is not None
        truncated = not terminated and progress.tick >= self._max_ticks
        if self.render_mode == "human":
            self.render()
        return self._view.observe(match.game), reward, terminated, truncated, {}

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        self._builder = self._builder or SceneBuilder(self.match)
        self._builder.update()
        size = size_for(self.mode.court, _FRAME_SIZE)
        if self.render_mode == "rgb_array":
            return np.array(draw_flat(self._builder.scene, self._theme, size))
        if self._monitor is None or self._monitor.is_inherited:
            with opening_a_window():
                from ecs_pong.rl.monitor import Monitor

                self._monitor = Monitor(self._theme, size)
        self._monitor.show(self._builder.scene, 1 / self.metadata["render_fps"])
        return None

    def close(self) -> None:
        if self._monitor:
            self._monitor.close()
            self._monitor = None

    def __getstate__(self) -> dict[str, Any]:
        """A copy or a pickle gets the match as plain values, and shares no window."""
        state = vars(self) | {"_builder": None, "_monitor": None}
        state.pop("_theme", None)
        if match := state.get("match"):
            state["match"] = match.mode, match.seed, match.players, match.snapshot()
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if "match" in state:
            *arguments, snapshot = state["match"]
            self.match = Match(*arguments)
            self.match.restore(snapshot)

    @cached_property
    def _theme(self) -> Theme:
        return load_theme(self.mode.theme or defaults().theme)

    def _reward(self, events: list[Event]) -> float:
        """A point for the side, or a life lost by another, is good. The reverse is bad."""
        reward = 0
        for event in events:
            if isinstance(event, Scored):
                reward += event.points if event.side == self._side else -event.points
            elif isinstance(event, LifeLost):
                reward += -event.lost if event.side == self._side else event.lost
                self._is_out = self._is_out or (event.side == self._side and not event.lives_left)
        return float(reward)

    def _skip_countdown(self) -> float:
        """Serve at once. Lining a ball up takes one tick, and serving it another."""
        reward = 0.0
        for _ in range(2):
            if not self.match.game.balls_in_play():
                for (countdown,) in self.match.game.query(Countdown).values():
                    countdown.ticks_left = 0
                reward += self._reward(self.match.step())
        return reward
