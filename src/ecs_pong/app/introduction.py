"""Shows each person which paddle is theirs, and how to move it, as a match opens."""

from ecs_pong.app.input.people import People
from ecs_pong.app.session import Session
from ecs_pong.modes.theme import Theme
from ecs_pong.sim.mode import Court
from ecs_pong.sim.scene import Figure
from ecs_pong.sim.units import TICK, clamp
from ecs_pong.view.colors import rgb, rgba
from ecs_pong.view.geometry import Viewport
from ecs_pong.view.graphics import Graphics

_SECONDS = 3.0
_FADE_SECONDS = 0.5


def introduce(
    session: Session, people: People, graphics: Graphics, theme: Theme, viewport: Viewport
) -> None:
    match = session.match
    opacity = min(1.0, (_SECONDS - match.tick * TICK) / _FADE_SECONDS)
    if opacity <= 0:
        return
    court, style = match.mode.court, theme.style
    size = min(court.width, court.height) / 30
    seats, figures = match.mode.seats, session.scene.figures
    entities = {name: match.game.find(seats[name].paddle) for name in people.seated}
    paddles = {name: figures[each] for name, each in entities.items() if each and each in figures}
    with graphics.canvas.layer(viewport, court.width, court.height):
        for name, figure in paddles.items():
            side, number = seats[name].side, list(people.seated).index(name) + 1
            has_a_mate = sum(seats[each].side == side for each in people.seated) > 1
            who = f"Player {number}: {name if has_a_mate else side}"
            who = "You" if len(people.seated) == 1 else who
            lines = [
                (who, size, style.font),
                *((each, size * 0.75, "sans") for each in people.instructions(name)),
            ]
            width = max(graphics.text_renderer.width(*line) for line in lines) + size
            half = complex(width, size * (0.5 + 1.15 * len(lines))) / 2
            others = [each for each in paddles.values() if each is not figure]
            way = _way_to_card(figure, others, bool(match.mode.ends[side][0]), court)
            tip, middle = _beside(figure, way, half, size, court)
            paint = rgba(rgb(style.colors.text), opacity)
            graphics.canvas.box(
                middle,
                2 * half.real,
                2 * half.imag,
                rgba(rgb(style.colors.background), 0.8 * opacity),
            )
            for wing in (1 + 1j, 1 - 1j):
                graphics.canvas.line(tip, tip + way * wing * size * 0.45, size / 7, paint)
            for index, (text, height, font) in enumerate(lines):
                place = middle + 1.15j * size * ((len(lines) - 1) / 2 - index)
                graphics.text_renderer.write(text, place, height, paint, font)


def _way_to_card(paddle: Figure, others: list[Figure], upright: bool, court: Court) -> complex:
    """Along its lane, where no ball waits and no score stands, unless another person shares it."""
    x, y = paddle.position.x, paddle.position.y
    shared = any(each.position.x == x if upright else each.position.y == y for each in others)
    if upright != shared:
        return -1j if y > court.height * 0.6 else 1j
    return -1 if x > court.width * 0.55 else 1


def _beside(
    figure: Figure, way: complex, half: complex, size: float, court: Court
) -> tuple[complex, complex]:
    """Where the arrow's tip goes, and the middle of a card of that half size, on the court."""
    half_width, half_height = figure.shape.extent()
    reach = size * 0.4 + (half_width if way.real else half_height)
    tip = complex(figure.position.x, figure.position.y) + way * reach
    middle = tip + way * (size * 0.7 + (half.real if way.real else half.imag))
    x = clamp(middle.real, half.real, court.width - half.real)
    return tip, complex(x, clamp(middle.imag, half.imag, court.height - half.imag))
