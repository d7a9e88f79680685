"""Frames as textures on the graphics card."""

from collections.abc import Iterable
from itertools import islice

import arcade
from arcade.gl import Texture2D
from PIL import Image

from ecs_pong.modes.media.images import read_pages
from ecs_pong.modes.problems import ModeError
from ecs_pong.sim.components.looks import MAX_IMAGE_SIDE, Frame

_MAX_SHRINKING = 1.8  # A texture much bigger than it is shown would shimmer.
_SUBTEXELS = 4


def cut_out(frame: Frame, image: Image.Image) -> Image.Image:
    """A frame as the artist drew it, before it was trimmed, turned and packed."""
    if frame.rect:
        left, top, width, height = frame.rect
        if frame.rotated:
            width, height = height, width
        image = image.crop((left, top, left + width, top + height))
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
        self._pixelated = frame.pixelated
        self.image = image
        self._context = context
        self._textures: dict[tuple[int, int, bool, bool], Texture2D] = {}

    def texture(self, width: float, height: float, crowd: bool = False) -> Texture2D:
        """For showing at this size in pixels: the nearest mipmap level, made on demand.

        A crowd's is interpolated here, once, which saves software OpenGL a fifth of its time.
        """
        across = int(self.width / (width * _MAX_SHRINKING + 1)).bit_length()
        down = int(self.height / (height * _MAX_SHRINKING + 1)).bit_length()
        is_sharp = self._pixelated and (width >= self.width or height >= self.height)
        key = across, down, is_sharp, crowd
        if key not in self._textures:
            size = max(1, self.width >> across), max(1, self.height >> down)
            smaller = self.image.convert("RGBa").resize(size, Image.Resampling.BOX)
            if crowd and not is_sharp:
                finer = size[0] * _SUBTEXELS, size[1] * _SUBTEXELS
                smaller = smaller.resize(finer, Image.Resampling.BILINEAR)
            self._textures[key] = texture = upload(self._context, smaller)
            if is_sharp or crowd:
                texture.filter = self._context.NEAREST, self._context.NEAREST
        return self._textures[key]


class Prescaled(Picture):
    """A picture that fills the court, resized once to the very pixels that it covers.

    Software OpenGL would take twice as long to smooth it afresh in every frame.
    """

    def __init__(self, picture: Picture) -> None:
        super().__init__(picture._context, Frame("", pixelated=picture._pixelated), picture.image)
        self.pivot = picture.pivot
        self._size = 0, 0
        self._exact: Texture2D | None = None

    def texture(self, width: float, height: float, crowd: bool = False) -> Texture2D:
        size = round(width), round(height)
        if self._pixelated or not 0 < min(size) <= max(size) <= MAX_IMAGE_SIDE:
            return super().texture(width, height)
        if size != self._size:
            resized = self.image.convert("RGBa").resize(size, Image.Resampling.BILINEAR)
            self._size, self._exact = size, upload(self._context, resized)
            self._exact.filter = self._context.NEAREST, self._context.NEAREST
        assert self._exact
        return self._exact


def upload(context: arcade.ArcadeContext, premultiplied: Image.Image) -> Texture2D:
    edge = context.CLAMP_TO_EDGE
    return context.texture(
        premultiplied.size, data=premultiplied.tobytes(), wrap_x=edge, wrap_y=edge
    )


class Pictures:
    """A cache of pictures, by frame."""

    def __init__(self, context: arcade.ArcadeContext) -> None:
        self._context = context
        self._pictures: dict[Frame, Picture] = {}

    def __getitem__(self, frame: Frame) -> Picture:
        if picture := self._pictures.get(frame):
            return picture
        self.load([frame])
        return self._pictures[frame]

    def load(self, frames: Iterable[Frame]) -> None:
        """Call before play, so that nothing is read in the middle of it. Raises ModeError."""
        by_image: dict[str, dict[int, set[Frame]]] = {}
        for frame in frames:
            if frame not in self._pictures:
                by_image.setdefault(frame.image, {}).setdefault(frame.page, set()).add(frame)
        for path, by_page in by_image.items():
            try:
                for page, (image, _) in enumerate(islice(read_pages(path), max(by_page) + 1)):
                    for frame in by_page.pop(page, ()):
                        self._pictures[frame] = Picture(self._context, frame, image)
                if by_page:
                    raise ValueError("it has fewer frames than when it was first read")
            except ValueError as error:
                raise ModeError.at(path, str(error)) from None

    def clear_cache(self) -> None:
        self._pictures.clear()
