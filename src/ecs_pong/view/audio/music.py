"""Plays one piece of music at a time, and fades from each to the next."""

from ecs_pong.modes.theme import MusicTrack
from ecs_pong.sim.units import clamp
from ecs_pong.view.audio.mixer import Mixer
from ecs_pong.view.audio.output import AudioOutput, Voice

DUCKED = 0.3  # The share of its volume that it keeps behind a pause.
_FADE_SECONDS = 0.4
_FIRST_WAIT = 0.5  # Seconds. The window is up and drawn before any music is opened.
_LONGEST_STEP = 0.1  # Seconds. A stall does not count toward a wait or a fade.


class MusicPlayer:
    """Never raises. A piece that fails is reported once, and is not tried until it is next due."""

    def __init__(self, output: AudioOutput) -> None:
        self.voice: Voice | None = None
        self.mixer: Mixer | None = None
        self._output = output
        self._tracks: tuple[MusicTrack, ...] = ()
        self._level = 0.0
        self._wait = _FIRST_WAIT

    def update(
        self,
        seconds: float,
        tracks: tuple[MusicTrack, ...],
        volume: float,
        rally: int,
        ducked: bool,
    ) -> None:
        """Call each frame, with what should be heard. A volume of 0 stops it at once."""
        seconds = min(seconds, _LONGEST_STEP)
        self._wait -= seconds
        if self._wait > 0:
            return
        if not volume:
            self.stop()
            return
        if tracks != self._tracks and not (self.voice and self._level):
            self._start(tracks)
        target = 0.0 if tracks != self._tracks else DUCKED if ducked else 1.0
        step = seconds / _FADE_SECONDS
        self._level = clamp(target, self._level - step, self._level + step)
        if self.voice and self.mixer:
            self.mixer.rally = rally
            if self.voice.volume != self._level * volume:
                with self._output.guarded():
                    self.voice.volume = self._level * volume

    def stop(self) -> None:
        if self.voice:
            self.voice.delete()
        self.voice, self.mixer, self._tracks, self._level = None, None, (), 0.0

    def _start(self, tracks: tuple[MusicTrack, ...]) -> None:
        self.stop()
        self._tracks = tracks
        if tracks:
            with self._output.guarded():
                self.mixer = mixer = Mixer(tracks)
                self.voice = Voice(self._output)
                self.voice.stream(lambda count: mixer.read(count).tobytes(), mixer.rate)
