"""One TOML file, or one `--set`, with the line that each key came from."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, wraps
from io import BytesIO, TextIOWrapper
from pathlib import Path
from stat import S_ISREG
from typing import Any, TypeVar

import tomli

from ecs_pong.modes.problems import Fault, Key, ModeError

MAX_FILE_BYTES = 16_000_000
_MAX_NESTING = 16
_ZIP_SIGNATURE = b"PK\x03\x04"

T = TypeVar("T")
Table = dict[str, Any]


def read_bytes(path: Path) -> bytes:
    try:
        status = path.stat()
        if not S_ISREG(status.st_mode):
            raise ModeError.at(path, "this is not a file")
        if status.st_size > MAX_FILE_BYTES:
            raise ModeError.at(path, f"the file is over the limit of {MAX_FILE_BYTES:,} bytes")
        return path.read_bytes()
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise ModeError.at(path, f"cannot read it: {reason}") from None


def read_text(path: Path) -> str:
    content = read_bytes(path)
    if content.startswith(_ZIP_SIGNATURE):
        raise ModeError.at(path, "this is a zip file; if it is a pack, `install` it first")
    try:
        return TextIOWrapper(BytesIO(content), "utf-8-sig").read()
    except UnicodeDecodeError:
        raise ModeError.at(path, "the file is not UTF-8 text; save it as UTF-8") from None


def file_version(path: Path) -> tuple[int, int, int] | None:
    """It differs once the file is written or replaced. None if there is no such file."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def cached_until_changed(read: Callable[[str], T]) -> Callable[[str], T]:
    """Caches what a function makes of a file, which thousands of entities may name."""
    cached = lru_cache(maxsize=256)(lambda path, version: read(path))

    @wraps(read)
    def read_if_changed(path: str) -> T:
        version = file_version(Path(path))
        return cached(path, version) if version else read(path)  # That will say what is wrong.

    return read_if_changed


@dataclass
class Source:
    """`table` has its keys in lower case, since that is how everything is named."""

    label: str
    folder: Path
    table: Table = field(default_factory=dict)
    text: str = ""
    faults: list[Fault] = field(default_factory=list)

    @classmethod
    def from_file(cls, path: Path) -> "Source":
        text = read_text(path)
        source = cls(str(path), path.parent, text=text)
        try:
            source.table = source.with_lower_keys(tomli.loads(text), ())
        except RecursionError:
            raise ModeError.at(path, "tables or lists are nested too deeply") from None
        except ValueError as error:
            raise _syntax_error(path, text, error) from None
        return source

    @classmethod
    def from_setting(cls, setting: str, folder: Path) -> "Source":
        source = cls(f"--set {setting}", folder)
        key, equals, value = setting.partition("=")
        if not equals:
            raise ModeError.at(source.label, "expected dotted.key=value")
        for literal in (value, _quoted(value.strip())):  # A bare word needs no quotes.
            try:
                source.table = source.with_lower_keys(tomli.loads(f"{key} = {literal}"), ())
                return source
            except (ValueError, RecursionError):
                continue
        raise ModeError.at(source.label, f"expected a dotted key before the =, not {key!r}")

    def with_lower_keys(self, value: Any, key: Key) -> Any:
        if len(key) > _MAX_NESTING:
            raise RecursionError
        if isinstance(value, list):
            return [self.with_lower_keys(item, (*key, index)) for index, item in enumerate(value)]
        if not isinstance(value, dict) or _is_grid_key(key):
            return value
        table = {
            name.lower(): self.with_lower_keys(item, (*key, name.lower()))
            if isinstance(item, dict | list)
            else item
            for name, item in value.items()
        }
        if len(table) < len(value):
            seen: set[str] = set()
            for name in map(str.lower, value):
                if name in seen:
                    self.faults.append(Fault((*key, name), "is given twice, in two letter cases"))
                seen.add(name)
        return table

    def has(self, key: Key) -> bool:
        value: Any = self.table
        for part in key:
            if isinstance(value, list):
                return True  # A list is replaced whole, so all of it is from here.
            if not isinstance(value, dict) or part not in value:
                return False
            value = value[part]
        return True

    def line_of(self, key: Key) -> int | None:
        key = tuple(part.lower() if isinstance(part, str) else part for part in key)
        for length in range(len(key), 0, -1):
            if key[:length] in self._lines:
                return self._lines[key[:length]]
        return 1 if self.text else None

    @cached_property
    def _lines(self) -> dict[Key, int]:
        """`tomli` keeps no line numbers, so each statement is parsed again by itself."""
        lines: dict[Key, int] = {}
        table: Key = ()
        latest: dict[Key, int] = {}  # The index that each list of [[tables]] has reached.
        for first, statement in _statements(self.text):
            parsed = tomli.loads(statement)
            is_header = statement.lstrip().startswith("[")
            key = () if is_header else table
            while isinstance(parsed, dict) and len(parsed) == 1:
                ((name, parsed),) = parsed.items()
                key = (*key, name.lower())
                if is_header and isinstance(parsed, list):
                    latest[key] = latest.get(key, -1) + 1
                lines.setdefault(key, first)
                if is_header and key in latest:
                    lines.setdefault(key := (*key, latest[key]), first)
                lines.setdefault(tuple(part for part in key if isinstance(part, str)), first)
            if is_header:
                table = key
        return lines


