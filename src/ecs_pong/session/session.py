"""A match, with everything that follows it tick by tick."""

from collections.abc import Callable, Mapping

from ecs_pong.scene.builder import SceneBuilder
from ecs_pong.session.history import History
from ecs_pong.session.stats import Stats
from ecs_pong.sim.command import Command
from ecs_pong.sim.events import Event
from ecs_pong.sim.match import Match
from ecs_pong.store.recording.recorder import Recorder
from ecs_pong.store.recording.writer import Writer

MOST_FOLLOWED = 2000
"""With more entities than this, a recording or a history is kept only if it is asked for."""


class Session:
    def __init__(self, match: Match, writer: Writer | None = None) -> None:
        """With a writer the match is recorded, and `end` must be called."""
        self.match = match
        match.schedule.through_esper = True
        self.builder = SceneBuilder(match)
        self.scene = self.builder.scene
        self.stats = Stats()
        self.tampered = False
        self.listeners: list[Callable[[list[Event]], object]] = []
        """Each is called after each tick, with its events."""
        self.recorder = Recorder(match, self.scene, writer) if writer else None
        self.history = History(match) if len(match.game) <= MOST_FOLLOWED else None

    def tick(self, commands: Mapping[str, Command]) -> None:
        if self.match.finished:
            self.scene.cues = []
        else:
            self.follow(self.match.step(commands))

    def tamper(self) -> None:
        """Call after the inspector changes it. The match then sets no high score."""
        if self.recorder and not self.tampered:
            self.recorder.note_tampering()
        self.tampered = True
        self.builder.update()

    def follow(self, events: list[Event]) -> None:
        """Take in a tick that has just been played."""
        self.builder.update(events)
        self.stats.count(events)
        self.stats.measure_speeds(self.match)
        if self.recorder:
            self.recorder.record_tick()
        if self.history:
            self.history.note_tick()
        for listener in self.listeners:
            listener(events)

    def end(self) -> None:
        """Every match ends here, whatever ended it. A tick that an error broke off is left out."""
        if self.recorder:
            self.recorder.stop()
            self.recorder.writer.close()
