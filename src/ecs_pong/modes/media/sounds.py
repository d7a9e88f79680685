"""Reads sound files with libsndfile, as mono or stereo, whatever they were saved as."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile  # type: ignore[import-untyped]
from numpy.typing import NDArray

MAX_SECONDS = 30
MAX_SAMPLES = 50_000_000  # Over all channels: 30 seconds of eight channels at 192 kHz.


class Sound(NamedTuple):
    samples: NDArray[np.float32]  # From -1 to 1, with a column for each of one or two channels.
    rate: int  # Samples a second.


def read_sound(path: str) -> Sound:
    """Raises ValueError, naming the file and the cause."""
    name = Path(path).name
    with _decoding(name), soundfile.SoundFile(path) as file:
        rate = file.samplerate
        # The length in the header of an MP3 or of a cut-off file cannot be trusted.
        most = min(MAX_SECONDS * rate, MAX_SAMPLES // file.channels)
        samples = file.read(most + 1, "float32", always_2d=True)
    if not len(samples):
        raise ValueError(f"{name} is empty")
    if len(samples) > most:
        limit = (
            f"{MAX_SECONDS} seconds" if most == MAX_SECONDS * rate else f"{MAX_SAMPLES:,} samples"
        )
        raise ValueError(f"{name} is over the limit of {limit}")
    np.nan_to_num(samples, copy=False, posinf=1, neginf=-1)
    peak = min(_peak(samples), 1.0)  # Floating-point samples can go past full scale.
    if samples.shape[1] > 2:  # Formats disagree on the order of surround channels.
        samples = samples.mean(axis=1, keepdims=True)
    return Sound(samples * np.float32(peak / (_peak(samples) or 1)), rate)


class SoundLoop:
    """A file of any length, read a block at a time, that starts again when it ends."""

    def __init__(self, path: str) -> None:
        """Raises ValueError, naming the file and the cause."""
        self._name = Path(path).name
        with _decoding(self._name):
            self._file = soundfile.SoundFile(path)
        self.rate: int = self._file.samplerate

    def read(self, count: int) -> NDArray[np.float32]:
        """Exactly so many samples, with one column or two. Raises ValueError."""
        with _decoding(self._name):
            blocks = [self._file.read(count, "float32", always_2d=True)]
            while count := count - len(blocks[-1]):
                self._file.seek(0)
                blocks.append(self._file.read(count, "float32", always_2d=True))
                if not len(blocks[-1]):
                    raise ValueError(f"{self._name} is empty")
        samples: NDArray[np.float32] = np.nan_to_num(np.concatenate(blocks), posinf=1, neginf=-1)
        return samples.mean(axis=1, keepdims=True) if samples.shape[1] > 2 else samples


@contextmanager
def _decoding(name: str) -> Iterator[None]:
    try:
        yield
    except (soundfile.SoundFileError, TypeError):  # The second is for a file with no header.
        raise ValueError(
            f"{name} is damaged, or is not a sound that can be read, such as WAV, OGG, MP3 or FLAC"
        ) from None


def _peak(samples: NDArray[np.float32]) -> float:
    return float(max(samples.max(), -samples.min()))
