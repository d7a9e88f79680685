from dataclasses import replace
from functools import partial
from typing import NamedTuple, cast, get_args

from ecs_pong.app.input import Device
from ecs_pong.app.match.plan import Plan
from ecs_pong.app.screens.screen import Backdrop, MenuScreen, Navigator
from ecs_pong.app.widgets.menu import Row, choice
from ecs_pong.modes import ModeError
from ecs_pong.modes.load import amended
from ecs_pong.modes.writing.export import toml_key
from ecs_pong.sim.components import Lives
from ecs_pong.sim.components.computer import HUMAN
from ecs_pong.sim.mode import Mode
from ecs_pong.store.choices import Setup

_DEVICES = get_args(Device)
_LENGTHS = {
    "First to": (1, 3, 5, 7, 11, 15, 21),
    "Seconds": (30, 60, 120, 180, 300),
    "Lives": (1, 3, 5, 9),
}


class Length(NamedTuple):
    label: str
    amount: float
    keys: list[str]  # As `--set` would name them.

    def choices(self) -> list[float]:
        return sorted({*_LENGTHS[self.label], self.amount})

    def changes(self, amount: float) -> tuple[str, ...]:
        return tuple(f"{key}={amount:g}" for key in self.keys) if amount != self.amount else ()


def length_of(mode: Mode) -> Length | None:
    """What decides how long a match is, if anything does."""
    if mode.rules.first_to:
        return Length("First to", mode.rules.first_to, ["match.first_to"])
    if mode.rules.time_limit:
        return Length("Seconds", mode.rules.time_limit, ["match.time_limit"])
    holders = [name for name, table in mode.document["entities"].items() if "lives" in table]
    if mode.rules.last_standing and holders:
        keys = [f"entities.{toml_key(name)}.lives.count" for name in holders]
        return Length("Lives", mode.entities[holders[0]][Lives].count, keys)
    return None


class SetupScreen(MenuScreen):
    """Who sits in each seat, and how long the match is."""

    def __init__(self, navigator: Navigator, backdrop: Backdrop) -> None:
        """For the mode that the backdrop shows."""
        super().__init__(navigator, backdrop)
        self.heading = backdrop.mode.title
        self._plan = Plan(backdrop.mode, waits=True)
        self._usual = length_of(backdrop.mode)
        self._length = self._usual.amount if self._usual else 0.0
        last = self.profile.choices.current.setups.get(backdrop.mode.name, Setup())
        if self._usual and last.length in _LENGTHS[self._usual.label]:
            self._length = last.length or 0.0
        for seat, option in last.players.items():  # The mode may have been edited since.
            if seat in backdrop.mode.seats and option in (*_DEVICES, *backdrop.mode.ai_levels):
                self._seat(seat, option)

    def rows(self) -> list[Row]:
        plan = self._plan
        players = plan.seating(self.profile.settings.opponent)
        options = [*_DEVICES, *plan.mode.ai_levels]
        rows = [Row("Start", self._start)]
        for name, seat in plan.mode.seats.items():
            now = plan.devices.get(name, "keys") if players[name] == HUMAN else str(players[name])
            label = f"{seat.side.capitalize()} {'player' if seat.side == name else 'partner'}"
            rows.append(choice(label, options, now, partial(self._seat, name), _player_title))
        if usual := self._usual:
            amounts = usual.choices()
            rows.append(choice(usual.label, amounts, self._length, self._set_length, "{:g}".format))
        return [*rows, Row("Back", self.back)]

    def _set_length(self, amount: float) -> None:
        self._length = amount

    def _seat(self, seat: str, option: str) -> None:
        plan = self._plan
        devices = {each: device for each, device in plan.devices.items() if each != seat}
        if option == "mouse":  # There is only one.
            devices = {each: device for each, device in devices.items() if device != "mouse"}
        if option in _DEVICES:
            devices[seat] = cast(Device, option)
        players = {**plan.players, seat: HUMAN if option in _DEVICES else option}
        self._plan = replace(plan, players=players, devices=devices)

    def _start(self) -> None:
        plan, choices = self._plan, self.profile.choices
        players = {seat: plan.devices.get(seat, str(who)) for seat, who in plan.players.items()}
        setup = {plan.mode.name: Setup(players, self._length)}
        choices.update(lambda now: replace(now, mode=plan.mode.name, setups=now.setups | setup))
        changes = self._usual.changes(self._length) if self._usual else ()
        try:
            self.navigator.play(replace(plan, mode=amended(plan.mode, changes)))
        except ModeError as error:  # Its art has gone since it was picked.
            self.profile.warn(str(error.problems[0]))


def _player_title(option: str) -> str:
    return {"keys": "Keyboard", "mouse": "Mouse", "gamepad": "Gamepad"}.get(option, f"CPU {option}")
