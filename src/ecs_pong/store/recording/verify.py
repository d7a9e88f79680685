"""Runs a recording's commands through today's rules, and compares what is seen on each tick.

Entities are paired by order of creation, since their numbers are never seen.
"""

from collections.abc import Callable
from dataclasses import astuple
from math import ceil, isclose, tau

from ecs_pong.modes.load import from_document
from ecs_pong.modes.writing.export import without_looks
from ecs_pong.scene.builder import SceneBuilder
from ecs_pong.scene.scene import Cue, Figure, Scene
from ecs_pong.sim.match import Match
from ecs_pong.sim.units import TICKS_PER_SECOND
from ecs_pong.store.recording.container import RecordingError
from ecs_pong.store.recording.playback import Playback
from ecs_pong.store.recording.reader import Recording
from ecs_pong.store.recording.records import (
    STEPS_PER_TURN,
    STEPS_PER_UNIT,
    TOLERANCE,
    TURN_TOLERANCE,
)

_NEAR = (TOLERANCE + 1) / STEPS_PER_UNIT  # units
_NEAR_TURN = (TURN_TOLERANCE + 1) / STEPS_PER_TURN * tau  # radians
_CUE_ROUNDING = 0.01


def first_difference(recording: Recording, each_second: Callable[[], object]) -> int | None:
    """The first second, counted from 1, in which the two differ. None if they never do."""
    header = recording.header
    try:
        rules = without_looks(header["mode"])
    except (KeyError, AttributeError):
        raise RecordingError("it is damaged: its mode has no entities") from None
    mode = from_document(header["name"], rules, f"the mode in {recording.path}")
    match, playback = Match(mode, header["seed"], header["players"]), Playback(recording)
    builder = SceneBuilder(match)
    comparison = _Comparison(playback.scene, builder.scene)
    while comparison.agrees():
        if playback.at_end:
            return None
        playback.step()
        builder.update(match.step(playback.commands))
        if playback.played % TICKS_PER_SECOND == 0:
            each_second()
    return max(1, ceil(playback.played / TICKS_PER_SECOND))


class _Comparison:
    def __init__(self, recorded: Scene, live: Scene) -> None:
        self._scenes = recorded, live
        self._changed = [scene.changes.watch(scene.figures) for scene in self._scenes]
        self._pairs: list[tuple[Figure, Figure]] = []

    def agrees(self) -> bool:
        recorded, live = self._scenes
        if any(self._changed):
            for changed in self._changed:
                changed.clear()
            old, new = _in_play(recorded), _in_play(live)
            self._pairs = list(zip(old, new, strict=False))
            if len(old) != len(new) or not all(map(_same_figure, old, new)):
                return False
        return (
            recorded.tick == live.tick
            and _board(recorded) == _board(live)
            and len(old_cues := _cues(recorded)) == len(new_cues := _cues(live))
            and all(map(_same_cue, old_cues, new_cues))
            and all(
                abs(one.position.x - other.position.x) <= _NEAR
                and abs(one.position.y - other.position.y) <= _NEAR
                and _same_rotation(one, other)
                for one, other in self._pairs
            )
        )


def _in_play(scene: Scene) -> list[Figure]:
    """Markings are only looks, and the match is run again without those."""
    return [each for _, each in sorted(scene.figures.items()) if each.role != "marking"]


def _cues(scene: Scene) -> list[Cue]:
    """A bounce shows in the places, and format 1 has one for each tick of a lasting contact."""
    return [cue for cue in scene.cues if cue.kind != "wall"]


def _board(scene: Scene) -> tuple[object, ...]:
    return scene.board._replace(serving=bool(scene.board.serving))


def _same_figure(one: Figure, other: Figure) -> bool:
    sizes = zip((*astuple(one.shape), one.wear), (*astuple(other.shape), other.wear), strict=True)
    return (one.role, one.side, one.meets) == (other.role, other.side, other.meets) and all(
        isclose(old, new, abs_tol=1e-6) for old, new in sizes
    )


def _same_rotation(one: Figure, other: Figure) -> bool:
    """A ball's is only a look."""
    old, new = one.rotation, other.rotation
    if old is None or new is None or one.role in ("ball", "shot"):
        return old is new or one.role in ("ball", "shot")
    return abs(complex(old.x - new.x, old.y - new.y)) <= _NEAR_TURN


def _same_cue(one: Cue, other: Cue) -> bool:
    return (one.kind, one.rally) == (other.kind, other.rally) and all(
        abs(getattr(one, name) - getattr(other, name)) <= _CUE_ROUNDING
        for name in ("x", "y", "normal_x", "normal_y")
    )
