"""An object that lives in another process, and whose methods are called through a pipe.

Unlike a worker of `simulate`, it has no recording to finish, so it may be stopped by force.
"""

import os
import pickle
import signal
import traceback
import weakref
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import get_context
from time import perf_counter
from typing import Any

from gymnasium.vector.utils import CloudpickleWrapper

_STOP_TIMEOUT = 2.0  # Seconds for which a worker that is asked to stop may go on.
_SPIN_SECONDS = 0.0005


class WorkerDiedError(RuntimeError):
    pass


class Worker:
    def __init__(
        self, name: str, context: str | None, make: Callable[..., Any], *shared: object
    ) -> None:
        """The first answer comes once `make(*shared)` has made the object.

        `make` may hold lambdas, since it is sent by value. Classes in `shared` are sent by name,
        so that a plug-in's components are the very ones that its systems ask for.
        """
        processes: Any = get_context(context)
        self._pipe, theirs = processes.Pipe()
        arguments = theirs, self._pipe, CloudpickleWrapper(make), shared
        self._process = processes.Process(target=_serve, args=arguments, name=name, daemon=True)
        self._process.start()
        theirs.close()  # So that its death is seen here as the end of the pipe.
        self._is_busy = True
        self.stop = weakref.finalize(self, _stop, self._process, self._pipe, os.getpid())

    def ask(self, method: str, *arguments: object) -> None:
        if self._is_busy:  # An error elsewhere came before its last answer was read.
            self._receive()
        with suppress(ConnectionError):  # If it has died, `answer` will say so.
            self._pipe.send_bytes(pickle.dumps((method, arguments)))
        self._is_busy = True

    def answer(self) -> Any:
        """What the method returned. If it raised an error, that is raised here."""
        result, error = self._receive()
        if error is not None:
            raise error
        return result

    def _receive(self) -> Any:
        try:
            message = _next_message(self._pipe)
        except (EOFError, ConnectionError):
            self._process.join()
            raise WorkerDiedError(
                f"{self._process.name} died with status {self._process.exitcode}"
            ) from None
        self._is_busy = False
        return pickle.loads(message)


def _next_message(pipe: Any) -> bytes:
    """It is watched for a moment first, since waking from sleep takes as long as a batch's step."""
    until = perf_counter() + _SPIN_SECONDS
    while not pipe.poll() and perf_counter() < until:
        pass
    message: bytes = pipe.recv_bytes()
    return message


def _stop(process: Any, pipe: Any, owner: int) -> None:
    if os.getpid() == owner:  # And not a fork of it.
        with suppress(ConnectionError):
            pipe.send_bytes(b"")
        pipe.close()
        process.join(_STOP_TIMEOUT)
        process.kill()
        process.join()


def _serve(pipe: Any, other_end: Any, make: Any, shared: tuple[object, ...]) -> None:
    other_end.close()  # So that the pipe ends, and this stops, if the main process is killed.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the main process to handle.
    with suppress(EOFError, ConnectionError):
        try:
            served = make.fn(*shared)
        except Exception as error:
            pipe.send_bytes(_failure(error))
            return
        pipe.send((None, None))
        while request := _next_message(pipe):
            try:
                method, arguments = pickle.loads(request)
                answer = pickle.dumps((getattr(served, method)(*arguments), None))
            except Exception as error:
                answer = _failure(error)
            pipe.send_bytes(answer)
        served.close()


def _failure(error: Exception) -> bytes:
    """A traceback does not cross to another process, and neither do some errors."""
    text = "".join(traceback.format_exception(error))
    try:
        error = pickle.loads(pickle.dumps(error))
    except Exception:
        error = RuntimeError(repr(error))
    error.add_note(f"In a worker process:\n{text}")
    return pickle.dumps((None, error))
