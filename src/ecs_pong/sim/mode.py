"""A variant of the game, as plain data. The `modes` package builds these from files."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, Literal

from ecs_pong.ecs.declare import LOOKS, Bounds, setting, table
from ecs_pong.sim.components import (
    AIControl,
    Becomes,
    Bounce,
    Dash,
    Effects,
    Goal,
    Gravity,
    Lives,
    Owner,
    PaddleControl,
    Portal,
    Position,
    Score,
    Serve,
    Smash,
    Track,
)
from ecs_pong.sim.components.computer import HUMAN, AILevel
from ecs_pong.sim.components.rules import rules_in
from ecs_pong.sim.quantities import Count, Interval, Name
from ecs_pong.sim.units import MAX_DISTANCE

Blueprint = dict[Any, Any]
"""The components of an entity that is yet to be made, by type."""

Extent = Annotated[float, Bounds(10, MAX_DISTANCE // 2)]


@table
class Court:
    """The playing field. It has no walls of its own."""

    width: Extent = setting("In units.")
    height: Extent = setting("In units.")


@table
class Rules:
    """When the match ends. With none of these it never does."""

    first_to: Count | None = setting("The points that win a game.", None)
    win_by: Count = setting("The lead that the winner needs as well.", 1)
    time_limit: Interval | None = setting(
        "Seconds. The side with most points then wins, or else most lives. A lone side wins if "
        "`last_standing` is the only other rule.",
        None,
    )
    last_standing: bool = setting("End when one side has lives left, or a lone side none.", False)
    levels_cleared: bool = setting("End when the last level is cleared.", False)
    games: Count = setting("The games that win the match.", 1)

    @property
    def endless(self) -> bool:
        return not (self.first_to or self.time_limit or self.last_standing or self.levels_cleared)


@table
class Keys:
    """A seat's default keys, beside the usual ones. A player's own bindings win."""

    left: tuple[Name, ...] = setting("Key names.", ())
    right: tuple[Name, ...] = setting("Key names.", ())
    up: tuple[Name, ...] = setting("Key names.", ())
    down: tuple[Name, ...] = setting("Key names.", ())
    action: tuple[Name, ...] = setting("Key names.", ())


@dataclass(frozen=True)
class Seat:
    """A place for one player."""

    paddle: str  # The name of its main paddle.
    side: str
    axis: Literal["x", "y", "both"]
    jumps: bool
    player: str  # Who sits there by default: "human" or an AI level.
    buttons: tuple[str, ...]  # Those that work its flippers and plungers.
    steers: bool  # Whether it has any paddle but those.
    actions: tuple[str, ...]  # What the action button can do, as verbs: "jumps", "serves", ...


@dataclass(frozen=True, eq=False)
class Mode:
    name: str
    title: str
    court: Court
    entities: dict[str, Blueprint] = field(repr=False)
    description: str = ""
    theme: str | None = None
    """A name, or the full path of a theme that is the mode's own."""
    backdrop: str | None = None
    rules: Rules = field(default_factory=Rules)
    effects: Effects = field(default_factory=Effects, repr=False)
    controls: dict[str, Keys] = field(default_factory=dict, repr=False)
    prefabs: dict[str, Blueprint] = field(default_factory=dict, repr=False)
    takes_away: dict[str, tuple[type, ...]] = field(default_factory=dict, repr=False)
    """The components that a thing loses as it becomes each prefab."""
    levels: tuple[dict[str, Blueprint], ...] = field(default=(), repr=False)
    ai_levels: dict[str, AILevel] = field(default_factory=dict, repr=False)
    document: dict[str, Any] = field(default_factory=dict, repr=False)
    """The tables that this was built from, with everything inherited filled in."""
    files: tuple[str, ...] = field(default=(), repr=False)
    """The mode's own file, then those that it inherits from, then its art and sound."""
    sources: Sequence[Any] = field(default=(), repr=False)
    """Its files as they were read, furthest ancestor first."""
    settings: tuple[str, ...] = field(default=(), repr=False)
    """The changes that it was loaded with, as `--set` gives them."""

    @property
    def blueprints(self) -> list[Blueprint]:
        """Of every entity and prefab. A level's entities are all made from prefabs."""
        return [*self.entities.values(), *self.prefabs.values()]

    @cached_property
    def seats(self) -> dict[str, Seat]:
        seats: dict[str, Seat] = {}
        computers: dict[str, str] = {}
        paddles = [item for item in self.entities.items() if PaddleControl in item[1]]
        for _, paddle in paddles:
            if AIControl in paddle:
                computers.setdefault(paddle[PaddleControl].seat, paddle[AIControl].level)
        for name, paddle in paddles:
            control = paddle[PaddleControl]
            if control.seat not in seats or name == control.seat:
                side = paddle[Owner].side if Owner in paddle else control.seat
                player = computers.get(control.seat, HUMAN)
                own = [each for _, each in paddles if each[PaddleControl].seat == control.seat]
                buttons = [each[Track].button if Track in each else None for each in own]
                jumps = ("jumps",) * (control.jump > 0)
                seats[control.seat] = Seat(
                    paddle=name,
                    side=side,
                    axis=control.axis,
                    jumps=control.jump > 0,
                    player=player,
                    buttons=tuple(dict.fromkeys(filter(None, buttons))),
                    steers=None in buttons,
                    actions=jumps + self._moves(own) + self._shared_actions,
                )
        return seats

    def _moves(self, paddles: list[Blueprint]) -> tuple[str, ...]:
        """The verbs for the moves that these paddles have, or may get by `becomes`."""
        rules = self._becomes_rules()
        forms = paddles + [self.prefabs[it.prefab] for it in rules if it.prefab in self.prefabs]
        verbs = [each[Smash].verb for each in forms if Smash in each][:1]
        return (*verbs, *["dashes"] * any(Dash in each for each in forms))

    def _becomes_rules(self) -> list[Becomes]:
        return [rule for each in self.blueprints if Becomes in each for rule in each[Becomes].all()]

    @cached_property
    def _shared_actions(self) -> tuple[str, ...]:
        """What the action button can do for anyone, since any paddle may become any prefab."""
        parts = [part for each in self.blueprints for part in each.values()]
        rules = [rule for each in self.blueprints for rule in rules_in(each)]
        actions = {
            "serves": any(isinstance(part, Serve) and part.held for part in parts),
            "throws": any(isinstance(part, Bounce) and part.kind == "catch" for part in parts),
            "fires": any(rule.on == "action" for rule in rules),
        }
        return tuple(verb for verb, is_used in actions.items() if is_used)

    def side_of(self, name: str, blueprint: Blueprint) -> str | None:
        if Owner in blueprint:
            return str(blueprint[Owner].side)
        if PaddleControl in blueprint:
            seat: str = blueprint[PaddleControl].seat
            return self.seats[seat].side if seat in self.seats else seat
        if Score in blueprint or Lives in blueprint:
            return self.seats[name].side if name in self.seats else name
        return None

    @cached_property
    def component_types(self) -> set[type]:
        return {kind for each in self.blueprints for kind in each}

    @cached_property
    def scenery(self) -> dict[str, None]:
        """The names of the entities that are only drawn."""
        named = {each[Portal].to for each in self.blueprints if Portal in each}
        named |= {name for rule in self._becomes_rules() for name in rule.entity}
        passive = {Position, Owner, *LOOKS}
        return {
            name: None
            for name, each in self.entities.items()
            if each.keys() <= passive and name not in named
        }

    @cached_property
    def sides(self) -> tuple[str, ...]:
        scorers = [
            self.side_of(name, blueprint)
            for name, blueprint in self.entities.items()
            if Score in blueprint or Lives in blueprint
        ]
        seated = [seat.side for seat in self.seats.values()]
        return tuple(side for side in dict.fromkeys(scorers + seated) if side)

    @cached_property
    def ends(self) -> dict[str, tuple[float, float]]:
        """For each seated side, the unit vector along an axis that points to its end."""
        places: dict[str, Position] = {}
        for seat in self.seats.values():
            places.setdefault(seat.side, self.entities[seat.paddle][Position])
        middle_x, middle_y = self.court.width / 2, self.court.height / 2
        if len(places) == 2 and not self._share_an_end():  # They may share an edge, as at a net.
            one, other = places.values()
            middle_x, middle_y = (one.x + other.x) / 2, (one.y + other.y) / 2
        ends = {}
        for side, place in places.items():
            x = (place.x - middle_x) / self.court.width
            y = (place.y - middle_y) / self.court.height
            ends[side] = (
                (1.0 if x > 0 else -1.0, 0.0) if abs(x) > abs(y) else (0.0, 1.0 if y > 0 else -1.0)
            )
        return ends

    def _share_an_end(self) -> bool:
        """As in handball: no side has a goal of its own, and all stand along one edge."""
        paddles = [self.entities[seat.paddle] for seat in self.seats.values()]
        if any(Goal in each and Owner in each for each in self.entities.values()):
            return False
        axes = {each[PaddleControl].axis for each in paddles}
        rows = {each[Position].y < self.court.height / 2 for each in paddles}
        columns = {each[Position].x < self.court.width / 2 for each in paddles}
        in_line = (len(rows) == 1 and "y" not in axes) or (len(columns) == 1 and "x" not in axes)
        return in_line and not any(Gravity in each for each in paddles)
