"""Prints Markdown tables. It runs on a virtual screen of its own, so it needs Linux and Xvfb."""

import os
import platform
import sys
import tempfile

from benchmarks import (
    against_peers,
    environments,
    in_the_window,
    online,
    opponents,
    scaling,
    screens,
    simulation,
)
from tests.support.desktop import virtual_screen

PARTS = [
    against_peers.crowds,
    against_peers.headless,
    environments.environments,
    against_peers.launch,
    simulation.ticks,
    simulation.colliding,
    in_the_window.frames,
    screens.screens,
    in_the_window.responsiveness,
    in_the_window.memory,
    online.online,
    scaling.sizes,
    scaling.recordings,
    scaling.tools,
    opponents.levels,
]

if __name__ == "__main__":
    parts = {part.__name__: part for part in PARTS}
    if unknown := set(sys.argv[1:]) - set(parts):
        sys.exit(f"there is no part {unknown.pop()!r}; there are {', '.join(parts)}")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    with virtual_screen() as display, tempfile.TemporaryDirectory() as folder:
        os.environ.update(DISPLAY=display, XDG_CONFIG_HOME=folder, XDG_DATA_HOME=folder)
        for name in sys.argv[1:] or parts:
            parts[name](folder)
