"""The window's icon."""

import sys
from functools import cache

from pyglet.image import ImageData

from ecs_pong.modes import folders
from ecs_pong.modes.media.images import read_pages

# pyglet converts it a pixel at a time, which delays the first frame. Only the Dock shows it large.
_SIZE = 256 if sys.platform == "darwin" else 48


@cache
def window_icon() -> ImageData:
    ((image, _),) = read_pages(str(folders.ASSETS / "sprites" / "icon.png"))
    pixels = image.resize((_SIZE, _SIZE)).tobytes()
    return ImageData(_SIZE, _SIZE, "RGBA", pixels, pitch=-4 * _SIZE)  # The top row is first.
