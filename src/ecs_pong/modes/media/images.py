"""Reads image files with Pillow, as 8-bit sRGB with alpha, whatever they were saved as."""

import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError
from PIL.ImageFile import ImageFile
from PIL.PngImagePlugin import PngImageFile

from ecs_pong.modes.reading.source import cached_until_changed
from ecs_pong.sim.components.looks import MAX_FRAMES, MAX_IMAGE_SIDE, Frame

MAX_PIXELS = 128_000_000  # Over all frames: half a gigabyte of texture.

# A mode runs no code. EPS is run by Ghostscript and WMF by Windows, and IPTC can hold either.
_PROGRAMS = ("EPS", "WMF", "IPTC")
# The further pictures of other formats are layers, pages or previews.
_ANIMATED = ("GIF", "PNG", "WEBP", "AVIF", "FLI")
_USUAL_SECONDS = 0.1
# Pillow brings these PNG samples to 8 bits, but not the value that marks one as transparent.
_TO_8_BITS = {"1": 255, "L;2": 85, "L;4": 17, "RGB;16B": 1 / 256}


class ImageInfo(NamedTuple):
    width: int
    height: int
    durations: tuple[float, ...]  # Seconds for each page. A still image has one.


class _LimitError(ValueError):
    pass


def read_pages(path: str) -> Iterator[tuple[Image.Image, float]]:
    """Each picture of an animation with its seconds, or the only one. Raises ValueError."""
    with _opened(path) as image:
        scale = _TO_8_BITS.get(str(image.tile[0].args), 1) if image.format == "PNG" else 1
        is_turned = _is_turned(image)
        for number, page in enumerate(_page_numbers(image), 1):
            image.seek(page)
            _check_limits(image, number)  # A later page of a GIF can make it larger.
            image.load()
            picture = _as_rgba(image.copy(), scale)
            if is_turned:
                picture.info["exif"] = image.getexif().tobytes()
                picture = ImageOps.exif_transpose(picture)
            # Browsers take a GIF's delay of 10 ms or less to mean that none was set.
            milliseconds = image.info.get("duration") or 0
            is_set = milliseconds > (10 if image.format == "GIF" else 0)
            yield picture, milliseconds / 1000 if is_set else _USUAL_SECONDS


@cached_until_changed
def image_info(path: str) -> ImageInfo:
    """Also checks that the file is whole, so that it cannot fail in play. Raises ValueError."""
    with _opened(path) as image:
        if image.format == "PNG" and len(_page_numbers(image)) == 1 and not _is_turned(image):
            image.verify()  # Its checksums are far quicker than decoding it.
            return ImageInfo(*image.size, (_USUAL_SECONDS,))
    sizes, durations = zip(*((page.size, time) for page, time in read_pages(path)), strict=True)
    width, height = sizes[0]
    return ImageInfo(width, height, durations)


def check_frames(frames: Iterable[Frame]) -> tuple[Frame, ...]:
    """The same frames, if each lies inside a readable image. Raises ValueError."""
    frames = tuple(frames)
    infos = {path: image_info(path) for path in dict.fromkeys(frame.image for frame in frames)}
    for index, frame in enumerate(frames):
        name, info = Path(frame.image).name, infos[frame.image]
        if frame.page >= len(info.durations):
            raise ValueError(f"the last page of {name} is {len(info.durations) - 1}")
        if frame.rect:
            left, top, width, height = frame.rect
            if frame.rotated:
                width, height = height, width
            if min(left, top) < 0 or left + width > info.width or top + height > info.height:
                raise ValueError(
                    f"the rectangle of frame {index}, {list(frame.rect)}, is outside "
                    f"{name}, which is {info.width}x{info.height}"
                )
    return frames


