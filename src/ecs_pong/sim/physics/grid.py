"""The broad phase: finds the few bodies near a place without looking at all of them."""

from collections.abc import Iterable
from math import floor

from ecs_pong.sim.components import Collider, Flight, Position, Velocity
from ecs_pong.sim.physics.body import Body

BallRow = tuple[Flight, Position, Velocity, Collider]

_ROW = 1 << 20  # A cell's key is column * _ROW + row.
_MOST_CELLS = 1500  # A body that would fill more is cheaper to check every time.


class Grid:
    """Square cells, each with the bodies that a small box could touch.

    A box is small if neither side exceeds `reach`, and belongs to the cell of its bottom left
    corner. So a ball's path through one tick takes a single look-up.
    """

    def __init__(self, reach: float) -> None:
        self._reach = reach
        self._cells_per_unit = 2 / reach
        self._cells: dict[int, list[Body]] = {}
        self._filed: dict[Body, None] = {}
        self._loose: list[Body] = []

    def add(self, body: Body, loose: bool = False) -> None:
        """A loose body is in no cell. It is always checked, and free to move."""
        columns, rows = self._span(
            body.left - self._reach, body.bottom - self._reach, body.right, body.top
        )
        if loose or len(columns) * len(rows) > _MOST_CELLS:
            self._loose.append(body)
            return
        self._filed[body] = None
        body.cells = [column * _ROW + row for column in columns for row in rows]
        for key in body.cells:
            self._cells.setdefault(key, []).append(body)

    def remove(self, body: Body) -> None:
        if not body.cells:
            self._loose.remove(body)
            return
        del self._filed[body]
        for key in body.cells:
            self._cells[key].remove(body)
            if not self._cells[key]:
                del self._cells[key]
        body.cells = []

    def near(self, left: float, bottom: float, right: float, top: float) -> list[Body]:
        """The bodies whose boxes meet this one, in no particular order."""
        reach = self._reach
        filed: Iterable[Body]
        if right - left <= reach and top - bottom <= reach:
            scale = self._cells_per_unit
            filed = self._cells.get(floor(left * scale) * _ROW + floor(bottom * scale), ())
        elif (right - left + reach) * (top - bottom + reach) > len(self._filed) * reach * reach / 2:
            filed = self._filed
        else:
            columns, rows = self._span(left, bottom, right, top)
            # Each cell answers for `reach`, which is two cells, so every other one will do.
            keys = [column * _ROW + row for column in columns[::2] for row in rows[::2]]
            filed = {body for key in keys for body in self._cells.get(key, ())}
        found = []
        for bodies in (filed, self._loose):
            for body in bodies:
                if (
                    body.bottom <= top
                    and body.top >= bottom
                    and body.left <= right
                    and body.right >= left
                ):
                    found.append(body)
        return found

    def crowded(self, balls: dict[int, BallRow]) -> list[int]:
        """The balls that may have touched something in this tick. Most have not.

        This is `near` turned inside out, since a call for each ball would cost more than the
        test itself.
        """
        cell, loose, reach, scale = self._cells.get, self._loose, self._reach, self._cells_per_unit
        found = []
        for entity, (_, position, _, collider) in balls.items():
            radius = collider.radius
            x, from_x = position.x, position.from_x
            if x < from_x:
                left, right = x - radius, from_x + radius
            else:
                left, right = from_x - radius, x + radius
            y, from_y = position.y, position.from_y
            if y < from_y:
                bottom, top = y - radius, from_y + radius
            else:
                bottom, top = from_y - radius, y + radius
            if right - left > reach or top - bottom > reach:
                found.append(entity)
                continue
            filed = cell(floor(left * scale) * _ROW + floor(bottom * scale))
            for body in loose if filed is None else filed + loose if loose else filed:
                if body.bottom <= top and body.top >= bottom:  # noqa: SIM102
                    if body.left <= right and body.right >= left:
                        found.append(entity)
                        break
        return found

    def _span(self, left: float, bottom: float, right: float, top: float) -> tuple[range, range]:
        scale = self._cells_per_unit
        return (
            range(floor(left * scale), floor(right * scale) + 1),
            range(floor(bottom * scale), floor(top * scale) + 1),
        )
