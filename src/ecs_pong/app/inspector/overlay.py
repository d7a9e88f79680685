"""Draws what the simulation sees over the court: colliders, velocities, normals and forecasts."""

from functools import lru_cache
from itertools import islice
from math import ceil

import numpy as np
from PIL import Image

from ecs_pong.app.inspector.debugger import Debugger
from ecs_pong.ecs.world import Entity
from ecs_pong.sim.ai.forecast import Forecaster
from ecs_pong.sim.components import AIControl, Collider, Flight, Position, Rotation, Velocity
from ecs_pong.sim.components.looks import Frame
from ecs_pong.sim.events import Bounced
from ecs_pong.sim.game import Game
from ecs_pong.sim.physics.geometry import penetration
from ecs_pong.sim.physics.shape import Shape
from ecs_pong.view.gl.canvas import Canvas
from ecs_pong.view.gl.colors import Rgba
from ecs_pong.view.gl.geometry import corners, places_of, turn_of
from ecs_pong.view.gl.meshes import Mesh, band, lines
from ecs_pong.view.gl.pictures import Picture

COLLIDER: Rgba = (60, 220, 120, 255)
VELOCITY: Rgba = (255, 170, 50, 255)
NORMAL: Rgba = (255, 80, 80, 255)
FORECAST: Rgba = (130, 170, 255, 255)
_SELECTED: Rgba = (255, 255, 255, 255)

_MAX_ARROWS = 120  # In a crowd more would only hide the court. The selected one always has one.
_MAX_SHAPES = 1000  # Each costs a mesh of its own, however many colliders have it.
_MANY = 24  # With more of one shape, a picture of its outline is cheaper than a mesh.
_BIGGEST_PICTURE = 128  # pixels
_ARROW_SECONDS = 0.15
_NORMAL_TICKS = 30


def draw_overlay(canvas: Canvas, debugger: Debugger, selected: Entity) -> None:
    game = debugger.match.game
    pixel = 1 / canvas.pixels_per_unit
    colliders, movers = game.query(Position, Collider), game.query(Position, Velocity, Collider)
    shown = dict.fromkeys((*islice(movers, _MAX_ARROWS), *movers.keys() & {selected}))
    velocities = [
        (complex(at.x, at.y), complex(velocity.x, velocity.y) * _ARROW_SECONDS)
        for at, velocity, _ in map(movers.__getitem__, shown)
    ]
    _draw_arrows(canvas, velocities, VELOCITY)
    _draw_outlines(canvas, game, colliders, 1.5, COLLIDER)
    if selected in colliders:
        _draw_outlines(canvas, game, {selected: colliders[selected]}, 3, _SELECTED)
    normals = [
        (complex(event.x, event.y), complex(event.normal_x, event.normal_y) * 30 * pixel)
        for tick, event in debugger.recent_events
        if isinstance(event, Bounced) and debugger.match.tick - tick < _NORMAL_TICKS
    ]
    _draw_arrows(canvas, normals, NORMAL)
    _draw_plans(canvas, debugger, pixel)


def _draw_outlines(
    canvas: Canvas,
    game: Game,
    colliders: dict[Entity, tuple[Position, Collider]],
    width: float,
    paint: Rgba,
) -> None:
    """Those of one shape are drawn together, unless they turn. The width is in pixels."""
    pixel, rotations = 1 / canvas.pixels_per_unit, game.query(Rotation)
    batches: dict[tuple[int, Entity | None], tuple[Shape, list[Position]]] = {}
    for entity, (position, collider) in colliders.items():
        shape = collider.shape()  # Equal ones are nearly always one object, and a hash is slow.
        key = id(shape), entity if entity in rotations else None
        if key not in batches:
            batches[key] = shape, []
        batches[key][1].append(position)
    for (_, turning), (shape, positions) in islice(batches.items(), _MAX_SHAPES):
        turn = turn_of(shape, None if turning is None else rotations[turning][0])
        places = places_of(positions)
        if len(places) > _MANY and 2 * max(shape.half_size()) < _BIGGEST_PICTURE * pixel:
            picture = _outline_picture(canvas, shape, pixel, width)
            quad = corners(0, picture.width * pixel, picture.height * pixel, turn)
            canvas.draw(picture, quad, paint, places)
        else:
            canvas.draw_mesh(None, _outline(shape, pixel, width).repeated(places, turn), paint)


@lru_cache(maxsize=2 * _MAX_SHAPES)
def _outline(shape: Shape, pixel: float, width: float) -> Mesh:
    return band(shape, pixel, -width * pixel / 2, width * pixel / 2)


@lru_cache(maxsize=64)
def _outline_picture(canvas: Canvas, shape: Shape, pixel: float, width: float) -> Picture:
    """White, and as opaque at each pixel as that is near the outline."""
    across, up = (ceil(2 * half / pixel + width) + 1 for half in shape.half_size())
    xs, ys = ((np.arange(count) - (count - 1) / 2) * pixel for count in (across, up))
    depths = np.array([[penetration(shape, x, y, 0.0)[0] for x in xs] for y in ys]) / pixel
    opacity = (width / 2 + 0.5 - abs(depths)).clip(0, 1)
    image = Image.new("RGBA", (across, up), "white")
    image.putalpha(Image.fromarray((255 * opacity).astype(np.uint8)))
    return Picture(canvas.context, Frame(""), image)


def _draw_plans(canvas: Canvas, debugger: Debugger, pixel: float) -> None:
    """The path of each ball that the computer is playing, and where it means to stand."""
    game = debugger.match.game
    memories = [memory for (memory,) in game.query(AIControl).values()]
    for ball in {memory.ball for memory in memories} & game.query(Flight).keys():
        for leg in Forecaster(game).path(ball):
            start = complex(leg.x, leg.y)
            canvas.line(start, start + complex(leg.dx, leg.dy), 1.5 * pixel, FORECAST)
    for memory in memories:
        if memory.target_x is not None and memory.target_y is not None:
            target = complex(memory.target_x, memory.target_y)
            for arm in (6 + 6j, 6 - 6j):
                canvas.line(target - arm * pixel, target + arm * pixel, 2 * pixel, FORECAST)


def _draw_arrows(canvas: Canvas, arrows: list[tuple[complex, complex]], paint: Rgba) -> None:
    """Each is where it starts, and the way from there to its tip."""
    pixel = 1 / canvas.pixels_per_unit
    if arrows := [arrow for arrow in arrows if abs(arrow[1]) > pixel]:
        starts, ways = np.array(arrows, np.complex64).T
        tips, heads = starts + ways, ways * np.minimum(pixel / abs(ways), 1 / 24)
        for way in (-ways, heads * (-6 + 4j), heads * (-6 - 4j)):
            canvas.draw_mesh(None, lines(tips, way, 1.5 * pixel), paint)


def entity_at(debugger: Debugger, place: complex, slack: float) -> Entity | None:
    """The smallest collider within `slack` of a place. A hollow one is picked by its rim."""
    game, near = debugger.match.game, []
    for entity, (position, collider) in game.query(Position, Collider).items():
        shape = collider.shape()
        turn = turn_of(shape, game.get(entity, Rotation))
        upright = (place - complex(position.x, position.y)) / turn
        depth, _, _ = penetration(shape, upright.real, upright.imag, 0.0)
        if (-abs(depth) if shape.is_hollow else depth) > -slack:
            near.append((sum(shape.half_size()), -depth, entity))
    return min(near)[-1] if near else None
