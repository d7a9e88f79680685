"""What is wrong with a file, and where."""

import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass

Key = tuple[str | int, ...]
"""The way to a value: ("entities", "ball", "position", "x")."""

PROGRAM = f".{os.sep}ecs-pong" if hasattr(sys, "frozen") else "python -m ecs_pong"
"""What a message tells the user to type. The download is a program of its own, with no Python."""

_MOST_SHOWN = 50
_HARMLESS = "\u00a0\u200c\u200d\u3000"  # Spaces and joiners that some scripts need.


def printable(text: str) -> str:
    """Text from a file, made safe for a terminal or a window: control codes are spelled out."""
    if text.isprintable():
        return text
    return "".join(
        each if each.isprintable() or each in _HARMLESS else ascii(each)[1:-1] for each in text
    )


def shown(value: object) -> str:
    """A value as its author would recognise it."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, dict):
        return "a table"
    text = repr(value) if isinstance(value, str | list) else str(value)
    return text if len(text) <= 60 else text[:57] + "..."


@dataclass(frozen=True)
class Fault:
    """Something wrong with a value, before it is known which file the value came from."""

    key: Key
    message: str
    incomplete: bool = False  # Whether more keys could put it right.
    unknown: bool = False  # Whether the key itself is not one that can be here.


@dataclass(frozen=True)
class Problem:
    file: str
    message: str
    line: int | None = None
    key: Key = ()

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        key = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in self.key)
        return printable(": ".join(filter(None, (place, key[1:], self.message))))


class ModeError(Exception):
    """A mode, theme or sheet cannot be used. Its text lists the problems, one a line."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(dict.fromkeys(problems))
        super().__init__(self.problems)

    def __str__(self) -> str:
        lines = [str(problem) for problem in self.problems[:_MOST_SHOWN]]
        if len(self.problems) > _MOST_SHOWN:
            lines.append("There are more problems after these.")
        return "\n".join(lines)

    @classmethod
    def at(cls, file: object, message: str, line: int | None = None) -> "ModeError":
        return cls([Problem(str(file), message, line)])
