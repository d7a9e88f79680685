"""Putting things into play, and taking balls out of it."""

from ecs_pong.sim import dice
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
from ecs_pong.sim.world import Entity


def random_place(game: Game, launch: Launch, x: float, y: float) -> Vector:
    return (
        x + dice.between(game.progress, -launch.spread.x, launch.spread.x),
        y + dice.between(game.progress, -launch.spread.y, launch.spread.y),
    )


def random_velocity(game: Game, launch: Launch) -> Vector:
    rng = game.progress
    if launch.velocity:
        x, y = dice.between(rng, *launch.velocity.x), dice.between(rng, *launch.velocity.y)
    else:
        speed = dice.between(rng, *launch.speed)
        x, y = direction(dice.between(rng, *launch.angle))
        x, y = x * speed, y * speed
    if launch.flip in ("x", "both"):
        x *= dice.sign(rng)
    if launch.flip in ("y", "both"):
        y *= dice.sign(rng)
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


def retire(game: Game, ball: Entity) -> None:
    """Park a ball. A spawned one that cannot be served again is deleted."""
    if game.get(ball, Spawned) and not game.get(ball, Serve):
        game.delete(ball)
        return
    for kind in (Flight, Held, Spin, Overspeed):
        game.remove(ball, kind)
    if velocity := game.get(ball, Velocity):
        velocity.x = velocity.y = 0.0
