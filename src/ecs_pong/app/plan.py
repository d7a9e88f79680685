"""Everything that decides a match before it starts."""

import json
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from pathlib import Path
from typing import ClassVar, Literal

from ecs_pong.modes import folders, load_mode
from ecs_pong.modes.user_code.plugins import LoadedBot, with_fresh_bots
from ecs_pong.modes.writing.export import without_looks
from ecs_pong.sim.components.moves import Dash, Smash
from ecs_pong.sim.components.paddle import DEFAULT_LEVEL, HUMAN
from ecs_pong.sim.match import Bot, Match, Players, seated
from ecs_pong.sim.mode import Mode
from ecs_pong.sim.schedule import SYSTEMS
from ecs_pong.store.scores import Rules

Device = Literal["keys", "mouse", "gamepad"]

_MOVE_SKILLS = ("smash", "dash", "timing")  # They split no table of a mode without those moves.


@dataclass(frozen=True)
class Plan:
    mode: Mode
    changes: tuple[str, ...] = ()  # As `--set` gives them. `mode` has them already.
    players: Players = field(default_factory=dict)
    devices: Mapping[str, Device] = field(default_factory=dict)  # "keys" if not given
    seed: int | None = None  # A new one each time if not given.
    waits: bool = False  # Whether the match stands still until somebody presses something.
    is_handicapped: bool = False
    in_cup: bool = False
    is_stage: ClassVar[bool] = False  # Of a tour, which has screens of its own.

    def reloaded(self) -> "Plan":
        """With the mode read again. Raises ModeError."""
        mode = load_mode(Path(self.mode.files[0]), self.changes)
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

    def rules(self, players: Players, speed: int) -> Rules:
        """A change of mode, opponents, systems or speed makes another score table."""
        mode = self.mode
        names = {seat: getattr(who, "__name__", str(who)) for seat, who in players.items()}
        others = sorted(set(names.values()) - {HUMAN})
        document = without_looks(mode.document)
        document["entities"] = {
            k: v for k, v in document["entities"].items() if k not in mode.scenery
        }
        levels = {name: document["ai_levels"].get(name) for name in others}
        unused = () if mode.component_types & {Smash, Dash} else _MOVE_SKILLS
        document["ai_levels"] = {
            name: level and {key: value for key, value in level.items() if key not in unused}
            for name, level in levels.items()
        }
        added = [each.title() for each in SYSTEMS if not each.__module__.startswith("ecs_pong.")]
        bots = [who.fingerprint for who in players.values() if isinstance(who, LoadedBot)]
        text = json.dumps([document, names, speed, added, *bots], sort_keys=True)
        fingerprint = blake2b(text.encode(), digest_size=8).hexdigest()

        changes = [change.partition("=") for change in self.changes]
        notes = [f"with {' and '.join(others)}"] if others else []
        people = [seat for seat, name in names.items() if name == HUMAN]
        if people != [seat for seat, place in mode.seats.items() if place.player == HUMAN]:
            notes.append(f"playing {' and '.join(people)}")
        notes += dict.fromkeys(_in_words(key.strip(), value.strip()) for key, _, value in changes)
        notes += ["games won"] if mode.rules.games > 1 else []
        notes += [f"{title} plug-in" for title in added]
        notes += [f"{speed}% speed"] if speed != 100 else []
        if not folders.is_shipped(Path(mode.files[0])):
            notes.append(f"own rules {fingerprint[:4]}")
        elif bots:
            notes.append(f"version {fingerprint[:4]}")
        return Rules(
            mode.name, fingerprint, mode.title + (f" ({', '.join(notes)})" if notes else "")
        )


def _in_words(key: str, value: str) -> str:
    """A change as `--set` gives it, such as "first to 5" for match.first_to=5."""
    words = " ".join(key.split(".")[-2:]).removeprefix("match ").replace("_", " ")
    units = {"time limit": "seconds", "lives count": "lives"}
    return f"{value} {units[words]}" if words in units else f"{words} {value}"
