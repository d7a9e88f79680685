"""Draws the figures. Those that look alike are one batch, which costs little more than one."""

from collections.abc import Hashable
from operator import attrgetter

from ecs_pong.scene.scene import CROWD, Figure, Scene
from ecs_pong.sim.components import Position, Rotation
from ecs_pong.sim.units import TICK
from ecs_pong.view.court.painter import Painter
from ecs_pong.view.court.parts import MeshPart, QuadPart
from ecs_pong.view.court.styles import BACK_TO_FRONT, depth_of
from ecs_pong.view.gl.geometry import places_of, turn_of


class Batch:
    """Figures that share a look, a size and a colour, and differ only in place and rotation."""

    def __init__(
        self, figure: Figure, parts: list[QuadPart | MeshPart], born: int, scale: float
    ) -> None:
        self.depth = depth_of(figure)
        self.positions: dict[int, Position] = {}
        self.rotations: dict[int, Rotation] = {}  # For all of them, or for none.
        self._shape = figure.shape
        self._moves = figure.moves
        self._parts = parts
        self._born = born
        self._scale = scale

    def draw(
        self,
        interpolation: float,
        now: float,
        recoils: dict[int, complex],
        squashes: dict[int, complex],
    ) -> None:
        places = places_of(self.positions.values(), interpolation if self._moves else 1.0)
        for entity in recoils.keys() & self.positions.keys():
            places = places.copy()
            places[list(self.positions).index(entity)] += recoils[entity]
        groups = [(places, turn_of(self._shape, None), 0j)]
        if self.rotations or (squashes and squashes.keys() & self.positions.keys()):
            groups = [
                (
                    places[index : index + 1],
                    turn_of(self._shape, self.rotations.get(entity), interpolation),
                    squashes.get(entity, 0j),
                )
                for index, entity in enumerate(self.positions)
            ]
        for part in self._parts:
            for group, turn, squash in groups:
                part.draw(group, now - self._born * TICK, turn * self._scale, squash)


class SpriteBatches:
    def __init__(self, painter: Painter, scene: Scene) -> None:
        self._painter, self._styles = painter, painter.styles
        self._scene = scene
        self._changed = scene.changes.watch(scene.figures)
        self._batches: dict[Hashable, Batch] = {}
        self._batch_keys: dict[int, Hashable] = {}
        self.ball_batches: list[Batch] = []
        self.other_batches: list[Batch] = []
        """From back to front. The balls are kept apart, so that effects can go between the two."""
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
        in_order = sorted(self._batches.values(), key=attrgetter("depth"))
        self.ball_batches = [it for it in in_order if BACK_TO_FRONT[it.depth] == "ball"]
        self.other_batches = [it for it in in_order if BACK_TO_FRONT[it.depth] != "ball"]

    def _add(self, entity: int, figure: Figure) -> None:
        sprite, color = figure.sprite, self._styles.color(figure, entity)
        # A mode's own animation starts when its entity appears. The theme's all start at tick 0.
        born = figure.born if sprite and (sprite.frames or sprite.parts or sprite.clip) else 0
        kind = figure.role, figure.moves, figure.meets, figure.wear, not figure.rotation
        paddle_look = self._styles.side_style(figure.side).paddle
        is_off_court = self._styles.is_off_court(figure)
        key = kind, id(sprite), figure.shape, color, born, paddle_look, is_off_court
        if key not in self._batches:
            look = self._styles.sprite(figure, self.crowded)
            parts = self._painter.parts(look, figure.shape, color)
            self._batches[key] = Batch(figure, parts, born, look.scale)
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