# Strings and comments, which may hold anything, and the characters that end a statement.
TOKENS = re.compile(
    r'"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?\'{3,5}|"(?:\\.|[^"\\])*"|\'[^\']*\'|#[^\n]*|[\[\]{}\n]',
    re.DOTALL,
)


def _statements(text: str) -> list[tuple[int, str]]:
    """Each statement of valid TOML, with the number of its first line."""
    statements = []
    start, line, depth = 0, 1, 0
    for token in TOKENS.finditer(text + "\n"):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if token[0] == "\n" and not depth:
            statement = text[start : token.end()]
            statements.append((line, statement))
            start, line = token.end(), line + statement.count("\n")
    return statements


def _is_grid_key(key: Key) -> bool:
    """In a grid, `a` and `A` are different bricks."""
    return len(key) == 3 and key[0] == "grids" and key[2] == "key"


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


_LIKELY_CAUSES = (
    (r"[\u201c\u201d\u2018\u2019\u201e]", 'use straight quotes ("), not curly ones'),
    (r"[\u00a0\u200b\u3000\ufeff]", "this line has an invisible or non-breaking space"),
    (r"[\u2212\u2013]\d", "write a minus sign as -"),
    (r"=\s*(True|False|TRUE|FALSE)\b", "write true and false in lower case"),
    (r"=\s*-?\d+,\d", "write decimals with a point, as in 1.5"),
    (r"=\s*-?\.\d", "write a digit before the point, as in 0.5"),
    (r"=\s*#\w", 'put quotes around a colour, as in "#ffcc00"'),
    (r'"[^"]*\\[^"]*"', "write paths with /, not \\"),
    (r"=\s*(?!true|false)[^\W\d][\w ]*\s*([,}#]|$)", "put quotes around words"),
    (r"^\s*```", "take out the lines of backticks"),
    (r"^\s*(//|;)", "start a comment with #"),
    (r"^[^=\[]*\w\s*:", "write key = value"),
    (r"^\s*\[?[\w.]*[^\W\da-zA-Z_]", "put quotes around a name that has letters beyond a to z"),
)


def syntax_message(error: Exception, line: str) -> str:
    """What `tomli` found wrong with a line, and the likely cause."""
    message, line = str(error).partition(" (at ")[0], line[:500].rstrip("\r\n")
    cause = next((hint for pattern, hint in _LIKELY_CAUSES if re.search(pattern, line)), None)
    message = f"not valid TOML: {message[:1].lower()}{message[1:200]}"
    return f"{message}; {cause}" if cause else message


def _syntax_error(path: Path, text: str, error: ValueError) -> ModeError:
    lines = text.split("\n")
    number = int(found[1]) if (found := re.search(r"\(at line (\d+)", str(error))) else len(lines)
    return ModeError.at(path, syntax_message(error, lines[number - 1]), number)
