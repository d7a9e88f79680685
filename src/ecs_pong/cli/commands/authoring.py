"""The commands for people who make modes."""

import json
import os
import sys
from argparse import Namespace
from contextlib import suppress
from dataclasses import replace
from glob import glob
from pathlib import Path

from ecs_pong.cli.matches import chosen_mode
from ecs_pong.cli.terminal import CommandError, complain, say, say_table, writing
from ecs_pong.modes import ModeError, folders, load_mode
from ecs_pong.modes.load import load
from ecs_pong.modes.problems import PROGRAM, Problem
from ecs_pong.modes.reading.kinds import is_theme, is_tour
from ecs_pong.modes.theme import load_theme
from ecs_pong.modes.writing.export import as_toml
from ecs_pong.modes.writing.schema import json_schema
from ecs_pong.modes.writing.starter import starter
from ecs_pong.store.files import write_atomically

_MOST_WARNINGS = 50


def modes(options: Namespace) -> None:
    rows, names = [], set()
    for path in folders.listed("mode"):
        own_name = folders.name_of(path)
        name = str(path) if own_name.casefold() in names else own_name  # A shipped name wins.
        names.add(own_name.casefold())
        try:
            mode = load_mode(path)
            rows.append((name, mode.title, mode.description))
        except ModeError as error:
            rows.append((name, "(broken)", str(error.problems[0])))
    say_table(rows)
    say(f"\nYour own modes go in {folders.data_folder() / 'modes'}")


def check(options: Namespace) -> int:
    """1 if a mode, a theme or a tour has faults, and 2 if a file could not be found at all."""
    status = 0
    for file in (each for pattern in options.files for each in _expanded(pattern)):
        found = False
        try:
            path = _file_to_check(file)
            found = os.path.isfile(path)  # noqa: PTH113
            warnings = _warnings_of(path, options.set)
            for warning in warnings[:_MOST_WARNINGS]:
                complain(str(replace(warning, message=f"warning: {warning.message}")))
            count = f", with {len(warnings)} warning{'s' * (len(warnings) > 1)}" if warnings else ""
            say(f"{file}: ok{count}")
        except ModeError as error:
            complain(str(error))
            status = max(status, 1 if found else 2)
    return status


def _file_to_check(wanted: str) -> Path:
    """A name is a mode's, unless only a tour or a theme has it."""
    kinds = (it for it in ("mode", "tour", "theme") if wanted.strip().lower() in folders.names(it))
    return folders.find(next(kinds, "mode"), wanted)


def _warnings_of(path: Path, settings: list[str]) -> list[Problem]:
    """Raises ModeError for its faults."""
    warnings: list[Problem] = []
    if is_tour(path):
        from ecs_pong.tour.load import check_tour

        if settings:
            raise CommandError(f"{path} is a tour, and --set changes only modes")
        check_tour(path)
    elif is_theme(path, folders.names("theme")):
        if settings:
            raise CommandError(f"{path} is a theme, and --set changes only modes")
        load_theme(path)
    elif theme := load(path, settings, warnings=warnings).theme:
        load_theme(theme)
    return warnings


def _expanded(pattern: str) -> list[str]:
    """Windows' shells leave wildcards to the program. Brackets are plain text to them."""
    is_pattern = bool({"*", "?"} & set(pattern)) and not os.path.exists(pattern)  # noqa: PTH110
    return (is_pattern and sorted(glob(pattern.replace("[", "[[]")))) or [pattern]  # noqa: PTH207


def show(options: Namespace) -> None:
    text = as_toml(chosen_mode(options))
    # TOML is UTF-8 whatever the terminal is, and has its own way to spell out control codes.
    escaped = (
        each if each.isprintable() or each == "\n" else f"\\U{ord(each):08x}" for each in text
    )
    sys.stdout.buffer.write("".join(escaped).encode())


def schema(options: Namespace) -> None:
    print(json.dumps(json_schema(), indent=2))


def new(options: Namespace) -> None:
    path: Path = options.file
    if path.suffix.lower() != ".toml":
        path = Path(f"{path}.toml")
    parent = chosen_mode(options)
    source = Path(parent.files[0])
    extends = parent.name
    if not folders.is_shipped(source):
        extends = source.absolute().as_posix()
        with suppress(ValueError):  # On Windows, no relative path leads to another drive.
            extends = Path(os.path.relpath(source, path.absolute().parent)).as_posix()
    schema_file = path.with_name("ecs-pong.schema.json")
    title = path.stem.replace("_", " ").replace("-", " ").capitalize()
    with writing(path):
        if path.exists():
            raise CommandError(f"{path} exists already, and is left as it is")
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8", errors="replace") as file:
            file.write(starter(parent, extends, title, path.as_posix(), f"./{schema_file.name}"))
        if not schema_file.exists():
            write_atomically(schema_file, json.dumps(json_schema(), indent=2).encode())
    say(f'Wrote {path}. Play it as you edit it:\n  {PROGRAM} --watch --mode "{path}"')
