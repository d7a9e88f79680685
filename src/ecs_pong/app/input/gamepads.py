"""Gamepads, which may come, go or fail at any time."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from traceback import walk_tb
from typing import Any

import pyglet.app
import pyglet.input
from pyglet.math import Vec2

from ecs_pong.app.input.keyboard import Buttons

DEAD_ZONE = 0.2
_TRIGGER_PULL = 0.3
_FOR_PLAY = ("a", "leftshoulder", "rightshoulder", "lefttrigger", "righttrigger")
_MENU_PUSH, _MENU_RETURN = 0.6, 0.35  # A stick must come back before it steps a menu again.
_INTENTS = {"a": "select", "b": "back", "start": "start", "back": "back"}


class Pad:
    """The state of one gamepad. pyglet holds its handlers weakly, so `Gamepads` must hold this."""

    def __init__(self, controller: Any, on_intent: Callable[[str], None]) -> None:
        self.controller = controller
        self.buttons = Buttons()
        self.used = False
        self._stick = self._dpad = 0j
        self._pushed = False
        self._on_intent = on_intent
        self._reports_open = controller.device.is_open  # DirectInput's never do.
        controller.push_handlers(self)

    @property
    def is_closed(self) -> bool:
        """pyglet closes a device that it cannot read, and tells nobody."""
        return bool(self._reports_open and not self.controller.device.is_open)

    @property
    def direction(self) -> complex:
        """Rises smoothly from 0 at the edge of the dead zone."""
        tilt = abs(self._stick)
        if self._dpad or tilt <= DEAD_ZONE:
            return self._dpad
        return self._stick / tilt * min(1.0, (tilt - DEAD_ZONE) / (0.95 - DEAD_ZONE))

    def on_stick_motion(self, _: object, stick: str, vector: Vec2) -> None:
        if stick == "leftstick":
            self._stick = complex(vector.x, vector.y)
            self._moved()

    def on_dpad_motion(self, _: object, vector: Vec2) -> None:
        self._dpad = complex(vector.x, vector.y)
        self._moved()

    def on_button_press(self, _: object, button: str) -> None:
        self.used = True
        if button in _FOR_PLAY:
            self.buttons.press(button)
        if button in _INTENTS:
            self._on_intent(_INTENTS[button])

    def on_button_release(self, _: object, button: str) -> None:
        self.buttons.release(button)

    def on_trigger_motion(self, _: object, trigger: str, pull: float) -> None:
        if pull < _TRIGGER_PULL:
            self.buttons.release(trigger)
        elif trigger not in self.buttons.held:
            self.on_button_press(_, trigger)

    def _moved(self) -> None:
        way = self.direction
        self.used = self.used or bool(way)
        was_pushed = self._pushed
        self._pushed = abs(way) > (_MENU_RETURN if was_pushed else _MENU_PUSH)
        if self._pushed and not was_pushed:
            if abs(way.real) > abs(way.imag):
                self._on_intent("right" if way.real > 0 else "left")
            else:
                self._on_intent("up" if way.imag > 0 else "down")


class Gamepads:
    def __init__(
        self,
        on_intent: Callable[[str], None],
        on_lost: Callable[[int], None],
        warn: Callable[[str], None],
    ) -> None:
        self.slots: list[Pad | None] = []
        """A pad keeps its slot when another is unplugged, and a new one takes the first gap."""
        self._on_intent, self._on_lost, self._warn = on_intent, on_lost, warn
        self._warned: set[str] = set()

    def start(self) -> None:
        loop: Any = pyglet.app.platform_event_loop
        loop.step = partial(self.guarded, loop.step)  # That is where pyglet reads its devices.
        try:
            self._manager = pyglet.input.ControllerManager()
            self._manager.push_handlers(self)
            controllers = self._manager.get_controllers()
        except FileNotFoundError:  # There is no folder of input devices, as in a container.
            return
        except Exception as error:  # Each system's driver fails in ways of its own.
            self._warn_once("Gamepads cannot be listed", error)
            return
        for controller in controllers:
            self.on_connect(controller)

    def guarded(self, read: Callable[..., object], *arguments: object) -> object:
        """Call it, and drop any pad that fails meanwhile. The game's own errors pass through."""
        result = None
        try:
            result = read(*arguments)
        except Exception as error:
            readers = _readers_behind(error)
            if not readers:
                raise
            self._warn_once("A gamepad has stopped working", error)
            for pad in self.slots:
                if pad and pad.controller.device in readers:
                    with suppress(Exception):
                        pad.controller.close()
                    self._drop(pad)
        for pad in self.slots:
            if pad and pad.is_closed:
                self.on_disconnect(pad.controller)
        return result

    def on_connect(self, controller: Any) -> None:
        if self._pad_of(controller):
            return
        try:
            controller.open()
            pad = Pad(controller, self._on_intent)
        except Exception as error:
            self._warn_once("A gamepad cannot be opened", error)
            return
        if None not in self.slots:
            self.slots.append(None)
        self.slots[self.slots.index(None)] = pad

    def on_disconnect(self, controller: Any) -> None:
        if pad := self._pad_of(controller):
            if pad.used:
                self._warn_once("A gamepad was unplugged")
            self._drop(pad)

    def _pad_of(self, controller: Any) -> Pad | None:
        return next((pad for pad in self.slots if pad and pad.controller is controller), None)

    def _drop(self, pad: Pad) -> None:
        slot = self.slots.index(pad)
        self.slots[slot] = None
        if pad.used:
            self._on_lost(slot)

    def _warn_once(self, message: str, error: Exception | None = None) -> None:
        if message not in self._warned:
            self._warned.add(message)
            self._warn(f"{message}: {error}." if error else f"{message}.")


def _readers_behind(error: Exception) -> list[object]:
    """The devices and device managers that an error came through. Empty if the game raised it."""
    readers = []
    for frame, _ in list(walk_tb(error.__traceback__))[1:]:  # The first is the one that caught it.
        module, owner = frame.f_globals.get("__name__", ""), frame.f_locals.get("self")
        if module.startswith("ecs_pong."):
            return []
        if module.startswith("pyglet.input.") or isinstance(owner, pyglet.input.Device):
            readers.append(owner)
    return readers
