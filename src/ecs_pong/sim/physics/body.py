"""What the physics remembers about one collider that is not a ball."""

from enum import Enum, auto

from ecs_pong.sim.components import Collider, Position


class Kind(Enum):
    SOLID = auto()
    GOAL = auto()
    PORTAL = auto()
    PICKUP = auto()


class Body:
    """The live components, the shape that they gave last, and a box around this tick's move."""

    __slots__ = (
        "bottom",
        "cells",
        "collider",
        "entity",
        "half_height",
        "half_width",
        "height",
        "is_in_the_clear",
        "kind",
        "left",
        "moves",
        "position",
        "radius",
        "right",
        "stretch",
        "top",
        "unstretched_radius",
        "width",
        "x",
        "y",
    )  # fmt: skip

    def __init__(
        self, entity: int, kind: Kind, position: Position, collider: Collider, moves: bool
    ) -> None:
        self.entity = entity
        self.kind = kind
        self.position = position
        self.collider = collider
        self.moves = moves
        self.cells: list[int] = []
        self.reshape()
        self.locate()

    def reshape(self) -> None:
        collider = self.collider
        self.width, self.height = collider.width, collider.height
        self.unstretched_radius, self.stretch = collider.radius, collider.stretch
        self.half_width, self.half_height, self.radius = collider.shape()

    def locate(self) -> None:
        self.is_in_the_clear = False  # Set for a paddle that is on the court and near no solid.
        position = self.position
        x = self.x = position.x
        y = self.y = position.y
        if not self.moves:
            position.jump_to(x, y)
        from_x, from_y = position.from_x, position.from_y
        reach = self.half_width + self.radius
        self.left = (x if x < from_x else from_x) - reach
        self.right = (x if x > from_x else from_x) + reach
        reach = self.half_height + self.radius
        self.bottom = (y if y < from_y else from_y) - reach
        self.top = (y if y > from_y else from_y) + reach

    def at(self, elapsed: float) -> tuple[float, float]:
        """Its centre when this share of the tick has gone."""
        position = self.position
        return (
            position.from_x + (position.x - position.from_x) * elapsed,
            position.from_y + (position.y - position.from_y) * elapsed,
        )
