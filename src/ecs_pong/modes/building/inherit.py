"""Inheritance: a file on top of those that it extends, and `--set` on top of them all."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ecs_pong.modes import folders
from ecs_pong.modes.media.sheets import clip_names
from ecs_pong.modes.problems import Fault, Key, ModeError, Problem, shown
from ecs_pong.modes.reading.source import Source, Table

MAX_DEPTH = 20

_REMOVED = object()  # Marks what `false` has removed, until all merging is done.


def merged(parent: Table, child: Table, within: str = "") -> Table:
    """Tables merge, `false` removes, and all else replaces. Neither argument is changed.

    `within` is the key that the two tables are under.
    """
    result = dict(parent)
    if isinstance(child.get("edge"), str):
        result.pop("position", None)
        result.pop("collider", None)
    for key, value in child.items():
        old = result.get(key, False)
        if value is False and not isinstance(old, bool):
            result[key] = _REMOVED
        elif isinstance(value, dict) and isinstance(old, dict) and not _reshapes(key, old, value):
            result[key] = merged(old, value, key)
            if key == "sprite" or within in ("looks", "effects"):
                for replaced in _replaced_art(pruned(old), value) - value.keys():
                    del result[key][replaced]
        else:
            result[key] = value
    return result


def _reshapes(key: str, old: Table, new: Table) -> bool:
    if key != "collider":
        return False
    if "radius" in new:
        return "radius" not in old
    return "radius" in old and not new.keys().isdisjoint(("width", "height"))


def _replaced_art(old: Table, new: Table) -> set[str]:
    """The keys of an inherited look that would hide the new art, or that do not fit it."""
    given = {key for key, value in new.items() if value and value is not _REMOVED}
    replaced: set[str] = set()
    if given & {"look", "frames"} and given.isdisjoint({"sheet", "clip", "parts"}):
        replaced = {"parts", "frames", "sheet", "clip", "grid"}
    elif "sheet" in given:
        # A sheet that has the clips in use only repaints them, so they stay.
        names = clip_names(str(new["sheet"])) | {None}
        replaced = {"frames", "grid"}
        if _clip_of(old) not in names:
            replaced.add("clip")
        used = _clips_of_parts(old)
        if not (used and used <= names):
            replaced.add("parts")
    elif given & {"clip", "parts"}:
        replaced = {"frames", "parts"}
        # A plain image has no clips, so those that are named must be the theme's.
        named = "clip" in given or any(_clips_of_parts(new))
        if named and not clip_names(str(old.get("sheet"))):
            replaced |= {"sheet", "grid"}
    return replaced & old.keys()


def _clip_of(art: Table) -> str | None:
    return str(art["clip"]).lower() if "clip" in art else None


def _clips_of_parts(sprite: Table) -> set[str | None]:
    """The clips that its parts take from the sprite's sheet. None stands for all of the frames."""
    parts = sprite.get("parts")
    return {
        _clip_of(part)
        for part in (parts if isinstance(parts, list) else [parts])
        if isinstance(part, dict) and part.keys().isdisjoint({"sheet", "frames"})
    }


def pruned(table: Table) -> Table:
    """A merged table without what was removed. Tables that lose nothing are shared."""
    kept = {
        key: pruned(value) if isinstance(value, dict) else value
        for key, value in table.items()
        if value is not _REMOVED
    }
    unchanged = len(kept) == len(table) and all(kept[key] is table[key] for key in kept)
    return table if unchanged else kept


def is_removed(value: object) -> bool:
    return value is _REMOVED


@dataclass
class Layers:
    """Sources from the furthest ancestor to the last `--set`, and the table that they make."""

    sources: list[Source]

    def __post_init__(self) -> None:
        self.table: Table = {}
        for source in self.sources:
            self.table = merged(self.table, source.table)
        self.table.pop("extends", None)

    def problems(self, faults: Iterable[Fault]) -> list[Problem]:
        """Faults, each traced to the file and line that gave its value, in reading order."""
        found = [(source, fault) for source in self.sources for fault in source.faults]
        found += [self._trace(fault) for fault in faults]
        problems = {
            Problem(source.label, fault.message, source.line_of(fault.key), fault.key): source
            for source, fault in found
        }
        order = {id(source): place for place, source in enumerate(self.sources)}
        return sorted(problems, key=lambda each: (order[id(problems[each])], each.line or 0))

    def origin(self, key: Key) -> tuple[str, Key]:
        """The source that gave a value, and the key that it has there."""
        source, fault = self._trace(Fault(key, ""))
        return source.label, fault.key

    def _trace(self, fault: Fault) -> tuple[Source, Fault]:
        aliases = list(self._aliases(fault.key))
        for length in range(len(fault.key), 0, -1):
            for key in aliases:
                for source in reversed(self.sources):
                    if source.has(key[:length]):
                        return source, Fault(key, fault.message)
        own_file = next((each for each in reversed(self.sources) if each.text), self.sources[0])
        return own_file, fault

    def _aliases(self, key: Key) -> Iterator[Key]:
        """The key, and the same key in each prefab that its entity is made from."""
        for _ in range(MAX_DEPTH):
            yield key
            value: Any = self.table
            for part in (*key[:2], "is"):
                value = value.get(part) if isinstance(value, dict) else None
            if not isinstance(value, str):
                return
            key = ("prefabs", value.lower(), *key[2:])


def with_parents(kind: str, path: Path, within: Path | None = None) -> list[Source]:
    """A file and all that it extends, furthest ancestor first.

    Given `within`, each of those must be in that folder or be shipped.
    """
    sources = [Source.from_file(path := folders.on_disk(path))]
    if not sources[0].text.strip():
        raise ModeError.at(path, "the file is empty")
    seen = [path.resolve()]
    while (parent := sources[-1].table.get("extends")) is not None:
        child = sources[-1]
        try:
            if not isinstance(parent, str):
                raise ModeError.at("", f"expected a {kind}'s name or a path, not {shown(parent)}")
            if len(sources) >= MAX_DEPTH:
                raise ModeError.at("", f"inheritance goes past the limit of {MAX_DEPTH} files")
            path = folders.find(kind, parent, beside=child.folder)
            if within and not any(folders.is_inside(path, it) for it in (within, folders.ASSETS)):
                raise ModeError.at("", f"{parent!r} is neither in the pack nor a shipped {kind}")
            sources.append(Source.from_file(path := folders.on_disk(path)))
            if path.resolve() in seen:
                cycle = " -> ".join(each.name for each in (*seen, path))
                raise ModeError.at("", f"inheritance goes in a cycle: {cycle}")
            seen.append(path.resolve())
        except ModeError as error:
            if error.problems[0].line:  # The fault is inside the parent.
                raise
            line = child.line_of(("extends",))
            raise ModeError([Problem(child.label, str(error), line, ("extends",))]) from None
    return sources[::-1]
