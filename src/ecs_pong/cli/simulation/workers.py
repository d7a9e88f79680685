"""Shares tasks among processes.

The standard pools will not do: `Pool` hangs if a worker dies, and both it and
`ProcessPoolExecutor` stop their workers by force, in the middle of a recording.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from multiprocessing import Pipe, Process, parent_process
from multiprocessing.connection import wait
from threading import Thread
from typing import Any, TypeVar

from ecs_pong.cli import interrupts
from ecs_pong.cli.terminal import CommandError
from ecs_pong.modes import ModeError
from ecs_pong.modes.user_code.plugins import blaming_user_code
from ecs_pong.sim.match import SeatError

R = TypeVar("R")

Start = Callable[[], Callable[[int], R]]
"""Runs once in each worker, and returns the function that does a task."""


class WorkerDiedError(Exception):
    def __init__(self, task: int, status: int | None) -> None:
        self.task, self.status = task, status


def in_processes(start: Start[R], tasks: Iterable[int], count: int) -> Iterator[R]:
    """Each result, as it comes. When this ends, in whatever way, every worker has stopped."""
    waiting, workers = iter(tasks), []
    try:
        for _ in range(count):
            workers.append(_Worker(start))
        busy = [worker for worker in workers if worker.give(next(waiting, None))]
        while busy:
            # Python handles no signal during this wait on Windows, hence the timeout.
            ready = wait([worker.pipe for worker in busy], timeout=0.2)
            for worker in [each for each in busy if each.pipe in ready]:
                result = worker.result()
                if not worker.give(next(waiting, None)):
                    busy.remove(worker)
                yield result
    finally:
        for worker in workers:
            worker.ask_to_stop()
        for worker in workers:
            worker.process.join()


class _Worker:
    def __init__(self, start: Start[Any]) -> None:
        (self.pipe, their_pipe), (self._stop, their_stop) = Pipe(), Pipe()
        self.process = Process(target=_work, args=(start, their_pipe, their_stop), daemon=True)
        self.process.start()
        their_pipe.close()  # So that its death is seen here as the end of the pipe.
        self._task: int | None = None

    def give(self, task: int | None) -> bool:
        """None tells it to exit. True if it now has a task."""
        self._task = task
        with suppress(OSError):  # If it has died, `result` will say so.
            self.pipe.send(task)
        return task is not None

    def result(self) -> Any:
        try:
            result = self.pipe.recv()
        except (EOFError, OSError):
            self.process.join()
            raise WorkerDiedError(self._task or 0, self.process.exitcode) from None
        if isinstance(result, Exception):
            raise result
        return result

    def ask_to_stop(self) -> None:
        if self._task is not None:
            with suppress(OSError):
                self._stop.send(None)
        self.give(None)


def _work(start: Start[Any], pipe: Any, stop: Any) -> None:
    with suppress(KeyboardInterrupt, EOFError, ConnectionError), interrupts.handled():
        Thread(target=_await_stop, args=[stop], daemon=True).start()
        try:
            with blaming_user_code():  # Here, since a traceback does not cross to another process.
                do = start()
                for task in iter(pipe.recv, None):
                    pipe.send(do(task))
        except (ModeError, SeatError, CommandError) as error:
            pipe.send(error)
            pipe.recv()


def _await_stop(stop: Any) -> None:
    """A worker also stops if the main process is killed."""
    parent: Any = parent_process()
    wait([stop, parent.sentinel])
    interrupts.request_stop()
