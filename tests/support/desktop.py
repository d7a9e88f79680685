"""A virtual screen, and the real program running on it."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import get_type_hints

import numpy as np
from PIL import ImageGrab
from pydantic import TypeAdapter

from tests.support import probe, wine

REPOSITORY = Path(__file__).parents[2]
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


@cache
def _result_type(action):
    return TypeAdapter(get_type_hints(action)["return"])


class Game:
    """The real program. Keys, clicks and pixels go through the X server, and the rest by probe."""

    def __init__(self, display, *arguments, cwd=None, left_alone=False, program=None, namespace=()):
        """`program` is the command that starts a download, in place of `python -m ecs_pong`.

        Given a `namespace`, it runs there with no relay, and may go online.
        """
        arguments += ("--relay", "off") if namespace else ()
        self.environment = os.environ | {"DISPLAY": display, "PYTHONPATH": str(REPOSITORY)}
        python = [sys.executable]
        if wine.PYTHON:
            python = ["wine", wine.PYTHON]
            for name in ("PYTHONPATH", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
                self.environment[name] = wine.windows_path(self.environment[name])
        plugin = "--plugin", "tests.support.probe_plugin"
        self.process = subprocess.Popen(
            [*namespace, *(program or [*python, "-m", "ecs_pong"]), *map(str, arguments), *plugin],
            env=self.environment,
            cwd=cwd,
            text=True,
            errors="replace",
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,  # So what was printed before an answer is read before it.
        )
        self._answers, self._printed = SimpleQueue(), []
        self._reader = Thread(target=self._read_output, daemon=True)
        self._reader.start()
        if not left_alone:
            self.xdotool("mousemove", 9999, 9999)
            self.focus()

    @property
    def errors(self):
        """All that the game has printed."""
        if self.process.poll() is not None:
            self._reader.join(PATIENCE)
        return "".join(self._printed)

    @property
    def state(self) -> probe.State:
        return self.do(probe.read_state)

    @property
    def window(self):
        return self.state.window.x11_id

    def do(self, action, *arguments):
        """Run one of the probe's actions in the game, and return its result."""
        request = json.dumps([action.__module__, action.__name__, arguments])
        print(request, file=self.process.stdin, flush=True)
        try:
            answer = self._answers.get(timeout=PATIENCE)
        except Empty:
            raise AssertionError(f"no answer: {self.errors}") from None
        assert answer, f"the game has stopped: {self.errors}"
        assert "error" not in answer, answer["error"]
        return _result_type(action).validate_python(answer["result"])

    def until(self, condition):
        """Wait for a function of the state to hold, and return that state."""
        deadline = time.monotonic() + PATIENCE
        while not condition(state := self.state):
            assert time.monotonic() < deadline, f"gave up waiting, with {state}"
            time.sleep(0.02)
        return state

    def expect(self, screen):
        """The results take no keys until their menu shows."""
        return self.until(lambda it: it.screen == screen and (it.rows or screen != "Results"))

    def let_ticks_pass(self, ticks):
        last = self.state.match.tick + ticks
        self.until(lambda state: state.match.tick >= last)

    def place(self, seat):
        return self.state.match.paddles[seat]

    def xdotool(self, *arguments):
        subprocess.run(["xdotool", *map(str, arguments)], env=self.environment, check=True)

    def focus(self):
        """Under Wine there is a window manager, which must be asked."""
        self.xdotool("windowactivate" if wine.PYTHON else "windowfocus", "--sync", self.window)

    def press(self, *keys):
        self.xdotool("key", "--delay", 25, *keys)

    def rows(self):
        return [(row.label, row.value) for row in self.state.rows]

    def go_to(self, label):
        """Move down a menu with the arrow keys."""
        state = self._with_row(label)
        index = next(at for at, row in enumerate(state.rows) if row.label.startswith(label))
        if steps := (index - state.focused_row) % len(state.rows):
            self.press(*["Down"] * steps)
        self.until(lambda state: state.focused_row == index)

    def choose(self, label):
        self.go_to(label)
        self.press("Return")

    def point(self, x, y):
        """At a place on the 960x720 page."""
        window = self.state.window
        left, bottom, width, _ = window.page
        x, y = left + round(x * width / 960), window.size[1] - bottom - round(y * width / 960)
        self.xdotool("mousemove", "--", window.location[0] + x, window.location[1] + y)

    def click(self, x, y):
        self.point(x, y)
        self.xdotool("click", 1)

    def click_box(self, box, across=0.3):
        left, bottom, width, height = box
        self.click(left + width * across, bottom + height / 2)

    def click_row(self, label, across=0.3):
        rows = self._with_row(label).rows
        self.click_box(next(row.box for row in rows if row.label.startswith(label)), across)

    def screenshot(self):
        window = self.state.window
        if wine.PYTHON:
            return wine.screenshot(self.environment["DISPLAY"], window.size)
        (left, top), (width, height) = window.location, window.size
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

    def _with_row(self, label):
        return self.until(lambda state: any(row.label.startswith(label) for row in state.rows))

    def _read_output(self):
        for line in self.process.stdout:
            printed, _, answer = line.partition(probe.ANSWER)
            self._printed.append(printed)
            if answer:
                self._answers.put(json.loads(answer))
        self._answers.put(None)
