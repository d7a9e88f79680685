"""Everything that decides a match before it starts."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ecs_pong.app.input import Device
from ecs_pong.modes import load_mode
from ecs_pong.modes.user_code.plugins import with_fresh_bots
from ecs_pong.sim.components.computer import DEFAULT_LEVEL, HUMAN
from ecs_pong.sim.match import Bot, Match, Players, seated
from ecs_pong.sim.mode import Mode


@dataclass(frozen=True)
class Plan:
    mode: Mode
    players: Players = field(default_factory=dict)
    devices: Mapping[str, Device] = field(default_factory=dict)  # "keys" if not given
    seed: int | None = None  # A new one each time if not given.
    waits: bool = False  # Whether the match stands still until somebody presses something.
    is_handicapped: bool = False
    in_cup: bool = False
    screen: Callable[..., Any] | None = None  # In place of `PlayScreen`, with its arguments.

    def reloaded(self) -> "Plan":
        """With the mode read again. Raises ModeError."""
        mode = load_mode(Path(self.mode.files[0]), self.mode.settings)
        known = (HUMAN, *mode.ai_levels)
        players = {
            seat: who
            for seat, who in self.players.items()
            if seat in mode.seats and (callable(who) or who in known)
        }
        return replace(self, mode=mode, players=players)

    def seating(self, opponent: str) -> dict[str, str | Bot]:
        """`opponent` is the player's choice of level for seats that have the usual one."""
        usual = [name for name, seat in self.mode.seats.items() if seat.player == DEFAULT_LEVEL]
        preferred = dict.fromkeys(usual, opponent) if opponent in self.mode.ai_levels else {}
        return seated(self.mode, {**preferred, **self.players})

    def new_match(self, opponent: str) -> Match:
        seed = secrets.randbelow(1 << 32) if self.seed is None else self.seed
        return Match(self.mode, seed, with_fresh_bots(self.seating(opponent)))
