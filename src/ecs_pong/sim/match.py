"""A match of some mode: the one way in for the window, bots and tests alike."""

import weakref
from collections.abc import Callable, Iterator, Mapping
from operator import index
from typing import Any, TypeVar

from ecs_pong.ecs import snapshot
from ecs_pong.ecs.garbage import gc_paused
from ecs_pong.ecs.names import suggestion
from ecs_pong.ecs.scheduler import Scheduler
from ecs_pong.ecs.snapshot import Snapshot
from ecs_pong.ecs.system import System
from ecs_pong.ecs.world import Entity
from ecs_pong.sim import rng
from ecs_pong.sim.command import REST, Command
from ecs_pong.sim.components import AIControl, Identity, PaddleControl
from ecs_pong.sim.components.computer import DEFAULT_LEVEL, HUMAN
from ecs_pong.sim.events import Event
from ecs_pong.sim.game import MATCH, Game
from ecs_pong.sim.mode import Mode
from ecs_pong.sim.schedule import SYSTEMS

C = TypeVar("C")

Bot = Callable[["Match", str], Command]
"""A function from the match and a seat to that seat's next command."""

Players = Mapping[str, str | Bot]
"""Who sits in each seat: "human", an AI level or a bot."""


class SeatError(ValueError):
    """A seat or a player that the mode does not have."""


def seated(mode: Mode, players: Players) -> dict[str, str | Bot]:
    """The player of every seat: those asked for, and otherwise the mode's own."""
    result: dict[str, str | Bot] = {name: seat.player for name, seat in mode.seats.items()}
    for seat, player in players.items():
        if seat.lower() not in mode.seats:
            raise SeatError(f"there is no seat {seat!r}; {suggestion(seat, mode.seats)}")
        known = [HUMAN, *mode.ai_levels]
        if not callable(player) and str(player).lower() not in known:
            raise SeatError(f"there is no player {player!r}; {suggestion(str(player), known)}")
        result[seat.lower()] = player.lower() if isinstance(player, str) else player
    return result


def computers(mode: Mode) -> dict[str, str]:
    """Players that put the computer into every seat that would be a person's."""
    return {name: DEFAULT_LEVEL for name, seat in mode.seats.items() if seat.player == HUMAN}


def human_seats(match: "Match") -> list[str]:
    return [seat for seat, who in match.players.items() if who == HUMAN]


