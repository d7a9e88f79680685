import numpy as np

from ecs_pong.modes.theme import load_theme
from ecs_pong.session.session import Session
from ecs_pong.view.platform.display import opening_a_window


class Viewer:
    """A match, and a way to take its picture."""

    def __init__(self, match, theme="neon", size=None, reduced_motion=False):
        with opening_a_window():
            from ecs_pong.view.offscreen import Offscreen, hidden_context

            court = match.mode.court
            self._offscreen = Offscreen(
                hidden_context(), size or (int(court.width), int(court.height))
            )
        self.match, self.session = match, Session(match)
        self._style = load_theme(theme), reduced_motion
        self.showing(self.session.scene)

    def showing(self, scene):
        from ecs_pong.view.render import RenderSystem

        self.render = RenderSystem(self._offscreen.graphics, scene, *self._style)
        return self

    def tick(self, ticks=1):
        for _ in range(ticks):
            self.session.tick({})
            self.render.advance()
        return self

    def until(self, cue):
        while not any(each.kind == cue for each in self.tick().session.scene.cues):
            assert not self.match.finished
        return self

    def picture(self, interpolation=1.0):
        """Indexed [y, x], with y up, as on the court."""
        return np.asarray(self._offscreen.capture(self.render, interpolation))[::-1].astype(int)
