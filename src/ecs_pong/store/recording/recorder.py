"""Writes down a match as it is played: a line for each tick, and a chunk for each second."""

from time import monotonic
from typing import Any

from ecs_pong.ecs.declare import key_of
from ecs_pong.modes.writing.export import theme_reference, whole_document
from ecs_pong.scene.scene import Scene
from ecs_pong.sim.command import AXIS_STEPS, REST, Command
from ecs_pong.sim.components.computer import HUMAN
from ecs_pong.sim.match import Match
from ecs_pong.sim.units import TICKS_PER_SECOND
from ecs_pong.store.packs.names import PackNames
from ecs_pong.store.recording import container, looks
from ecs_pong.store.recording.changes import SceneChanges, to_json
from ecs_pong.store.recording.own_art import note_own_art
from ecs_pong.store.recording.records import Header, Look
from ecs_pong.store.recording.writer import Writer

_CHUNK_TICKS = TICKS_PER_SECOND
_CHUNK_SECONDS = 2  # By the clock, for a match that a slow bot holds up.
_BLOCK_TICKS = 10 * TICKS_PER_SECOND  # The most that a seek usually has to play through.
_BLOCK_BYTES = container.MAX_BLOCK_BYTES // 4


class Recorder:
    def __init__(self, match: Match, scene: Scene, writer: Writer) -> None:
        self.writer = writer
        self.ticks = 0
        self._is_stopped = False
        self._match, self._scene = match, scene
        self._changes = SceneChanges(scene)
        self._names = PackNames(match.mode)
        note_own_art(match.mode, self._names)
        self._looks_written = 0
        self._lines: list[str] = []  # Since the last chunk.
        self._chunk_due = monotonic() + _CHUNK_SECONDS
        writer.add_chunk(container.HEADER, 0, to_json(self._header()))
        self._start_block()

    def record_tick(self) -> None:
        """Call after each tick, when the scene is up to date."""
        if self._is_stopped:
            return
        line = self._changes.next_line()
        for seat in self._match.players:  # The computer's too, so that it may change later.
            command = self._match.game.commands.get(seat, REST)
            if command != self._commands.get(seat):
                self._commands[seat] = command
                axes = round(command.x * AXIS_STEPS), round(command.y * AXIS_STEPS)
                line.setdefault("commands", {})[seat] = (*axes, command.action)
        text = to_json(line) + "\n" if line else "\n"
        self._lines.append(text)
        self.ticks += 1
        self._bytes += len(text)
        # A new block repeats the whole scene, which is worth it only once changes outweigh that.
        is_long = self.ticks - self._block_start >= _BLOCK_TICKS
        if (is_long and self._bytes > 2 * self._first_line_bytes) or self._bytes > _BLOCK_BYTES:
            self._write_chunk()
            self._start_block()
        elif len(self._lines) >= _CHUNK_TICKS or monotonic() > self._chunk_due:
            self._write_chunk()

    def note_tampering(self) -> None:
        """More than commands has changed the match."""
        if not self._is_stopped:
            self.writer.add_chunk(container.TAMPERED)

    def stop(self, is_whole: bool = True) -> None:
        """Record no more. Unless `is_whole`, the recording will say that it was cut short."""
        if not self._is_stopped:
            self._is_stopped = True
            self._write_chunk()
            if is_whole:
                self.writer.add_chunk(container.END)

    def _start_block(self) -> None:
        text = self._changes.whole_scene() + "\n"
        self.writer.add_chunk(container.BLOCK, 0, text)
        self._block_start = self.ticks
        self._bytes = self._first_line_bytes = len(text)
        self._commands: dict[str, Command] = {}

    def _write_chunk(self) -> None:
        if new_looks := self._new_looks():
            self.writer.add_chunk(container.LOOKS, 0, to_json(new_looks))
        if self._lines:
            self.writer.add_chunk(container.MORE, len(self._lines), "".join(self._lines))
        self.writer.save()
        self._lines, self._chunk_due = [], monotonic() + _CHUNK_SECONDS

    def _new_looks(self) -> list[Look]:
        new = self._changes.looks[self._looks_written :]
        self._looks_written += len(new)
        tables: Any = [(key_of(type(look)), looks.to_table(look, self._names)) for look in new]
        return list(tables)

    def _header(self) -> Header:
        match, layout = self._match, self._scene.layout
        return {
            "title": layout.title,
            "court": (layout.court.width, layout.court.height),
            "sides": [(side.name, side.color, side.end_x) for side in layout.sides],
            "theme": theme_reference(match.mode, self._names.of),
            "backdrop": layout.backdrop,
            "effects": self._changes.number_of(layout.effects),
            "time_limit": layout.time_limit,
            "has_levels": layout.has_levels,
            "shows_lives": layout.shows_lives,
            "games": layout.games,
            "finish": layout.finish,
            "looks": self._new_looks(),
            "name": match.mode.name,
            "mode": whole_document(match.mode, self._names.of),
            "seed": match.seed,
            "players": {
                seat: HUMAN if callable(who) else who for seat, who in match.players.items()
            },
            "tampered": False,
        }
