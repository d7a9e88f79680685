"""What the screens of a tour have in common: stars, faces and lists of goals."""

import cmath
from collections.abc import Collection
from functools import lru_cache

from PIL import Image, ImageDraw

from ecs_pong.app.tour.faces import portrait
from ecs_pong.app.widgets.page import Box, Page
from ecs_pong.sim.components.looks import Frame
from ecs_pong.tour.format import STARS_A_STAGE, Face
from ecs_pong.tour.goals import StarGoal
from ecs_pong.view.gl.colors import WHITE, rgb, rgba
from ecs_pong.view.gl.geometry import corners
from ecs_pong.view.gl.graphics import Graphics
from ecs_pong.view.gl.pictures import Picture

_GOLD = "#ffd23f"
_STAR_PIXELS = 400


def draw_star(page: Page, place: complex, size: float, is_earned: bool, color: str = "") -> None:
    """An earned star is solid and any other hollow, so colour is not all that tells them apart."""
    tint = rgba(rgb(_GOLD)) if is_earned and not color else page.rgba(color or "quiet")
    page.graphics.canvas.draw(_star(page.graphics, is_earned), corners(place, size, size), tint)


def draw_stars(
    page: Page, middle: complex, size: float, earned: Collection[int], color: str = ""
) -> None:
    for number in range(1, STARS_A_STAGE + 1):
        draw_star(page, middle + (number - 2) * size * 1.1, size, number in earned, color)


def draw_face(page: Page, face: Face, place: complex, size: float, is_beaten: bool = False) -> None:
    picture = _face(page.graphics, face, is_beaten)
    page.graphics.canvas.draw(picture, corners(place, size, size), rgba(WHITE))


def draw_goals(
    page: Page, box: Box, goals: tuple[StarGoal, ...], earned: Collection[int], notes: list[str]
) -> None:
    """One to a line, each with a note at its right."""
    for number, (goal, note) in enumerate(zip(goals, notes, strict=True), 1):
        y = box.bottom + box.height * (1 - (number - 0.5) / len(goals))
        draw_star(page, complex(box.left + 14, y), 28, number in earned)
        room = box.width - 42 - (110 if note else 0)
        page.write(goal.text, complex(box.left + 42, y), 21, "text", "left", room)
        page.write(note, complex(box.left + box.width, y), 16, "accent", "right", 104)


@lru_cache(maxsize=2)
def _star(graphics: Graphics, is_solid: bool) -> Picture:
    image, half = Image.new("RGBA", (_STAR_PIXELS, _STAR_PIXELS)), _STAR_PIXELS / 2
    for size, alpha in [(1.0, 255)] if is_solid else [(1.0, 255), (0.68, 0)]:
        tips = [cmath.rect(size * (0.5 if n % 2 else 1), n * cmath.pi / 5) for n in range(10)]
        points = [(half * (1 + tip.imag), half * (1.08 - tip.real)) for tip in tips]
        ImageDraw.Draw(image).polygon(points, (*WHITE, alpha))
    return Picture(graphics.canvas.context, Frame(""), image)


@lru_cache(maxsize=16)
def _face(graphics: Graphics, face: Face, is_beaten: bool) -> Picture:
    return Picture(graphics.canvas.context, Frame(""), portrait(face, is_beaten))
