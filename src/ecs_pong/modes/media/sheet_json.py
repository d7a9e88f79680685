"""The JSON that Aseprite, TexturePacker and the tools that follow them export."""

import json
import sys
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Annotated, Any

from pydantic_core import ValidationError

from ecs_pong.ecs.declare import Bounds
from ecs_pong.modes.problems import ModeError
from ecs_pong.modes.reading.source import read_text
from ecs_pong.modes.reading.validation import validator
from ecs_pong.sim.components.looks import MAX_FRAMES, MAX_IMAGE_SIDE

_Pixels = Annotated[int, Bounds(-MAX_IMAGE_SIDE, MAX_IMAGE_SIDE)]
_Size = Annotated[int, Bounds(0, MAX_IMAGE_SIDE)]
_Offset = Annotated[float, Bounds(-MAX_IMAGE_SIDE, MAX_IMAGE_SIDE)]


class _Record:
    """A field's `key` is its name in the file."""

    unknown_keys = "ignore"


@dataclass(kw_only=True)
class Rect(_Record):
    x: _Pixels = 0
    y: _Pixels = 0
    w: _Size
    h: _Size


@dataclass
class Pivot(_Record):
    x: _Offset
    y: _Offset


@dataclass(kw_only=True)
class PackedFrame(_Record):
    filename: str = ""
    frame: Rect
    rotated: bool = False
    placed: Rect | None = field(default=None, metadata={"key": "spriteSourceSize"})
    canvas: Rect | None = field(default=None, metadata={"key": "sourceSize"})
    milliseconds: Annotated[float, Bounds(1, 86_400_000)] = field(
        default=100, metadata={"key": "duration"}
    )
    pivot: Pivot | None = None
    anchor: Pivot | None = None


@dataclass
class Tag(_Record):
    name: str
    first: int = field(metadata={"key": "from"})
    last: int = field(metadata={"key": "to"})
    direction: str = "forward"
    repeat: Annotated[int, Bounds(0, sys.maxsize)] = 0


@dataclass(kw_only=True)
class SliceKey(_Record):
    frame: int = 0
    bounds: Rect
    pivot: Pivot | None = None


@dataclass
class Slice(_Record):
    name: str
    keys: list[SliceKey]

    def at(self, index: int) -> SliceKey | None:
        """A key holds from its own frame until the next key's."""
        return next((key for key in reversed(self.keys) if key.frame <= index), None)


@dataclass
class Meta(_Record):
    app: str = ""
    image: str = ""
    tags: Annotated[tuple[Tag, ...], Bounds(0, 500)] = field(
        default=(), metadata={"key": "frameTags"}
    )
    slices: Annotated[tuple[Slice, ...], Bounds(0, 200)] = ()


def _listed(frames: object) -> object:
    if isinstance(frames, _Object) and all(isinstance(it, dict) for _, it in frames.pairs):
        return [{"filename": name, **each} for name, each in frames.pairs]
    return frames


@dataclass
class Texture(_Record):
    """One image, and the frames in it."""

    image: str = ""
    frames: Annotated[tuple[PackedFrame, ...], Bounds(0, MAX_FRAMES)] = field(
        default=(), metadata={"prepare": _listed}
    )


@dataclass
class Export(Texture):
    """The frames are at the top or, in the layout for Phaser 3, in a list of textures."""

    textures: Annotated[tuple[Texture, ...], Bounds(0, MAX_FRAMES)] = ()
    animations: dict[str, list[str]] = field(default_factory=dict)
    meta: Meta = field(default_factory=Meta)

    def all_textures(self) -> list[Texture]:
        return [texture for texture in (self, *self.textures) if texture.frames]

    def all_frames(self) -> list[PackedFrame]:
        return [frame for texture in self.all_textures() for frame in texture.frames]

    def as_json(self) -> str:
        return json.dumps(self, default=_without_defaults, indent=1)


def _without_defaults(record: Any) -> dict[str, Any]:
    given = [(it, getattr(record, it.name)) for it in fields(record)]
    return {it.metadata.get("key", it.name): value for it, value in given if value != it.default}


class _Object(dict[str, Any]):
    """A JSON object that keeps repeated keys. Aseprite can give every frame the same name."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        self.pairs = [(key, value) for key, value in pairs if value is not None]  # As if left out.
        super().__init__(self.pairs)


def read_export(path: Path) -> Export:
    """Raises ValueError."""
    unknown = "not an Aseprite or TexturePacker export"
    try:
        table = json.loads(read_text(path), object_pairs_hook=_Object)
        export: Export = validator(Export).validate_python(table)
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
