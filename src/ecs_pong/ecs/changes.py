"""The one way to learn that something changed.

Whatever keeps a cache of entities (the broad phase, the scene, the sprites) calls `watch` once.
It then empties the set that it was given as it brings its cache up to date.
"""

import weakref
from collections.abc import Iterable


class Changes:
    def __init__(self) -> None:
        self._watchers: list[weakref.ref[set[int]]] = []

    def watch(self, existing: Iterable[int] = ()) -> set[int]:
        """A set that starts with these entities, and gathers each one that is marked."""
        changed = set(existing)
        self._watchers = [each for each in self._watchers if each() is not None]
        self._watchers.append(weakref.ref(changed))
        return changed

    def mark(self, entity: int) -> None:
        for watcher in self._watchers:
            changed = watcher()
            if changed is not None:
                changed.add(entity)
