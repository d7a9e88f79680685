"""Shows each person which paddle is theirs, and how to work it, as a match opens."""

from ecs_pong.app.input.hints import Hint, hints_for
from ecs_pong.app.input.people import People
from ecs_pong.app.match.game_session import GameSession
from ecs_pong.app.widgets.page import MIDDLE, Box, Page
from ecs_pong.scene.scene import Figure
from ecs_pong.sim.units import TICK, clamp
from ecs_pong.view.gl.geometry import Viewport

_SECONDS = 2.5
_FADE_SECONDS = 0.5
_LINE = 24  # The height of a line on a card.
_TEXT = 17
_GAP = 18  # Between a card and its paddle, or the edge of the window.


def introduce(session: GameSession, people: People, page: Page, court_pixels: Viewport) -> None:
    match, mode = session.match, session.match.mode
    opacity = min(1.0, (_SECONDS - match.tick * TICK) / _FADE_SECONDS)
    if opacity <= 0:
        return
    corner = page.place_of(court_pixels.x, court_pixels.y)
    far_corner = page.place_of(court_pixels.x + court_pixels.width, court_pixels.y)
    scale = (far_corner - corner).real / mode.court.width
    taken = [Box(MIDDLE - 200, 450, 400, 44)] if session.is_waiting else []
    with page.drawing_anywhere(opacity) as window:
        for box in taken:
            page.card(box, "accent", corner=22)
            page.write("Press a key or click to start", box.centre, 22, "background", room=370)
        figures = session.scene.figures.values()
        taken += [_box_round(each, corner, scale) for each in figures if each.role == "paddle"]
        for seat in people.seated:
            figure = session.scene.figures.get(match.game.find(mode.seats[seat].paddle) or 0)
            if figure:
                who = "You" if len(people.seated) == 1 else session.names[seat]
                paddle = _box_round(figure, corner, scale)
                hints = hints_for(people, mode, seat)
                taken.append(_draw_card(page, who, hints, paddle, taken, window))


def _box_round(figure: Figure, corner: complex, scale: float) -> Box:
    half_width, half_height = figure.shape.extent()
    left, bottom = figure.position.x - half_width, figure.position.y - half_height
    place = corner + complex(left, bottom) * scale
    return Box(place.real, place.imag, 2 * half_width * scale, 2 * half_height * scale)


def _draw_card(
    page: Page, who: str, hints: list[Hint], paddle: Box, taken: list[Box], window: Box
) -> Box:
    width = page.graphics.text_renderer.width
    keys_width = max((width(keys, _TEXT) for keys, _ in hints), default=0)
    uses_width = max((width(use, _TEXT, "plain") for _, use in hints), default=0)
    size = keys_width + uses_width + 44, _LINE * len(hints) + 52
    card = _beside(paddle, *size, taken, window.inset(_GAP, _GAP))
    nearest = complex(
        clamp(paddle.centre.real, card.left + 12, card.left + card.width - 12),
        clamp(paddle.centre.imag, card.bottom + 12, card.bottom + card.height - 12),
    )
    page.graphics.canvas.line(nearest, paddle.centre, 2, page.rgba("accent", 0.55))
    page.panel(card)
    top, x = card.bottom + card.height, card.left + 16 + keys_width
    page.write(who, complex(card.centre.real, top - 22), 22, "accent", room=card.width - 24)
    for index, (keys, use) in enumerate(hints):
        y = top - 52 - _LINE * index
        page.write(keys, complex(x, y), _TEXT, "text", "right", font="sans")
        page.write(use, complex(x + 12, y), _TEXT, "quiet", "left", font="plain")
    return card


def _beside(paddle: Box, width: float, height: float, taken: list[Box], room: Box) -> Box:
    """Along the paddle's lane if there is room, since no ball comes from there."""
    reach = complex(paddle.width + width, paddle.height + height) / 2 + _GAP * (1 + 1j)
    across, up = reach.real, 1j * reach.imag
    shifts = [-up, up, across, -across] if paddle.height > paddle.width else [across, -across, up]
    cards = []
    for shift in [*shifts, -up, 1.5 * up, -1.5 * up]:
        corner = paddle.centre + shift - complex(width, height) / 2
        left = clamp(corner.real, room.left, room.left + room.width - width)
        bottom = clamp(corner.imag, room.bottom, room.bottom + room.height - height)
        cards.append(Box(left, bottom, width, height))
    return min(cards, key=lambda card: sum(map(card.overlaps, taken)))
