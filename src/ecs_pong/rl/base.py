"""All that the Gymnasium and PettingZoo environments share."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from os import PathLike
from typing import Any, Self

import numpy as np
from gymnasium.error import ResetNeeded

from ecs_pong.modes import load_mode
from ecs_pong.modes.folders import defaults
from ecs_pong.modes.load import amended
from ecs_pong.modes.user_code.plugins import load_bot, with_fresh_bots
from ecs_pong.rl.episode import Episode
from ecs_pong.rl.observations import DEFAULT_SIZE, Observation, Size, observation_shape, observer
from ecs_pong.rl.rendering import Renderer
from ecs_pong.rl.seat import viewpoint
from ecs_pong.sim.command import Command
from ecs_pong.sim.components.computer import DEFAULT_LEVEL, HUMAN
from ecs_pong.sim.match import Bot, Match, SeatError, seated
from ecs_pong.sim.mode import Mode
from ecs_pong.sim.units import TICKS_PER_SECOND

ModeSource = str | PathLike[str] | Mode | None
_Number = int | float | np.number

METADATA: dict[str, Any] = {"render_modes": ["human", "rgb_array"], "render_fps": TICKS_PER_SECOND}


def playable_mode(mode: ModeSource, settings: Sequence[str]) -> Mode:
    settings = [settings] if isinstance(settings, str) else settings
    if isinstance(mode, Mode):
        mode = amended(mode, settings)
    else:
        mode = load_mode(mode or defaults().mode, settings)
    if not mode.seats:
        raise SeatError(f"the mode {mode.name!r} has no seat for an agent")
    return mode


class BaseEnv:
    """Agents have some of the seats, and `opponent` has the rest."""

    metadata: dict[str, Any] = METADATA

    def __init__(
        self,
        mode: Mode,
        seats: Sequence[str],
        opponent: str | Bot = DEFAULT_LEVEL,
        frameskip: int = 4,
        max_ticks: int = 36_000,
        render_mode: str | None = None,
        obs_type: str = "state",
        obs_size: Size = DEFAULT_SIZE,
        repeat_action_probability: float = 0.0,
    ) -> None:
        stickiness = repeat_action_probability
        if not isinstance(frameskip, int | np.integer) or frameskip < 1:
            raise ValueError(f"expected a frameskip of 1 or more, not {frameskip!r}")
        if not isinstance(max_ticks, _Number):
            raise ValueError(f"expected a number for max_ticks, not {max_ticks!r}")
        if not (isinstance(stickiness, _Number) and 0 <= stickiness <= 1):
            raise ValueError(
                f"expected a repeat_action_probability from 0 to 1, not {stickiness!r}"
            )
        if render_mode not in (None, *METADATA["render_modes"]):
            raise ValueError(
                f"expected a render_mode of 'human' or 'rgb_array', not {render_mode!r}"
            )
        if isinstance(opponent, str) and ":" in opponent:
            opponent = load_bot(opponent)
        self.mode = mode
        self.render_mode: str | None = render_mode
        self.metadata = self.metadata | {"render_fps": TICKS_PER_SECOND / frameskip}
        self._views = {seat: viewpoint(mode, seat) for seat in seats}
        self._players = seated(
            mode, {seat: HUMAN if seat in seats else opponent for seat in mode.seats}
        )
        self._shape = observation_shape(mode, obs_type, obs_size)
        self._frameskip, self._stickiness = int(frameskip), float(stickiness)
        self._max_ticks = max_ticks
        self._episode: Episode | None = None
        self._observers: dict[str, Callable[[], Observation]] = {}
        self._renderer: Renderer | None = None

    @property
    def match(self) -> Match:
        return self._current().match

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        self._renderer = self._renderer or Renderer(self.match)
        if self.render_mode == "rgb_array":
            return self._renderer.frame()
        self._current().on_tick = self._renderer.advance
        self._renderer.show(1 / self.metadata["render_fps"])
        return None

    def close(self) -> None:
        if self._renderer:
            self._renderer.close()

    def __copy__(self) -> Self:
        return deepcopy(self)

    def __getstate__(self) -> dict[str, Any]:
        """A copy or a pickle shares no window, and watches its own match."""
        return vars(self) | {"_renderer": None, "_observers": {}}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if self._episode:
            self._watch(self._episode.match)

    def _current(self) -> Episode:
        if self._episode is None:
            raise ResetNeeded("call reset first")
        return self._episode

    def _start(self, random: np.random.Generator) -> None:
        match = Match(self.mode, int(random.integers(1 << 32)), with_fresh_bots(self._players))
        self._episode = Episode(match, self._frameskip, self._stickiness)
        self._episode.skip_countdown()
        self._watch(match)
        if self.render_mode == "human":
            self.render()

    def _watch(self, match: Match) -> None:
        self._observers = {seat: observer(match, seat, self._shape) for seat in self._views}
        if self._renderer:
            self._renderer.watch(match)

    def _play(self, commands: dict[str, Command]) -> None:
        self._current().step(commands)
        if self.render_mode == "human":
            self.render()

    def _result(self, seat: str) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Of the latest step, as Gymnasium orders them."""
        episode, side = self._current(), self._views[seat].place.side
        terminated = episode.is_over_for(side)
        truncated = not terminated and episode.match.game.progress.tick >= self._max_ticks
        return self._observers[seat](), episode.reward(side), terminated, truncated, {}
