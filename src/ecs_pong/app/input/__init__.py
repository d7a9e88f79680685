"""Keyboard, mouse and gamepads, turned into the same commands that the AI sends."""
