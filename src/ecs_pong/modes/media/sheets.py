"""Turns sprite sheets into frames: JSON exports, still and animated images, and plain grids."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from ecs_pong.ecs.names import suggestion
from ecs_pong.modes import folders
from ecs_pong.modes.media.images import check_frames, image_info
from ecs_pong.modes.media.sheet_json import Export, Meta, PackedFrame, Rect, Slice, Tag, read_export
from ecs_pong.modes.reading.source import cached_until_changed
from ecs_pong.sim.components import Point
from ecs_pong.sim.components.looks import MAX_FRAMES, Frame, Play, SheetGrid

_PIXEL_ART_TOOLS = re.compile("aseprite|libresprite|piskel|pixel|pixil|pyxel", re.IGNORECASE)
_DIRECTIONS = ("forward", "reverse", "pingpong", "pingpong_reverse")
_MOST_REPEATED_FRAMES = 200_000


class FrameSequence(NamedTuple):
    """Frames in the order in which they play."""

    frames: tuple[Frame, ...]
    play: Play = "loop"


@dataclass(frozen=True)
class Sheet:
    """A clip is built when it is first asked for, so a faulty one harms only what uses it."""

    name: str
    everything: FrameSequence
    clips: dict[str, Callable[[], FrameSequence]] = field(default_factory=dict)
    _built: dict[str, FrameSequence] = field(default_factory=dict)

    def require(self, name: str) -> FrameSequence:
        """A clip by its exact name, or else in any letter case. Raises ValueError."""
        if name not in self._built:
            others = (build for each, build in self.clips.items() if each.lower() == name.lower())
            build = self.clips.get(name) or next(others, None)
            if build is None:
                advice = suggestion(name, reversed(self.clips))
                raise ValueError(f"{self.name} has no clip {name!r}; {advice}")
            try:
                self._built[name] = build()
            except ValueError as error:
                raise ValueError(f"{self.name}: {error}") from None
        return self._built[name]

    def clip(self, name: str) -> FrameSequence | None:
        with suppress(ValueError):
            return self.require(name)
        return None


def is_export(path: str | Path) -> bool:
    return Path(path).suffix.lower() == ".json"


def read_sheet(path: Path, root: Path) -> Sheet:
    """Its image must lie under `root`, or be shipped. Raises ValueError, naming file and cause."""
    if not is_export(path):
        pages = enumerate(image_info(str(path)).durations)
        frames = tuple(Frame(str(path), duration=seconds, page=page) for page, seconds in pages)
        return Sheet(path.name, FrameSequence(frames))
    try:
        return _exported(read_export(path), path, root)
    except ValueError as error:
        raise ValueError(f"{path.name}: {error}") from None


def cut_grid(image: str, grid: SheetGrid) -> FrameSequence:
    """Raises ValueError."""
    name = Path(image).name
    if is_export(image):
        raise ValueError(f"a grid is for a plain image, and {name} lists its own frames")
    width, height, _ = image_info(image)
    lefts = range(grid.margin, width - grid.width + 1, grid.width + grid.spacing)
    tops = range(grid.margin, height - grid.height + 1, grid.height + grid.spacing)
    count = len(lefts) * len(tops)
    cells: Sequence[int] = grid.cells or range(count)
    if not count:
        raise ValueError(f"no cell of this size fits in {name}, which is {width}x{height}")
    if len(cells) > MAX_FRAMES:
        raise ValueError(f"the grid is over the limit of {MAX_FRAMES:,} frames")
    if max(cells) >= count:
        raise ValueError(f"{name} has no cell {max(cells)}; they run from 0 to {count - 1}")
    corners = ((lefts[cell % len(lefts)], tops[cell // len(lefts)]) for cell in cells)
    rects = ((left, top, grid.width, grid.height) for left, top in corners)
    return FrameSequence(tuple(Frame(image, rect, duration=grid.duration) for rect in rects))


@cached_until_changed
def clip_names(path: str) -> frozenset[str]:
    """In lower case. A plain image has none, and nor has a file that cannot be read."""
    with suppress(ValueError):
        if is_export(path):
            return frozenset(map(str.lower, _clips(read_export(Path(path)), ())))
    return frozenset()


def _exported(export: Export, path: Path, root: Path) -> Sheet:
    frames: list[Frame] = []
    for texture in export.all_textures():
        image = image_for(path, texture.image or export.meta.image, root)
        for packed in texture.frames:
            frames.append(_frame(packed, len(frames), image, export.meta))
    checked = check_frames(frames)
    return Sheet(path.name, FrameSequence(checked), _clips(export, checked))


def _clips(export: Export, frames: tuple[Frame, ...]) -> dict[str, Callable[[], FrameSequence]]:
    """How to build each clip. Where names clash, the later kind wins."""
    numbers: dict[str, list[int]] = {}
    for number, packed in enumerate(export.all_frames()):
        numbers.setdefault(packed.filename, []).append(number)

    def named(name: str, members: list[str]) -> FrameSequence:
        if unknown := [member for member in members if member not in numbers]:
            raise ValueError(f"the animation {name!r} names {unknown[0]!r}, which is not a frame")
        if sum(len(numbers[member]) for member in members) > _MOST_REPEATED_FRAMES:
            raise ValueError(f"{name!r} is over the limit of {_MOST_REPEATED_FRAMES:,} frames")
        return FrameSequence(
            tuple(frames[number] for member in members for number in numbers[member])
        )

    return {
        **{name: partial(named, name, [name]) for name in numbers if name},
        **{each.name: partial(_sliced, each, frames) for each in export.meta.slices},
        **{name: partial(named, name, run) for name, run in export.animations.items() if run},
        **{tag.name: partial(_tagged, tag, frames) for tag in export.meta.tags},
    }


def image_for(sheet: Path, named: str, root: Path) -> str:
    """Exporters leave the image's path out, or give it as it was on the artist's machine."""
    bare = PureWindowsPath(named).name
    for reference in filter(None, (named, bare, f"{sheet.stem}.png")):
        with suppress(ValueError):
            return str(folders.media_file(reference, sheet.parent, root))
    raise ValueError(f"its image {bare or sheet.stem + '.png'!r} is missing from its folder")


def _frame(packed: PackedFrame, index: int, image: str, meta: Meta) -> Frame:
    rect = packed.frame
    placed, canvas = packed.placed or Rect(w=0, h=0), packed.canvas or rect
    if not (canvas.w and canvas.h):
        raise ValueError(f"frame {index} has no size")
    if not (rect.w and rect.h):  # It is blank, and was trimmed away: a pixel off the canvas.
        rect, placed = Rect(w=1, h=1), Rect(x=-1, y=-1, w=1, h=1)
    pivot = Point(0.5, 0.5)
    if given := packed.pivot or packed.anchor:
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
        packed.milliseconds / 1000,
        packed.rotated,
        (placed.x, placed.y, canvas.w, canvas.h),
        pixelated=bool(_PIXEL_ART_TOOLS.search(meta.app)),
    )


def _sliced(part: Slice, frames: tuple[Frame, ...]) -> FrameSequence:
    cut = []
    for index, frame in enumerate(frames):
        if (key := part.at(index)) and key.bounds.w and key.bounds.h:
            box, pivot = key.bounds, key.pivot
            canvas = frame.canvas[0] - box.x, frame.canvas[1] - box.y, box.w, box.h
            middle = Point(pivot.x / box.w, pivot.y / box.h) if pivot else Point(0.5, 0.5)
            cut.append(replace(frame, canvas=canvas, pivot=middle))
    if not cut:
        raise ValueError(f"the slice {part.name!r} is in none of the frames")
    return FrameSequence(tuple(cut))


def _tagged(tag: Tag, frames: tuple[Frame, ...]) -> FrameSequence:
    if not 0 <= tag.first <= tag.last < len(frames):
        raise ValueError(
            f"the tag {tag.name!r} runs from frame {tag.first} to {tag.last}, "
            f"but the last frame is {len(frames) - 1}"
        )
    direction = tag.direction.strip().lower()
    if direction not in _DIRECTIONS:
        advice = suggestion(direction, _DIRECTIONS)
        raise ValueError(f"the tag {tag.name!r} has the direction {direction!r}; {advice}")
    run = frames[tag.first : tag.last + 1]
    if direction.endswith("reverse"):
        run = run[::-1]
    bounces = direction.startswith("pingpong")
    if not tag.repeat:
        return FrameSequence(run, "pingpong" if bounces else "loop")
    if tag.repeat * len(run) > _MOST_REPEATED_FRAMES:
        raise ValueError(f"{tag.name!r} is over the limit of {_MOST_REPEATED_FRAMES:,} frames")
    played = list(run)
    for count in range(1, tag.repeat):  # Aseprite counts each way of a ping-pong as one.
        played += (run[::-1] if count % 2 else run)[1:] if bounces else run
    return FrameSequence(tuple(played), "once")
