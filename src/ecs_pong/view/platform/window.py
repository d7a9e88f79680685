"""All that differs between X11, Windows and macOS: a window that behaves the same on each.

Sizes and mouse positions are real pixels, except on macOS, where they are points. A key that is not
a Latin letter is reported by its place on a US keyboard. So a Russian keyboard has WASD, a digit
is the same key with Shift as without, and the number pad is the same with Num Lock on or off.

pyglet has no public way to do most of this, so each override names the gap that it fills.
"""

import re
import sys
from functools import wraps
from importlib import import_module
from math import inf
from time import monotonic
from typing import Any

import arcade
import pyglet
from pyglet.display.base import Screen
from pyglet.window import key


def _numbered(rows: dict[int, str]) -> dict[int, int]:
    """From runs of key codes to symbols. A printable key's symbol is its ASCII code."""
    return {first + at: ord(each) for first, row in rows.items() for at, each in enumerate(row)}


PC_KEYS = {
    **_numbered({2: "1234567890-=", 16: "qwertyuiop[]", 30: "asdfghjkl;'`", 43: "\\zxcvbnm,./"}),
    **{
        code: key.NUM_0 + digit - ord("0")
        for code, digit in _numbered({71: "789", 75: "456", 79: "1230"}).items()
    },
    0x11C: key.NUM_ENTER,
}
"""By scan code, with 0x100 added for an extended key."""

MAC_KEYS = _numbered(
    {0: "asdfhgzxcv", 11: "bqweryt123465=97-80]ou[ip", 37: "lj'k;\\,/nm.", 50: "`"}
)


def by_place(symbol: int | None, code: int, keys: dict[int, int]) -> int | None:
    return symbol if symbol and key.A <= symbol <= key.Z else keys.get(code, symbol)


