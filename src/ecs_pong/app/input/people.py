"""The people at a match: gathers each one's devices into a command for each tick."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field

from ecs_pong.app.input.bindings import key_map
from ecs_pong.app.input.flippers import Flippers, flippers_of
from ecs_pong.app.input.gamepads import Pad
from ecs_pong.app.input.keyboard import Buttons, Keyboard
from ecs_pong.app.plan import Device
from ecs_pong.sim.command import Command
from ecs_pong.sim.components import Home, PaddleControl, Position, Track, Velocity
from ecs_pong.sim.match import Match, human_seats
from ecs_pong.sim.steering import BUTTONS, command_toward, pressing
from ecs_pong.sim.units import TICK
from ecs_pong.store.settings import Settings

TAP = (0.25, 0.25, 0.35, 0.5, 0.65)
"""A key press always plays this out, a tick each, so every short tap moves the same small step."""

_AXES = ({"left": -1, "right": 1}, {"down": -1, "up": 1})
_MOUSE_TAKES_OVER = 12  # Units that it must move, so that a knock to the desk does nothing.
_FIRM_TILT = 0.6  # A stick that is pushed this far counts as a button.


@dataclass
class KeyAxis:
    way: int = 0
    age: int = len(TAP)

    def value(self, pressed: list[int], held: list[int]) -> float:
        """The last key to go down wins. When it is let go, one that is still held goes on."""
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
    pad_slot: int | None  # None if every pad is theirs.
    flippers: Flippers
    axes: tuple[KeyAxis, KeyAxis] = field(default_factory=lambda: (KeyAxis(), KeyAxis()))
    button_ages: dict[str, int] = field(default_factory=dict)  # In ticks, of those that are down.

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
        devices: Mapping[str, Device],
        settings: Settings,
        seats: list[str] | None = None,
        delay: int = 0,
    ) -> None:
        """`delay` is the ticks for which a command waits before it counts."""
        self._match = match
        self._waiting = deque([0j] * delay, maxlen=delay)  # The mouse seat's last moves.
        seats = human_seats(match) if seats is None else seats
        by_need = sorted(seats, key=lambda seat: devices.get(seat) != "gamepad")
        by_need = [seat for seat in by_need if devices.get(seat) != "mouse"]
        self.seated = {
            seat: Person(
                devices.get(seat, "keys"),
                None if len(seats) == 1 else by_need.index(seat) if seat in by_need else -1,
                flippers_of(match.mode, seat),
            )
            for seat in seats
        }
        self.mouse_seat = next(
            (s for s in seats if devices.get(s) == "mouse" or len(seats) == 1), None
        )
        self.mouse = Buttons()
        """Its buttons are "left" and "right"."""
        self._pointer: complex | None = None
        self._pointer_rest: complex | None = None
        self.rebind(settings)

    @property
    def sides(self) -> set[str]:
        return {self._match.mode.seats[seat].side for seat in self.seated}

    @property
    def uses_right_click(self) -> bool:
        return bool(self.mouse_seat and self._match.mode.seats[self.mouse_seat].buttons)

    def rebind(self, settings: Settings) -> None:
        at_keys = [seat for seat, person in self.seated.items() if person.device == "keys"]
        keys = key_map(self._match.mode, at_keys or list(self.seated), settings)
        self._keys = {name: (seat, self._use(seat, use)) for name, (seat, use) in keys.items()}

    def uses_of_keys(self, seat: str) -> dict[str, str]:
        return {name: use for name, (owner, use) in self._keys.items() if owner == seat}

    def uses_pad(self, slot: int) -> bool:
        return any(person.pad_slot in (None, slot) for person in self.seated.values())

    def point_at(self, place: complex) -> None:
        if self._pointer_rest is None:
            self._pointer_rest = place
        if self._pointer is not None or abs(place - self._pointer_rest) > _MOUSE_TAKES_OVER:
            self._pointer = place

    def has_input(self, keyboard: Keyboard, pads: list[Pad | None]) -> bool:
        """Whether anything has been pressed since the last tick, or a stick is pushed."""
        on_a_pad = any(pad and (pad.buttons.pressed or pad.direction) for pad in pads)
        return bool(keyboard.pressed or self.mouse.pressed or on_a_pad)

    def forget_presses(self, keyboard: Keyboard, pads: list[Pad | None]) -> None:
        for device in (keyboard, self.mouse, *(pad.buttons for pad in pads if pad)):
            device.pressed = []

    def commands(self, keyboard: Keyboard, pads: list[Pad | None]) -> dict[str, Command]:
        commands = {}
        for seat, person in self.seated.items():
            own = [pad for slot, pad in enumerate(pads) if pad and person.pad_slot in (None, slot)]
            place = self._match.mode.seats[seat]
            command = self._steering(seat, keyboard, own) if place.steers else Command()
            if place.buttons:
                wanted = self._wanted_buttons(seat, keyboard, own)
                command = pressing(person.buttons_down(wanted), command)
            commands[seat] = command
        self.forget_presses(keyboard, pads)
        return commands

    def _use(self, seat: str, use: str) -> str:
        """Where there is nothing to steer, left and right work the flipper on that side."""
        place, flippers = self._match.mode.seats[seat], self.seated[seat].flippers
        if place.steers or use in place.buttons:
            return use
        return {"left": flippers.left, "right": flippers.right}.get(use) or use

    def _wanted_buttons(self, seat: str, keyboard: Keyboard, pads: list[Pad]) -> list[str | None]:
        place, uses = self._match.mode.seats[seat], self.uses_of_keys(seat)
        left, right, plunger = self.seated[seat].flippers
        wanted = [uses.get(name) for name in keyboard.down]
        if seat == self.mouse_seat:
            wanted += [{"left": left, "right": right}[name] for name in self.mouse.down]
            wanted += [plunger] if len(self.mouse.held) == 2 else []
        for pad in pads:
            on_pad = {"left": left, "right": right, "a": plunger or "action"}
            wanted += [
                on_pad[name.removesuffix("shoulder").removesuffix("trigger")]
                for name in pad.buttons.down
            ]
            wanted += [
                self._use(seat, name)
                for name, (x, y, _) in BUTTONS.items()
                if x * pad.direction.real + y * pad.direction.imag > _FIRM_TILT
            ]
        return [each for each in wanted if each == "action" or each in place.buttons]

    def _steering(self, seat: str, keyboard: Keyboard, pads: list[Pad]) -> Command:
        person, place = self.seated[seat], self._match.mode.seats[seat]
        uses = self.uses_of_keys(seat)
        pressed, held = (
            [uses[name] for name in names if name in uses]
            for names in (keyboard.pressed, keyboard.held)
        )
        way = complex(
            *(
                axis.value(*([signs[a] for a in each if a in signs] for each in (pressed, held)))
                for axis, signs in zip(person.axes, _AXES, strict=True)
            )
        )
        action = "action" in pressed + held
        for pad in pads:
            way = way or pad.direction
            action = action or bool(pad.buttons.down and not place.buttons)
        if place.jumps and place.axis == "x":  # Up has no other use, so it jumps too.
            action = action or "up" in pressed + held or way.imag > _FIRM_TILT
        if seat == self.mouse_seat:
            action = action or ("left" in self.mouse.down and not person.flippers.left)
            if way:
                self._pointer = self._pointer_rest = None
            elif self._pointer is not None:
                # Moves that are still to come count too, or it would swing about the pointer.
                ticks = len(self._waiting) + 1
                way = self._toward(self._pointer, place.paddle, ticks) * ticks - sum(self._waiting)
                way /= max(1.0, abs(way)) if self._waiting else 1
            self._waiting.append(way)
        return Command(way.real, way.imag, action)

    def _toward(self, target: complex, paddle: str, ticks: int) -> complex:
        """Lands on the pointer if that is within so many ticks' travel, and else heads for it."""
        game = self._match.game
        entity = game.find(paddle) or 0
        row = game.query(PaddleControl, Position, Velocity, Home).get(entity)
        if not row or not (stride := row[0].speed * row[2].tempo * TICK * ticks):
            return 0
        control, position, _, home = row
        if track := game.get(entity, Track):
            shift = target - complex(home.x, home.y)
            return complex(*command_toward(track, control.axis, shift.real, shift.imag, stride))
        gap = target - complex(position.x, position.y)
        gap = {"x": gap.real, "y": gap.imag * 1j, "both": gap}[control.axis]
        return gap / max(abs(gap), stride)
