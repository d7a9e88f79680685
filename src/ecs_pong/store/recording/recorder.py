"""Writes down a match as it is played, a line for each tick."""

import json
import zlib
from pathlib import Path
from typing import Any

from ecs_pong.modes.export import folder_of, portable_document
from ecs_pong.sim.command import AXIS_STEPS, REST, Command
from ecs_pong.sim.components import Position
from ecs_pong.sim.components.paddle import HUMAN
from ecs_pong.sim.declare import key_of
from ecs_pong.sim.match import Match
from ecs_pong.sim.scene import Board, Figure, Scene
from ecs_pong.sim.units import TICKS_PER_SECOND
from ecs_pong.store.files import write_atomically
from ecs_pong.store.recording import container, looks
from ecs_pong.store.recording.records import STEPS_PER_UNIT, Appearance, Header, Line

_BLOCK_TICKS = 10 * TICKS_PER_SECOND  # The most that a seek usually has to play through.
_BLOCK_BYTES = container.MAX_BLOCK_BYTES // 4
_TOLERANCE = STEPS_PER_UNIT // 32  # How far from the truth a place may be drawn.

_to_json = json.JSONEncoder(separators=(",", ":")).encode


def _measure(position: Position) -> list[int]:
    x, y = position.x * STEPS_PER_UNIT, position.y * STEPS_PER_UNIT
    step_x, step_y = x - position.from_x * STEPS_PER_UNIT, y - position.from_y * STEPS_PER_UNIT
    return [round(x), round(y), round(step_x), round(step_y)]


class Recorder:
    def __init__(self, match: Match, scene: Scene) -> None:
        self._match, self._scene = match, scene
        self._seats = [seat for seat, who in match.players.items() if callable(who) or who == HUMAN]
        self._looks: dict[int, tuple[int, object]] = {}
        self._blocks: list[bytes] = []
        self._block_starts: list[int] = []
        self._ticks = 0
        self._start_block()

    def record_tick(self) -> None:
        """Call after each tick, when the scene is up to date."""
        self._ticks += 1
        line = self._changes()
        if self._scene.cues:
            line["cues"] = [
                (kind, entity, round(x, 2), round(y, 2), round(nx, 3), round(ny, 3), rally)
                for kind, entity, _, x, y, nx, ny, rally in self._scene.cues
            ]
        for seat in self._seats:
            command = self._match.game.commands.get(seat, REST)
            if command != self._commands.get(seat):
                self._commands[seat] = command
                axes = round(command.x * AXIS_STEPS), round(command.y * AXIS_STEPS)
                line.setdefault("commands", {})[seat] = (*axes, command.action)
        if self._ticks % TICKS_PER_SECOND == 0:
            line["digest"] = self._match.digest()
        self._write(line)
        # A new block repeats the whole scene, which is worth it only once changes outweigh that.
        is_long = self._ticks - self._block_starts[-1] >= _BLOCK_TICKS
        if (is_long and self._bytes > 2 * self._first_line_bytes) or self._bytes > _BLOCK_BYTES:
            self._blocks.append(self._finished_block())
            self._start_block()

    def save(self, path: Path, tampered: bool = False) -> None:
        """All of it so far. `tampered` says that more than commands changed the match."""
        header = zlib.compress(_to_json(self._header(tampered)).encode())
        write_atomically(path, container.pack([header, *self._blocks, self._finished_block()]))

    def _start_block(self) -> None:
        self._block_starts.append(self._ticks)
        self._stream = zlib.compressobj()
        self._pieces: list[bytes] = []
        self._bytes = 0
        # What a player of the recording will believe so far.
        self._figures: dict[int, Figure] = {}
        self._places: dict[int, tuple[Position, list[int]]] = {}
        self._commands: dict[str, Command] = {}
        self._board: Board | None = None
        self._tick = self._revision = -2
        self._write(self._changes())
        self._first_line_bytes = self._bytes

    def _write(self, line: Line) -> None:
        text = (_to_json(line) + "\n").encode() if line else b"\n"
        self._bytes += len(text)
        if piece := self._stream.compress(text):
            self._pieces.append(piece)

    def _finished_block(self) -> bytes:
        return b"".join(self._pieces) + self._stream.copy().flush()

    def _changes(self) -> Line:
        scene = self._scene
        line: Line = {}
        if scene.tick != self._tick + 1:
            line["tick"] = scene.tick
        self._tick = scene.tick
        if moves := self._moves():
            line["moves"] = moves
        if scene.revision != self._revision:
            self._revision = scene.revision
            if gone := sorted(self._figures.keys() - scene.figures.keys()):
                line["gone"] = gone
            for entity in gone:
                del self._places[entity]
            new = [
                item for item in scene.figures.items() if self._figures.get(item[0]) is not item[1]
            ]
            if new:
                line["new"] = [self._appearance(*item) for item in new]
            self._figures = dict(scene.figures)
        if scene.board != self._board:
            line["board"] = self._board = scene.board
        return line

    def _moves(self) -> list[tuple[int, int, int, int, int]]:
        """Everything keeps its last step until that would take it too far from the truth."""
        moves = []
        for entity, (position, place) in self._places.items():
            x, y, step_x, step_y = place
            place[0], place[1] = x + step_x, y + step_y
            if not (
                abs(position.x * STEPS_PER_UNIT - place[0]) <= _TOLERANCE
                and abs(position.y * STEPS_PER_UNIT - place[1]) <= _TOLERANCE
            ):
                true_x, true_y, step_x, step_y = _measure(position)
                off_x, off_y = true_x - x - step_x, true_y - y - step_y
                if abs(off_x) + abs(off_y) <= 2:  # Rounding, which would only cost bytes.
                    off_x = off_y = 0
                place[:] = x + step_x + off_x, y + step_y + off_y, step_x, step_y
                moves.append((entity, step_x, step_y, off_x, off_y))
        return moves

    def _appearance(self, entity: int, figure: Figure) -> Appearance:
        x, y, step_x, step_y = place = _measure(figure.position)
        self._places[entity] = figure.position, place
        role: Any = figure.role
        worn = self._index(figure.sprite), self._index(figure.label), self._index(figure.effects)
        details = figure.shape, figure.moves, figure.side, figure.wear, figure.born
        return Appearance(entity, role, (x, y, step_x, step_y), *details, worn)

    def _index(self, look: object) -> int:
        return self._looks.setdefault(id(look), (len(self._looks), look))[0] if look else -1

    def _header(self, tampered: bool) -> Header:
        match, stage = self._match, self._scene.stage
        effects = self._index(stage.effects)
        folder = folder_of(match.mode)
        tables: Any = [
            (key_of(type(look)), looks.to_table(look, folder)) for _, look in self._looks.values()
        ]
        return {
            "ticks": self._ticks,
            "block_starts": self._block_starts,
            "title": stage.title,
            "court": (stage.court.width, stage.court.height),
            "sides": [(side.name, side.color, side.end_x) for side in stage.sides],
            "theme": stage.theme,
            "effects": effects,
            "time_limit": stage.time_limit,
            "has_levels": stage.has_levels,
            "shows_lives": stage.shows_lives,
            "looks": tables,
            "name": match.mode.name,
            "mode": portable_document(match.mode),
            "seed": match.seed,
            "players": {
                seat: HUMAN if callable(who) else who for seat, who in match.players.items()
            },
            "tampered": tampered,
            "last_digest": match.digest(),
        }
