"""The people at a match: gathers each one's devices into a command for each tick."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ecs_pong.app.input import Device
from ecs_pong.app.input.bindings import key_map
from ecs_pong.app.input.flippers import Flippers, flippers_of
from ecs_pong.app.input.gamepads import Pad
from ecs_pong.app.input.keyboard import Buttons
from ecs_pong.app.input.mouse import Mouse
from ecs_pong.sim.command import Command
from ecs_pong.sim.match import Match, human_seats
from ecs_pong.sim.paddles.steering import BUTTONS, pressing
from ecs_pong.store.settings import Settings

TAP = (0.25, 0.25, 0.35, 0.5, 0.65)
"""A key press always plays this out, a tick each, so every short tap moves the same small step."""

_FIRM_TILT = 0.6  # A stick that is pushed this far counts as a button.


@dataclass
class KeyAxis:
    """Two opposite keys, as a number from -1 to 1."""

    signs: dict[str, int]
    way: int = 0
    age: int = len(TAP)

    def value(self, pressed_uses: list[str], held_uses: list[str]) -> float:
        """The last key to go down wins. When it is let go, one that is still held goes on."""
        pressed = [self.signs[use] for use in pressed_uses if use in self.signs]
        held = [self.signs[use] for use in held_uses if use in self.signs]
        if pressed and not (pressed[-1] == self.way and len(held) > 1):
            self.way, self.age = pressed[-1], 0
        if self.age < len(TAP):
            self.age += 1
            return self.way * TAP[self.age - 1]
        self.way = held[-1] if held else 0
        return self.way


@dataclass
class Person:
    device: Device
    pad_slot: int | None  # None if every pad is theirs, and -1 if none is.
    flippers: Flippers
    uses: dict[str, str] = field(default_factory=dict)  # What each of their keys does.
    x: KeyAxis = field(default_factory=lambda: KeyAxis({"left": -1, "right": 1}))
    y: KeyAxis = field(default_factory=lambda: KeyAxis({"down": -1, "up": 1}))
    button_ages: dict[str, int] = field(default_factory=dict)  # In ticks, of those that are down.

    def has_pad(self, slot: int) -> bool:
        return self.pad_slot in (None, slot)

    def buttons_down(self, wanted: list[str | None]) -> list[str]:
        """Oldest first. Each lasts as long as a tap, so that a quick one is a whole flip."""
        ages = self.button_ages
        self.button_ages = {
            name: ages.get(name, 0) + 1
            for name in [*ages, *wanted]
            if name and (name in wanted or ages[name] < len(TAP))
        }
        return list(self.button_ages)


class People:
    def __init__(
        self,
        match: Match,
        keyboard: Buttons,
        pads: list[Pad | None],
        devices: Mapping[str, Device],
        seats: list[str] | None = None,
        delay: int = 0,
    ) -> None:
        """`delay` is the ticks for which a command waits before it counts."""
        self._match, self._keyboard, self._pads = match, keyboard, pads
        self.mouse = Mouse(delay)
        seats = human_seats(match) if seats is None else seats
        is_alone = len(seats) == 1
        self.mouse_seat = next((it for it in seats if is_alone or devices.get(it) == "mouse"), None)
        pad_order = [seat for seat in seats if devices.get(seat) == "gamepad"]
        pad_order += [seat for seat in seats if devices.get(seat, "keys") == "keys"]
        self.seated: dict[str, Person] = {}
        for seat in seats:
            slot = None if is_alone else pad_order.index(seat) if seat in pad_order else -1
            self.seated[seat] = Person(
                devices.get(seat, "keys"), slot, flippers_of(match.mode, seat)
            )

    def commands(self) -> dict[str, Command]:
        """Call once a tick. They are by seat."""
        commands = {}
        for name, person in self.seated.items():
            seat = self._match.mode.seats[name]
            pads = [pad for at, pad in enumerate(self._pads) if pad and person.has_pad(at)]
            command = self._steering(name, pads) if seat.steers else Command()
            if seat.buttons:
                command = pressing(person.buttons_down(self._buttons(name, pads)), command)
            commands[name] = command
        self.forget_presses()
        return commands

    def bind_keys(self, settings: Settings) -> None:
        """Call before the first command, and whenever the settings may have changed."""
        at_keys = [seat for seat, person in self.seated.items() if person.device == "keys"]
        keys = key_map(self._match.mode, at_keys or list(self.seated), settings)
        for seat, person in self.seated.items():
            own = {key: use for key, (owner, use) in keys.items() if owner == seat}
            person.uses = {key: self._use(seat, use) for key, use in own.items()}

    def forget_presses(self) -> None:
        for device in (self._keyboard, self.mouse, *(pad.buttons for pad in self._pads if pad)):
            device.pressed = []

    @property
    def has_input(self) -> bool:
        """Whether anything has been pressed since the last tick, or a stick is pushed."""
        on_a_pad = any(pad and (pad.buttons.pressed or pad.direction) for pad in self._pads)
        return bool(self._keyboard.pressed or self.mouse.pressed or on_a_pad)

    @property
    def are_all_out(self) -> bool:
        sides = {self._match.mode.seats[seat].side for seat in self.seated}
        return bool(sides) and sides.isdisjoint(self._match.game.standing())

    @property
    def uses_right_click(self) -> bool:
        return bool(self.mouse_seat and self._match.mode.seats[self.mouse_seat].buttons)

    def uses_pad(self, slot: int) -> bool:
        return any(person.has_pad(slot) for person in self.seated.values())

    def _steering(self, name: str, pads: list[Pad]) -> Command:
        person, seat = self.seated[name], self._match.mode.seats[name]
        pressed = [person.uses[key] for key in self._keyboard.pressed if key in person.uses]
        held = [person.uses[key] for key in self._keyboard.held if key in person.uses]
        way = complex(person.x.value(pressed, held), person.y.value(pressed, held))
        action = "action" in pressed + held
        for pad in pads:
            way = way or pad.direction
            action = action or bool(pad.buttons.down and not seat.buttons)
        if seat.jumps and seat.axis == "x":  # Up has no other use, so it jumps too.
            action = action or "up" in pressed + held or way.imag > _FIRM_TILT
        if name == self.mouse_seat:
            action = action or ("left" in self.mouse.down and not person.flippers.left)
            way = self.mouse.steer(self._match.game, seat.paddle, way)
        return Command(way.real, way.imag, action)

    def _buttons(self, name: str, pads: list[Pad]) -> list[str | None]:
        """Those of a seat's flippers and plunger that any of its devices asks for."""
        person, seat = self.seated[name], self._match.mode.seats[name]
        left, right, plunger = person.flippers
        meanings = {"left": left, "right": right, "a": plunger or "action"}
        wanted = [person.uses.get(key) for key in self._keyboard.down]
        if name == self.mouse_seat:
            wanted += [meanings[button] for button in self.mouse.down]
            wanted += [plunger] if len(self.mouse.held) == 2 else []
        for pad in pads:
            for button in pad.buttons.down:
                wanted.append(meanings[button.removesuffix("shoulder").removesuffix("trigger")])
            for use, (x, y, _) in BUTTONS.items():
                if x * pad.direction.real + y * pad.direction.imag > _FIRM_TILT:
                    wanted.append(self._use(name, use))
        return [each for each in wanted if each == "action" or each in seat.buttons]

    def _use(self, name: str, use: str) -> str:
        """Where there is nothing to steer, left and right work the flipper on that side."""
        seat, flippers = self._match.mode.seats[name], self.seated[name].flippers
        if seat.steers or use in seat.buttons:
            return use
        return {"left": flippers.left, "right": flippers.right}.get(use) or use
