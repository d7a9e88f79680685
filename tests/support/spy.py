"""A plug-in that lets a test ask a running game questions, over its standard input and output.

Keys, clicks and pixels all go through the X server. This only saves the tests from sleeping.
"""

import json
import sys
import threading
import time


def _answer(question):
    import arcade
    from pyglet.libs.x11 import xlib

    window = arcade.get_window()
    # Keys and clicks that came before the question must be seen to before it.
    xlib.XSync(window._x_display, False)
    window.display.select()
    screen = window.current_view
    play = getattr(screen, "_play", screen)
    names = {
        "window": window,
        "screen": screen,
        "play": play,
        "match": getattr(play, "match", None),
    }
    try:
        answer = eval(question, {**vars(sys.modules["ecs_pong"]), **names})
    except Exception as error:
        answer = {"error": repr(error)}
    print("spy:" + json.dumps(answer, default=str), flush=True)


def _listen():
    for question in sys.stdin:
        while not getattr(getattr(sys.modules.get("pyglet.app"), "event_loop", 0), "is_running", 0):
            time.sleep(0.01)
        loop = sys.modules["pyglet.app"].platform_event_loop
        loop.post_event(_MainThread, question)


class _MainThread:
    dispatch_event = staticmethod(_answer)


threading.Thread(target=_listen, daemon=True).start()
