"""How things look and sound. The simulation carries these and never reads them."""

from typing import Annotated, Literal

from ecs_pong.ecs.declare import Bounds, look, setting, table
from ecs_pong.sim.components.body import Position
from ecs_pong.sim.components.side import Owner
from ecs_pong.sim.components.tables import Point
from ecs_pong.sim.quantities import (
    Color,
    Degrees,
    Distance,
    File,
    Interval,
    Length,
    Name,
    Seconds,
    Share,
)

MAX_IMAGE_SIDE = 4096
MAX_FRAMES = 2000

Play = Literal["loop", "once", "reverse", "pingpong"]
Flip = Literal["x", "y", "both"]
Scale = Annotated[float, Bounds(0, 100)]
Pixels = Annotated[int, Bounds(-MAX_IMAGE_SIDE, MAX_IMAGE_SIDE)]
Gap = Annotated[int, Bounds(0, MAX_IMAGE_SIDE)]
Duration = Annotated[float, Bounds(0.001, 86_400)]


@table
class Frame:
    """One picture of a clip."""

    image: File = setting("An image file.")
    rect: tuple[Pixels, ...] = setting(
        "[left, top, width, height] in pixels. The whole image if left out.", ()
    )
    pivot: Point = setting("From (0, 0) at the top left to (1, 1).", Point(0.5, 0.5))
    duration: Duration = setting("Seconds.", 0.1)
    rotated: bool = setting("Whether it is stored turned 90 degrees clockwise.", False)
    canvas: tuple[Pixels, ...] = setting(
        "If it was trimmed: its [left, top] on a clear canvas of [width, height].", ()
    )
    pixelated: bool = setting("Whether its pixels stay square when it is enlarged.", False)
    page: Annotated[int, Bounds(0, MAX_FRAMES)] = setting(
        "Which picture of an animated image, counted from 0.", 0
    )

    def __post_init__(self) -> None:
        for key, box in (("rect", self.rect), ("canvas", self.canvas)):
            if box and (len(box) != 4 or min(box[2:]) < 1):
                raise ValueError(f"expected {key} to be [left, top, width, height], with a size")


@table
class SheetGrid:
    """How to cut an image into frames of equal size."""

    width: Annotated[int, Bounds(1, MAX_IMAGE_SIDE)] = setting("Of a cell, in pixels.")
    height: Annotated[int, Bounds(1, MAX_IMAGE_SIDE)] = setting("Of a cell, in pixels.")
    spacing: Gap = setting("Pixels between cells.", 0)
    margin: Gap = setting("Pixels before the first row and the first column.", 0)
    cells: tuple[Annotated[int, Bounds(0, 1_000_000)], ...] = setting(
        "Those that play, counted along the rows from 0. All if left out.", ()
    )
    duration: Duration = setting("Seconds for each.", 0.1)


@table
class Art:
    """The settings that name a clip."""

    sheet: File | None = setting(
        "Aseprite or TexturePacker JSON, or a still or animated image.", None
    )
    clip: str | None = setting(
        "A tag, animation, slice or frame of the sheet, or else of the theme's. "
        "All of the sheet's frames if left out.",
        None,
    )
    frames: tuple[Frame, ...] = setting("In place of a sheet: the frames, one by one.", ())
    play: Play | None = setting("In place of the sheet's own way, which is to loop.", None)
    grid: SheetGrid | None = setting("Cuts a sheet that is a plain image into frames.", None)
    flip: Flip | None = setting("Mirrors it: `x` swaps left and right.", None)
    pixelated: bool | None = setting(
        "Whether its pixels stay square when enlarged. Left out, those of a pixel-art tool do.",
        None,
    )


@table
class Motion:
    """A change over time that needs no extra frames."""

    seconds: Interval = setting("How long one pass takes.", 1.0)
    play: Play = setting("What follows each pass.", "loop")
    move: Point = setting("How far it goes, in units.", Point())
    turn: Degrees = setting("How far it turns, anticlockwise.", 0.0)
    scale: Scale = setting("The size that it ends at, against its first.", 1.0)
    opacity: Share = setting("The opacity that it ends at, against its first.", 1.0)


