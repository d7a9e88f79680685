"""Loads Python that adds components, systems, strategies or bots. No mode file can cause that."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from copy import deepcopy
from functools import cache
from hashlib import blake2b
from pathlib import Path
from traceback import extract_tb
from types import ModuleType
from typing import Any

from ecs_pong.ecs.declare import COMPONENTS
from ecs_pong.ecs.names import no_such
from ecs_pong.modes.problems import Fault, ModeError
from ecs_pong.modes.user_code.imports import ImportScope, user_files
from ecs_pong.sim.ai import STRATEGIES
from ecs_pong.sim.command import Command
from ecs_pong.sim.match import Bot, Match
from ecs_pong.sim.schedule import SYSTEMS

_plugin_names: set[str] = set()
_plugins: dict[ModuleType, dict[str, Any]] = {}
"""Each plug-in and, if it holds a bot too, its global variables as they were before any match."""


def load_plugin(reference: str) -> None:
    """By module name, or by the path of a .py file."""
    _load(reference, f"--plugin {reference}", is_plugin=True)
    if reference.lower().endswith(".py"):
        _plugin_names.add(Path(reference).stem)


@cache
def load_installed_plugins() -> None:
    from importlib.metadata import entry_points  # Slow to import, and `--help` has no use for it.

    for entry in entry_points(group="ecs_pong.plugins"):
        _load(entry.module, f"the installed plug-in {entry.name}", is_plugin=True)
        _plugin_names.add(entry.name)


class LoadedBot:
    """A bot from "module:function" or "file.py:function", with global variables of its own."""

    def __init__(self, reference: str) -> None:
        source, _, name = reference.rpartition(":")
        self._scope, module = _load(source, reference)
        if module in _plugins:
            _reset_globals(module)
        self._play: Any = getattr(module, name, None)
        if not callable(self._play):
            functions = [each for each, value in vars(module).items() if callable(value)]
            raise ModeError.at(reference, no_such("function", name, functions))
        file = Path(getattr(module, "__file__", None) or source)
        is_path = source.lower().endswith(".py")
        self.reference = f"{file}:{name}" if is_path else reference
        self.__name__ = f"{file.parent.name}/{file.name}:{name}" if is_path else reference
        code = file.read_bytes() if file.is_file() else b""
        self.fingerprint = blake2b(bytes(file) + name.encode() + code, digest_size=8).hexdigest()
        """Differs for another file, another function or an edit."""

    def __call__(self, match: Match, seat: str) -> Command:
        command: Command = self._scope.run(self._play, match, seat)
        return command

    def __reduce__(self) -> tuple[Any, ...]:
        return LoadedBot, (self.reference,)  # Modules can be neither copied nor pickled.


def load_bot(reference: str) -> Bot:
    return LoadedBot(reference)


def with_fresh_bots(players: Mapping[str, str | Bot]) -> dict[str, str | Bot]:
    """Call for each match. Every bot from `load_bot` is loaded again, and so remembers nothing."""
    return {
        seat: LoadedBot(who.reference) if isinstance(who, LoadedBot) else who
        for seat, who in players.items()
    }


@contextmanager
def blaming_user_code() -> Iterator[None]:
    """Turn an error or an exit in a plug-in or a bot into a message with its line."""
    try:
        yield
    except (Exception, SystemExit) as error:
        lines = [each for each in extract_tb(error.__traceback__) if each.filename in user_files]
        if not lines:
            raise
        message = f"in {lines[-1].name}: {type(error).__name__}: {error}"
        if lines[0].filename != lines[-1].filename:
            message += f" (called from {lines[0].filename}:{lines[0].lineno})"
        raise ModeError.at(lines[-1].filename, message, lines[-1].lineno) from error


def missing_plugins(needed: Iterable[str]) -> list[Fault]:
    """A mode's `plugins` that have been neither loaded nor imported."""
    return [
        Fault(("plugins",), f"this mode needs the plug-in {name!r}; load it with --plugin {name}")
        for name in needed
        if name not in _plugin_names and not _is_imported(name)
    ]


def _is_imported(name: str) -> bool:
    return any(name in (each, each.rpartition(".")[2]) for each in list(sys.modules))


def _load(reference: str, label: str, is_plugin: bool = False) -> tuple[ImportScope, ModuleType]:
    """Code that adds to the game is shared and runs once only, or it would add things twice."""
    before = _registered()
    try:
        scope = ImportScope(reference)
        module = scope.load()
    except (Exception, SystemExit) as error:  # It is the user's code, so anything may be wrong.
        raise ModeError.at(label, f"cannot load it: {type(error).__name__}: {error}") from error
    if is_plugin or _registered() != before:
        scope.share()
        _plugins.setdefault(module, {})
    return scope, module


def _registered() -> list[object]:
    return [*COMPONENTS.values(), *SYSTEMS, *STRATEGIES.values()]


def _reset_globals(plugin: ModuleType) -> None:
    """For a bot in a plug-in's file, which cannot be run again."""
    first_values = _plugins[plugin]
    if not first_values:
        for name, value in vars(plugin).items():
            with suppress(Exception):  # Such as a module or an open file, which stays as it is.
                if not name.startswith("__"):
                    first_values[name] = deepcopy(value)
    vars(plugin).update(deepcopy(first_values))
