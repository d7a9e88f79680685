"""Draws a scene as flat shapes with Pillow. It needs no display and no OpenGL."""

from PIL import Image, ImageDraw, ImageFont

from ecs_pong.modes.theme import Theme
from ecs_pong.sim.scene import Figure, Scene
from ecs_pong.view.colors import rgb
from ecs_pong.view.geometry import turn_of
from ecs_pong.view.meshes import outline
from ecs_pong.view.styles import StyleResolver, depth_of, is_item


def draw_flat(scene: Scene, theme: Theme, size: tuple[int, int]) -> Image.Image:
    """The court fills the image. Each collider is drawn in its colour, and decoration is not."""
    styles, colors, court = StyleResolver(theme, scene.stage), theme.style.colors, scene.stage.court
    image = Image.new("RGB", size, colors.background)
    pen = ImageDraw.Draw(image)
    scale_x, scale_y = size[0] / court.width, size[1] / court.height
    _draw_scores(pen, scene, styles, size)
    figures = sorted(scene.figures.items(), key=lambda it: (depth_of(it[1]), it[0]))
    for entity, figure in figures:
        (half_width, half_height), radius = figure.shape.extent(), figure.shape.radius
        if figure.role == "marking" or styles.is_off_court(figure):
            continue
        left, right = _span(figure.position.x, half_width, scale_x)
        top, bottom = _span(court.height - figure.position.y, half_height, scale_y)
        color = styles.color(figure, entity)
        if is_item(figure):  # The theme's choice depends on what else there is.
            own = figure.sprite.color if figure.sprite else ()
            color = rgb(own[entity % len(own)] if own else colors.item[0])
        is_open = figure.role in ("goal", "portal") or figure.meets == "none"
        if not _is_upright_box_or_circle(figure):
            loop = outline(figure.shape, 1 / scale_x) * turn_of(figure.shape, figure.rotation)
            xs = (figure.position.x + loop.real) * scale_x
            ys = (court.height - figure.position.y - loop.imag) * scale_y
            points = list(zip(xs.tolist(), ys.tolist(), strict=True))
            if is_open or figure.shape.is_hollow:
                pen.line(points, color, 2)
            else:
                pen.polygon(points, color)
            continue
        # An ellipse of one pixel would not be drawn at all.
        draw = pen.ellipse if radius and right > left and bottom > top else pen.rectangle
        line = 1 if figure.meets == "none" else 2 if is_open else 0
        draw((left, top, right, bottom), None if is_open else color, color, line)
    return image


def _is_upright_box_or_circle(figure: Figure) -> bool:
    shape = figure.shape
    is_upright_box = not (shape.radius or shape.axis_y or figure.rotation)
    return (is_upright_box or shape.is_circle()) and not shape.is_hollow


def _span(middle: float, half: float, scale: float) -> tuple[int, int]:
    """The first pixel and the last. Even the smallest thing covers one."""
    first = round((middle - half) * scale)
    return first, first + max(1, round(2 * half * scale)) - 1


def _draw_scores(
    pen: ImageDraw.ImageDraw, scene: Scene, styles: StyleResolver, size: tuple[int, int]
) -> None:
    font, board = ImageFont.load_default(max(1, size[1] // 16)), scene.board
    sides = sorted(scene.stage.sides, key=lambda side: side.end_x)
    for number, side in enumerate(sides, 1):
        text = str(board.scores.get(side.name, ""))
        if scene.stage.shows_lives and side.name in board.lives:
            text += f" ({board.lives[side.name]})"
        if board.games and side.name in board.games:
            text += f" [{board.games[side.name]}]"
        place = size[0] * number / (len(sides) + 1), size[1] / 16
        pen.text(place, text, styles.writing_color(side.name), font, anchor="mm")
