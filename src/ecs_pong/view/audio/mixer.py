"""Mixes looping tracks into one stream, so that they stay in step to the sample."""

import numpy as np
from numpy.typing import NDArray

from ecs_pong.modes.media.sounds import SoundLoop
from ecs_pong.modes.theme import MusicTrack

FADE_IN_SECONDS = 0.8
FADE_OUT_SECONDS = 2.5  # Slow, so that the end of a rally is not a cut.


class Mixer:
    """The files are decoded a little at a time, as they are heard."""

    def __init__(self, tracks: tuple[MusicTrack, ...]) -> None:
        """Raises ValueError."""
        self.rally = 0
        self._tracks = tracks
        self._loops = [SoundLoop(track.sound) for track in tracks]
        self._gains = [0.0] * len(tracks)
        self.rate = self._loops[0].rate

    def read(self, count: int) -> NDArray[np.int16]:
        """The next `count` samples, in stereo."""
        mixed = np.zeros((count, 2), np.float32)
        seconds = np.arange(1, count + 1, dtype=np.float32)[:, None] / self.rate
        for index, (track, loop) in enumerate(zip(self._tracks, self._loops, strict=True)):
            speed = 1 / FADE_IN_SECONDS if self.rally >= track.rally else -1 / FADE_OUT_SECONDS
            gains = np.clip(self._gains[index] + speed * seconds, 0, 1)
            mixed += loop.read(count) * gains * track.volume  # A silent track keeps its place.
            self._gains[index] = float(gains[-1, 0])
        return (np.clip(mixed, -1, 1) * 32767).astype(np.int16)
