"""Reads sprite sheets as Aseprite and TexturePacker export them."""

from dataclasses import dataclass, replace
from pathlib import Path, PureWindowsPath
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from ecs_pong.modes import folders
from ecs_pong.modes.media import check_frames
from ecs_pong.modes.problems import ModeError
from ecs_pong.modes.source import read_text
from ecs_pong.sim.components import Point
from ecs_pong.sim.components.looks import MAX_IMAGE_SIDE, Frame, Play

MAX_FRAMES = 2000

_Pixels = Annotated[int, Field(ge=-MAX_IMAGE_SIDE, le=MAX_IMAGE_SIDE)]
_Size = Annotated[int, Field(ge=0, le=MAX_IMAGE_SIDE)]
_Offset = Annotated[float, Field(ge=-MAX_IMAGE_SIDE, le=MAX_IMAGE_SIDE)]


class _Model(BaseModel):
    model_config = ConfigDict(defer_build=True)


class _Rect(_Model):
    x: _Pixels = 0
    y: _Pixels = 0
    w: _Size
    h: _Size


class _Pivot(_Model):
    x: _Offset
    y: _Offset


class _Frame(_Model):
    filename: str = ""
    frame: _Rect
    rotated: bool = False
    placed: _Rect | None = Field(None, alias="spriteSourceSize")
    canvas: _Rect | None = Field(None, alias="sourceSize")
    milliseconds: float = Field(100, alias="duration", ge=1, le=86_400_000)
    pivot: _Pivot | None = None
    anchor: _Pivot | None = None


class _Tag(_Model):
    name: str
    first: int = Field(alias="from", ge=0)
    last: int = Field(alias="to", ge=0)
    direction: Literal["forward", "reverse", "pingpong", "pingpong_reverse"] = "forward"
    repeat: int = Field(0, ge=0, le=100)


class _SliceKey(_Model):
    frame: int = 0
    bounds: _Rect
    pivot: _Pivot | None = None


class _Slice(_Model):
    name: str
    keys: list[_SliceKey]

    def at(self, index: int) -> _SliceKey | None:
        """A key holds from its own frame until the next key's."""
        return next((key for key in reversed(self.keys) if key.frame <= index), None)


class _Meta(_Model):
    app: str = ""
    image: str = ""
    tags: list[_Tag] = Field([], alias="frameTags", max_length=500)
    slices: list[_Slice] = Field([], max_length=200)


class _Export(_Model):
    frames: list[_Frame] = Field(min_length=1, max_length=MAX_FRAMES)
    animations: dict[str, list[str]] = {}
    meta: _Meta = Field(default_factory=lambda: _Meta.model_validate({}))

    @field_validator("frames", mode="before")
    @classmethod
    def _listed(cls, frames: object) -> object:
        if isinstance(frames, dict) and all(isinstance(each, dict) for each in frames.values()):
            return [{"filename": name, **each} for name, each in frames.items()]
        return frames


class Reel(NamedTuple):
    """Frames in the order in which they play."""

    frames: tuple[Frame, ...]
    play: Play = "loop"


@dataclass(frozen=True)
class Sheet:
    everything: Reel
    clips: dict[str, Reel]

    def clip(self, name: str) -> Reel | None:
        """By its exact name, or else in any letter case."""
        others = (reel for each, reel in self.clips.items() if each.lower() == name.lower())
        return self.clips.get(name) or next(others, None)


def read_sheet(path: Path, root: Path) -> Sheet:
    """Its image must lie under `root`, or be shipped. Raises ValueError, naming file and cause."""
    try:
        if path.suffix.lower() != ".json":
            return Sheet(Reel(check_frames([Frame(str(path))])), {})
        return _sheet(_Export.model_validate_json(read_text(path)), path, root)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "not an Aseprite or TexturePacker export"
        raise ValueError(f"{path.name}: {place}: {first['msg']}") from None
    except ModeError as error:
        raise ValueError(f"{path.name}: {error.problems[0].message}") from None
    except ValueError as error:
        raise ValueError(f"{path.name}: {error}") from None


