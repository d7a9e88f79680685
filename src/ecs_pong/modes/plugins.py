"""Loads Python that adds components, systems, strategies or bots. No mode file can cause that."""

import importlib
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from traceback import extract_tb
from types import ModuleType

from ecs_pong.modes.problems import Fault, ModeError
from ecs_pong.sim.match import Bot
from ecs_pong.sim.names import suggestion

_loaded: set[str] = set()
_files: set[str | None] = set()


def load_plugin(module: str) -> None:
    """By module name, or by the path of a .py file."""
    _import(module, f"--plugin {module}")


@cache
def load_installed_plugins() -> None:
    from importlib.metadata import entry_points  # Slow to import, and `--help` has no use for it.

    for entry in entry_points(group="ecs_pong.plugins"):
        _import(entry.module, f"the installed plug-in {entry.name}")
        _loaded.add(entry.name)


def load_bot(reference: str) -> Bot:
    """From "module:function"."""
    module_name, _, name = reference.rpartition(":")
    module = _import(module_name, reference)
    bot: Bot | None = getattr(module, name, None)
    if not callable(bot):
        functions = [each for each, value in vars(module).items() if callable(value)]
        raise ModeError.at(
            reference, f"there is no function {name!r}; {suggestion(name, functions)}"
        )
    return bot


@contextmanager
def blaming_user_code() -> Iterator[None]:
    """Turn an exception that passed through a plug-in or a bot into a message with its line."""
    try:
        yield
    except Exception as error:
        lines = [each for each in extract_tb(error.__traceback__) if each.filename in _files]
        if not lines:
            raise
        message = f"in {lines[-1].name}: {type(error).__name__}: {error}"
        raise ModeError.at(lines[-1].filename, message, lines[-1].lineno) from error


def missing_plugins(needed: Iterable[str]) -> list[Fault]:
    """A mode's `plugins` that have been neither loaded nor imported."""
    return [
        Fault(("plugins",), f"this mode needs the plug-in {name!r}; load it with --plugin {name}")
        for name in needed
        if name not in _loaded and not _is_imported(name)
    ]


def _is_imported(name: str) -> bool:
    return any(name in (each, each.rpartition(".")[2]) for each in list(sys.modules))


def _import(module: str, label: str) -> ModuleType:
    folder = Path.cwd()  # `python -m` looks here by itself, but the installed command does not.
    if module.endswith(".py"):
        folder, module = Path(module).resolve().parent, Path(module).stem
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
    try:
        imported = importlib.import_module(module)
    except Exception as error:  # It is the user's own code, so anything may be wrong with it.
        raise ModeError.at(label, f"cannot load it: {type(error).__name__}: {error}") from error
    _files.add(getattr(imported, "__file__", None))
    return imported
