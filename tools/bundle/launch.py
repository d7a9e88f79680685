"""Where the download starts."""

import ctypes
import io
import multiprocessing
import sys

from ecs_pong.cli import main

_ERROR_ICON = 0x10


def main_with_no_console():
    """After a double click on Windows. If the game fails, a box shows what it printed."""
    printed = io.BytesIO()
    sys.stdout = sys.stderr = io.TextIOWrapper(printed, "utf-8", write_through=True)
    if status := main():
        ctypes.windll.user32.MessageBoxW(None, printed.getvalue().decode(), "ecs-pong", _ERROR_ICON)
    return status


if __name__ == "__main__":
    multiprocessing.freeze_support()  # A worker is this same program, and goes no further.
    sys.exit(main() if sys.stdout and sys.stderr else main_with_no_console())
