"""Shows each person which paddle is theirs, and how to move it, as a match opens."""

from typing import TYPE_CHECKING

from ecs_pong.sim.units import TICK, clamp
from ecs_pong.view.colors import ink, rgb
from ecs_pong.view.geometry import Viewport

if TYPE_CHECKING:
    from ecs_pong.app.screens.play import PlayScreen

_SECONDS = 3.0
_FADE_SECONDS = 0.5


def introduce(play: "PlayScreen", viewport: Viewport) -> None:
    match, people, kit = play.match, play.people, play.window.kit
    opacity = min(1.0, (_SECONDS - match.tick * TICK) / _FADE_SECONDS)
    if opacity <= 0:
        return
    court, style = match.mode.court, play.theme.style
    size = min(court.width, court.height) / 27
    with kit.canvas.layer(viewport, court.width, court.height):
        for number, name in enumerate(people.seated, start=1):
            seat = match.mode.seats[name]
            figure = play.session.scene.figures.get(match.game.find(seat.paddle) or 0)
            if figure is None:
                continue
            who = "You" if len(people.seated) == 1 else f"Player {number}"
            keys = people.instructions(name)
            half = complex(kit.lettering.width(keys, size * 0.8) / 2 + size / 2, size * 1.4)
            inward = -complex(*match.mode.ends[seat.side])
            half_width, half_height, radius = figure.shape
            reach = radius + size * 0.3 + (half_width if inward.real else half_height)
            tip = complex(figure.position.x, figure.position.y) + inward * reach
            middle = tip + inward * (size * 0.7 + (half.real if inward.real else half.imag))
            middle = complex(
                clamp(middle.real, half.real, court.width - half.real),
                clamp(middle.imag, half.imag, court.height - half.imag),
            )
            paint = ink(rgb(style.colors.text), opacity)
            for wing in (1 + 1j, 1 - 1j):
                kit.canvas.line(tip, tip + inward * wing * size * 0.45, size / 7, paint)
            kit.lettering.write(who, middle + size * 0.6j, size, paint, style.font)
            kit.lettering.write(keys, middle - size * 0.6j, size * 0.8, paint)
