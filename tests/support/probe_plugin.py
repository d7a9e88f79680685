"""The plug-in that runs the probe's actions in the game: a line of JSON in, and a line out."""

import json
import os
import sys
import threading
import time
import traceback
from dataclasses import asdict
from importlib import import_module

from tests.support.probe import ACTIONS, ANSWER


class MainThread:
    """pyglet hands each posted event to this, between frames."""

    @staticmethod
    def dispatch_event(request):
        import arcade

        module, name, arguments = json.loads(request)
        window = arcade.get_window()
        # Input that was sent before the request comes first. The round trip brings it all in.
        window.get_location()
        window.dispatch_events()
        try:
            import_module(module)
            answer = {"result": ACTIONS[module, name](window, *arguments)}
        except Exception:
            answer = {"error": traceback.format_exc()}
        os.write(1, f"{ANSWER}{json.dumps(answer, default=asdict)}\n".encode())


def listen(requests):
    for request in requests:
        while not getattr(getattr(sys.modules.get("pyglet.app"), "event_loop", 0), "is_running", 0):
            time.sleep(0.01)
        sys.modules["pyglet.app"].platform_event_loop.post_event(MainThread, request)


def take_standard_input():
    """On Windows, loading a DLL waits for any read of standard input that is under way."""
    requests = os.fdopen(os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    return requests


threading.Thread(target=listen, args=[take_standard_input()], daemon=True).start()
