"""Turns every request to stop into a KeyboardInterrupt, and holds it back until a tick is over.

The requests are Ctrl-C, Ctrl-Break, SIGTERM and the closing of the terminal.
"""

import _thread
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from threading import Thread, current_thread, main_thread
from traceback import walk_stack
from types import FrameType

from ecs_pong.modes.user_code.imports import user_files

_SIGNALS = [
    each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
]
_GRACE = 1.0  # Seconds. After this, a bot or a plug-in that is stuck is interrupted where it is.


@dataclass
class _State:
    asked_at: float | None = None
    is_deferred: bool = False


_state = _State()


@contextmanager
def handled() -> Iterator[None]:
    """For the whole of a command. A signal that is being ignored, as under `nohup`, still is."""
    global _state
    _state = _State()
    with ExitStack() as undo:
        for each in _SIGNALS if current_thread() is main_thread() else ():
            if signal.getsignal(each) not in (signal.SIG_IGN, None):
                undo.callback(signal.signal, each, signal.signal(each, _on_signal))
        if sys.platform == "win32":  # Last, since the newest handler is the first to be called.
            ctypes.windll.kernel32.SetConsoleCtrlHandler(_console_handler, True)
        yield


@contextmanager
def deferred() -> Iterator[None]:
    """In this block a request waits for `check`, or for the end of the block."""
    check()
    _state.is_deferred = True
    try:
        yield
    finally:
        _state.is_deferred = False
    check()


def check() -> None:
    if _state.asked_at is not None:
        raise KeyboardInterrupt


def request_stop() -> None:
    """From any thread."""
    if sys.platform == "win32":
        _thread.interrupt_main(signal.SIGTERM)
    else:
        signal.pthread_kill(main_thread().ident or 0, signal.SIGTERM)  # It also ends a sleep.


def _on_signal(number: int, frame: FrameType | None) -> None:
    if _state.asked_at is None:
        _state.asked_at = time.monotonic()
        if not _state.is_deferred:
            raise KeyboardInterrupt
        Thread(target=_repeat_request, args=[_state], daemon=True).start()
    elif time.monotonic() - _state.asked_at >= _GRACE:  # A closing terminal signals twice at once.
        files = {each.f_code.co_filename for each, _ in walk_stack(frame)}
        if not _state.is_deferred or files & user_files:
            raise KeyboardInterrupt


def _repeat_request(state: _State) -> None:
    time.sleep(_GRACE)
    while state.is_deferred:
        request_stop()
        time.sleep(_GRACE / 4)


if sys.platform == "win32":
    import ctypes

    def _on_console_event(event: int) -> bool:
        """When its console closes, Windows ends a process as soon as this returns."""
        if event not in (signal.CTRL_C_EVENT, signal.CTRL_BREAK_EVENT):
            request_stop()
            time.sleep(5)  # All that Windows allows. The program exits sooner by itself.
        return False

    _console_handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(_on_console_event)
