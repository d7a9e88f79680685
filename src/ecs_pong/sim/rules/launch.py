"""Putting things into play, and taking balls out of it."""

from ecs_pong.ecs.world import Entity
from ecs_pong.sim import rng
from ecs_pong.sim.components import (
    Flight,
    Held,
    Launch,
    Overspeed,
    Rotation,
    Serve,
    Spawned,
    Spin,
    Velocity,
)
from ecs_pong.sim.game import Game
from ecs_pong.sim.units import Vector, direction, rotated


def random_place(game: Game, launch: Launch, x: float, y: float) -> Vector:
    return (
        x + rng.between(game.progress, -launch.spread.x, launch.spread.x),
        y + rng.between(game.progress, -launch.spread.y, launch.spread.y),
    )


def random_velocity(game: Game, launch: Launch) -> Vector:
    progress = game.progress
    if launch.velocity:
        x, y = rng.between(progress, *launch.velocity.x), rng.between(progress, *launch.velocity.y)
    else:
        speed = rng.between(progress, *launch.speed)
        x, y = direction(rng.between(progress, *launch.angle))
        x, y = x * speed, y * speed
    if launch.flip in ("x", "both"):
        x *= rng.sign(progress)
    if launch.flip in ("y", "both"):
        y *= rng.sign(progress)
    return x, y


def rotation_of(game: Game, entity: Entity) -> Vector:
    rotation = game.get(entity, Rotation)
    return (rotation.x, rotation.y) if rotation else (1.0, 0.0)


def let_go(game: Game, ball: Entity, x: float, y: float) -> None:
    """Send a ball off with this velocity, turned as far as whatever holds it has turned."""
    held, velocity = game.get(ball, Held), game.get(ball, Velocity)
    if velocity:
        velocity.x, velocity.y = rotated((x, y), rotation_of(game, held.by)) if held else (x, y)
    game.remove(ball, Held)


def retire_all(game: Game) -> None:
    """For a fresh serve. In a mode that has no serve, the balls must play on."""
    if game.query(Serve):
        for ball in list(game.query(Flight)):
            retire(game, ball)


def retire(game: Game, ball: Entity) -> None:
    """Park a ball. A spawned one that cannot be served again is deleted."""
    if game.get(ball, Spawned) and not game.get(ball, Serve):
        game.delete(ball)
        return
    for kind in (Flight, Held, Spin, Overspeed):
        game.remove(ball, kind)
    if velocity := game.get(ball, Velocity):
        velocity.x = velocity.y = 0.0
