"""Imports a user's Python apart from all other code.

Python keeps one module for each name, for the life of the process. Bots need more: v1/bot.py and
v2/bot.py may each have a helper.py, and every match must run them afresh.
"""

import importlib
import os
import sys
import zlib
from collections.abc import Callable
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec, module_from_spec, spec_from_loader
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

T = TypeVar("T")

user_files: set[str | None] = set()
"""The source file of every module that was loaded for a user."""


class ImportScope:
    """One module and the neighbours that it imports. They are in `sys.modules` only during `run`.

    A neighbour that the program has imported already, such as a plug-in, is shared.
    """

    def __init__(self, reference: str) -> None:
        """From the path of a .py file, or a module's name. Raises ImportError."""
        self._file: Path | None = None
        if reference.lower().endswith(".py"):
            self._file = Path(reference).resolve()
            if not self._file.is_file():
                raise ImportError("there is no such file")
            self.folder: Path | None = self._file.parent
            self.names = set(_neighbours(self._file.parent))
            self._name = self._name_for(self._file)
        else:
            self._name, self.folder = reference, _root_folder(reference)
            self.names = set(_neighbours(self.folder)) if self.folder else set()
        if self.folder:
            _add_to_path(self.folder)  # For imports made outside `run`, as in a thread.
            self.names.add(_top(self._name))
        loaded = {name: it for name, it in list(sys.modules.items()) if _top(name) in self.names}
        self.names |= loaded.keys()
        self._modules = {name: it for name, it in loaded.items() if self._holds(name, it)}

    def load(self) -> ModuleType:
        module = self.run(self._import)
        user_files.add(getattr(module, "__file__", None))
        return module

    def run(self, function: Callable[..., T], *arguments: Any) -> T:
        hidden = self._take_out()
        sys.modules.update(self._modules)
        _Finder.scopes.append(self)
        try:
            return function(*arguments)
        finally:
            _Finder.scopes.pop()
            self._modules = self._take_out()
            sys.modules.update(hidden)

    def share(self) -> None:
        """Leave the modules in `sys.modules` for good, where their names are free."""
        sys.modules.update({k: v for k, v in self._modules.items() if k not in sys.modules})

    def _import(self) -> ModuleType:
        if self._file and self._name not in sys.modules:
            spec: Any = spec_from_loader(self._name, SourceFileLoader(self._name, str(self._file)))
            sys.modules[self._name] = module = module_from_spec(spec)
            spec.loader.exec_module(module)
        return importlib.import_module(self._name)

    def _take_out(self) -> dict[str, ModuleType]:
        return {name: sys.modules.pop(name) for name in sys.modules.keys() & self.names}

    def _name_for(self, file: Path) -> str:
        """Its stem, unless another module has that, as `random` does."""
        holder = getattr(sys.modules.get(file.stem), "__file__", str(file))
        if file.stem in self.names and holder == str(file):
            return file.stem
        return f"{file.stem.replace('.', '_')}_{zlib.crc32(bytes(file)):08x}"

    def _holds(self, name: str, module: ModuleType) -> bool:
        """Whether a module was loaded from this folder."""
        places = [getattr(module, "__file__", None), *getattr(module, "__path__", ())]
        if self._file and name == self._name:
            return places[0] == str(self._file)
        stem = f"{self.folder}{os.sep}{_top(name)}"
        return any(f"{each}.".startswith((f"{stem}.", stem + os.sep)) for each in places)


class _Finder:
    """Asked first for every import. It answers only while a scope is running."""

    scopes: list[ImportScope] = []  # noqa: RUF012

    @classmethod
    def find_spec(cls, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if not cls.scopes or _top(name) not in (scope := cls.scopes[-1]).names:
            return None
        spec = PathFinder.find_spec(name, path or [str(scope.folder)])
        if spec and (spec.origin or ".py").endswith(".py"):  # Compiled ones cannot load twice.
            scope.names.add(name)
            user_files.add(spec.origin)
        return spec


sys.meta_path.insert(0, _Finder)


def _top(name: str) -> str:
    return name.partition(".")[0]


def _add_to_path(folder: Path) -> None:
    if str(folder) not in sys.path:
        sys.path.append(str(folder))


def _root_folder(name: str) -> Path | None:
    """The folder in which an import of this name starts. None for Python's own and the game's."""
    _add_to_path(Path.cwd())  # `python -m` looks here by itself; the installed command does not.
    if _is_reserved(_top(name)) or not (spec := find_spec(_top(name))):
        return None
    place = next(iter(spec.submodule_search_locations or ()), spec.origin)
    return Path(place).parent if place else None


def _is_reserved(name: str) -> bool:
    return name in sys.stdlib_module_names or name in ("ecs_pong", "__main__")


@cache
def _neighbours(folder: Path) -> frozenset[str]:
    """The modules in a folder. None of them hides one of Python's own, or an installed one."""
    installed = [each for each in sys.path if each.endswith(("site-packages", "dist-packages"))]
    installed += [sys._MEIPASS] if hasattr(sys, "_MEIPASS") else []  # The download's libraries.
    if str(folder) in installed:
        return frozenset()
    names = {each.stem for each in folder.glob("*.py")}
    names |= {each.parent.name for each in folder.glob("*/*.py")}
    return frozenset(
        name
        for name in names
        if name.isidentifier()
        and not _is_reserved(name)
        and not PathFinder.find_spec(name, installed)
    )
