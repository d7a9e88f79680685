"""Putting things into play, and taking balls out of it."""

from ecs_pong.sim import dice
from ecs_pong.sim.components import Flight, Launch, Serve, Spawned, Velocity
from ecs_pong.sim.game import Game
from ecs_pong.sim.units import direction
from ecs_pong.sim.world import Entity


def random_place(game: Game, launch: Launch, x: float, y: float) -> tuple[float, float]:
    return (
        x + dice.between(game.progress, -launch.spread.x, launch.spread.x),
        y + dice.between(game.progress, -launch.spread.y, launch.spread.y),
    )


def random_velocity(game: Game, launch: Launch) -> tuple[float, float]:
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


def retire(game: Game, ball: Entity) -> None:
    """Park a ball. A spawned one that cannot be served again is deleted."""
    if game.get(ball, Spawned) and not game.get(ball, Serve):
        game.delete(ball)
        return
    game.remove(ball, Flight)
    if velocity := game.get(ball, Velocity):
        velocity.x = velocity.y = 0.0
