"""The whole state of a game as plain values: to restore, or to hash."""

from dataclasses import dataclass
from hashlib import blake2b
from typing import Any

from ecs_pong.sim.bulk import without_collections
from ecs_pong.sim.declare import LOOKS, freeze, thaw
from ecs_pong.sim.game import MATCH, Game
from ecs_pong.sim.mode import Mode
from ecs_pong.sim.world import Entity


@dataclass(frozen=True)
class Snapshot:
    """A moment of a match. It never changes, so it can be restored any number of times."""

    tick: int
    mode: Mode
    next_entity: Entity
    entities: dict[Entity, dict[type, Any]]


@without_collections()
def take(game: Game) -> Snapshot:
    entities = {
        entity: {
            type(part): part if type(part) in LOOKS else freeze(part)
            for part in game.components(entity)
        }
        for entity in game.entities()
    }
    return Snapshot(game.progress.tick, game.mode, game.next_entity, entities)


@without_collections()
def restore(game: Game, snapshot: Snapshot) -> None:
    """Components that exist both then and now stay the same objects, so references stay live."""
    if snapshot.mode is not game.mode and snapshot.mode.document != game.mode.document:
        raise ValueError("this snapshot is of a match in another mode")
    entities = {}
    for entity, saved in snapshot.entities.items():
        entities[entity] = [
            values
            if kind in LOOKS
            else thaw(game.get(entity, kind) or object.__new__(kind), values)
            for kind, values in saved.items()
        ]
    game.replace_all(entities, snapshot.next_entity)
    game.forget_names()


def digest(game: Game) -> str:
    """A hash of everything that can affect a later tick. `repr` gives floats exactly."""
    state = blake2b(str(game.next_entity).encode(), digest_size=16)
    for entity in game.entities():
        if entity < MATCH:  # Scenery.
            continue
        parts = [part for part in game.components(entity) if type(part) not in LOOKS]
        rows = sorted([(type(part).__name__, freeze(part)) for part in parts])
        state.update(repr((entity, rows)).encode())
    return state.hexdigest()
