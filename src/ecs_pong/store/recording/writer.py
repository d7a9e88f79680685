"""Compresses a recording chunk by chunk, and keeps files up to date with it."""

import os
import zlib
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from ecs_pong.store.files import reason, unused, well_formed
from ecs_pong.store.output import Output
from ecs_pong.store.recording import container
from ecs_pong.store.recording.container import Chunk
from ecs_pong.store.recording.records import MAX_TICKS

_LARGEST_FILE = container.MAX_FILE_BYTES - 100  # Leaves room for a chunk's head and checksums.


def recording_file(path: Path, force: bool = False) -> Output:
    return Output(path, container.is_recording, force)


def dated_recording(folder: Path, mode: str) -> Output:
    """A new file, named for the mode and the moment."""
    stem = f"{mode}-{datetime.now():%Y-%m-%d-%H%M%S}"
    return recording_file(unused(folder, stem, container.SUFFIX))


class Writer:
    """Never raises. A file that fails is told to `notify` once, and tried again at the end.

    The whole recording stays in memory as well, so a file may be added at any time.
    """

    def __init__(self, notify: Callable[[str], None], in_background: bool = False) -> None:
        """`in_background` keeps compression and the disk off the caller's thread."""
        self.content = bytearray(container.SIGNATURE)
        """Read it only after `close`."""
        self.is_full = False
        self._ticks = 0
        self._notify = notify
        self._thread = ThreadPoolExecutor(1, "recording") if in_background else None
        self._files: dict[Output, _GrowingFile] = {}
        self._failures: deque[str] = deque()
        self._stream = zlib.compressobj()
        self._is_closed = False

    def add_chunk(self, kind: bytes, ticks: int = 0, text: str = "") -> None:
        self._run(lambda: self._append(kind, ticks, text))

    def add_file(self, output: Output, gives_way: bool = False) -> None:
        """If it `gives_way`, it is written only while no other file is at its path."""
        self._run(lambda: self._files.update({output: _GrowingFile(output, gives_way)}))
        self.save()

    def save(self) -> None:
        """Bring every file up to date."""
        self._run(self._save)

    def close(self) -> None:
        """Waits until all of it is on the disk."""
        if self._thread:
            self._thread.shutdown()
        self._thread, self._is_closed = None, True
        self.save()

    def is_saved(self, output: Output) -> bool:
        return self._files[output].size == len(self.content)

    def _run(self, job: Callable[[], object]) -> None:
        if self._thread:
            self._thread.submit(job)
        else:
            job()
        while self._failures:  # Here, so that `notify` is called on the caller's thread.
            self._notify(self._failures.popleft())

    def _append(self, kind: bytes, ticks: int, text: str) -> None:
        if self.is_full:
            return
        data = well_formed(text).encode()
        if kind == container.BLOCK:
            self._stream = zlib.compressobj()
        if kind in (container.BLOCK, container.MORE):
            data = self._stream.compress(data) + self._stream.flush(zlib.Z_SYNC_FLUSH)
        elif data:
            data = zlib.compress(data)
        if len(self.content) + len(data) > _LARGEST_FILE or self._ticks + ticks > MAX_TICKS:
            self.is_full = True
            self._failures.append("The recording has reached its limit, and stops here.")
        else:
            self._ticks += ticks
            self.content += container.pack_chunk(Chunk(kind, ticks, data), self.content)

    def _save(self) -> None:
        for file in self._files.values():
            if file.size < len(self.content) and (self._is_closed or not file.has_failed):
                try:
                    file.update(self.content, is_last=self._is_closed)
                except OSError as error:
                    if not file.has_failed:
                        self._failures.append(
                            f"The recording cannot be saved to {file.output.path}: {reason(error)}."
                        )
                    file.has_failed = True


class _GrowingFile:
    """A file that always holds the start of one recording, even if two games write to its path."""

    def __init__(self, output: Output, gives_way: bool) -> None:
        self.output = output
        self._gives_way = gives_way
        self.size = 0
        self.has_failed = False
        self._status: os.stat_result | None = None

    def update(self, content: bytearray, is_last: bool) -> None:
        if is_last or not self.size:
            self.output.path.parent.mkdir(parents=True, exist_ok=True)
        if not self._append(content, is_last):
            if self._gives_way and self.output.path.exists():
                return
            self._status = self.output.write(bytes(content))
        self.size = len(content)

    def _append(self, content: bytearray, is_last: bool) -> bool:
        """False if the file is not as it was left. It is closed in between, for Windows' sake."""
        if self._status:
            with suppress(FileNotFoundError), self.output.path.open("r+b") as file:
                now = os.fstat(file.fileno())
                if os.path.samestat(now, self._status) and now.st_size == self.size:
                    file.seek(self.size)
                    file.write(content[self.size :])
                    if is_last:
                        file.flush()
                        os.fsync(file.fileno())
                    return True
        return False
