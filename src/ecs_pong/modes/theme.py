"""A theme: every colour, picture and sound that is not a mode's own."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Annotated, Literal

from ecs_pong.ecs.declare import Bounds, setting, table
from ecs_pong.modes import folders
from ecs_pong.modes.building.inherit import Layers, pruned, with_parents
from ecs_pong.modes.checks.misplaced import with_right_places
from ecs_pong.modes.drama import Drama
from ecs_pong.modes.media.art import AssetLoader, with_files
from ecs_pong.modes.media.sheets import Sheet
from ecs_pong.modes.problems import Fault, Key, ModeError
from ecs_pong.modes.reading import validation
from ecs_pong.modes.reading.source import cached_until_changed
from ecs_pong.sim.components import Effects, Sprite
from ecs_pong.sim.quantities import Color, File, Seconds, Share

MAX_TRACKS = 8
NEEDED_LOOKS = ("ball", "box", "circle")
NEEDED_CLIPS = ("spark", "trail", "life", "-", ":", *"0123456789")


@table
class Palette:
    """A theme's colours."""

    background: Color = setting("The court, and behind menus.")
    border: Color = setting("The bars beside the court.")
    text: Color = setting("Writing.")
    quiet: Color = setting("Less important writing.")
    accent: Color = setting("What is selected, and titles.")
    ball: Color = setting("Balls.")
    paddles: tuple[Color, ...] = setting("Paddles and goals: one for each side, in turn.")
    solid: Color = setting("Walls and obstacles.")
    item: tuple[Color, ...] = setting("Bricks, portals and pick-ups: one for each kind, in turn.")
    marking: Color = setting("Things with no collider, such as a net line.")
    score: Color | None = setting("Scores. Each side's own colour if left out.", None)

    def __post_init__(self) -> None:
        if not (self.paddles and self.item):
            raise ValueError("expected at least one colour each for paddles and item")


@table
class MusicTrack:
    """One layer of a piece of music. It loops, in step with the others."""

    sound: File = setting("A sound file of any length, such as OGG, MP3, FLAC or WAV.")
    rally: Annotated[int, Bounds(0, 1000)] = setting("The hits in a rally that bring it in.", 0)
    volume: Share = setting("0 is silent.", 1.0)


@table
class Music:
    """A theme's music. The tracks of a piece must have the same sample rate."""

    title: tuple[MusicTrack, ...] = setting("What plays in the menus.", ())
    play: tuple[MusicTrack, ...] = setting("What plays during a match.", ())

    def __post_init__(self) -> None:
        if max(len(self.title), len(self.play)) > MAX_TRACKS:
            raise ValueError(f"a piece is over the limit of {MAX_TRACKS} tracks")


@table
class Style:
    """A theme file."""

    sheet: File = setting(
        "Where its clips come from, with the digits, `life`, `spark` and `trail`."
    )
    colors: Palette = setting("Its colours.")
    looks: dict[str, Sprite] = setting(
        "A sprite for `ball`, `box` and `circle`; for any role, alone or with a shape, such as "
        "`goal` or `paddle_circle`; for `rounded`, `hollow`, `gate`, `waiting`, `spin`, `shot`, "
        "`crowd`, `edge`, `cracks`, `heat`, `smashed`, `backdrop` and `logo`; "
        "and any that modes name."
    )
    extends: str | None = setting("A theme to inherit from: a name or a relative path.", None)
    font: Literal["italic", "pixel", "sans"] = setting("The typeface.", "sans")
    mode_colors: bool = setting("Whether a mode's own colours are kept.", True)
    trail: Seconds = setting("How long a trail each ball leaves.", 0.0)
    score_size: Annotated[float, Bounds(0.2, 4)] = setting("Multiplies the size of scores.", 1.0)
    text_size: Annotated[float, Bounds(0.5, 1.3)] = setting("Multiplies that of menus.", 1.0)
    score_pop: Share = setting("How much a score swells when it changes.", 0.0)
    effects: Effects = setting("What each event shows and sounds.", Effects())
    music: Music = setting("Its music. It has none if left out.", Music())
    drama: Drama = setting("Rallies, match point, the winning shot and the celebration.", Drama())


@dataclass(frozen=True, eq=False)
class Theme:
    name: str
    style: Style
    sheet: Sheet
    files: tuple[str, ...]  # Its own, then those that it inherits from, then art and sound.


def load_theme(wanted: str | PathLike[str], within: Path | None = None) -> Theme:
    """By name or path. `within` is as for `with_parents`. Raises ModeError."""
    path = folders.find("theme", wanted)
    is_shipped_name = wanted == path.stem and folders.is_shipped(path)
    return _shipped(str(path)) if is_shipped_name else _load(path, within)


@cached_until_changed
def _shipped(path: str) -> Theme:
    """Nearly every mode is checked against the usual theme."""
    return _load(Path(path), None)


def _load(path: Path, within: Path | None) -> Theme:
    sources, asset_loader = with_parents("theme", path, within), AssetLoader()
    for source in sources:
        source.table = with_files(source.table, (), asset_loader.finder(source))
    layers = Layers(sources)
    faults: list[Fault] = []
    style = validation.read(Style, pruned(layers.table), (), faults)
    sheet = None
    if style and style.sheet:
        looks = {
            name: asset_loader.resolve(look, ("looks", name), faults)
            for name, look in style.looks.items()
        }
        style = replace(
            style, looks=looks, effects=asset_loader.resolve(style.effects, ("effects",), faults)
        )
        faults += [
            Fault(("looks", name), "is missing") for name in NEEDED_LOOKS if name not in looks
        ]
        faults += _music_faults(style.music.title, ("music", "title"))
        faults += _music_faults(style.music.play, ("music", "play"))
        try:
            sheet = asset_loader.sheet(style.sheet)
            for clip in filter(None, map(sheet.clip, NEEDED_CLIPS)):
                asset_loader.counted(clip.frames[:1])
        except ValueError as error:
            faults.append(Fault(("sheet",), str(error)))
        else:
            asset_loader.check_theme_references(looks, sheet, faults)
            if lacking := [name for name in NEEDED_CLIPS if not sheet.clip(name)]:
                faults.append(Fault(("sheet",), f"it lacks the clips {', '.join(lacking)}"))
    problems = layers.problems(with_right_places(faults, Style, layers.table))
    if problems or not (style and sheet):
        raise ModeError(problems)
    return Theme(
        path.stem, style, sheet, (*(each.label for each in reversed(sources)), *asset_loader.files)
    )


def _music_faults(tracks: tuple[MusicTrack, ...], key: Key) -> Iterator[Fault]:
    """Shipped music is known to be good, so a launch need not open it."""
    if all(not it.sound or folders.is_shipped(Path(it.sound)) for it in tracks):
        return
    from ecs_pong.modes.media.sounds import SoundLoop

    rate = 0
    for index, track in enumerate(tracks):
        try:
            if track.sound:  # An empty path was not found, and has been reported already.
                loop = SoundLoop(track.sound)
                loop.read(1)
                if loop.rate != (rate := rate or loop.rate):
                    raise ValueError(
                        f"its sample rate is {loop.rate} Hz, and that of the first track is {rate}"
                    )
        except ValueError as error:
            yield Fault((*key, index, "sound"), str(error))
