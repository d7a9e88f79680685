"""The broad phase: finds the few bodies near a place without looking at all of them."""

from math import floor
from typing import Final

from ecs_pong.sim.physics.body import Body

_ROW: Final = 1 << 20  # A cell's key is column * _ROW + row.
_MOST_LOOSE: Final = 8  # Beyond this, filing moving bodies anew in each tick beats checking them.
_HUGE: Final = 1500  # A body that would fill more cells is better left loose.
_CELLS_FOR_EACH: Final = 16  # With more than this on average, the cells are too small.
_SPARE_CELLS: Final = 50_000


class BroadPhase:
    """A spatial hash: square cells, each with the bodies that a small box could touch.

    A box is small if neither side exceeds `reach`, and belongs to the cell of its bottom left
    corner. So a ball's path through one tick takes a single look-up. A few bodies that move or
    are huge are left loose: they are in no cell, and are always checked.
    """

    def __init__(self, reach: float) -> None:
        self._reach = reach
        self._cells_per_unit = 2 / reach
        self._cells: dict[int, list[Body]] = {}
        self._entries = 0  # Over all cells.
        self._filed: dict[Body, None] = {}
        self._loose: list[Body] = []

    def add(self, body: Body) -> None:
        if len(self._loose) < _MOST_LOOSE and (body.moves or self._cell_count(body) > _HUGE):
            self._loose.append(body)
            return
        while self._entries + self._cell_count(body) > self._most_entries():
            self._double_cells()
        self._filed[body] = None
        self._file(body)

    def remove(self, body: Body) -> None:
        if not body.cells:
            self._loose.remove(body)
            return
        del self._filed[body]
        for key in body.cells:
            self._cells[key].remove(body)
            if not self._cells[key]:
                del self._cells[key]
        self._entries -= len(body.cells)
        body.cells = []

    def near(self, left: float, bottom: float, right: float, top: float) -> list[Body]:
        """The bodies whose bounding boxes meet this one, in no particular order."""
        reach = self._reach
        filed: list[Body] | None
        if right - left <= reach and top - bottom <= reach:
            scale = self._cells_per_unit
            filed = self._cells.get(floor(left * scale) * _ROW + floor(bottom * scale))
        elif (right - left + reach) * (top - bottom + reach) > len(self._filed) * reach * reach / 2:
            filed = list(self._filed)
        else:  # Each cell answers for `reach`, which is two cells, so every other one will do.
            keys = self._keys(left, bottom, right, top, 2)
            filed = list({body for key in keys for body in self._cells.get(key, [])})
        found = []
        for body in filed + self._loose if filed else self._loose:
            if (
                body.bottom <= top
                and body.top >= bottom
                and body.left <= right
                and body.right >= left
            ):
                found.append(body)
        return found

    def _file(self, body: Body) -> None:
        reach = self._reach
        body.cells = self._keys(body.left - reach, body.bottom - reach, body.right, body.top, 1)
        self._entries += len(body.cells)
        for key in body.cells:
            self._cells.setdefault(key, []).append(body)

    def _double_cells(self) -> None:
        """So that memory grows with the number of bodies, and not with their area."""
        self._reach, self._cells_per_unit = self._reach * 2, self._cells_per_unit / 2
        self._cells, self._entries = {}, 0
        for body in self._filed:
            self._file(body)

    def _most_entries(self) -> int:
        return _CELLS_FOR_EACH * len(self._filed) + _SPARE_CELLS

    def _cell_count(self, body: Body) -> float:
        scale = self._cells_per_unit
        return ((body.right - body.left) * scale + 3) * ((body.top - body.bottom) * scale + 3)

    def _keys(self, left: float, bottom: float, right: float, top: float, step: int) -> list[int]:
        scale = self._cells_per_unit
        columns = range(floor(left * scale), floor(right * scale) + 1, step)
        rows = range(floor(bottom * scale), floor(top * scale) + 1, step)
        return [column * _ROW + row for column in columns for row in rows]
