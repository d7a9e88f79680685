"""Plays the sound of each cue. With no sound hardware, pyglet plays it into silence."""

import atexit
from collections import deque
from collections.abc import Callable, Iterable
from math import cos, pi, sin
from typing import NamedTuple

import numpy as np

from ecs_pong.modes.media.sounds import Sound, read_sound
from ecs_pong.scene.scene import Scene
from ecs_pong.sim.units import clamp
from ecs_pong.view.audio.music import MusicPlayer
from ecs_pong.view.audio.output import AudioOutput, Voice
from ecs_pong.view.court.styles import StyleResolver

MAX_VOICES = 8
_HIGHEST_PITCH = 2.0  # An octave up.
_RATES = 8_000, 96_000  # Samples a second. Every driver plays these, and twice these.
_WIDEST_PAN = 0.8
_SAME_SOUND_GAP = 4  # Ticks. Closer than this, a crowd's bounces would be a buzz.


class Note(NamedTuple):
    file: str
    volume: float
    pitch: float
    pan: float


def notes_for(scene: Scene, styles: StyleResolver) -> list[Note]:
    """What the latest tick sounds like."""
    notes = []
    for cue in scene.cues:
        effect = styles.effect(cue)
        if effect.sound and effect.volume != 0:
            pitch = min(1 + (effect.rise or 0.0) * max(0, cue.rally - 1), _HIGHEST_PITCH)
            pan = clamp(2 * cue.x / scene.layout.court.width - 1, -1, 1) * _WIDEST_PAN
            notes.append(Note(effect.sound, effect.volume or 1.0, pitch, pan))
    return notes


class Speaker:
    """Never raises. The first failure is passed to `notify`, and later sounds are still tried."""

    def __init__(self, notify: Callable[[str], None]) -> None:
        self.volume = 1.0
        self.muted = False
        self.voices: deque[Voice] = deque()
        self._output = AudioOutput(notify)
        self.music = MusicPlayer(self._output)
        self._sounds: dict[str, Sound] = {}
        self._last_played: dict[str, int] = {}
        atexit.register(self._stop_all)  # Before pyglet closes the driver.

    def load(self, styles: StyleResolver) -> None:
        """Call before play. It also wakes the driver, whose first sound is slow to start."""
        is_first = not self._sounds
        for effect in styles.all_effects():
            if effect.sound and effect.sound not in self._sounds:
                with self._output.guarded():
                    self._sounds[effect.sound] = _resampled(read_sound(effect.sound))
        if is_first and self._sounds:
            self._start(Note(next(iter(self._sounds)), volume=0.0, pitch=1.0, pan=0.0))

    def clear_cache(self) -> None:
        self.music.stop()
        self._sounds.clear()

    def play(self, notes: Iterable[Note], tick: int) -> None:
        if self.muted or not self.volume:
            return
        for note in notes:
            if not 0 <= tick - self._last_played.get(note.file, -_SAME_SOUND_GAP) < _SAME_SOUND_GAP:
                self._last_played[note.file] = tick
                self._start(note)

    def toggle_mute(self) -> None:
        self.muted = not self.muted
        self._stop_all()

    def _start(self, note: Note) -> None:
        """Pan and pitch go into the data, since XAudio2 keeps resetting a mono player's pitch."""
        if note.file not in self._sounds:
            return
        if len(self.voices) == MAX_VOICES:
            self.voices.popleft().delete()
        samples, rate = self._sounds[note.file]
        angle = (note.pan + 1) * pi / 4  # The power is the same wherever it is panned.
        gains = (cos(angle), sin(angle)) if samples.shape[1] == 1 else (1.0, 1.0)
        stereo = np.empty((len(samples), 2), np.int16)
        stereo[:, 0] = samples[:, 0] * (gains[0] * 32767)
        stereo[:, 1] = samples[:, -1] * (gains[1] * 32767)
        with self._output.guarded():
            self.voices.append(voice := Voice(self._output))
            voice.start(stereo.tobytes(), round(rate * note.pitch), note.volume * self.volume)

    def _stop_all(self) -> None:
        self.music.stop()
        while self.voices:
            self.voices.popleft().delete()


def _resampled(sound: Sound) -> Sound:
    rate = round(clamp(sound.rate, *_RATES))
    if rate == sound.rate:
        return sound
    before = np.arange(len(sound.samples))
    after = np.arange(0, len(before), sound.rate / rate)
    channels = [np.interp(after, before, channel) for channel in sound.samples.T]
    return Sound(np.column_stack(channels).astype(np.float32), rate)
