"""Which table of high scores a match goes into."""

import json
from collections.abc import Iterator
from hashlib import blake2b
from pathlib import Path

from ecs_pong.modes import folders
from ecs_pong.modes.reading.source import Table
from ecs_pong.modes.user_code.plugins import LoadedBot
from ecs_pong.modes.writing.export import without_looks
from ecs_pong.sim.components import Dash, Smash
from ecs_pong.sim.components.computer import HUMAN
from ecs_pong.sim.match import Players
from ecs_pong.sim.mode import Mode
from ecs_pong.sim.schedule import SYSTEMS
from ecs_pong.store.scores import ScoreTable

_MOVE_SKILLS = ("smash", "dash", "timing")  # They split no table of a mode without those moves.


def table_for(mode: Mode, players: Players, speed: int) -> ScoreTable:
    """A change of mode, opponents, systems or speed makes another."""
    names = {seat: getattr(who, "__name__", str(who)) for seat, who in players.items()}
    plugins = [each.title() for each in SYSTEMS if each.is_plugin]
    bots = [who.fingerprint for who in players.values() if isinstance(who, LoadedBot)]
    text = json.dumps([_rules(mode, names), names, speed, plugins, *bots], sort_keys=True)
    fingerprint = blake2b(text.encode(), digest_size=8).hexdigest()

    notes = [*_differences(mode, names), *(f"{title} plug-in" for title in plugins)]
    notes += [f"{speed}% speed"] if speed != 100 else []
    if not folders.is_shipped(Path(mode.files[0])):
        notes.append(f"own rules {fingerprint[:4]}")
    elif bots:
        notes.append(f"version {fingerprint[:4]}")
    return ScoreTable(mode.name, fingerprint, mode.title + f" ({', '.join(notes)})" * bool(notes))


def _rules(mode: Mode, names: dict[str, str]) -> Table:
    """All of the mode that can affect these players' result."""
    rules = without_looks(mode.document)
    rules["entities"] = {k: v for k, v in rules["entities"].items() if k not in mode.scenery}
    levels = {name: rules["ai_levels"].get(name) for name in set(names.values()) - {HUMAN}}
    unused = () if mode.component_types & {Smash, Dash} else _MOVE_SKILLS
    rules["ai_levels"] = {
        name: level and {key: value for key, value in level.items() if key not in unused}
        for name, level in levels.items()
    }
    return rules


def _differences(mode: Mode, names: dict[str, str]) -> Iterator[str]:
    if others := sorted(set(names.values()) - {HUMAN}):
        yield f"with {' and '.join(others)}"
    people = [seat for seat, name in names.items() if name == HUMAN]
    if people != [seat for seat, place in mode.seats.items() if place.player == HUMAN]:
        yield f"playing {' and '.join(people)}"
    yield from dict.fromkeys(map(_in_words, mode.settings))
    if mode.rules.games > 1:
        yield "games won"


def _in_words(setting: str) -> str:
    """A change as `--set` gives it, such as "first to 5" for match.first_to=5."""
    key, _, value = map(str.strip, setting.partition("="))
    words = " ".join(key.split(".")[-2:]).removeprefix("match ").replace("_", " ")
    units = {"time limit": "seconds", "lives count": "lives"}
    return f"{value} {units[words]}" if words in units else f"{words} {value}"
