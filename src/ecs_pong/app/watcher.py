"""Notices when a mode's files are saved."""

from collections.abc import Iterable
from pathlib import Path

_EVERY = 0.1  # seconds
_RETRY_EVERY = 3  # Polls. A broken mode may be waiting for a file that nobody has named yet.


class Watcher:
    def __init__(self) -> None:
        self._stamps: dict[str, object] = {}
        self._waited = 0.0
        self._polls = 0

    def follow(self, files: Iterable[str]) -> None:
        self._stamps = {file: _stamp(file) for file in files}

    def should_reload(self, seconds: float, is_broken: bool) -> bool:
        self._waited += seconds
        if self._waited < _EVERY:
            return False
        self._waited = 0.0
        self._polls += 1
        before, self._stamps = self._stamps, {file: _stamp(file) for file in self._stamps}
        return before != self._stamps or (is_broken and self._polls % _RETRY_EVERY == 0)


def _stamp(file: str) -> object:
    try:
        status = Path(file).stat()
    except OSError:  # Some editors delete a file as they save it.
        return None
    return status.st_mtime_ns, status.st_size
