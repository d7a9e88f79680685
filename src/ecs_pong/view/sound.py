"""Plays the sound of each cue. With no sound hardware, pyglet plays it into silence."""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

import arcade
from pyglet.media import Player

from ecs_pong.sim.scene import Scene
from ecs_pong.sim.units import clamp
from ecs_pong.view.wardrobe import Wardrobe

MOST_VOICES = 8
_HIGHEST_PITCH = 2.0  # An octave up.
_WIDEST_PAN = 0.8
_SAME_SOUND_GAP = 4  # Ticks. Closer than this, a crowd's bounces would be a buzz.


class Note(NamedTuple):
    file: str
    volume: float
    pitch: float
    pan: float


def notes_for(scene: Scene, wardrobe: Wardrobe) -> list[Note]:
    """What the latest tick sounds like."""
    notes = []
    for cue in scene.cues:
        effect = wardrobe.effect(cue)
        if effect.sound and effect.volume != 0:
            pitch = min(1 + (effect.rise or 0.0) * max(0, cue.rally - 1), _HIGHEST_PITCH)
            pan = clamp(2 * cue.x / scene.stage.court.width - 1, -1, 1) * _WIDEST_PAN
            notes.append(Note(effect.sound, effect.volume or 1.0, pitch, pan))
    return notes


class Speaker:
    def __init__(self) -> None:
        self.volume = 1.0
        self.muted = False
        self.voices: deque[tuple[arcade.Sound, Player]] = deque()
        self._sounds: dict[str, arcade.Sound] = {}
        self._last_played: dict[str, int] = {}

    def load(self, wardrobe: Wardrobe) -> None:
        """Call before play. It also wakes the driver, whose first sound is slow to start."""
        is_first = not self._sounds
        for effect in wardrobe.all_effects():
            if effect.sound and effect.sound not in self._sounds:
                self._sounds[effect.sound] = arcade.Sound(effect.sound)
        if is_first and self._sounds:
            self._start(Note(next(iter(self._sounds)), volume=0.0, pitch=1.0, pan=0.0))

    def forget(self) -> None:
        self._sounds.clear()

    def play(self, notes: Iterable[Note], tick: int) -> None:
        for note in () if self.muted or not self.volume else notes:
            if not 0 <= tick - self._last_played.get(note.file, -_SAME_SOUND_GAP) < _SAME_SOUND_GAP:
                self._last_played[note.file] = tick
                self._start(note)

    def toggle_mute(self) -> None:
        self.muted = not self.muted
        while self.voices:
            self._stop_oldest()

    def _start(self, note: Note) -> None:
        if len(self.voices) == MOST_VOICES:
            self._stop_oldest()
        sound = self._sounds[note.file]
        voice = sound.play(note.volume * self.volume, note.pan, speed=note.pitch)
        self.voices.append((sound, voice))

    def _stop_oldest(self) -> None:
        sound, voice = self.voices.popleft()
        sound.stop(voice)
