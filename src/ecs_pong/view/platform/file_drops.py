"""A window that files can be dropped on. Each override names the gap in pyglet that it fills."""

import sys
from ctypes import byref
from typing import Any

from ecs_pong.view.platform.window import PlatformWindow


class _DropWindow(PlatformWindow):
    def _create(self) -> None:
        """Arcade does not pass on `file_drops`, which pyglet reads as it makes the window."""
        self._file_drops = True
        super()._create()


if sys.platform == "win32" or sys.platform == "darwin":
    DropWindow = _DropWindow
else:
    from pyglet.libs.x11 import xlib

    class DropWindow(_DropWindow):
        def _event_drag_enter(self: Any, event: Any) -> None:
            """pyglet raises if what is dragged comes in three formats or fewer."""
            source, flags, *formats = event.xclient.data.l
            if flags & 1:  # There are more, in a list of their own.
                super()._event_drag_enter(event)
            else:
                files = self._xdnd_atoms["text/uri-list"]
                self._xdnd_source, self._xdnd_version = source, flags >> 24
                self._xdnd_format = files if files in formats else None

        def _event_drag_drop(self: Any, event: Any) -> None:
            """pyglet raises if what is dropped is not a file."""
            if self._xdnd_format:
                super()._event_drag_drop(event)
            else:
                self._finish_drop(is_accepted=False)

        def dispatch_event(self, event_type: str, *args: Any) -> Any:
            if event_type == "on_file_drop" and getattr(self, "_xdnd_source", None):
                self._finish_drop(is_accepted=True)
            return super().dispatch_event(event_type, *args)

        def _finish_drop(self: Any, is_accepted: bool) -> None:
            """pyglet tells the wrong window, which leaves the file manager waiting."""
            event: Any = xlib.XEvent()
            message = event.xclient
            message.type, message.format, message.window = xlib.ClientMessage, 32, self._xdnd_source
            message.message_type = self._xdnd_atoms["XdndFinished"]
            action = self._xdnd_atoms["XdndActionCopy"] if is_accepted else 0
            message.data.l[:3] = self._window, is_accepted, action
            xlib.XSendEvent(self._x_display, self._xdnd_source, False, 0, byref(event))
            xlib.XFlush(self._x_display)
            self._xdnd_source = None
