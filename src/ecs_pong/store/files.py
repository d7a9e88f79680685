"""Writing so that a crash, a full disk or a second game loses nothing."""

import errno
import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

_WAIT_SECONDS = 3  # For another program to finish with a file.
_STALE_SECONDS = 60  # A draft this old was left by a game that was killed.

DRAFT_PREFIX = ".ecs-pong-draft-"
"""Starts the name of a file or folder that is renamed once it is whole."""


def write_atomically(path: Path, content: bytes) -> os.stat_result:
    """Afterwards the file holds either all that it did before or all of this."""
    path = Path(os.path.realpath(path))  # A link stays a link.
    remove_stale_drafts(path.parent)
    draft = path.with_name(DRAFT_PREFIX + secrets.token_hex(6))
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
            status = os.fstat(file.fileno())
        _rename(draft, path)
    finally:
        draft.unlink(missing_ok=True)
    return status


def remove_stale_drafts(folder: Path) -> None:
    for draft in folder.glob(f"{DRAFT_PREFIX}*"):
        with suppress(OSError):
            if time.time() - draft.lstat().st_mtime > _STALE_SECONDS:
                (shutil.rmtree if draft.is_dir() else os.remove)(draft)


def _rename(old: Path, new: Path) -> Path:
    """Windows refuses while any program has either file open, so this waits for a gap."""
    deadline = time.monotonic() + _WAIT_SECONDS
    while time.monotonic() < deadline:
        with suppress(PermissionError):
            return old.replace(new)
        time.sleep(0.005)
    return old.replace(new)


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
    with FileLock(path.with_name(f".{path.name}.lock"), timeout=_WAIT_SECONDS):
        yield


def numbered_names(stem: str, suffix: str) -> Iterator[str]:
    """Without end: a.png, a-2.png, a-3.png and so on."""
    return (f"{stem}-{number}{suffix}" if number > 1 else stem + suffix for number in count(1))


def unused(folder: Path, stem: str, suffix: str) -> Path:
    paths = (folder / name for name in numbered_names(stem, suffix))
    return next(path for path in paths if not path.exists())


def write_new(folder: Path, stem: str, suffix: str, content: bytes) -> Path:
    """Under a name that nothing has, even if another game wants the same one. Raises OSError."""
    folder.mkdir(parents=True, exist_ok=True)
    for name in numbered_names(stem, suffix):
        path = folder / name
        with suppress(FileExistsError):
            path.touch(exist_ok=False)
            break
    try:
        write_atomically(path, content)
    except OSError:
        path.unlink()
        raise
    return path


def set_aside(path: Path) -> Path:
    """Rename a damaged file, without replacing one that was set aside before."""
    return _rename(path, unused(path.parent, f"{path.name}.damaged", ""))


def reason(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error)


def well_formed(text: str) -> str:
    """Text that UTF-8 can hold: surrogates are joined in pairs, and a lone one becomes U+FFFD.

    Windows types an emoji as two surrogates, and Python reads a stray byte in a file name as one.
    """
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
