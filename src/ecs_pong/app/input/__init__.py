"""Keyboard, mouse and gamepads, turned into the same commands that the AI sends."""

from typing import Literal

Device = Literal["keys", "mouse", "gamepad"]
