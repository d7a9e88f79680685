"""Frames as textures on the graphics card."""

from collections.abc import Iterable

import arcade
from arcade.gl import Texture2D
from PIL import Image

from ecs_pong.modes.media import open_image
from ecs_pong.modes.problems import ModeError
from ecs_pong.sim.components.looks import Frame

_MOST_PIXELS = 128_000_000  # Over all frames: half a gigabyte of texture.
_MOST_SHRINKING = 1.8  # A texture much bigger than it is shown would shimmer.
_SHARP_PIXELS = 256  # Pixel art is enlarged to about this, so that its edges stay crisp but even.


def cut_out(frame: Frame, image: Image.Image) -> Image.Image:
    """A frame as the artist drew it, before it was trimmed, turned and packed."""
    if frame.rect:
        left, top, width, height = frame.rect
        if frame.rotated:
            width, height = height, width
        image = image.crop((left, top, left + width, top + height))
    image = image.convert("RGBA")
    if frame.rotated:
        image = image.transpose(Image.Transpose.ROTATE_90)
    if frame.canvas and frame.canvas != (0, 0, *image.size):
        left, top, width, height = frame.canvas
        image = image.crop((-left, -top, width - left, height - top))
    return image


class Picture:
    """A frame, at whichever size is needed.

    Choosing that here, and not per pixel with mipmaps, is a third faster on software OpenGL,
    and keeps a stretched picture sharp along its long side.
    """

    def __init__(self, context: arcade.ArcadeContext, frame: Frame, image: Image.Image) -> None:
        image = cut_out(frame, image)
        self.width, self.height = image.size
        self.pivot = complex(frame.pivot.x, frame.pivot.y)
        if frame.pixelated:
            times = max(1, _SHARP_PIXELS // max(image.size))
            image = image.resize(
                (self.width * times, self.height * times), Image.Resampling.NEAREST
            )
        self.image = image
        self._context = context
        self._textures: dict[tuple[int, int], Texture2D] = {}

    def texture(self, width: float, height: float) -> Texture2D:
        """For showing at this size in pixels: the image, halved as often as it can bear."""
        halvings = (
            int(self.image.width / (width * _MOST_SHRINKING + 1)).bit_length(),
            int(self.image.height / (height * _MOST_SHRINKING + 1)).bit_length(),
        )
        if halvings not in self._textures:
            size = max(1, self.image.width >> halvings[0]), max(1, self.image.height >> halvings[1])
            smaller = self.image.convert("RGBa").resize(size, Image.Resampling.BOX)
            self._textures[halvings] = upload(self._context, smaller)
        return self._textures[halvings]


def upload(context: arcade.ArcadeContext, premultiplied: Image.Image) -> Texture2D:
    edge = context.CLAMP_TO_EDGE
    return context.texture(
        premultiplied.size, data=premultiplied.tobytes(), wrap_x=edge, wrap_y=edge
    )


class Pictures:
    """Each frame is cut out once."""

    def __init__(self, context: arcade.ArcadeContext) -> None:
        self._context = context
        self._pictures: dict[Frame, Picture] = {}

    def __getitem__(self, frame: Frame) -> Picture:
        try:
            return self._pictures[frame]
        except KeyError:
            self.load([frame])
            return self._pictures[frame]

    def load(self, frames: Iterable[Frame]) -> None:
        """Call before play, so that nothing is read in the middle of it. Raises ModeError."""
        by_image: dict[str, dict[Frame, None]] = {}
        for frame in frames:
            if frame not in self._pictures:
                by_image.setdefault(frame.image, {})[frame] = None
        pixels = 0
        for path, wanted in by_image.items():
            try:
                with open_image(path) as image:
                    for frame in wanted:
                        self._pictures[frame] = picture = Picture(self._context, frame, image)
                        pixels += picture.image.width * picture.image.height
                        if pixels > _MOST_PIXELS:
                            raise ValueError(
                                f"the art is over the limit of {_MOST_PIXELS:,} pixels"
                            )
            except (OSError, ValueError) as error:
                raise ModeError.at(path, str(error)) from None

    def forget(self) -> None:
        self._pictures.clear()
