"""Runs a recording's commands through today's rules, and compares."""

from collections.abc import Callable
from math import ceil

from ecs_pong.modes.export import without_looks
from ecs_pong.modes.load import from_document
from ecs_pong.sim.command import AXIS_STEPS, Command
from ecs_pong.sim.match import Match
from ecs_pong.sim.units import TICKS_PER_SECOND
from ecs_pong.store.recording.container import RecordingError
from ecs_pong.store.recording.reader import Recording


def first_difference(recording: Recording, each_second: Callable[[], object]) -> int | None:
    """The first second, counted from 1, at whose end the two differ. None if none does."""
    header = recording.header
    try:
        rules = without_looks(header["mode"])
    except (KeyError, AttributeError):
        raise RecordingError("it is damaged: its mode has no entities") from None
    mode = from_document(header["name"], rules, f"the mode in {recording.path}")
    match = Match(mode, header["seed"], header["players"])
    commands: dict[str, Command] = {}
    for tick, line in enumerate(recording.all_ticks(), start=1):
        for seat, (x, y, action) in line.get("commands", {}).items():
            commands[seat] = Command(x / AXIS_STEPS, y / AXIS_STEPS, action)
        match.step(commands)
        if "digest" in line:
            each_second()
            if line["digest"] != match.digest():
                return ceil(tick / TICKS_PER_SECOND)
    if match.digest() != header["last_digest"]:
        return max(1, ceil(recording.ticks / TICKS_PER_SECOND))
    return None
