"""A match, with everything that follows it tick by tick."""

from collections.abc import Mapping
from pathlib import Path

from ecs_pong.sim.camera import Camera
from ecs_pong.sim.command import Command
from ecs_pong.sim.events import Event
from ecs_pong.sim.history import History
from ecs_pong.sim.match import Match
from ecs_pong.sim.stats import Stats
from ecs_pong.store.recording.recorder import Recorder

MOST_RECORDED_UNASKED = 200  # entities
_MOST_REMEMBERED_UNASKED = 5000  # With more, a snapshot would be felt as a hitch.


class Session:
    def __init__(self, match: Match, must_record: bool = False) -> None:
        self.match = match
        self.camera = Camera(match)
        self.scene = self.camera.scene
        self.stats = Stats()
        self.tampered = False
        self._must_record = must_record
        self.recorder = Recorder(match, self.scene) if self._may_record() else None
        self.history = History(match) if len(match.game) <= _MOST_REMEMBERED_UNASKED else None

    def tick(self, commands: Mapping[str, Command]) -> None:
        if self.match.finished:
            self.scene.cues = []
        else:
            self.follow(self.match.step(commands))

    def save(self, path: Path) -> None:
        """The recording so far, if there is one. Raises OSError."""
        if self.recorder:
            self.recorder.save(path, self.tampered)

    def tamper(self) -> None:
        """Call after interfering. The match then sets no high score."""
        self.tampered = True
        self.camera.update()

    def follow(self, events: list[Event]) -> None:
        """Take in a tick that has just been played."""
        self.camera.update(events)
        self.stats.take_in(events)
        self.stats.clock_balls(self.match)
        if self.history:
            self.history.note_tick()
        if self.recorder and self._may_record():
            self.recorder.record_tick()
        else:
            self.recorder = None

    def _may_record(self) -> bool:
        return self._must_record or len(self.match.game) <= MOST_RECORDED_UNASKED