def room_on(monitor: Screen, wanted: tuple[int, int]) -> tuple[int, int]:
    """That size at the desktop's scaling, or less if a title bar and a task bar would not fit."""
    scale = 1.0 if sys.platform == "darwin" else monitor.get_scale()
    width, height = (round(each * scale) for each in wanted)
    return min(width, monitor.width * 9 // 10), min(height, monitor.height * 8 // 10)


class _Window(arcade.Window):
    def __init__(self, *args: Any, **options: Any) -> None:
        # pyglet's own scaling differs between systems, and between creating and resizing a window.
        pyglet.options.dpi_scaling = "stretch" if sys.platform == "darwin" else "real"
        super().__init__(*args, **options)

    def monitor(self) -> Screen:
        """The one with most of the window on it. pyglet's `screen` does not follow a move."""
        (x, y), (width, height) = self.get_location(), self.size

        def overlap(each: Screen) -> int:
            across = min(x + width, each.x + each.width) - max(x, each.x)
            down = min(y + height, each.y + each.height) - max(y, each.y)
            return max(0, across) * max(0, down)

        monitors: list[Screen] = self.display.get_screens()
        return max(monitors, key=overlap)

    def forget_held_keys(self) -> None:
        """Call when keys may go up unseen."""


if sys.platform == "win32":
    from pyglet.libs.win32.constants import WM_PAINT
    from pyglet.window.win32 import _priority_events

    # While one window takes its events, pyglet puts off the others'. Windows repeats this one until
    # it is handled, so a program with two windows would hang.
    _priority_events.append(WM_PAINT)

    class PlatformWindow(_Window):
        _scan_code = 0  # Of the key message that is being handled.
        _pointer = (0, 0)  # On the desktop.

        def __init__(self, *args: Any, **options: Any) -> None:
            """Windows cascades new windows, which would push a tall one under the task bar."""
            super().__init__(*args, visible=False, **options)
            spare = self.screen.width - self.width, self.screen.height - self.height
            if min(spare) > 0:
                title_bar = round(32 * self.screen.get_scale())
                self.set_location(spare[0] // 2, max(spare[1] // 2, title_bar))
            self.set_visible()

        def set_vsync(self, vsync: bool) -> None:
            """pyglet leaves a window to the compositor, and then does not wait for that."""
            super().set_vsync(vsync)
            self.context.set_vsync(vsync)

        def dispatch_event(self, event_type: str, *args: Any) -> Any:
            if event_type in ("on_key_press", "on_key_release"):
                args = by_place(args[0], self._scan_code, PC_KEYS), *args[1:]
            elif event_type in ("on_mouse_motion", "on_mouse_leave"):
                # Windows also sends these when the window moves under a mouse that is at rest.
                left, top = self.get_location()
                before, self._pointer = self._pointer, (left + args[0], top + self.height - args[1])
                if self._pointer == before:
                    return None
            return super().dispatch_event(event_type, *args)

        @wraps(arcade.Window._event_key)  # It carries the list of messages that it handles.
        def _event_key(self, message: int, virtual_key: int, details: int) -> Any:
            self._scan_code = details >> 16 & 0x1FF
            try:
                return super()._event_key(message, virtual_key, details)
            finally:
                self._scan_code = 0

elif sys.platform == "darwin":
    cocoapy = import_module("pyglet.libs.darwin.cocoapy")  # By name, since they have no types.
    cocoa_app = import_module("pyglet.app.cocoa")
    cocoa_view: Any = import_module("pyglet.window.cocoa.pyglet_view")

    _TERMINATE_CANCEL = 0

    class PlatformWindow(_Window):
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **options)
            symbol_of = cocoa_view.getSymbol  # It gives None for a letter that is not Latin.
            cocoa_view.getSymbol = lambda event: by_place(
                symbol_of(event), event.keyCode(), MAC_KEYS
            )

            def applicationShouldTerminate_(*_: object) -> int:  # noqa: N802
                """Cmd-Q, or Quit in the Dock. Unasked, Cocoa ends the process on the field."""
                if not self.closed:
                    self.dispatch_event("on_close")
                return _TERMINATE_CANCEL

            add_method = cocoa_app._AppDelegate_Implementation._AppDelegate.method
            add_method(cocoapy.NSUIntegerEncoding + b"@")(applicationShouldTerminate_)

        def dispatch_event(self, event_type: str, *args: Any) -> Any:
            """On an M1, updates run in a callback from Cocoa, which no exception can leave."""
            try:
                return super().dispatch_event(event_type, *args)
            except KeyboardInterrupt:
                if not self.closed:
                    self.dispatch_event("on_close")
                return None

        def monitor(self) -> Screen:
            """Cocoa knows, and pyglet's location is right only on the main monitor."""
            about = self._nswindow.screen().deviceDescription()
            number = about.objectForKey_(cocoapy.get_NSString("NSScreenNumber")).intValue()
            monitors: list[Screen] = self.display.get_screens()
            return max(monitors, key=lambda each: each.get_display_id() == number)

        def _center_window(self) -> None:
            """pyglet measures the monitor's place downwards, and Cocoa the window's upwards."""
            frame = self.screen.get_nsscreen().frame()
            x = frame.origin.x + (frame.size.width - self._width) // 2
            y = frame.origin.y + (frame.size.height - self._height) // 2
            self._nswindow.setFrameOrigin_(cocoapy.NSPoint(x, y))

else:
    _X11_KEYS = {code + 8: symbol for code, symbol in PC_KEYS.items()}

    _CLIPBOARD_SECONDS = 1.0

    class PlatformWindow(_Window):
        _paste_deadline = inf

        def get_clipboard_text(self) -> str:
            """Raises TimeoutError. pyglet would wait for ever on an owner that hangs."""
            self._paste_deadline = monotonic() + _CLIPBOARD_SECONDS
            try:
                return str(super().get_clipboard_text())
            except UnicodeDecodeError:
                return ""
            finally:
                self._paste_deadline = inf

        def dispatch_platform_event(self, event: Any) -> None:
            """pyglet calls this all the while that it waits for the clipboard."""
            if monotonic() > self._paste_deadline:
                raise TimeoutError
            super().dispatch_platform_event(event)

        def forget_held_keys(self) -> None:
            """pyglet takes the next press of a key that it thinks is down for a repeat."""
            self.pressed_keys.clear()

        def _event_text_symbol(self, event: Any) -> tuple[str | None, int | None]:
            text, symbol = super()._event_text_symbol(event)
            return text, by_place(symbol, event.xkey.keycode, _X11_KEYS)

    def _xft_dpi(monitor: Any) -> int:
        """pyglet's own raises on a number with a point in it, which some desktops write."""
        from pyglet.libs.x11.xlib import XResourceManagerString

        resources = XResourceManagerString(monitor.display._display) or b""
        found = re.search(rb"^Xft\.dpi:\s*([1-9]\d*)", resources, re.MULTILINE)
        return int(found[1]) if found else 96

    if not arcade.headless:
        from pyglet.display.xlib import XlibScreen

        XlibScreen.get_dpi = _xft_dpi  # type: ignore[assignment, method-assign]
