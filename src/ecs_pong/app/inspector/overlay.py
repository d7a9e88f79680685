"""Draws what the simulation sees over the court: colliders, velocities, normals and forecasts."""

from functools import lru_cache
from itertools import islice

import numpy as np

from ecs_pong.app.inspector.probe import Probe
from ecs_pong.sim.components import AIControl, Collider, Flight, Position, Rotation, Velocity
from ecs_pong.sim.events import Bounced
from ecs_pong.sim.forecast import Forecaster
from ecs_pong.sim.physics.geometry import penetration
from ecs_pong.sim.physics.shape import Shape
from ecs_pong.sim.world import Entity
from ecs_pong.view.canvas import Canvas
from ecs_pong.view.colors import Rgba
from ecs_pong.view.geometry import turn_of
from ecs_pong.view.meshes import Mesh, band

COLLIDER: Rgba = (60, 220, 120, 255)
VELOCITY: Rgba = (255, 170, 50, 255)
NORMAL: Rgba = (255, 80, 80, 255)
FORECAST: Rgba = (130, 170, 255, 255)
_SELECTED: Rgba = (255, 255, 255, 255)

_MOST_OUTLINED = 120  # In a crowd more would only hide the court. The selected one always is.
_ARROW_SECONDS = 0.15
_NORMAL_TICKS = 30


def draw_overlay(canvas: Canvas, probe: Probe, selected: Entity) -> None:
    game = probe.match.game
    pixel = 1 / canvas.pixels_per_unit
    colliders, velocities = game.query(Position, Collider), game.query(Velocity)
    shown = dict.fromkeys((*islice(colliders, _MOST_OUTLINED), *colliders.keys() & {selected}))
    batches: dict[tuple[Shape, bool], list[tuple[complex, complex]]] = {}
    for entity in shown:
        position, collider = colliders[entity]
        shape, centre = collider.shape(), complex(position.x, position.y)
        pose = centre, turn_of(shape, game.get(entity, Rotation))
        batches.setdefault((shape, entity == selected), []).append(pose)
        for velocity in velocities.get(entity, ()):
            _arrow(canvas, centre, complex(velocity.x, velocity.y) * _ARROW_SECONDS, VELOCITY)
    for (shape, is_selected), poses in batches.items():
        width, paint = (3, _SELECTED) if is_selected else (1.5, COLLIDER)
        centres, turns = np.array(poses, np.complex64).T
        canvas.draw_mesh(None, _outline(shape, pixel, width).repeated(centres, turns), paint)
    for tick, event in probe.recent_events:
        if isinstance(event, Bounced) and probe.match.tick - tick < _NORMAL_TICKS:
            normal = complex(event.normal_x, event.normal_y)
            _arrow(canvas, complex(event.x, event.y), normal * 30 * pixel, NORMAL)
    _draw_plans(canvas, probe, pixel)


@lru_cache(maxsize=2 * _MOST_OUTLINED)
def _outline(shape: Shape, pixel: float, width: float) -> Mesh:
    return band(shape, pixel, -width * pixel / 2, width * pixel / 2)


def _draw_plans(canvas: Canvas, probe: Probe, pixel: float) -> None:
    """The path of each ball that the computer is playing, and where it means to stand."""
    game = probe.match.game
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


def _arrow(canvas: Canvas, start: complex, along: complex, paint: Rgba) -> None:
    if along:
        pixel, tip = 1 / canvas.pixels_per_unit, start + along
        canvas.line(start, tip, 1.5 * pixel, paint)
        head = along / abs(along) * min(pixel, abs(along) / 24)
        for barb in (-6 + 4j, -6 - 4j):
            canvas.line(tip, tip + barb * head, 1.5 * pixel, paint)


def entity_at(probe: Probe, place: complex, slack: float) -> Entity | None:
    """The smallest collider within `slack` of a place. A hollow one is picked by its rim."""
    game, near = probe.match.game, []
    for entity, (position, collider) in game.query(Position, Collider).items():
        shape = collider.shape()
        turn = turn_of(shape, game.get(entity, Rotation))
        upright = (place - complex(position.x, position.y)) / turn
        depth, _, _ = penetration(shape, upright.real, upright.imag, 0.0)
        if (-abs(depth) if shape.is_hollow else depth) > -slack:
            near.append((sum(shape.half_size()), -depth, entity))
    return min(near)[-1] if near else None
