"""A list of choices that works alike with a keyboard, a mouse or a gamepad.

`arcade.gui` moves its focus on neither the arrow keys nor Enter, so it is not used here.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from ecs_pong.app.widgets.page import Box, Page

T = TypeVar("T")

_VALUE_SHARE = 0.46  # Of a row's width.


@dataclass
class Row:
    label: str
    select: Callable[[], object] | None = None
    value: str | None = None
    change: Callable[[int], object] | None = None  # By -1 or 1.
    note: str = ""  # Explains it, while it has the focus.


def choice(
    label: str,
    options: Sequence[T],
    now: T,
    choose: Callable[[T], object],
    name: Callable[[T], str] = str,
    note: str = "",
) -> Row:
    """A row that steps through options, and wraps round."""

    def change(step: int) -> None:
        choose(options[(options.index(now) + step) % len(options) if now in options else 0])

    return Row(label, lambda: change(1), name(now), change, note)


def switch(label: str, now: bool, choose: Callable[[bool], object], note: str = "") -> Row:
    return choice(label, (False, True), now, choose, lambda on: "On" if on else "Off", note)


class Menu:
    """`rows` is asked afresh each time, so that what is shown cannot go stale."""

    def __init__(self, rows: Callable[[], list[Row]], box: Box, row_height: float = 50) -> None:
        self._rows = rows
        self._box = box
        self._row_height = row_height
        self._fitting = int(box.height / row_height)
        self._first = 0
        self.index = 0

    @property
    def focused(self) -> Row:
        rows = self._rows()
        return rows[min(self.index, len(rows) - 1)]

    def on_intent(self, intent: str) -> None:
        rows, row = self._rows(), self.focused
        if intent in ("up", "down"):
            self.focus((self.index + (1 if intent == "down" else -1)) % len(rows))
        elif intent in ("left", "right") and row.change:
            row.change(1 if intent == "right" else -1)
        elif intent in ("select", "start") and row.select:
            row.select()

    def focus(self, index: int) -> None:
        self.index = index
        self._first = min(max(self._first, index - self._fitting + 1), index)

    def scroll(self, rows: int) -> None:
        self.focus(min(max(self.index + rows, 0), len(self._rows()) - 1))

    def hover(self, place: complex) -> bool:
        for index in self._shown(len(self._rows())):
            if self.box_of(index).contains(place):
                self.index = index
                return True
        return False

    def click(self, place: complex) -> None:
        if self.hover(place):
            across = (place.real - self._box.left) / self._box.width
            on_left_arrow = 1 - _VALUE_SHARE - 0.06 < across < 1 - _VALUE_SHARE / 2
            self.on_intent("left" if on_left_arrow and self.focused.change else "select")

    def box_of(self, index: int) -> Box:
        left, bottom, width, height = self._box
        bottom += height - (index - self._first + 1) * self._row_height
        return Box(left, bottom, width, self._row_height)

    def draw(self, page: Page) -> None:
        rows = self._rows()
        self.index = min(self.index, len(rows) - 1)
        self._first = min(self._first, max(0, len(rows) - self._fitting))
        has_values = any(row.value is not None for row in rows)
        for index in self._shown(len(rows)):
            self.draw_row(page, rows[index], self.box_of(index), index == self.index, has_values)
        if len(rows) > self._fitting:
            left, bottom, width, height = self._box
            below = (len(rows) - self._first - self._fitting) / len(rows) * height
            thumb = Box(left + width + 5, bottom + below, 4, height * self._fitting / len(rows))
            page.box(thumb, "quiet")

    def _shown(self, count: int) -> Sequence[int]:
        return range(self._first, min(count, self._first + self._fitting))

    def draw_row(self, page: Page, row: Row, box: Box, focused: bool, has_values: bool) -> None:
        size = min(self._row_height * 0.46, 25)
        color = "background" if focused else "text"
        if focused:
            page.card(box.inset(-4, 2), "accent")
        else:
            page.card(box.inset(0, 3), "quiet", 0.13)
        if not has_values:
            page.write(row.label, box.centre, size, color, room=box.width - 72)
            if focused:  # A paddle and a ball.
                x, y = box.left + 12, box.centre.imag
                page.card(Box(x, y - size / 2, 5, size), color, corner=3)
                page.card(Box(box.left + box.width - 24, y - 5, 10, 10), color, corner=5)
            return
        y = box.centre.imag
        room = box.width * (1 if row.value is None else 1 - _VALUE_SHARE) - 32
        page.write(row.label, complex(box.left + 16, y), size, color, "left", room)
        half = box.width * _VALUE_SHARE / 2
        middle = complex(box.left + box.width - half, y)
        room = 2 * half - (76 if row.change else 24)
        page.write(row.value or "", middle, size, color if focused else "accent", room=room)
        for way in (-1, 1) if row.change else ():
            tip, paint = middle + way * (half - 16), page.rgba(color if focused else "quiet")
            for tail in (-way * 8 + 8j, -way * 8 - 8j):
                page.graphics.canvas.line(tip - tail * 0.12, tip + tail, 3, paint)
