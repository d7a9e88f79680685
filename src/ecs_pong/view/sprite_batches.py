"""Draws the figures. Those that look alike are one batch, which costs little more than one."""

from collections.abc import Hashable
from dataclasses import replace
from operator import attrgetter
from struct import pack

import numpy as np
from numpy.typing import NDArray

from ecs_pong.sim.components import Position, Sprite
from ecs_pong.sim.physics.shape import Shape
from ecs_pong.sim.scene import Figure, Scene
from ecs_pong.sim.units import TICK
from ecs_pong.view.colors import Rgb
from ecs_pong.view.graphics import Graphics
from ecs_pong.view.layer import Layer
from ecs_pong.view.styles import BACK_TO_FRONT, StyleResolver

CROWD = 24
"""With more balls than this they get the theme's plainer look, and leave no trails."""


def interpolated(position: Position, interpolation: float) -> complex:
    """From where it was before the latest tick, at 0, to where it is now, at 1."""
    start = complex(position.from_x, position.from_y)
    return start + (complex(position.x, position.y) - start) * interpolation


class Batch:
    """Figures that share a look, a size and a colour, and differ only in position."""

    def __init__(self, figure: Figure, layers: list[Layer], born: int) -> None:
        self.depth = BACK_TO_FRONT.index(figure.role)
        self.positions: dict[int, Position] = {}
        self._moves = figure.moves
        self._layers = layers
        self._born = born

    def draw(self, interpolation: float, seconds: float, shifts: dict[int, complex]) -> None:
        positions, start = self.positions.values(), 1.0 - interpolation
        if self._moves and start:
            xs = [each.x * interpolation + each.from_x * start for each in positions]
            ys = [each.y * interpolation + each.from_y * start for each in positions]
        else:
            xs, ys = [each.x for each in positions], [each.y for each in positions]
        places = np.empty(len(xs), np.complex64)
        places.real, places.imag = _as_array(xs), _as_array(ys)
        for entity in shifts.keys() & self.positions.keys():
            places[list(self.positions).index(entity)] += shifts[entity]
        for layer in self._layers:
            layer.draw(places, seconds - self._born * TICK)


def _as_array(numbers: list[float]) -> NDArray[np.float64]:
    return np.frombuffer(pack(f"{len(numbers)}d", *numbers))  # Three times as fast as np.array.


class SpriteBatches:
    def __init__(self, graphics: Graphics, styles: StyleResolver, scene: Scene) -> None:
        self._graphics = graphics
        self._styles = styles
        self._scene = scene
        self._changed = scene.changes.watch(scene.figures)
        self._batches: dict[Hashable, Batch] = {}
        self._in_order: list[Batch] = []
        self._batch_keys: dict[int, Hashable] = {}
        self.balls: dict[int, Figure] = {}
        self.labels: dict[int, Figure] = {}
        self.crowded = False

    def sync(self) -> None:
        """Update the batches for the figures that were added, removed or changed."""
        scene = self._scene
        if not self._changed:
            return
        for entity in self._changed & self._batch_keys.keys():
            self._remove(entity)
        new = [(it, scene.figures[it]) for it in sorted(self._changed) if it in scene.figures]
        self._changed.clear()
        self.balls |= {entity: figure for entity, figure in new if figure.role == "ball"}
        if len(self.balls) > CROWD and not self.crowded:  # Never undone, or looks would flicker.
            self.crowded, new = True, list(scene.figures.items())
            self._batches.clear()
        for entity, figure in new:
            self._add(entity, figure)
        self._in_order = sorted(self._batches.values(), key=attrgetter("depth"))

    def draw(
        self, balls: bool, interpolation: float, seconds: float, shifts: dict[int, complex]
    ) -> None:
        """Draws either the balls or everything else, so that effects can go between the two."""
        for batch in self._in_order:
            if (BACK_TO_FRONT[batch.depth] == "ball") == balls:
                batch.draw(interpolation, seconds, shifts)

    def layers(self, sprite: Sprite, shape: Shape, color: Rgb) -> list[Layer]:
        return [
            Layer(self._graphics, part, clip, shape, color, sprite.flip)
            for part in sprite.parts
            if (clip := self._styles.clip(part))
        ]

    def _add(self, entity: int, figure: Figure) -> None:
        sprite, color = figure.sprite, self._styles.color(figure, entity)
        # A mode's own animation starts when its entity appears. The theme's all start at tick 0.
        born = figure.born if sprite and (sprite.frames or sprite.parts or sprite.clip) else 0
        kind = figure.role, figure.moves, self._styles.is_off_court(figure)
        key = kind, id(sprite), figure.shape, figure.wear, color, born
        if key not in self._batches:
            look = self._styles.sprite(figure, self.crowded)
            if figure.wear:
                strength = min(1.0, 0.35 + figure.wear)
                cracks = (replace(it, opacity=strength) for it in self._styles.look("cracks").parts)
                look = replace(look, parts=(*look.parts, *cracks))
            self._batches[key] = Batch(figure, self.layers(look, figure.shape, color), born)
        self._batches[key].positions[entity] = figure.position
        self._batch_keys[entity] = key
        if figure.label:
            self.labels[entity] = figure

    def _remove(self, entity: int) -> None:
        key = self._batch_keys.pop(entity)
        del self._batches[key].positions[entity]
        if not self._batches[key].positions:
            del self._batches[key]
        self.balls.pop(entity, None)
        self.labels.pop(entity, None)
