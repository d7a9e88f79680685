"""TOML that a person edits by hand, taken one statement at a time.

A line that is not valid costs only itself, and a change touches only the line that it is for.
"""

import re
from collections.abc import Iterator, MutableMapping
from dataclasses import dataclass, field
from typing import Any

import tomli

from ecs_pong.modes.reading.source import syntax_message

Key = tuple[str, ...]  # In lower case, and from the top of the file.

_MOST_LINES = 50  # For one value, such as a list.
_NOT_UTF_8 = re.compile("[\udc80-\udcff]")  # Such bytes, as `surrogateescape` decodes them.


@dataclass
class Statement:
    """A header, a key with its value, a comment, a blank line, or a line that is not valid."""

    line: int
    text: str
    table: Key  # The one that it is in or, for a header, that it begins.
    is_header: bool = False
    values: dict[Key, Any] = field(default_factory=dict)
    error: str = ""


def statements(text: str) -> list[Statement]:
    lines = re.findall(r"[^\n]*\n|[^\n]+", text)
    found: list[Statement] = []
    start = 0
    while start < len(lines):
        table = found[-1].table if found else ()
        statement = Statement(start + 1, lines[start], table, lines[start].lstrip()[:1] == "[")
        try:
            statement.text, parsed = _first_statement(lines[start : start + _MOST_LINES])
        except (ValueError, RecursionError) as error:
            statement.error = syntax_message(error, lines[start])
            if statement.is_header:  # The keys below it are still meant for the table it names.
                statement.table = tuple(re.findall(r"\w+", lines[start].partition("#")[0].lower()))
        else:
            if statement.is_header:
                statement.table = next(_leaves(parsed, ()))[0]
            elif parsed:
                statement.values = dict(_leaves(parsed, table))
        if any(_NOT_UTF_8.search(str(it)) for it in statement.values.values()):
            statement.values, statement.error = {}, "this is not UTF-8 text; save it as UTF-8"
        found.append(statement)
        start += statement.text.removesuffix("\n").count("\n") + 1
    return found


def edited(text: str, key: Key, value: object) -> str:
    """The text with one value changed or added. Keys match in any letter case."""
    import tomlkit  # Slow to import, and most runs only read.

    found = statements(text)
    for statement in found:
        if key in statement.values or _opens(statement, key):
            document = tomlkit.parse(statement.text)
            _put(document, key[len(statement.table) :], value)
            statement.text = document.as_string()
            return "".join(each.text for each in found)

    # It goes after its nearest relative, or else in a new table, or else above the first header.
    place, table = len(found), key[:-1]
    relatives = [
        (len(each.table), number)
        for number, each in enumerate(found, 1)
        if (each.is_header and each.table == table)
        or (_is_within(table, each.table) and any(_is_within(it, table) for it in each.values))
    ]
    header = ""
    if relatives:
        depth, place = max(relatives)
        table = key[:depth]
    elif table:
        header = f"\n[{'.'.join(table)}]\n"
    else:
        place = next((number for number, each in enumerate(found) if each.is_header), place)
    added = f"{header}{'.'.join(key[len(table) :])} = {tomlkit.item(value).as_string()}\n"
    before, after = ("".join(it.text for it in part) for part in (found[:place], found[place:]))
    if before and not before.endswith("\n"):
        added = f"\n{added}"
    return before + (added.replace("\n", "\r\n") if "\r\n" in text else added) + after


def _first_statement(lines: list[str]) -> tuple[str, dict[str, Any]]:
    """As few lines as are valid by themselves. Raises what is wrong with the first."""
    for count in range(1, len(lines) + 1):
        text = "".join(lines[:count])
        try:
            return text, tomli.loads(text)
        except tomli.TOMLDecodeError as error:
            if "end of document" not in str(error):
                break
    return lines[0], tomli.loads(lines[0])


def _leaves(value: Any, key: Key) -> Iterator[tuple[Key, Any]]:
    if not (isinstance(value, dict) and value):
        yield key, value
        return
    for name, item in value.items():
        yield from _leaves(item, (*key, name.lower()))


def _is_within(key: Key, table: Key) -> bool:
    return key[: len(table)] == table


def _opens(statement: Statement, key: Key) -> bool:
    """Whether the key belongs in this statement's { }, which no other line may add to."""
    if not statement.values:
        return False
    name, _, value = statement.text.partition("=")
    own_key = (*statement.table, *re.findall(r"\w+", name.lower()))
    return value.lstrip().startswith("{") and _is_within(key, own_key)


def _put(table: MutableMapping[str, Any], key: Key, value: object) -> None:
    name = next((each for each in table if each.lower() == key[0]), key[0])
    if len(key) == 1:
        table[name] = value
    elif isinstance(table.get(name), MutableMapping):
        _put(table[name], key[1:], value)
    else:
        for part in reversed(key[1:]):
            value = {part: value}
        table[name] = value
