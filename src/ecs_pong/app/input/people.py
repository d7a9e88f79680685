"""The people at a match: gathers each one's devices into a command for each tick."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ecs_pong.app.input.bindings import key_map
from ecs_pong.app.input.gamepads import Pad
from ecs_pong.app.input.keyboard import STAND_INS, Keyboard, spoken
from ecs_pong.app.plan import Device
from ecs_pong.sim.command import Command
from ecs_pong.sim.components import PaddleControl, Position, Velocity
from ecs_pong.sim.components.paddle import HUMAN
from ecs_pong.sim.match import Match
from ecs_pong.sim.units import TICK
from ecs_pong.store.settings import Settings

TAP = (0.25, 0.25, 0.35, 0.5, 0.65)
"""A key press always plays this out, a tick each, so every short tap moves the same small step."""

_AXES = ({"left": -1, "right": 1}, {"down": -1, "up": 1})
_MOVES = {"x": ("left", "right"), "y": ("up", "down"), "both": ("up", "left", "down", "right")}
_MOUSE_TAKES_OVER = 12  # Units that it must move, so that a knock to the desk does nothing.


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
    axes: tuple[KeyAxis, KeyAxis] = field(default_factory=lambda: (KeyAxis(), KeyAxis()))


class People:
    def __init__(self, match: Match, devices: Mapping[str, Device], settings: Settings) -> None:
        self._match = match
        seats = [seat for seat, who in match.players.items() if who == HUMAN]
        by_need = sorted(seats, key=lambda seat: devices.get(seat) != "gamepad")
        by_need = [seat for seat in by_need if devices.get(seat) != "mouse"]
        self.seated = {
            seat: Person(
                devices.get(seat, "keys"),
                None if len(seats) == 1 else by_need.index(seat) if seat in by_need else -1,
            )
            for seat in seats
        }
        self._mouse_seat = next(
            (s for s in seats if devices.get(s) == "mouse" or len(seats) == 1), None
        )
        self._pointer: complex | None = None
        self._pointer_rest: complex | None = None
        self.clicking = False
        self.rebind(settings)

    @property
    def sides(self) -> set[str]:
        return {self._match.mode.seats[seat].side for seat in self.seated}

    def rebind(self, settings: Settings) -> None:
        at_keys = [seat for seat, person in self.seated.items() if person.device == "keys"]
        self._keys = key_map(self._match.mode, at_keys or list(self.seated), settings)

    def uses_pad(self, slot: int) -> bool:
        return any(person.pad_slot in (None, slot) for person in self.seated.values())

    def point_at(self, place: complex) -> None:
        if self._pointer_rest is None:
            self._pointer_rest = place
        if self._pointer is not None or abs(place - self._pointer_rest) > _MOUSE_TAKES_OVER:
            self._pointer = place

    def commands(self, keyboard: Keyboard, pads: list[Pad | None]) -> dict[str, Command]:
        commands = {seat: self._command(seat, keyboard, pads) for seat in self.seated}
        keyboard.pressed = []
        return commands

    def instructions(self, seat: str) -> list[str]:
        """How to move this seat's paddle, in a few short lines."""
        device, place = self.seated[seat].device, self._match.mode.seats[seat]
        if device != "keys":
            return [{"mouse": "Mouse. Right click pauses", "gamepad": "Gamepad"}[device]]

        def keys_for(action: str) -> str:
            names = [name for name, meaning in self._keys.items() if meaning == (seat, action)]
            return "/".join(
                spoken(name) for name in names if name not in STAND_INS.values() or len(names) == 1
            )

        lines = ["   ".join(map(keys_for, _MOVES[place.axis]))]
        lines += [f"{keys_for('action')} jumps"] if place.jumps else []
        return lines + (["or mouse: right click pauses"] if seat == self._mouse_seat else [])

    def _command(self, seat: str, keyboard: Keyboard, pads: list[Pad | None]) -> Command:
        person, place = self.seated[seat], self._match.mode.seats[seat]
        pressed, held = (
            [self._keys[name][1] for name in names if self._keys.get(name, ("",))[0] == seat]
            for names in (keyboard.pressed, keyboard.held)
        )
        way = complex(
            *(
                axis.value(*([signs[a] for a in each if a in signs] for each in (pressed, held)))
                for axis, signs in zip(person.axes, _AXES, strict=True)
            )
        )
        action = "action" in pressed + held
        for slot, pad in enumerate(pads):
            if pad and person.pad_slot in (None, slot):
                way, action = way or pad.direction, action or pad.action
        if place.jumps and place.axis == "x":  # Up has no other use, so it jumps too.
            action = action or "up" in pressed + held or way.imag > 0.6
        if seat == self._mouse_seat:
            action = action or self.clicking
            if way:
                self._pointer = self._pointer_rest = None
            elif self._pointer is not None:
                way = self._toward(self._pointer, place.paddle)
        return Command(way.real, way.imag, action)

    def _toward(self, target: complex, paddle: str) -> complex:
        """Lands on the pointer if that is within one tick's travel, and else heads for it."""
        game = self._match.game
        row = game.query(PaddleControl, Position, Velocity).get(game.find(paddle) or 0)
        if not row or not row[0].speed:
            return 0
        control, position, velocity = row
        gap = target - complex(position.x, position.y)
        gap = {"x": gap.real, "y": gap.imag * 1j, "both": gap}[control.axis]
        return gap / max(abs(gap), control.speed * velocity.tempo * TICK)
