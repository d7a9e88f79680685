"""Draws the figures. Those that look alike are one batch, which costs little more than one."""

from collections.abc import Hashable
from operator import attrgetter

from ecs_pong.sim.components import Position, Rotation, Sprite
from ecs_pong.sim.physics.shape import Shape
from ecs_pong.sim.scene import Figure, Scene
from ecs_pong.sim.units import TICK
from ecs_pong.view.colors import Rgb
from ecs_pong.view.geometry import places_of, turn_of
from ecs_pong.view.graphics import Graphics
from ecs_pong.view.layer import Layer
from ecs_pong.view.mesh_layer import MeshLayer
from ecs_pong.view.styles import BACK_TO_FRONT, StyleResolver, depth_of

CROWD = 24
"""With more balls than this they get the theme's plainer look, and leave no trails."""


class Batch:
    """Figures that share a look, a size and a colour, and differ only in place and rotation."""

    def __init__(self, figure: Figure, layers: list[Layer | MeshLayer], born: int) -> None:
        self.depth = depth_of(figure)
        self.rotations: dict[int, Rotation] = {}  # For all of them, or for none.
        self._shape = figure.shape
        self.positions: dict[int, Position] = {}
        self.squashes: dict[int, complex] = {}
        self._moves = figure.moves
        self._layers = layers
        self._born = born

    def draw(self, interpolation: float, seconds: float, shifts: dict[int, complex]) -> None:
        places = places_of(self.positions.values(), interpolation if self._moves else 1.0)
        for entity in shifts.keys() & self.positions.keys():
            places = places.copy()
            places[list(self.positions).index(entity)] += shifts[entity]
        groups = [(places, turn_of(self._shape, None), 0j)]
        if self.rotations or self.squashes:
            groups = [
                (
                    places[index : index + 1],
                    turn_of(self._shape, self.rotations.get(entity), interpolation),
                    self.squashes.get(entity, 0j),
                )
                for index, entity in enumerate(self.positions)
            ]
        for layer in self._layers:
            for group, turn, squash in groups:
                if squash and isinstance(layer, Layer):
                    layer.draw(group, seconds - self._born * TICK, turn, squash)
                else:
                    layer.draw(group, seconds - self._born * TICK, turn)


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
        self.pickups: dict[int, Figure] = {}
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

    def squash(self, squashes: dict[int, complex]) -> None:
        """Flatten these entities, and no others, until the next call."""
        for batch in self._in_order:
            if squashes or batch.squashes:
                batch.squashes = {it: squashes[it] for it in squashes if it in batch.positions}

    def layers(self, sprite: Sprite, shape: Shape, color: Rgb) -> list[Layer | MeshLayer]:
        return [
            MeshLayer(self._graphics, part, clip, shape, color)
            if part.fit in ("area", "outline")
            else Layer(self._graphics, part, clip, shape, color, sprite.flip)
            for part in sprite.parts
            if (clip := self._styles.clip(part))
        ]

    def _add(self, entity: int, figure: Figure) -> None:
        sprite, color = figure.sprite, self._styles.color(figure, entity)
        # A mode's own animation starts when its entity appears. The theme's all start at tick 0.
        born = figure.born if sprite and (sprite.frames or sprite.parts or sprite.clip) else 0
        kind = (
            figure.role,
            figure.moves,
            figure.meets,
            not figure.rotation,
            self._styles.is_off_court(figure),
        )
        chosen = self._styles.side_style(figure.side).paddle
        key = kind, id(sprite), figure.shape, figure.wear, color, born, chosen
        if key not in self._batches:
            look = self._styles.sprite(figure, self.crowded)
            self._batches[key] = Batch(figure, self.layers(look, figure.shape, color), born)
        self._batches[key].positions[entity] = figure.position
        if figure.rotation:
            self._batches[key].rotations[entity] = figure.rotation
        self._batch_keys[entity] = key
        if figure.label:
            self.labels[entity] = figure
        if figure.role == "pickup":
            self.pickups[entity] = figure

    def _remove(self, entity: int) -> None:
        key = self._batch_keys.pop(entity)
        del self._batches[key].positions[entity]
        self._batches[key].rotations.pop(entity, None)
        if not self._batches[key].positions:
            del self._batches[key]
        self.balls.pop(entity, None)
        self.labels.pop(entity, None)
        self.pickups.pop(entity, None)
