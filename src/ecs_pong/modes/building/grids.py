"""Turns a grid drawn as text into entities."""

from textwrap import dedent

from ecs_pong.ecs.names import suggestion
from ecs_pong.modes.building.document import Grid
from ecs_pong.modes.problems import Fault, Key
from ecs_pong.sim.components import Position
from ecs_pong.sim.mode import Blueprint

_EMPTY = ". "


def cell_count(drawing: str) -> int:
    return len("".join(drawing.split()).replace(".", ""))


def lay_out(
    grid: Grid, drawing: str, prefabs: dict[str, Blueprint], key: Key, faults: list[Fault]
) -> dict[str, Blueprint]:
    """A blueprint for each cell. `key` starts ("grids", name)."""
    rows = [row.rstrip() for row in dedent(drawing).strip("\n").rstrip().splitlines()]
    left = grid.position.x - (max(map(len, rows), default=0) - 1) * grid.cell.width / 2
    entities = {}
    unknown: dict[str, int] = {}
    for row, characters in enumerate(rows):
        y = grid.position.y - row * grid.cell.height
        for column, character in enumerate(characters):
            if character in grid.key:
                prefab = prefabs.get(grid.key[character], {})
                position = Position(left + column * grid.cell.width, y)
                entities[f"{key[1]} {row + 1},{column + 1}"] = prefab | {Position: position}
            elif character not in _EMPTY:
                unknown.setdefault(character, row + 1)
    for character, row in unknown.items():
        advice = suggestion(character, grid.key)
        faults.append(Fault(key, f"row {row} has {character!r}, which is not in the key; {advice}"))
    return entities
