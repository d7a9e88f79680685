"""The one rule for replacing a file that the user names."""

import errno
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ecs_pong.store.files import require_writable, write_atomically


@dataclass(frozen=True)
class Output:
    """A file to write. Without `force`, it replaces only what the game made, of the same kind.

    A read-only file, a folder or a device is never replaced.
    """

    path: Path
    is_own: Callable[[Path], bool]  # Whether the file that is there is such a one.
    force: bool = False

    def check(self) -> None:
        """Raises OSError if the file may not be written."""
        path = Path(os.path.realpath(self.path))
        if not path.parent.is_dir():
            raise FileNotFoundError(errno.ENOENT, "its folder does not exist")
        if path.exists() and not path.is_file():
            problem = "it is a folder" if path.is_dir() else "it is not an ordinary file"
            raise OSError(errno.EINVAL, problem)
        require_writable(path)
        if path.exists() and path.stat().st_size and not (self.force or self.is_own(path)):
            raise FileExistsError(
                errno.EEXIST, "a file of your own is there; add --force to replace it"
            )

    def write(self, content: bytes) -> os.stat_result:
        """Raises OSError, and then leaves what was there."""
        self.check()
        return write_atomically(self.path, content)
