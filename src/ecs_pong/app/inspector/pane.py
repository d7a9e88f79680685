"""One of the inspector's lists: a title, and as many lines as fit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from ecs_pong.app.widgets.page import Box, Page

T = TypeVar("T")

TYPE_SIZE = 13.5
_LINE_HEIGHT = 17
_LETTER_WIDTH = TYPE_SIZE * 0.6


class PaneLine(NamedTuple):
    text: str
    value: str = ""
    color: str = "text"
    marked: bool = False
    click: Callable[[], object] | None = None


@dataclass
class Pane:
    title: str
    box: Box
    first: int = 0
    count: int = 0
    lines: list[PaneLine] = field(default_factory=list)  # Those in view.

    @property
    def fitting(self) -> int:
        return int(self.box.height / _LINE_HEIGHT) - 1

    def in_view(self, items: Sequence[T]) -> list[T]:
        self.count = len(items)
        self.first = max(0, min(self.first, self.count - self.fitting))
        return list(items[self.first : self.first + self.fitting])

    def scroll_to(self, index: int) -> None:
        self.first = min(max(self.first, index - self.fitting + 1), index)

    def box_of(self, row: int) -> Box:
        """Row -1 is the title."""
        left, bottom, width, height = self.box
        return Box(left, bottom + height - (row + 2) * _LINE_HEIGHT, width, _LINE_HEIGHT)

    def click(self, place: complex) -> None:
        for row, line in enumerate(self.lines):
            if line.click and self.box_of(row).contains(place):
                line.click()

    def draw(self, page: Page) -> None:
        title = self.box_of(-1)
        page.box(title, "quiet", 0.25)
        if self.count > self.fitting:
            room = self.fitting * _LINE_HEIGHT
            length = max(8, room * self.fitting / self.count)
            top = title.bottom - (room - length) * self.first / (self.count - self.fitting)
            page.box(Box(title.left + title.width + 2, top - length, 3, length), "quiet")
        for row, line in enumerate(self.lines):  # Before any text, which is then one draw call.
            if line.marked:
                page.box(self.box_of(row), "accent", 0.3)
        write, margin = page.graphics.text_renderer.write_changing, title.width / 2 - 2
        for row, line in enumerate([PaneLine(self.title), *self.lines]):
            centre, paint = title.centre - row * _LINE_HEIGHT * 1j, page.rgba(line.color)
            text = line.text[: int(title.width / _LETTER_WIDTH) - len(line.value)]
            write(text, centre - margin, TYPE_SIZE, paint)
            write(line.value, centre + margin, TYPE_SIZE, paint, "right")
