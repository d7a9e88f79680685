"""A menu of cards in lines, under headings. It scrolls a line at a time."""

from collections.abc import Callable

from ecs_pong.app.widgets.menu import Menu, Row
from ecs_pong.app.widgets.page import Box

COLUMNS = 5
_LINES = 4
_HEADING = 24  # Room above each line.


class CardGrid(Menu):
    """The rows fill the groups in order. The last row is left over, and has a box of its own."""

    def __init__(
        self, rows: Callable[[], list[Row]], groups: dict[str, int], box: Box, last: Box
    ) -> None:
        super().__init__(rows, box, box.height / _LINES)
        self._last = last
        self._lines: list[range] = []
        self.headings: dict[int, str] = {}
        """By the row that each stands over."""
        start = 0
        for heading, count in groups.items():
            self.headings[start], members = heading, range(start, start + count)
            self._lines += [members[at : at + COLUMNS] for at in range(0, count, COLUMNS)]
            start += count
        self._cards = start

    @property
    def shown_cards(self) -> list[int]:
        return [index for line in self._lines[self._first :][:_LINES] for index in line]

    @property
    def has_more_below(self) -> bool:
        return self._first + _LINES < len(self._lines)

    def on_intent(self, intent: str) -> None:
        if intent in ("left", "right"):
            self.focus((self.index + (1 if intent == "right" else -1)) % (self._cards + 1))
        elif intent in ("up", "down"):
            self._move(1 if intent == "down" else -1)
        else:
            super().on_intent(intent)

    def focus(self, index: int) -> None:
        self.index = index
        if index < self._cards:
            line = self._cell(index)[0]
            self._first = min(max(self._first, line - _LINES + 1), line)

    def scroll(self, rows: int) -> None:
        line = self._cell(self.index)[0]
        self._move(min(max(line + rows, 0), len(self._lines) - 1) - line)

    def box_of(self, index: int) -> Box:
        if index >= self._cards:
            return self._last
        line, column = self._cell(index)
        left, bottom, width, height = self._box
        bottom += height - (line - self._first + 1) * self._row_height
        width /= COLUMNS
        return Box(left + column * width, bottom, width, self._row_height - _HEADING)

    def _shown(self, count: int) -> list[int]:
        return [*self.shown_cards, self._cards]

    def _cell(self, index: int) -> tuple[int, int]:
        cells = ((at, index - line[0]) for at, line in enumerate(self._lines) if index in line)
        return next(cells, (len(self._lines), 0))

    def _move(self, lines: int) -> None:
        line, column = self._cell(self.index)
        target = [*self._lines, [self._cards]][(line + lines) % (len(self._lines) + 1)]
        self.focus(target[min(column, len(target) - 1)])
