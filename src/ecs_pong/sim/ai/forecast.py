"""Where a ball will go if nothing that moves gets in its way.

It has no rules of its own. Contacts go through the same code as in play, and forces (gravity,
drag, a plug-in's wind) are the schedule's own systems, run on a copy of the ball.
"""

from collections.abc import Iterator
from typing import Any, Final, cast

from ecs_pong.ecs import snapshot
from ecs_pong.ecs.snapshot import Snapshot, Table
from ecs_pong.ecs.system import System
from ecs_pong.ecs.values import clone, copy_into
from ecs_pong.ecs.world import Entity
from ecs_pong.sim.collision.ball_sweep import BallSweep
from ecs_pong.sim.collision.bounce import meet
from ecs_pong.sim.command import REST
from ecs_pong.sim.components import Ball, Flight, Held, Identity, Position, Velocity
from ecs_pong.sim.game import MATCH, Game
from ecs_pong.sim.obstacles import Obstacle
from ecs_pong.sim.physics.body import Body
from ecs_pong.sim.physics.geometry import INSIDE, Impact
from ecs_pong.sim.units import TICK, Vector, length

_HORIZON: Final = 6.0  # seconds
_MOST_BOUNCES: Final = 60


class Leg:
    """A straight stretch of the path."""

    def __init__(
        self, sweep: BallSweep, share: float, starts: float, lasts: float, bounces: int
    ) -> None:
        self.x, self.y = sweep.x, sweep.y
        self.dx, self.dy = sweep.dx * share, sweep.dy * share
        self.starts = starts  # seconds from now
        self.lasts = lasts  # seconds
        self.bounces = bounces  # before it


class _ForecastSweep(BallSweep):
    """It ignores pick-ups, and whatever moves."""

    def stops_at(self, body: Body, impact: Impact) -> bool:
        is_foreseen = not body.moves and cast(Obstacle, body).role != "pickup"
        return is_foreseen and super().stops_at(body, impact)


class Forecaster:
    """Paths share one copy of the ball, so finish with each before asking for the next."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._force_types: list[type[System[Game]]] = [
            it for it in game.system_types if it.is_force
        ]
        self._subjects = {  # What each built-in force acts on.
            kind: game.query(*kind.needed()) for kind in self._force_types if not kind.is_plugin
        }
        self._ball_parts: list[Any] = [Ball, Flight, Held, Position, Velocity]
        self._ball_parts += [needed for kind in self._subjects for needed in kind.needed()]
        self._forces: dict[type[System[Game]], System[Game]] = {}  # In the scratch world.
        self._flight, self._position, self._velocity = Flight(), Position(0.0, 0.0), Velocity()
        self._has_plugins = any(kind.is_plugin for kind in self._force_types)
        self._step_length = max(game.mode.court.width, game.mode.court.height)

    def path(
        self, entity: Entity, shot: tuple[Vector, Vector] | None = None, horizon: float = _HORIZON
    ) -> Iterator[Leg]:
        """Until a goal takes it or it is caught. `shot` is a place and velocity to try it from."""
        game = self._game
        game.obstacles.update()
        forces = self._forces_on(entity)
        world = game.scratch() if forces else game
        sweep = _ForecastSweep(game, entity, set())
        if forces:
            position, velocity = world.query(Position, Velocity)[entity]
        else:
            position, velocity = self._position, self._velocity
            position.jump_to(sweep.position.x, sweep.position.y)
            velocity.x, velocity.y = sweep.velocity.x, sweep.velocity.y
            velocity.tempo = sweep.velocity.tempo
        if shot:
            position.x, position.y = shot[0]
            velocity.x, velocity.y = shot[1]
        sweep.position, sweep.velocity, sweep.flight = position, velocity, self._flight
        sweep.home_world, sweep.events, sweep.is_forecast = world, [], True

        seconds, bounces, step_left = 0.0, 0, 0.0
        while seconds < horizon and bounces < _MOST_BOUNCES:
            # Under a force it goes tick by tick, and otherwise a court's length at a time.
            if not (forces and step_left):
                step_left = self._apply(forces, world) if forces else self._step_seconds(velocity)
                if not step_left:
                    return
                sweep.x, sweep.y, sweep.elapsed = position.x, position.y, 0.0
                sweep.resting_on = None
                sweep.dx = velocity.x * velocity.tempo * step_left
                sweep.dy = velocity.y * velocity.tempo * step_left
            contact = game.obstacles.first_contact(sweep)
            share = contact.time if contact else 1.0
            if share == INSIDE:
                return
            yield Leg(sweep, share, seconds, step_left * share, bounces)
            seconds, step_left = seconds + step_left * share, step_left * (1 - share)
            if contact is None:
                sweep.advance(1.0)
            elif cast(Obstacle, contact.body).bounce.kind == "catch" or not meet(sweep, contact):
                return
            else:
                bounces += 1
            position.x, position.y = sweep.x, sweep.y

    def _step_seconds(self, velocity: Velocity) -> float:
        speed = length(velocity.x, velocity.y)
        return min(self._step_length / speed, _HORIZON) if speed else 0.0

    def _apply(self, forces: list[System[Game]], scratch: Game) -> float:
        """Run them for one tick, and return its length."""
        for force in forces:
            if self._has_plugins:
                scratch.enter()
                cast(Any, force).process()
                scratch.after_outside_code()
            else:
                force.process()
        scratch.progress.tick += 1
        return TICK

    def _forces_on(self, entity: Entity) -> list[System[Game]]:
        """If there are any, they are made ready in the scratch world, with a copy of the ball."""
        game = self._game
        acting = []
        for kind in self._force_types:
            # A plug-in's force may come from any entity. A built-in one is the ball's own.
            if kind.has_work(game) if kind.is_plugin else entity in self._subjects[kind]:
                acting.append(kind)
        if not acting:
            return []
        scratch = game.scratch()
        copy = self._copy_all if any(kind.is_plugin for kind in acting) else self._copy_ball
        copy(entity, scratch)
        for kind in acting:
            if kind not in self._forces:
                self._forces[kind] = kind(scratch)
                scratch.enter()
                cast(Any, self._forces[kind]).start()
                copy(entity, scratch)  # Undo whatever `start` changed.
        return [self._forces[kind] for kind in acting]

    def _copy_all(self, ball: Entity, scratch: Game) -> None:
        """The whole world, except that this is the only ball in play."""
        game = self._game
        tables = [Table(kind, game.query(kind)) for kind in game.kinds if kind is not Flight]
        flights = {each: row for each, row in game.query(Flight).items() if each == ball}
        snapshot.restore(scratch, Snapshot(game, [*tables, Table(Flight, flights)]))
        scratch.commands, scratch.events = dict.fromkeys(game.mode.seats, REST), []

    def _copy_ball(self, ball: Entity, scratch: Game) -> None:
        """Only what the built-in forces read. It is written over the last copy, if there is one."""
        if ball not in scratch or len(scratch) > 2:
            for other in scratch.entities():
                if other != MATCH:
                    scratch.delete(other)
            scratch.insert(ball, [Identity("(copy)")])
        for kind in self._ball_parts:
            real, copy = self._game.query(kind).get(ball), scratch.query(kind).get(ball)
            if real and copy:
                copy_into(copy[0], real[0])
            elif real:
                scratch.insert(ball, [clone(real[0])])
            elif copy:
                scratch.remove(ball, kind)
