"""Keeps the last few seconds of a scene, live or recorded, and plays them again."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ecs_pong.sim.components import Position, Rotation
from ecs_pong.sim.scene import Board, Cue, Figure, Scene, Stage, Status
from ecs_pong.sim.units import TICKS_PER_SECOND

KEPT_TICKS = 5 * TICKS_PER_SECOND

_MAX_FIGURES = 2000  # With more of either, keeping them would take too much of each frame.
_MAX_MOVING = 200
_LEAD_IN = TICKS_PER_SECOND // 3  # Ticks shown before the last hit.

Pose = tuple[float, float, float, float]
"""The x and y of a position or a rotation, and then those of the tick before."""


class Moment(NamedTuple):
    """A scene after one tick. Moments share `figures` for as long as none of those changes."""

    tick: int
    board: Board
    status: Status
    cues: list[Cue]
    figures: dict[int, Figure]
    places: dict[int, Pose]
    turns: dict[int, Pose]


class Highlight:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._changed = scene.changes.watch(scene.figures)
        self._figures: dict[int, Figure] = {}
        self._moving: dict[int, Position] = {}
        self._turning: dict[int, Rotation] = {}
        self.moments: deque[Moment] = deque(maxlen=KEPT_TICKS)
        """Of ticks that follow one another. There are none in a crowd."""

    def note_tick(self) -> None:
        scene, moments = self._scene, self.moments
        if moments and scene.tick == moments[-1].tick:
            return
        if moments and scene.tick != moments[-1].tick + 1:
            moments.clear()
        changed = bool(self._changed)
        self._sync()
        if len(scene.figures) > _MAX_FIGURES or len(self._moving) > _MAX_MOVING:
            moments.clear()
            return
        if changed or not moments:
            self._figures = dict(scene.figures)
        places = {entity: _pose(each) for entity, each in self._moving.items()}
        turns = {entity: _pose(each) for entity, each in self._turning.items()}
        moments.append(
            Moment(scene.tick, scene.board, scene.status, scene.cues, self._figures, places, turns)
        )

    def winning_shot(self, most_ticks: int) -> list[Moment]:
        """From just before the last hit. Empty unless something on the court just won the match."""
        moments = list(self.moments)[-most_ticks:] if most_ticks else []
        if not (moments and moments[-1].board.winner) or moments[-1].board.ending == "time":
            return []
        if all(cue.kind == "end" for cue in moments[-1].cues):
            return []
        hits = [at for at, it in enumerate(moments) if any(cue.kind == "paddle" for cue in it.cues)]
        start = min(hits[-1] - _LEAD_IN, len(moments) - TICKS_PER_SECOND) if hits else 0
        return moments[max(0, start) :]

    def _sync(self) -> None:
        for entity in self._changed:
            self._moving.pop(entity, None)
            self._turning.pop(entity, None)
            if figure := self._scene.figures.get(entity):
                if figure.moves or figure.rotation:
                    self._moving[entity] = figure.position
                if figure.rotation:
                    self._turning[entity] = figure.rotation
        self._changed.clear()


class Rerun:
    """Fills in a scene of its own from some moments, starting with the first."""

    def __init__(self, stage: Stage, moments: Sequence[Moment]) -> None:
        self.scene = Scene(stage)
        self.ticks_left = len(moments)
        """It goes on below zero, while the last effects play out."""
        self._moments = moments
        self._figures: dict[int, Figure] = {}
        self.step()

    def step(self) -> None:
        scene = self.scene
        self.ticks_left -= 1
        if self.ticks_left < 0:
            scene.cues = []
            return
        moment = self._moments[-1 - self.ticks_left]
        scene.tick, scene.board, scene.status, scene.cues = moment[:4]
        for entity in self._figures.keys() - moment.figures.keys():
            scene.put(entity, None)
        for entity, figure in moment.figures.items():
            if figure is not self._figures.get(entity):  # A copy, so that the match is not moved.
                position = Position(figure.position.x, figure.position.y)
                rotation = Rotation() if figure.rotation else None
                scene.put(entity, replace(figure, position=position, rotation=rotation))
        self._figures = moment.figures
        for entity, pose in moment.places.items():
            at = scene.figures[entity].position
            at.x, at.y, at.from_x, at.from_y = pose
        for entity, pose in moment.turns.items():
            if turn := scene.figures[entity].rotation:
                turn.x, turn.y, turn.from_x, turn.from_y = pose


def _pose(part: Position | Rotation) -> Pose:
    return part.x, part.y, part.from_x, part.from_y
