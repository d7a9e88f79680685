"""Gamepads, which may come and go at any time."""

from collections.abc import Callable
from typing import Any

import pyglet.input
from pyglet.math import Vec2

DEAD_ZONE = 0.2
_MENU_PUSH, _MENU_RETURN = 0.6, 0.35  # A stick must come back before it steps a menu again.
_INTENTS = {"a": "select", "b": "back", "start": "start", "back": "back"}


class Pad:
    """The state of one. pyglet holds its handlers weakly, so `Gamepads` must hold this."""

    def __init__(self, controller: Any, on_intent: Callable[[str], None]) -> None:
        self.controller = controller
        self.action = False
        self.used = False
        self._stick = self._cross = 0j
        self._pushed = False
        self._on_intent = on_intent
        controller.push_handlers(self)

    @property
    def direction(self) -> complex:
        """Rises smoothly from 0 at the edge of the dead zone."""
        tilt = abs(self._stick)
        if self._cross or tilt <= DEAD_ZONE:
            return self._cross
        return self._stick / tilt * min(1.0, (tilt - DEAD_ZONE) / (0.95 - DEAD_ZONE))

    def on_stick_motion(self, _: object, stick: str, vector: Vec2) -> None:
        if stick == "leftstick":
            self._stick = complex(vector.x, vector.y)
            self._moved()

    def on_dpad_motion(self, _: object, vector: Vec2) -> None:
        self._cross = complex(vector.x, vector.y)
        self._moved()

    def on_button_press(self, _: object, button: str) -> None:
        self.used = True
        self.action = self.action or button == "a"
        if button in _INTENTS:
            self._on_intent(_INTENTS[button])

    def on_button_release(self, _: object, button: str) -> None:
        self.action = self.action and button != "a"

    def _moved(self) -> None:
        way = self.direction
        self.used = self.used or bool(way)
        was_pushed, self._pushed = (
            self._pushed,
            abs(way) > (_MENU_RETURN if self._pushed else _MENU_PUSH),
        )
        if self._pushed and not was_pushed:
            if abs(way.real) > abs(way.imag):
                self._on_intent("right" if way.real > 0 else "left")
            else:
                self._on_intent("up" if way.imag > 0 else "down")


class Gamepads:
    def __init__(self, on_intent: Callable[[str], None], on_lost: Callable[[int], None]) -> None:
        self.slots: list[Pad | None] = []
        """A pad keeps its slot when another is unplugged, and a new one takes the first gap."""
        self._on_intent, self._on_lost = on_intent, on_lost

    def start_looking(self) -> None:
        try:
            self._manager = pyglet.input.ControllerManager()
        except OSError:  # There is no folder of input devices, as in a container.
            return
        self._manager.push_handlers(self)
        for controller in self._manager.get_controllers():
            self.on_connect(controller)

    def on_connect(self, controller: Any) -> None:
        try:
            controller.open()
        except pyglet.input.DeviceOpenException:
            return
        if None not in self.slots:
            self.slots.append(None)
        self.slots[self.slots.index(None)] = Pad(controller, self._on_intent)

    def on_disconnect(self, controller: Any) -> None:
        for slot, pad in enumerate(self.slots):
            if pad and pad.controller is controller:
                self.slots[slot] = None
                if pad.used:
                    self._on_lost(slot)
