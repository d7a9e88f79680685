"""Writing so that a crash, a full disk or a second game loses nothing."""

import errno
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

_LOCK_SECONDS = 3


class NewerFormatError(Exception):
    def __str__(self) -> str:
        return "it is from a newer version of the game, and is left as it is"


def write_atomically(path: Path, content: bytes) -> None:
    """Afterwards the file holds either all that it did before or all of this."""
    path = path.resolve()  # A link stays a link.
    draft = path.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def require_writable(path: Path) -> None:
    """Raises OSError. Replacing a file would get round its own read-only mark."""
    for each in (path.parent, path):
        if each.exists() and not (each.stat().st_mode & 0o222 and os.access(each, os.W_OK)):
            raise PermissionError(errno.EACCES, "it is read-only")


@contextmanager
def exclusive(path: Path) -> Iterator[None]:
    """Keeps other games from changing a file meanwhile. Raises OSError."""
    from filelock import FileLock  # Slow to import, and most runs only read.

    require_writable(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_name(f".{path.name}.lock"), timeout=_LOCK_SECONDS):
        yield


def unused(folder: Path, stem: str, suffix: str) -> Path:
    names = (f"{stem}-{number}{suffix}" if number > 1 else stem + suffix for number in count(1))
    return next(folder / name for name in names if not (folder / name).exists())


def set_aside(path: Path) -> Path:
    """Rename a damaged file, without replacing one that was set aside before."""
    return path.rename(unused(path.parent, f"{path.name}.damaged", ""))


def reason(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error)
