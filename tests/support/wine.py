"""Lets tests on Linux drive the game as a Windows program. `nox -s windows` sets this up."""

import ctypes
import os
import re
import subprocess

from PIL import Image

PYTHON = os.environ.get("ECS_PONG_WINE_PYTHON")
"""The python.exe that the game is to run on, if it is to run under Wine."""

DPI = int(os.environ.get("ECS_PONG_WINE_DPI", 96))


def windows_path(path):
    return "Z:" + str(path).removeprefix("Z:").replace("/", "\\")


def screenshot(display, size):
    """Wine 8 shows pyglet's windows black. Their frames go to an X window just off the screen."""
    import pyglet.display.xlib  # noqa: F401 (It keeps an X error from ending the process.)
    from pyglet.libs.x11 import xlib

    tree = subprocess.check_output(["xwininfo", "-display", display, "-root", "-tree"], text=True)
    found = re.search(r"(0x\w+) .* {}x{}\S+ +\+-1\+-1".format(*size), tree)
    connection = xlib.XOpenDisplay(display.encode())
    try:
        every_plane = 0xFFFFFF
        image = found and xlib.XGetImage(
            connection, int(found[1], 16), 0, 0, *size, every_plane, xlib.ZPixmap
        )
        if not image:  # It is being resized.
            return Image.new("RGB", size)
        data = ctypes.c_void_p.from_buffer(image.contents, xlib.XImage.data.offset)
        pixels = ctypes.string_at(data, image.contents.bytes_per_line * size[1])
        xlib.XFree(data)
        return Image.frombytes("RGB", size, pixels, "raw", "BGRX")
    finally:
        xlib.XCloseDisplay(connection)