def _sheet(export: _Export, path: Path, root: Path) -> Sheet:
    meta = export.meta
    image = _image_for(path, meta.image, root)
    frames = check_frames(
        [_frame(each, index, image, meta) for index, each in enumerate(export.frames)]
    )
    named = {each.filename: frame for each, frame in zip(export.frames, frames, strict=True)}
    clips = {name: Reel((frame,)) for name, frame in named.items() if name}
    for part in meta.slices:
        keyed = [(frame, part.at(index)) for index, frame in enumerate(frames)]
        if cut := tuple(_sliced(frame, key) for frame, key in keyed if key and key.bounds.w):
            clips[part.name] = Reel(cut)
    for name, members in export.animations.items():
        if unknown := [member for member in members if member not in named]:
            raise ValueError(f"the animation {name!r} names {unknown[0]!r}, which is not a frame")
        if members:
            clips[name] = Reel(tuple(named[member] for member in members))
    for tag in meta.tags:
        clips[tag.name] = _tagged(tag, frames)
    return Sheet(Reel(frames), clips)


def _image_for(sheet: Path, named: str, root: Path) -> str:
    """Exporters leave the image's path out, or give it as it was on the artist's machine."""
    bare = PureWindowsPath(named).name
    for reference in filter(None, (named, bare, f"{sheet.stem}.png")):
        try:
            return str(folders.media_file(reference, sheet.parent, root))
        except ValueError:
            continue
    raise ValueError(f"its image {bare or sheet.stem + '.png'!r} is missing from its folder")


def _frame(exported: _Frame, index: int, image: str, meta: _Meta) -> Frame:
    rect = exported.frame
    placed, canvas = exported.placed or _Rect(w=0, h=0), exported.canvas or rect
    if not (rect.w and rect.h and canvas.w and canvas.h):
        raise ValueError(f"frame {index} has no size")
    pivot = Point(0.5, 0.5)
    if given := exported.pivot or exported.anchor:
        pivot = Point(given.x, given.y)
    for key in (part.at(index) for part in meta.slices):
        if key and key.pivot:
            x, y = key.bounds.x + key.pivot.x, key.bounds.y + key.pivot.y
            pivot = Point(x / canvas.w, y / canvas.h)
            break
    return Frame(
        image,
        (rect.x, rect.y, rect.w, rect.h),
        pivot,
        exported.milliseconds / 1000,
        exported.rotated,
        (placed.x, placed.y, canvas.w, canvas.h),
        pixelated="aseprite" in meta.app.lower(),
    )


def _sliced(frame: Frame, key: _SliceKey) -> Frame:
    box, pivot = key.bounds, key.pivot
    canvas = frame.canvas[0] - box.x, frame.canvas[1] - box.y, box.w, box.h
    middle = Point(pivot.x / box.w, pivot.y / box.h) if pivot and box.h else Point(0.5, 0.5)
    return replace(frame, canvas=canvas, pivot=middle)


def _tagged(tag: _Tag, frames: tuple[Frame, ...]) -> Reel:
    if not tag.first <= tag.last < len(frames):
        raise ValueError(
            f"the tag {tag.name!r} runs from frame {tag.first} to {tag.last}, "
            f"but the last frame is {len(frames) - 1}"
        )
    run = frames[tag.first : tag.last + 1]
    if tag.direction.endswith("reverse"):
        run = run[::-1]
    bounces = tag.direction.startswith("pingpong")
    if not tag.repeat:
        return Reel(run, "pingpong" if bounces else "loop")
    played = run
    for count in range(1, tag.repeat):  # Aseprite counts each way of a ping-pong as one.
        played += (run[::-1] if count % 2 else run)[1:] if bounces else run
    return Reel(played, "once")
