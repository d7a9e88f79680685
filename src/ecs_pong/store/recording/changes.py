"""Works out each line of a recording: what changed in the scene since the line before."""

import json
from math import atan2, tau
from typing import Any

from ecs_pong.scene.scene import Board, Figure, Scene, Status
from ecs_pong.sim.components import Position, Rotation
from ecs_pong.store.recording.records import (
    STEPS_PER_TURN,
    STEPS_PER_UNIT,
    TOLERANCE,
    TURN_TOLERANCE,
    Appearance,
    BoardRecord,
    Line,
    StatusRecord,
)

to_json = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode

_Trajectory = tuple[Position, float, float, float, float]
"""A true position, and its recorded trajectory: the x and y at line 0, and then the steps.

They are in units, yet exact, since STEPS_PER_UNIT is a power of two.
"""


def _measure(figure: Figure) -> list[int]:
    position = figure.position
    x, y = position.x * STEPS_PER_UNIT, position.y * STEPS_PER_UNIT
    if not figure.moves:
        return [round(x), round(y), 0, 0]
    step_x, step_y = x - position.from_x * STEPS_PER_UNIT, y - position.from_y * STEPS_PER_UNIT
    return [round(x), round(y), round(step_x), round(step_y)]


def _angle(x: float, y: float) -> int:
    return round(atan2(y, x) / tau * STEPS_PER_TURN)