class Match:
    """The same mode, seed, players and commands always give the same match."""

    @gc_paused()
    def __init__(self, mode: Mode, seed: int = 0, players: Players | None = None) -> None:
        if not isinstance(mode, Mode):
            raise TypeError(f"expected a Mode from load_mode(...), not {mode!r}")
        self.mode = mode
        self.seed = seed = index(seed)
        self.players = seated(mode, players or {})
        self._bots = [(seat, bot) for seat, bot in self.players.items() if callable(bot)]
        self._last_commands: dict[str, Command] = {}
        self._is_looking_ahead = self._has_lent_components = False
        self.game = game = Game(mode, seed, SYSTEMS)
        self._progress = game.progress
        weakref.finalize(self, game.close)  # Or esper would hold its systems for ever.
        # Scenery is numbered below zero, so that adding some changes no other entity's number.
        game.next_entity = -len(mode.scenery)
        for name in mode.scenery:
            game.build(name, mode.entities[name])
        game.next_entity = MATCH + 1
        for name, blueprint in mode.entities.items():
            if name in mode.scenery:
                continue
            if PaddleControl in blueprint:
                unseated = {kind: part for kind, part in blueprint.items() if kind is not AIControl}
                game.build(name, unseated, *self._computer(name, blueprint[PaddleControl].seat))
            else:
                game.build(name, blueprint)
        self.schedule = Scheduler(game, game.system_types, mode.component_types)

    @property
    def tick(self) -> int:
        """How many ticks have been played."""
        return self._progress.tick

    @property
    def finished(self) -> bool:
        return self._progress.ending is not None

    @property
    def winner(self) -> str | None:
        return self._progress.winner

    @property
    def scores(self) -> dict[str, int]:
        return self.game.points()

    @property
    def games(self) -> dict[str, int]:
        return self.game.games()

    @property
    def lives(self) -> dict[str, int]:
        return self.game.lives()

    def step(self, commands: Mapping[str, Command] | None = None) -> list[Event]:
        """Play one tick and return what happened. A finished match stays as it is."""
        if self._progress.ending:
            return []
        self.game.begin_tick(self._gather(commands) if commands or self._bots else {})
        if self._has_lent_components:
            self.game.after_outside_code()
        return self.schedule.run()

    def step_slowly(self, commands: Mapping[str, Command] | None = None) -> Iterator[System[Game]]:
        """Play one tick a system at a time. Each is yielded just before it runs."""
        if not self.finished:
            self.game.begin_tick(self._gather(commands))
            yield from self.schedule.run_slowly()

    def component(self, entity: str | Entity, kind: type[C]) -> C:
        """The live component of an entity, given by name or number. Raises KeyError."""
        self._has_lent_components = True
        number = self.game.find(entity.lower()) if isinstance(entity, str) else entity
        if number is None:
            names = (identity.name for (identity,) in self.game.query(Identity).values())
            raise KeyError(f"there is no entity {entity!r}; {suggestion(str(entity), names)}")
        found = self.game.get(number, kind)
        if found is None:
            raise KeyError(f"the entity {entity!r} has no {kind.__name__}")
        return found

    def query(self, *kinds: type) -> list[tuple[Entity, tuple[Any, ...]]]:
        """Each entity that has all of these, with them, in order of creation."""
        self._has_lent_components = True
        return list(self.game.query(*kinds).items())

    def name(self, entity: Entity) -> str:
        return self.component(entity, Identity).name

    def digest(self) -> str:
        return snapshot.digest(self.game)

    def snapshot(self) -> Snapshot:
        return snapshot.take(self.game, self.mode)

    def restore(self, saved: Snapshot) -> None:
        if saved.origin is not self.mode and saved.origin.document != self.mode.document:
            raise ValueError("this snapshot is of a match in another mode")
        snapshot.restore(self.game, saved)
        self.game.events = []

    def __copy__(self) -> "Match":
        """A match that goes its own way from here, as for a bot that looks ahead."""
        copy = Match(self.mode, self.seed, self.players)
        copy.restore(self.snapshot())
        copy._last_commands = dict(self._last_commands)
        copy._is_looking_ahead = self._is_looking_ahead
        return copy

    def __deepcopy__(self, memo: object) -> "Match":
        return self.__copy__()

    def _computer(self, paddle: str, seat: str) -> list[AIControl]:
        player = self.players[seat]
        if paddle != self.mode.seats[seat].paddle or callable(player) or player == HUMAN:
            return []
        control = AIControl(player)
        control.rng_state = rng.seeded(self.seed, f"seat {seat}")
        return [control]

    def _gather(self, commands: Mapping[str, Command] | None) -> dict[str, Command]:
        """A command that is given beats the seat's bot or computer."""
        asked = {**commands} if commands else {}
        for seat, bot in self._bots:
            if seat not in asked:
                asked[seat] = self._ask(seat, bot)
        for seat in asked:
            if seat not in self.players:
                raise SeatError(f"there is no seat {seat!r}; {suggestion(seat, self.players)}")
            if not isinstance(asked[seat], Command):
                raise SeatError(f"expected a Command for seat {seat!r}, not {asked[seat]!r}")
        return asked

    def _ask(self, seat: str, bot: Bot) -> Command:
        """While a bot looks ahead, no bot is asked: each repeats its last real command."""
        if not self._is_looking_ahead:
            self._is_looking_ahead = True
            try:
                self._last_commands[seat] = bot(self, seat)
            finally:
                self._is_looking_ahead = False
        return self._last_commands.get(seat, REST)
