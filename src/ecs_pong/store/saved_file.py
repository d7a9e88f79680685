"""What the files of settings, scores, stars and choices have in common."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from ecs_pong.store.files import exclusive, reason, set_aside

T = TypeVar("T")


class DamagedError(Exception):
    """Nothing in the file can be used."""


class NewerFormatError(Exception):
    def __str__(self) -> str:
        return "it is from a newer version of the game, and is left as it is"


class SavedFile(ABC, Generic[T]):
    """No public method raises. Whatever goes wrong is told to `notify`, and play goes on.

    A damaged file is kept under another name, and one from a newer version is left alone.
    """

    _SUBJECT: ClassVar[str]  # "... will not be saved"
    _DAMAGE_NOTICE: ClassVar[str]  # With {cause}, and the {name} that it is kept under.
    _ERRORS: ClassVar[tuple[type[Exception], ...]] = (OSError, DamagedError, NewerFormatError)

    def __init__(self, path: Path, notify: Callable[[str], None]) -> None:
        self._path = path
        self._notify = notify

    @abstractmethod
    def _read(self) -> T:
        """Raises one of `_ERRORS`."""

    def _start_again(self) -> T:
        """What there is once a damaged file has been set aside."""
        return self._read()

    def _load(self) -> T:
        """Takes the lock only if the file is damaged, since most runs only read."""
        with suppress(DamagedError):
            return self._read()
        with exclusive(self._path):
            return self._load_while_locked()  # Another game may have just replaced it.

    def _load_while_locked(self) -> T:
        try:
            return self._read()
        except DamagedError as error:
            self._notify(self._DAMAGE_NOTICE.format(cause=error, name=set_aside(self._path).name))
            return self._start_again()

    @contextmanager
    def _reporting_errors(self) -> Iterator[None]:
        try:
            yield
        except self._ERRORS as error:
            self._notify(f"{self._SUBJECT} will not be saved to {self._path}: {reason(error)}.")


def read_json(path: Path, newest_format: int, parse: Callable[[Any], T]) -> T | None:
    """None if there is no such file. Raises DamagedError, NewerFormatError, OSError."""
    try:
        document = json.loads(path.read_bytes())
        if document["version"] > newest_format:
            raise NewerFormatError
        return parse(document)
    except FileNotFoundError:
        return None
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise DamagedError from None
