"""The JSON that Aseprite, TexturePacker and the tools that follow them export."""

import json
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from ecs_pong.modes.problems import ModeError
from ecs_pong.modes.reading.source import read_text
from ecs_pong.sim.components.looks import MAX_FRAMES, MAX_IMAGE_SIDE

_Pixels = Annotated[int, Field(ge=-MAX_IMAGE_SIDE, le=MAX_IMAGE_SIDE)]
_Size = Annotated[int, Field(ge=0, le=MAX_IMAGE_SIDE)]
_Offset = Annotated[float, Field(ge=-MAX_IMAGE_SIDE, le=MAX_IMAGE_SIDE)]


class _Model(BaseModel):
    model_config = ConfigDict(defer_build=True)


class Rect(_Model):
    x: _Pixels = 0
    y: _Pixels = 0
    w: _Size
    h: _Size


class Pivot(_Model):
    x: _Offset
    y: _Offset


class PackedFrame(_Model):
    filename: str = ""
    frame: Rect
    rotated: bool = False
    placed: Rect | None = Field(None, alias="spriteSourceSize")
    canvas: Rect | None = Field(None, alias="sourceSize")
    milliseconds: float = Field(100, alias="duration", ge=1, le=86_400_000)
    pivot: Pivot | None = None
    anchor: Pivot | None = None


class Tag(_Model):
    name: str
    first: int = Field(alias="from")
    last: int = Field(alias="to")
    direction: str = "forward"
    repeat: int = Field(0, ge=0)


class SliceKey(_Model):
    frame: int = 0
    bounds: Rect
    pivot: Pivot | None = None


class Slice(_Model):
    name: str
    keys: list[SliceKey]

    def at(self, index: int) -> SliceKey | None:
        """A key holds from its own frame until the next key's."""
        return next((key for key in reversed(self.keys) if key.frame <= index), None)


class Meta(_Model):
    app: str = ""
    image: str = ""
    tags: list[Tag] = Field([], alias="frameTags", max_length=500)
    slices: list[Slice] = Field([], max_length=200)


class Texture(_Model):
    """One image, and the frames in it."""

    image: str = ""
    frames: list[PackedFrame] = Field([], max_length=MAX_FRAMES)

    @field_validator("frames", mode="before")
    @classmethod
    def _listed(cls, frames: object) -> object:
        if isinstance(frames, _Object) and all(isinstance(it, dict) for _, it in frames.pairs):
            return [{"filename": name, **each} for name, each in frames.pairs]
        return frames


class Export(Texture):
    """The frames are at the top or, in the layout for Phaser 3, in a list of textures."""

    textures: list[Texture] = Field([], max_length=MAX_FRAMES)
    animations: dict[str, list[str]] = {}
    meta: Meta = Field(default_factory=lambda: Meta.model_validate({}))

    def all_textures(self) -> list[Texture]:
        return [texture for texture in (self, *self.textures) if texture.frames]

    def all_frames(self) -> list[PackedFrame]:
        return [frame for texture in self.all_textures() for frame in texture.frames]


class _Object(dict[str, Any]):
    """A JSON object that keeps repeated keys. Aseprite can give every frame the same name."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        self.pairs = [(key, value) for key, value in pairs if value is not None]  # As if left out.
        super().__init__(self.pairs)


def read_export(path: Path) -> Export:
    """Raises ValueError."""
    unknown = "not an Aseprite or TexturePacker export"
    try:
        export = Export.model_validate(json.loads(read_text(path), object_pairs_hook=_Object))
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise ValueError(f"{place}: {first['msg']}" if place else unknown) from None
    except ModeError as error:
        raise ValueError(error.problems[0].message) from None
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{unknown}: it is not valid JSON: {error}") from None
    count = len(export.all_frames())
    if not count:
        raise ValueError(f"{unknown}: it has no frames")
    if count > MAX_FRAMES:
        raise ValueError(f"it is over the limit of {MAX_FRAMES:,} frames")
    return export
