"""Says why a match has not ended, from its final state."""

from ecs_pong.ecs.world import Entity
from ecs_pong.modes.checks.endings import unreachable_endings
from ecs_pong.sim.components import (
    Ball,
    Collider,
    Countdown,
    Flight,
    Held,
    Identity,
    Position,
    Shot,
    Spawner,
    Velocity,
)
from ecs_pong.sim.game import Game
from ecs_pong.sim.units import TICKS_PER_SECOND, length

_AT_REST = 1.0  # units a second
_TRAPPED_AFTER = 30  # Seconds in which a ball has met no paddle and damaged nothing.


def why_unfinished(game: Game) -> str:
    """Each cause that applies, in words that are the same for each match, to be counted."""
    causes = [*_solids_gone(game), *_ball_causes(game)]
    causes += [cause for _, cause in unreachable_endings(game.mode)]
    causes += ["the mode is endless"] if game.mode.rules.endless else []
    return "; ".join(causes) or "it was still going at the tick limit"


def _ball_causes(game: Game) -> list[str]:
    balls = [ball for ball in game.query(Ball, Flight) if ball not in game.query(Shot)]
    if not balls:
        return [] if _expects_a_ball(game) else ["no ball is left, and nothing serves another"]
    causes = [_cause_for(game, ball) for ball in balls]
    return sorted(set(causes)) if all(causes) else []


def _expects_a_ball(game: Game) -> bool:
    mode = game.mode
    rules = [rule for (first,) in game.query(Spawner).values() for rule in first.all()]
    coming = (name for rule in rules if rule.on in ("timer", "action") for name in rule.prefabs)
    is_parked = len(game.query(Ball)) > len(game.query(Flight)) or bool(game.query(Countdown))
    return is_parked or any(
        Ball in mode.prefabs[it] and Shot not in mode.prefabs[it] for it in coming
    )


def _cause_for(game: Game, ball: Entity) -> str:
    """Empty if it is in ordinary play."""
    flight, position, velocity = game.query(Flight, Position, Velocity)[ball]
    idle = (game.progress.tick - flight.progress_at) / TICKS_PER_SECOND
    if ball in game.query(Held):
        return ""
    if _is_far_out(game, position):
        return "the ball left the court, where no wall or goal stopped it"
    if idle > 1 and length(position.x - position.from_x, position.y - position.from_y) < (
        _AT_REST / TICKS_PER_SECOND
    ):
        return "the ball is at rest"
    if idle > _TRAPPED_AFTER and (velocity.x or velocity.y):
        return f"the ball is trapped, and has met no paddle for over {_TRAPPED_AFTER} seconds"
    return ""


def _solids_gone(game: Game) -> list[str]:
    """Of those in the mode's own list. What is spawned is often meant to drift away."""
    gone = [
        identity.name
        for entity, (identity, position, _, _) in game.query(
            Identity, Position, Velocity, Collider
        ).items()
        if identity.name in game.mode.entities
        and entity not in game.query(Ball)
        and _is_far_out(game, position)
    ]
    return [f"the solid {name!r} left the court" for name in gone[:1]]


def _is_far_out(game: Game, position: Position) -> bool:
    """By more than the court's own size, since a lob may go over the top and come back."""
    width, height = game.mode.court.width, game.mode.court.height
    return not (-width < position.x < 2 * width and -height < position.y < 2 * height)
