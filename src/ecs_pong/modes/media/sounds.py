"""Reads sound files with libsndfile, as mono or stereo, whatever they were saved as."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile  # type: ignore[import-untyped]
from numpy.typing import NDArray
from tinytag import TinyTag, TinyTagException

MAX_SECONDS = 30
MAX_SAMPLES = 50_000_000  # Over all channels: 30 seconds of eight channels at 192 kHz.
_BLOCK = 65_536  # samples
_LOOP_TAGS = "loopstart", "looplength", "loopend"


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


class _Unseekable(soundfile.SoundFile):  # type: ignore[misc]
    def seekable(self) -> bool:
        """Or soundfile would seek after each read, which garbles a variable-bitrate MP3."""
        return False


class SoundLoop:
    """A file of any length, read a block at a time. It repeats its tagged loop, or all of it."""

    def __init__(self, path: str) -> None:
        """Raises ValueError, naming the file and the cause."""
        self._path, self._name = path, Path(path).name
        with _decoding(self._name):
            self._file = _Unseekable(path)
        self.rate: int = self._file.samplerate
        self._start, self._end = _loop_of(path, self._file.frames)
        self._place = 0  # In samples, as the loop is.

    def read(self, count: int) -> NDArray[np.float32]:
        """Exactly so many samples, with one column or two. Raises ValueError."""
        with _decoding(self._name):
            blocks = [self._next(count)]
            while count := count - len(blocks[-1]):
                self._go_back()
                blocks.append(self._next(count))
                if not len(blocks[-1]):
                    raise ValueError(f"{self._name} is empty")
        samples: NDArray[np.float32] = np.nan_to_num(np.concatenate(blocks), posinf=1, neginf=-1)
        return samples.mean(axis=1, keepdims=True) if samples.shape[1] > 2 else samples

    def _next(self, most: int) -> NDArray[np.float32]:
        count = min(most, self._end - self._place)
        block: NDArray[np.float32] = self._file.read(count, "float32", always_2d=True)
        self._place += len(block)
        return block

    def _go_back(self) -> None:
        """By decoding from the top, since a seek in a lossy file is not exact."""
        self._file, self._place = _Unseekable(self._path), 0
        while self._place < self._start and len(self._next(min(self._start - self._place, _BLOCK))):
            pass


def _loop_of(path: str, length: int) -> tuple[int, int]:
    """From the tags LOOPSTART, and LOOPLENGTH or LOOPEND. Raises ValueError."""
    tags: dict[str, list[str]] = {}
    with suppress(TinyTagException):  # Not every format has tags.
        tags = TinyTag.get(path, duration=False).other
    given = {key: tags[key][0].strip() for key in _LOOP_TAGS if key in tags}
    if not all(map(str.isdecimal, given.values())):
        raise ValueError(f"the loop tags of {Path(path).name} must be whole numbers of samples")
    start, size, end = (int(given.get(key, 0)) for key in _LOOP_TAGS)
    end = start + size if size else end or sys.maxsize
    if start and start >= min(end, length):
        raise ValueError(f"the loop that {Path(path).name} is tagged with has no sound in it")
    return start, end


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
