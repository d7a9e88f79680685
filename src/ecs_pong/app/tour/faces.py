"""Paints a rival's portrait from the parts that its `face` names, on a square of 100 units."""

from PIL import Image, ImageColor, ImageDraw

from ecs_pong.tour.format import Face

_SCALE = 5  # Pixels a unit. Shrinking it for the screen smooths the edges.
_INK, _WHITE, _GOLD, _RED = "#14162b", "#ffffff", "#ffd23f", "#e8405f"
_SKIN, _SHADE = "skin", "shade"  # These stand for the face's colour, and a darker one.

Stroke = tuple[str, str, tuple[float, ...]]
"""A kind of shape, a colour, and x and y in turn from the top left."""


def _paired(*strokes: Stroke) -> list[Stroke]:
    """Each stroke, and its mirror image."""
    return [
        (kind, color, tuple(100 - n if flip and not at % 2 else n for at, n in enumerate(numbers)))
        for kind, color, numbers in strokes
        for flip in (False, True)
    ]


_EYE: list[Stroke] = [("oval", _WHITE, (30, 45, 46, 62)), ("oval", _INK, (35.5, 50, 43, 59))]
_HEADS: dict[str, list[Stroke]] = {
    "round": [("oval", _SHADE, (14, 26, 86, 98)), ("oval", _SKIN, (14, 26, 86, 94))],
    "square": [("box", _SHADE, (17, 27, 83, 97)), ("box", _SKIN, (17, 27, 83, 93))],
    "tall": [("oval", _SHADE, (21, 22, 79, 99)), ("oval", _SKIN, (21, 22, 79, 95))],
    "wide": [("oval", _SHADE, (6, 28, 94, 97)), ("oval", _SKIN, (6, 28, 94, 93))],
}
_EYES: dict[str, list[Stroke]] = {
    "open": _paired(*_EYE),
    "sleepy": _paired(*_EYE, ("fill", _SKIN, (29, 44, 47, 44, 47, 54, 29, 54)), ("line", _INK, (30, 54, 46, 54))),
    "angry": _paired(*_EYE, ("fill", _SKIN, (29, 43, 47, 43, 47, 52, 29, 45)), ("line", _INK, (29, 45, 46, 52))),
    "glasses": [("line", _INK, (44, 53, 56, 53)), *_paired(("oval", _INK, (27, 42, 49, 65)), *_EYE)],
    "visor": [("box", _INK, (23, 45, 77, 62)), *_paired(("line", _WHITE, (32, 53.5, 43, 53.5)))],
    "one": [("oval", _WHITE, (36, 38, 64, 66)), ("oval", _RED, (43, 45, 57, 59)), ("oval", _INK, (47, 49, 53, 55))],
    "beaten": _paired(("line", _INK, (32, 48, 43, 59)), ("line", _INK, (43, 48, 32, 59))),
}  # fmt: skip
_MOUTHS: dict[str, list[Stroke]] = {
    "smile": [("line", _INK, (37, 73, 41, 77.5, 47, 80, 53, 80, 59, 77.5, 63, 73))],
    "grin": [("fill", _INK, (33, 70, 67, 70, 63, 80, 55, 85, 45, 85, 37, 80)), ("fill", _WHITE, (36, 71.5, 64, 71.5, 62, 76, 38, 76))],
    "flat": [("line", _INK, (40, 77, 60, 77))],
    "smirk": [("line", _INK, (40, 78, 50, 79, 58, 77, 64, 71))],
    "fangs": [*_paired(("fill", _WHITE, (38, 74, 46, 75, 42, 85))), ("line", _INK, (34, 72, 42, 75, 58, 75, 66, 72))],
    "moustache": [*_paired(("fill", _INK, (50, 68, 41, 67, 34, 73, 26, 71, 32, 79, 42, 78, 50, 73))), ("line", _INK, (46, 84, 54, 84))],
    "beaten": [("line", _INK, (38, 81, 43, 76, 50, 74.5, 57, 76, 62, 81))],
}  # fmt: skip
_TOPS: dict[str, list[Stroke]] = {
    "none": [],
    "tuft": [("line", _SHADE, (50, 29, 50, 12)), *_paired(("line", _SHADE, (47, 29, 44, 20, 38, 15)))],
    "spikes": [("fill", _SHADE, (21, 42, 16, 17, 32, 25, 36, 6, 49, 21, 61, 4, 66, 24, 84, 16, 79, 42, 65, 33, 35, 33))],
    "cap": [("fill", _RED, (22, 38, 25, 25, 36, 17, 50, 15, 64, 17, 75, 25, 78, 38)), ("box", _WHITE, (19, 34, 95, 40))],
    "ears": _paired(("oval", _SKIN, (22, 2, 40, 42)), ("oval", _SHADE, (27, 8, 35, 31))),
    "aerial": [("line", _SHADE, (50, 27, 50, 12)), ("oval", _RED, (44, 3, 56, 15))],
    "horns": _paired(("fill", _WHITE, (24, 40, 13, 27, 13, 7, 22, 23, 35, 31))),
    "crown": [("fill", _GOLD, (27, 35, 22, 9, 38, 20, 50, 3, 62, 20, 78, 9, 73, 35)), ("oval", _RED, (46, 22, 54, 30))],
}  # fmt: skip


def portrait(face: Face, is_beaten: bool = False) -> Image.Image:
    image = Image.new("RGBA", (100 * _SCALE, 100 * _SCALE))
    draw = ImageDraw.Draw(image)
    shade = "#" + bytes(part * 7 // 10 for part in ImageColor.getrgb(face.color)).hex()
    eyes, mouth = ("beaten", "beaten") if is_beaten else (face.eyes, face.mouth)
    for kind, color, numbers in _HEADS[face.head] + _TOPS[face.top] + _EYES[eyes] + _MOUTHS[mouth]:
        paint = {_SKIN: face.color, _SHADE: shade}.get(color, color)
        xs, ys = [x * _SCALE for x in numbers[::2]], [y * _SCALE for y in numbers[1::2]]
        points, bounds = list(zip(xs, ys, strict=True)), (min(xs), min(ys), max(xs), max(ys))
        if kind == "oval":
            draw.ellipse(bounds, paint)
        elif kind == "box":
            draw.rounded_rectangle(bounds, 12 * _SCALE, paint)
        elif kind == "fill":
            draw.polygon(points, paint)
        else:
            draw.line(points, paint, 3 * _SCALE)
            for point in points:
                draw.circle(point, 1.4 * _SCALE, paint)
    return image