def _wrapped(angle: int) -> int:
    """To within half a turn of zero."""
    return (angle + STEPS_PER_TURN // 2) % STEPS_PER_TURN - STEPS_PER_TURN // 2


class SceneChanges:
    def __init__(self, scene: Scene) -> None:
        self.looks: list[object] = []
        """Every sprite, label and effects table so far, in the order of their numbers."""
        self._scene = scene
        self._look_numbers: dict[int, int] = {}  # By id().
        # The state that playback will have reached after the lines so far.
        self._figures: dict[int, Figure] = {}
        self._trajectories: dict[int, _Trajectory] = {}
        self._lines = 0.0
        self._details: dict[int, tuple[Any, ...]] = {}  # The fields of `Appearance` after `place`.
        self._rotations: dict[int, Rotation] = {}
        self._angles: dict[int, tuple[int, int]] = {}  # Each with its step.
        self._board: Board | None = None
        self._status = Status()
        self._tick = -2
        self._changed = scene.changes.watch(scene.figures)
        self.next_line()

    def number_of(self, look: object) -> int:
        if look and id(look) not in self._look_numbers:
            self._look_numbers[id(look)] = len(self.looks)
            self.looks.append(look)
        return self._look_numbers.get(id(look), -1)

    def next_line(self) -> Line:
        scene = self._scene
        line: Line = {}
        if scene.tick != self._tick + 1:
            line["tick"] = scene.tick
        self._tick = scene.tick
        if scene.cues:
            line["cues"] = [
                (kind, entity, round(x, 2), round(y, 2), round(nx, 3), round(ny, 3), rally)
                for kind, entity, _, x, y, nx, ny, rally in scene.cues
            ]
        if moves := self._moves():
            line["moves"] = moves
        for entity in sorted(self._changed):
            self._rotations.pop(entity, None)
            self._angles.pop(entity, None)
            if figure := scene.figures.get(entity):
                line.setdefault("new", []).append(self._appearance(entity, figure))
            elif self._figures.pop(entity, None):
                line.setdefault("gone", []).append(entity)
                del self._trajectories[entity], self._details[entity]
        self._changed.clear()
        if self._rotations and (turns := self._turns()):
            line["turns"] = turns
        if scene.board != self._board:
            line["board"], self._board = BoardRecord(*scene.board), scene.board
        if scene.status != self._status:
            line["status"], self._status = StatusRecord._make(scene.status), scene.status
        return line

    def whole_scene(self) -> str:
        """A block's first line, as JSON.

        Figures that differ only in place share their text, so a crowd does not cost a frame.
        """
        texts = {details: to_json(details)[1:] for details in set(self._details.values())}
        figures = ",".join(
            f'[{entity},"{self._figures[entity].role}",{self._place(entity)},{texts[details]}'
            for entity, details in self._details.items()
        )
        board, status = to_json(self._board), to_json(self._status)
        turns = to_json([(entity, *angle) for entity, angle in self._angles.items()])
        return (
            f'{{"tick":{self._tick},"board":{board},"status":{status},'
            f'"new":[{figures}],"turns":{turns}}}'
        )

    def _moves(self) -> list[tuple[int, int, int, int, int]]:
        """Dead reckoning: a figure keeps its last step until the error passes TOLERANCE."""
        self._lines = lines = self._lines + 1.0
        most, least = TOLERANCE / STEPS_PER_UNIT, -TOLERANCE / STEPS_PER_UNIT
        drifted = [  # This runs for every figure in every tick, so it only reads.
            entity
            for entity, (position, x, y, step_x, step_y) in self._trajectories.items()
            if not (
                least <= position.x - (x + step_x * lines) <= most
                and least <= position.y - (y + step_y * lines) <= most
            )
        ]
        moves = []
        for entity in drifted:
            x, y, old_x, old_y = self._place(entity)
            true_x, true_y, step_x, step_y = _measure(self._figures[entity])
            x, y = x - old_x + step_x, y - old_y + step_y
            off_x, off_y = true_x - x, true_y - y
            if abs(off_x) + abs(off_y) <= 2:  # Rounding, which would only cost bytes.
                off_x = off_y = 0
            self._set_trajectory(entity, [x + off_x, y + off_y, step_x, step_y])
            moves.append((entity, step_x, step_y, off_x, off_y))
        return moves

    def _set_trajectory(self, entity: int, place: list[int]) -> None:
        x, y, step_x, step_y = (each / STEPS_PER_UNIT for each in place)
        start = x - step_x * self._lines, y - step_y * self._lines
        self._trajectories[entity] = self._figures[entity].position, *start, step_x, step_y

    def _place(self, entity: int) -> list[int]:
        _, x, y, step_x, step_y = self._trajectories[entity]
        place = x + step_x * self._lines, y + step_y * self._lines, step_x, step_y
        return [round(each * STEPS_PER_UNIT) for each in place]

    def _turns(self) -> list[tuple[int, int, int]]:
        """As with moves, a figure keeps its rate of turn until the error passes the tolerance."""
        turns = []
        for entity, rotation in self._rotations.items():
            true = _angle(rotation.x, rotation.y)
            angle, step = self._angles.get(entity, (0, 0))
            if entity in self._angles and abs(_wrapped(angle + step - true)) <= TURN_TOLERANCE:
                self._angles[entity] = _wrapped(angle + step), step
            else:
                step = _wrapped(true - _angle(rotation.from_x, rotation.from_y))
                self._angles[entity] = true, step
                turns.append((entity, true, step))
        return turns

    def _appearance(self, entity: int, figure: Figure) -> Appearance:
        x, y, step_x, step_y = place = _measure(figure)
        role: Any = figure.role
        number = self.number_of
        looks = number(figure.sprite), number(figure.label), number(figure.effects)
        shape = figure.shape
        size, axis = (
            (shape.half_width, shape.half_height, shape.radius),
            (shape.axis_x, shape.axis_y),
        )
        details = (
            *(size, figure.moves, figure.side, figure.wear, figure.born, looks),
            *(axis, shape.is_hollow, figure.meets, figure.rotation is not None),
        )
        if figure.rotation:
            self._rotations[entity] = figure.rotation
        self._figures[entity] = figure
        self._details[entity] = details
        self._set_trajectory(entity, place)
        return Appearance(entity, role, (x, y, step_x, step_y), *details)