@contextmanager
def _opened(path: str) -> Iterator[ImageFile]:
    """Whatever goes wrong inside becomes a ValueError that names the file."""
    name = Path(path).name
    try:
        with warnings.catch_warnings(action="ignore"):  # Our limits are lower than Pillow's.
            image = _open(path)
        with image:
            _check_limits(image, len(_page_numbers(image)))
            yield image
    except _LimitError as error:
        raise ValueError(f"{name} is over the limit of {error}") from None
    except Image.DecompressionBombError:
        raise ValueError(f"{name} is over the limit of {MAX_IMAGE_SIDE} pixels a side") from None
    except UnidentifiedImageError:
        raise ValueError(f"{name} is not an image that can be read; save it as PNG") from None
    except Exception as error:  # Each of Pillow's readers fails in ways of its own.
        cause = getattr(error, "strerror", None)
        problem = f"cannot be read: {cause}" if cause else "is damaged or cut off"
        raise ValueError(f"{name} {problem}") from None


def _open(path: str) -> ImageFile:
    with suppress(SyntaxError):  # It is not a PNG. Importing other readers would slow the launch.
        return PngImageFile(path)
    Image.init()
    return Image.open(path, formats=[each for each in Image.ID if each not in _PROGRAMS])


def _check_limits(image: Image.Image, pages: int) -> None:
    if max(image.size) > MAX_IMAGE_SIDE:
        raise _LimitError(f"{MAX_IMAGE_SIDE} pixels a side")
    if pages > MAX_FRAMES:
        raise _LimitError(f"{MAX_FRAMES:,} frames")
    if pages * image.width * image.height > MAX_PIXELS:
        raise _LimitError(f"{MAX_PIXELS:,} pixels over all its frames")


def _page_numbers(image: Image.Image) -> range:
    if image.format not in _ANIMATED:
        return range(image.tell(), image.tell() + 1)
    # An animated PNG may begin with a still for programs that cannot play it.
    return range(bool(image.info.get("default_image")), getattr(image, "n_frames", 1))


def _is_turned(image: Image.Image) -> bool:
    """Whether its header says which way up it goes, as a camera's does."""
    return bool(Image.Image.getexif(image).get(ExifTags.Base.Orientation, 1) != 1)


def _as_rgba(image: Image.Image, transparency_scale: float) -> Image.Image:
    clear = image.info.get("transparency")
    if image.mode[0] in "IF":
        return _deep_gray_as_rgba(image, clear)
    if clear is not None and transparency_scale != 1:
        parts = clear if isinstance(clear, tuple) else (clear,)
        scaled = tuple(min(int(part * transparency_scale), 255) for part in parts)
        image.info["transparency"] = scaled if image.mode == "RGB" else scaled[0]
    rgba = image if image.mode == "RGBA" else image.convert("RGBA")
    if profile := image.info.get("icc_profile"):
        from PIL import ImageCms

        colors = image if image.mode == "CMYK" else rgba.convert("RGB")
        with suppress(ImageCms.PyCMSError):  # Viewers too ignore a profile that does not fit.
            srgb = ImageCms.createProfile("sRGB")
            if shown := ImageCms.profileToProfile(colors, BytesIO(profile), srgb, outputMode="RGB"):
                shown.putalpha(rgba.getchannel("A"))
                return shown
    return rgba


def _deep_gray_as_rgba(image: Image.Image, clear: int | None) -> Image.Image:
    """Pillow's own conversion clips 16-bit and floating-point samples, and does not scale them."""
    import numpy as np  # Slow to import, and seldom needed here.

    samples = np.asarray(image)
    white = 1.0 if image.mode == "F" else 65535
    if samples.max() > white:  # 32-bit integers, or floats that count to 255.
        white = 255 if image.mode == "F" else 2**31 - 1
    gray = (np.nan_to_num(samples / np.float32(white)).clip(0, 1) * 255).round().astype(np.uint8)
    alpha = np.full_like(gray, 255)
    if clear is not None:
        alpha[samples == clear] = 0
    return Image.fromarray(np.dstack([gray, gray, gray, alpha]))
