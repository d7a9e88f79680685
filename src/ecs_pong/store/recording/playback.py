"""Fills in a `Scene` from a recording. No rule of the game is run."""

import re
from bisect import bisect_right
from cmath import rect, tau
from collections.abc import Iterator
from dataclasses import fields
from typing import Any

from ecs_pong.scene.scene import Board, Cue, Figure, Finish, Layout, PowerUp, Scene, Side, Status
from ecs_pong.sim.command import AXIS_STEPS, Command
from ecs_pong.sim.components import Effects, Label, Position, Rotation, Sprite
from ecs_pong.sim.mode import Court
from ecs_pong.sim.physics.shape import Shape
from ecs_pong.store.recording.looks import LookReader
from ecs_pong.store.recording.own_art import ArtFinder
from ecs_pong.store.recording.reader import Recording
from ecs_pong.store.recording.records import STEPS_PER_TURN, STEPS_PER_UNIT, Appearance, Line

_CUE_KINDS = {each.name for each in fields(Effects)}


class Playback:
    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.played = 0
        """How many of the recording's ticks."""
        self.commands: dict[str, Command] = {}
        """What each seat asked for in the latest tick."""
        header = recording.header
        finder = ArtFinder(recording.path, header["name"], header["title"])
        reader = LookReader(finder)
        self._looks = dict(enumerate(reader.read(*look) for look in header["looks"]))
        sides = (
            Side(name, color if re.fullmatch("#[0-9a-f]{6}", color or "") else None, end)
            for name, color, end in header["sides"]
        )
        layout = Layout(
            title=header["title"],
            court=Court(*header["court"]),
            sides=tuple(sides),
            theme=finder.theme(header["theme"]),
            backdrop=header.get("backdrop"),
            effects=self._look(header["effects"], Effects) or Effects(),
            time_limit=header["time_limit"],
            has_levels=header["has_levels"],
            shows_lives=header["shows_lives"],
            games=header.get("games", 1),
            finish=Finish(*header.get("finish", ())),
            looks=tuple(
                look for look in self._looks.values() if isinstance(look, Sprite | Effects)
            ),
        )
        self.missing_art = finder.notice()
        self.scene = Scene(layout)
        self._block = 0
        self._lines: Iterator[Line] = iter(())
        self._places: dict[int, list[int]] = {}
        self._moving: dict[int, Position] = {}
        self._angles: dict[int, tuple[int, int]] = {}  # Each with its step.
        self._open_block(0)
        self._update_positions()

    @property
    def at_end(self) -> bool:
        return self.played >= self.recording.ticks

    def step(self) -> None:
        """At the end it stays there, with no more cues."""
        if self.at_end:
            self.scene.cues = []
            return
        self._read_tick()
        self._update_positions()

    def seek(self, tick: int) -> None:
        tick = max(0, min(tick, self.recording.ticks))
        block = bisect_right(self.recording.block_starts, tick) - 1
        if block != self._block or tick < self.played:
            self._open_block(block)
        while self.played < tick:
            self._read_tick()
        self._update_positions()
        self.scene.cues = []

    def _read_tick(self) -> None:
        if self.recording.block_starts[self._block + 1 : self._block + 2] == [self.played]:
            self._open_block(self._block + 1)
        self.played += 1
        self._apply(next(self._lines))

    def _update_positions(self) -> None:
        for entity, position in self._moving.items():
            _put(position, self._places[entity])

    def _open_block(self, block: int) -> None:
        self._block, self.played = block, self.recording.block_starts[block]
        self._lines = self.recording.lines(block)
        for entity in list(self.scene.figures):
            self.scene.put(entity, None)
        self._places.clear()
        self._moving.clear()
        self._angles.clear()
        self._apply(next(self._lines))

    def _apply(self, line: Line) -> None:
        scene = self.scene
        scene.tick = line.get("tick", scene.tick + 1)
        scene.cues = [
            Cue(kind, entity, scene.figures.get(entity), x, y, normal_x, normal_y, rally)
            for kind, entity, x, y, normal_x, normal_y, rally in line.get("cues", ())
            if kind in _CUE_KINDS
        ]
        for entity, step_x, step_y, off_x, off_y in line.get("moves", ()):
            if place := self._places.get(entity):
                place[:] = place[0] + off_x, place[1] + off_y, step_x, step_y
                self._moving[entity] = scene.figures[entity].position
        for entity in self._moving:
            place = self._places[entity]
            place[0] += place[2]
            place[1] += place[3]
        for entity in line.get("gone", ()):
            scene.put(entity, None)
            for table in (self._places, self._moving):
                table.pop(entity, None)
        for appearance in line.get("new", ()):
            self._appear(appearance)
        self._turn(line)
        if "board" in line:
            scene.board = Board(*line["board"])
        if "status" in line:
            rallies, power_ups, smashed, recoveries = line["status"]
            scene.status = Status(
                rallies, tuple(map(PowerUp._make, power_ups)), smashed, recoveries
            )
        for seat, (x, y, action) in line.get("commands", {}).items():
            self.commands[seat] = Command(x / AXIS_STEPS, y / AXIS_STEPS, action)

    def _turn(self, line: Line) -> None:
        angles = {entity: (angle + step, step) for entity, (angle, step) in self._angles.items()}
        angles |= {entity: (angle, step) for entity, angle, step in line.get("turns", ())}
        self._angles = {}
        for entity, (angle, step) in angles.items():
            figure = self.scene.figures.get(entity)
            if figure and figure.rotation:
                self._angles[entity] = angle, step
                for each in (angle - step, angle):
                    turn = rect(1, each * tau / STEPS_PER_TURN)
                    figure.rotation.turn_to((turn.real, turn.imag))

    def _appear(self, new: Appearance) -> None:
        position = Position(0, 0)
        self._places[new.entity] = list(new.place)
        _put(position, self._places[new.entity])
        if new.moves or any(new.place[2:]) or new.entity in self._moving:
            self._moving[new.entity] = position
        sprite, label, effects = map(self._look, new.looks, (Sprite, Label, Effects))
        shape = Shape(*new.shape, *new.axis, new.is_hollow)
        details = new.moves, new.side, new.wear, new.born, sprite, label, effects
        rotation = Rotation() if new.turns else None
        self.scene.put(new.entity, Figure(new.role, position, shape, *details, rotation, new.meets))

    def _look(self, index: int, kind: type) -> Any:
        look = self._looks.get(index)
        return look if isinstance(look, kind) else None


def _put(position: Position, place: list[int]) -> None:
    x, y, step_x, step_y = place
    position.x, position.from_x = x / STEPS_PER_UNIT, (x - step_x) / STEPS_PER_UNIT
    position.y, position.from_y = y / STEPS_PER_UNIT, (y - step_y) / STEPS_PER_UNIT
