"""Checks images and sounds when a file names them, so that none fails in the middle of play."""

import warnings
import wave
from collections.abc import Iterable
from pathlib import Path

from PIL import Image

from ecs_pong.sim.components.looks import MAX_IMAGE_SIDE, Frame

MAX_SOUND_SECONDS = 30


def open_image(path: str) -> Image.Image:
    """Only its header is read so far. Raises ValueError."""
    too_big = f"{Path(path).name} is over the limit of {MAX_IMAGE_SIDE} pixels a side"
    try:
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
            image = Image.open(path, formats=["PNG"])
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise ValueError(too_big) from None
    except OSError:
        raise ValueError(f"{Path(path).name} is not a PNG image") from None
    if max(image.size) > MAX_IMAGE_SIDE:
        image.close()
        raise ValueError(too_big)
    return image


def check_frames(frames: Iterable[Frame]) -> tuple[Frame, ...]:
    """The same frames, if each lies inside a sound image. Raises ValueError."""
    frames = tuple(frames)
    sizes = {path: _size_of(path) for path in dict.fromkeys(frame.image for frame in frames)}
    for index, frame in enumerate(frames):
        if frame.rect:
            left, top, width, height = frame.rect
            if frame.rotated:
                width, height = height, width
            most_x, most_y = sizes[frame.image]
            if min(left, top) < 0 or left + width > most_x or top + height > most_y:
                raise ValueError(
                    f"the rectangle of frame {index}, {list(frame.rect)}, is outside "
                    f"{Path(frame.image).name}, which is {most_x}x{most_y}"
                )
    return frames


def _size_of(path: str) -> tuple[int, int]:
    with open_image(path) as image:
        try:
            image.verify()
        except (OSError, SyntaxError, IndexError):
            raise ValueError(f"{Path(path).name} is damaged or cut off") from None
        return image.width, image.height


def check_sound(path: str) -> None:
    """Raises ValueError unless it is a short WAV file that plays everywhere."""
    name = Path(path).name
    try:
        with wave.open(path) as sound:
            shape = sound.getparams()
    except (wave.Error, EOFError, OSError, RuntimeError):
        raise ValueError(f"{name} is not an uncompressed WAV file") from None
    if shape.sampwidth > 2 or shape.nchannels > 2 or not 1000 <= shape.framerate <= 192_000:
        raise ValueError(f"{name} must be 8 or 16 bits, mono or stereo, at 1 to 192 kHz")
    if not 0 < shape.nframes <= MAX_SOUND_SECONDS * shape.framerate:
        raise ValueError(f"{name} is empty, or over the limit of {MAX_SOUND_SECONDS} seconds")
