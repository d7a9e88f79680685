"""A virtual screen, and the real program running on it."""

import json
import os
import select
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import ImageGrab

SPY = str(Path(__file__).with_name("spy.py"))
PATIENCE = 30  # Seconds. Only a failing test ever waits this long.


@contextmanager
def virtual_screen(size="1280x1024"):
    reader, writer = os.pipe()
    command = ["Xvfb", "-displayfd", str(writer), "-noreset", "-screen", "0", f"{size}x24"]
    with subprocess.Popen(command, pass_fds=[writer], stderr=subprocess.DEVNULL) as server:
        os.close(writer)
        with os.fdopen(reader) as announcement:
            display = ":" + announcement.readline().strip()
        try:
            yield display
        finally:
            server.terminate()


def eventually(condition, what="the condition"):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return result


def middle_of(pixels, color, tolerance=40):
    """The mean (x, y), from the top left, of the pixels of a colour. None if there are none."""
    rows, columns = np.nonzero(
        (abs(np.asarray(pixels)[..., :3].astype(int) - color) <= tolerance).all(axis=2)
    )
    return (columns.mean(), rows.mean()) if len(rows) else None


class Game:
    def __init__(self, display, *arguments, cwd=None, left_alone=False):
        self.environment = os.environ | {"DISPLAY": display}
        self._errors = tempfile.TemporaryFile("w+")  # noqa: SIM115
        self.process = subprocess.Popen(
            [sys.executable, "-m", "ecs_pong", *map(str, arguments), "--plugin", SPY],
            env=self.environment,
            cwd=cwd,
            text=True,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
        )
        if not left_alone:
            self.xdotool("mousemove", 1279, 1023)
            self.focus()

    @property
    def errors(self):
        self._errors.seek(0)
        return self._errors.read()

    @property
    def window(self):
        return self.ask("window._window")

    def ask(self, question):
        print(question, file=self.process.stdin, flush=True)
        assert select.select([self.process.stdout], [], [], PATIENCE)[0], (
            f"no answer: {self.errors}"
        )
        line = self.process.stdout.readline()
        assert line.startswith("spy:"), f"the game has stopped: {self.errors}"
        return json.loads(line[4:])

    def until(self, question):
        def holds():
            answer = self.ask(question)
            return answer and not (isinstance(answer, dict) and "error" in answer)

        eventually(holds, question)

    def expect(self, screen):
        self.until(f"type(screen).__name__ == '{screen}Screen'")

    def let_ticks_pass(self, ticks):
        self.until(f"match.tick >= {self.ask('match.tick') + ticks}")

    def place(self, entity):
        return self.ask(f"(lambda p: (p.x, p.y))(match.component({entity!r}, Position))")

    def xdotool(self, *arguments):
        subprocess.run(["xdotool", *map(str, arguments)], env=self.environment, check=True)

    def focus(self):
        self.xdotool("windowfocus", "--sync", self.window)

    def press(self, *keys):
        self.xdotool("key", "--delay", 25, *keys)

    def rows(self):
        return self.ask("[(row.label, row.value) for row in screen.rows()]")

    def go_to(self, label):
        """Move down a menu with the arrow keys."""
        labels = [row[0] for row in self.rows()]
        index = next(index for index, each in enumerate(labels) if each.startswith(label))
        if steps := (index - self.ask("screen.menu.index")) % len(labels):
            self.press(*["Down"] * steps)
        self.until(f"screen.menu.index == {index}")

    def choose(self, label):
        self.go_to(label)
        self.press("Return")

    def point(self, x, y):
        """At a place on the 960x720 page."""
        left, bottom, _, _ = self.ask(f"window.page().pixels_of(({x}, {y}, 1, 1))")
        self.xdotool("mousemove", "--window", self.window, left, self.ask("window.height") - bottom)

    def click(self, x, y):
        self.point(x, y)
        self.xdotool("click", 1)

    def click_row(self, label, across=0.3):
        index = next(index for index, row in enumerate(self.rows()) if row[0].startswith(label))
        left, bottom, width, height = self.ask(f"screen.menu.box_of({index})")
        self.click(left + width * across, bottom + height / 2)

    def screenshot(self):
        left, top, width, height = self.ask("(*window.get_location(), *window.get_size())")
        box = left, top, left + width, top + height
        return ImageGrab.grab(box, xdisplay=self.environment["DISPLAY"])

    def stop(self):
        """With Ctrl-C. Returns the exit status."""
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGINT)
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.process.kill()
