"""What the inspector draws."""

import numpy as np
import pytest

from ecs_pong import Flight, Match, Position, load_mode
from ecs_pong.app.inspector.debugger import Debugger
from ecs_pong.session.session import Session
from ecs_pong.view.platform.display import opening_a_window

pytestmark = pytest.mark.usefixtures("display")


def drawn(draw, width=960, height=720):
    """On black, indexed [y, x]."""
    with opening_a_window():
        from ecs_pong.view.gl.geometry import Viewport
        from ecs_pong.view.gl.graphics import Graphics
        from ecs_pong.view.offscreen import hidden_context

        context = hidden_context()
    graphics = Graphics(context)
    target = context.framebuffer(color_attachments=[context.texture((width, height))])
    with target.activate():
        graphics.canvas.fill((0, 0, 0))
        with graphics.canvas.layer(Viewport(0, 0, width, height), width, height):
            draw(graphics)
    return np.frombuffer(target.read(), np.uint8).reshape(height, width, 3).astype(int)


def test_every_ball_of_a_crowd_is_outlined():
    from ecs_pong.app.inspector.overlay import draw_overlay

    debugger = Debugger(Session(Match(load_mode("swarm"))), dict, int)
    for _ in range(200):
        debugger.run_tick()
    picture = drawn(lambda graphics: draw_overlay(graphics.canvas, debugger, 0))
    balls = debugger.match.game.query(Position, Flight).values()
    rims = [picture[int(at.y), int(at.x - 3), 1] for at, _ in balls if at.x > 3]
    assert len(rims) > 1100
    assert min(rims) > 50


@pytest.mark.parametrize("text", ["Position.x = -186.88 [~]", "Größe"])
@pytest.mark.parametrize("align", ["left", "right"])
def test_changing_text_looks_like_any_other(text, align):
    where = text, 200 + 20j, 15, (255, 255, 255, 255)
    plain = drawn(lambda it: it.text_renderer.write(*where, "mono", align), 420, 40)
    changing = drawn(lambda it: it.text_renderer.write_changing(*where, align), 420, 40)
    assert abs(plain - changing).sum() < plain.sum() / 20