@table
class Part(Art):
    """One layer of a sprite."""

    fit: Literal["shape", "body", "cap", "pixels", "area", "outline"] = setting(
        "`shape` fills a box, or fits in a circle. `body` fills the length less the thickness, "
        "and `cap` is as tall as the thickness: both lie along the long side. "
        "`pixels` is one unit a pixel. `area` is cut to the exact shape, "
        "and `outline` runs along its edge, `height` units thick.",
        "shape",
    )
    anchor: Point = setting(
        "Where its pivot sits: -1 to 1 spans the collider or, for a cap, the body.", Point()
    )
    offset: Point = setting("A further shift, in units.", Point())
    scale: Scale = setting("Multiplies its size; for a body, its thickness alone.", 1.0)
    width: Length | None = setting("In units, in place of the fitted width.", None)
    height: Length | None = setting("In units, in place of the fitted height.", None)
    angle: Degrees = setting("Anticlockwise.", 0.0)
    every: Length | None = setting("Repeat it over the collider, this many units apart.", None)
    tint: bool = setting("Whether it takes the entity's colour.", False)
    opacity: Share = setting("1 is solid.", 1.0)
    glow: bool = setting("Whether it adds light to what is behind it.", False)
    motion: Motion | None = setting("Moves, turns, scales or fades it.", None)


@look(requires=[Position])
class Sprite(Art):
    """How a thing is drawn. What is left out comes from the theme."""

    look: Name | None = setting("One of the theme's looks, in place of the usual one.", None)
    color: tuple[Color, ...] = setting("A colour, or a list that entities take in turn.", ())
    tint: bool = setting("Whether its own art takes that colour. The theme's always does.", False)
    scale: Scale = setting("Multiplies the size at which it is drawn. 0 hides it.", 1.0)
    parts: tuple[Part, ...] = setting("Layers, from back to front.", ())
    size: Point | None = setting("Its width and height, if it has no collider.", None)
    caption: str = setting("What a pick-up is called, under it and once it is taken.", "")


@look(requires=[Position])
class Label:
    """Writing on the court. If no label shows a score or lives, they go along the top."""

    show: Literal["text", "score", "lives", "time", "level"] = setting(
        "A score or lives are those of the label's `owner`.",
        "text",
        requires={"score": Owner, "lives": Owner},
    )
    text: str = setting("The words, if it shows text. One line.", "")
    size: Length = setting("Its height, in units.", 24.0)


@table
class Effect(Art):
    """What an event shows and sounds. What is left out comes from the theme."""

    scale: Scale | None = setting("The size of the clip, which plays once. 0 hides it.", None)
    sound: File | None = setting("A sound file, such as WAV, OGG, MP3 or FLAC.", None)
    volume: Share | None = setting("0 is silent.", None)
    rise: Share | None = setting("The share by which each hit raises the pitch.", None)
    sparks: Annotated[int, Bounds(0, 200)] | None = setting("How many fly.", None)
    recoil: Distance | None = setting("How far the thing is knocked back, in units.", None)
    squash: Share | None = setting("The share by which the thing is flattened for a moment.", None)
    shake: Distance | None = setting("How far the court shakes, in units.", None)
    flash: Share | None = setting("How brightly the court flashes.", None)
    seconds: Seconds | None = setting("How long sparks, shake and flash last.", None)


@look()
class Effects:
    """What each event that happens to this thing shows and sounds."""

    serve: Effect | None = setting("A ball is served or thrown.", None)
    paddle: Effect | None = setting("A paddle hits a ball.", None)
    smash: Effect | None = setting("A paddle smashes a ball.", None)
    whiff: Effect | None = setting("A paddle swings for a smash, and misses.", None)
    dash: Effect | None = setting("A paddle lunges.", None)
    wall: Effect | None = setting("A ball rebounds from anything else.", None)
    goal: Effect | None = setting("A goal takes a ball.", None)
    damage: Effect | None = setting("A thing is hit and holds.", None)
    broken: Effect | None = setting("A thing breaks.", None)
    pickup: Effect | None = setting("A pick-up is taken.", None)
    portal: Effect | None = setting("A ball leaves a portal.", None)
    passed: Effect | None = setting("A ball passes into a gate, such as a basket.", None)
    faster: Effect | None = setting("A ball speeds up.", None)
    nudge: Effect | None = setting("A stalled ball is turned.", None)
    level: Effect | None = setting("A new level or game begins.", None)
    end: Effect | None = setting("The match ends.", None)
    celebration: Effect | None = setting("The results show a win, or a record.", None)
