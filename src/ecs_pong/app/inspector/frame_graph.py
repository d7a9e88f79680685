"""How long the latest frames took. The line across the middle is one tick."""

from collections import deque

from ecs_pong.app.inspector.pane import TYPE_SIZE
from ecs_pong.app.widgets.page import Box, Page
from ecs_pong.sim.units import TICK

_BAR_STEP = 3


class FrameGraph:
    def __init__(self, box: Box) -> None:
        self._box = box
        self.seconds: deque[float] = deque([0.0], maxlen=int(box.width / _BAR_STEP))

    def draw(self, page: Page) -> None:
        left, bottom, width, height = box = self._box
        caption = f"Frames: worst {max(self.seconds) * 1000:.1f} ms"
        page.write(
            caption, complex(left, bottom + height + 10), TYPE_SIZE, "quiet", "left", font="mono"
        )
        page.box(box, "quiet", 0.12)
        for index, seconds in enumerate(self.seconds):
            bar = Box(left + _BAR_STEP * index, bottom, 2, min(1.0, seconds / (2 * TICK)) * height)
            page.box(bar, "accent", 0.7)
        page.box(Box(left, box.centre.imag, width, 1), "text")
