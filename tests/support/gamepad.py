"""pyglet's real `Controller`, over a simulated device."""

import errno

from pyglet.input.base import AbsoluteAxis, Button, Controller, Device
from pyglet.input.controller import Relation


class Gamepad(Device):
    def __init__(self):
        super().__init__(None, "simulated pad")
        self._axes = {name: AbsoluteAxis(name, -100, 100) for name in ("x", "y")}
        self._axes["trigger"] = AbsoluteAxis("trigger", 0, 100)
        names = "a", "b", "start", "dpup", "dpdown", "leftshoulder", "rightshoulder"
        self._buttons = {name: Button(name) for name in names}
        mapping = {"guid": "0", "name": self.name}
        mapping |= {f"left{name}": Relation("axis", at) for at, name in enumerate(self._axes)}
        mapping |= {name: Relation("button", at) for at, name in enumerate(self._buttons)}
        self.controller = Controller(self, mapping)

    def get_controls(self):
        return [*self._axes.values(), *self._buttons.values()]

    def get_guid(self):
        return "0"

    def tilt(self, x, y):
        """From -1 to 1, with y up. Hardware has y down."""
        self._axes["x"].value, self._axes["y"].value = x * 100, -y * 100

    def pull_left_trigger(self, share):
        self._axes["trigger"].value = share * 100

    def hold(self, button, down=True):
        self._buttons[button].value = down

    def tap(self, *buttons):
        for button in buttons:
            self.hold(button)
            self.hold(button, down=False)

    def fail_to_read(self):
        raise OSError(errno.EIO, "Input/output error")
