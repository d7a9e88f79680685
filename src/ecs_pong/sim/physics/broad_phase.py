"""The broad phase: finds the few bodies near a place without looking at all of them."""

from math import floor
from typing import Any, Final, Generic, TypeVar

from ecs_pong.sim.physics.body import Body

B = TypeVar("B", bound=Body)

_ROW: Final = 40_503  # A cell's hash is column * _ROW + row. This spreads neighbours evenly.
_FEWEST_BUCKETS: Final = 1 << 14
_FEW: Final = 32  # Checking this many bodies one by one is as quick as looking in a cell.
_HUGE: Final = 1500  # A body that would fill more cells is better left loose.
_CELLS_FOR_EACH: Final = 16  # With more than this on average, the cells are too small.
_SPARE_CELLS: Final = 50_000
_NO_BODIES: Final[list[Any]] = []  # The usual answer is shared, so nobody may change it.


class BroadPhase(Generic[B]):
    """A spatial hash: square cells, each with the bodies that a small box could touch.

    A box is small if neither side exceeds `reach`, and belongs to the cell of its bottom left
    corner. So a ball's path through one tick takes a single look-up. A few bodies are left loose:
    they are in no cell, and are always checked. Those that move or are huge have first claim,
    and a hollow one has no bounds to file it by.

    Cells that are far apart may share a bucket. Compiled, a list of those is faster than a dict.
    """

    def __init__(self, reach: float) -> None:
        self._reach = reach
        self._cells_per_unit = 2 / reach
        self._buckets: list[list[B]] = []  # A power of two of them, once any body is filed.
        self._entries = 0  # Over all cells.
        self._filed: dict[B, None] = {}
        self._loose: list[B] = []

    def add(self, body: B) -> None:
        self._loose.append(body)
        if self._filed or len(self._loose) > _FEW:
            # Once any is filed, all that are loose have been left so on purpose.
            loose = [self._loose.pop()] if self._filed else self._loose
            self._loose = self._loose if self._filed else []
            for each in loose:
                has_claim = each.moves or self._cell_count(each) > _HUGE
                if each.shape.is_hollow or (has_claim and len(self._loose) < _FEW):
                    self._loose.append(each)
                else:
                    self._file(each)

    def remove(self, body: B) -> None:
        if not body.cells:
            self._loose.remove(body)
            return
        del self._filed[body]
        for key in body.cells:
            if len(self._buckets[key]) > 1:
                self._buckets[key].remove(body)
            else:
                self._buckets[key] = _NO_BODIES
        self._entries -= len(body.cells)
        body.cells = []

    def near(
        self, x: float, y: float, to_x: float, to_y: float, margin_x: float, margin_y: float
    ) -> list[B]:
        """The bodies whose bounding boxes meet the box around a move, in no particular order."""
        if x < to_x:
            left, right = x - margin_x, to_x + margin_x
        else:
            left, right = to_x - margin_x, x + margin_x
        if y < to_y:
            bottom, top = y - margin_y, to_y + margin_y
        else:
            bottom, top = to_y - margin_y, y + margin_y
        bodies = self._loose
        if self._entries:
            reach, scale = self._reach, self._cells_per_unit
            if right - left > reach or top - bottom > reach:
                bodies = bodies + self._filed_in(left, bottom, right, top)
            elif cell := self._buckets[self._key(floor(left * scale), floor(bottom * scale))]:
                bodies = bodies + cell if bodies else cell
        found: list[B] = _NO_BODIES
        for it in bodies:
            if it.bottom <= top and it.top >= bottom and it.left <= right and it.right >= left:
                found = found or []
                found.append(it)
        return found

    def _filed_in(self, left: float, bottom: float, right: float, top: float) -> list[B]:
        """For a box that is not small."""
        reach = self._reach
        if (right - left + reach) * (top - bottom + reach) > len(self._filed) * reach * reach / 2:
            return list(self._filed)
        # Each cell answers for `reach`, which is two cells, so every other one will do.
        found: set[B] = set()
        for key in self._keys(left, bottom, right, top, 2):
            found.update(self._buckets[key])
        return list(found)

    def _file(self, body: B) -> None:
        most = _CELLS_FOR_EACH * len(self._filed) + _SPARE_CELLS
        # So that memory grows with the number of bodies, and not with their area.
        while self._entries + self._cell_count(body) > most:
            self._reach, self._cells_per_unit = self._reach * 2, self._cells_per_unit / 2
            self._refile(len(self._buckets))
        while self._entries + self._cell_count(body) > len(self._buckets):
            self._refile(max(_FEWEST_BUCKETS, 4 * len(self._buckets)))
        self._filed[body] = None
        self._put_in_cells(body)

    def _refile(self, buckets: int) -> None:
        self._buckets, self._entries = [_NO_BODIES] * buckets, 0
        for body in self._filed:
            self._put_in_cells(body)

    def _put_in_cells(self, body: B) -> None:
        """A bucket of one or none is shared, which keeps them in the processor's cache."""
        reach, alone, body.cells = self._reach, [body], []
        for key in self._keys(body.left - reach, body.bottom - reach, body.right, body.top, 1):
            bucket = self._buckets[key]
            if bucket and bucket[-1] is body:  # Two of its own cells share the bucket.
                continue
            if len(bucket) > 1:
                bucket.append(body)
            else:
                self._buckets[key] = bucket + alone if bucket else alone
            body.cells.append(key)
        self._entries += len(body.cells)

    def _cell_count(self, body: B) -> float:
        scale = self._cells_per_unit
        return ((body.right - body.left) * scale + 3) * ((body.top - body.bottom) * scale + 3)

    def _keys(self, left: float, bottom: float, right: float, top: float, step: int) -> list[int]:
        scale = self._cells_per_unit
        columns = range(floor(left * scale), floor(right * scale) + 1, step)
        rows = range(floor(bottom * scale), floor(top * scale) + 1, step)
        return [self._key(column, row) for column in columns for row in rows]

    def _key(self, column: int, row: int) -> int:
        return (column * _ROW + row) & (len(self._buckets) - 1)
