"""Tells modes, themes and tours apart, since all are TOML files and may share a folder."""

from collections.abc import Collection
from pathlib import Path, PureWindowsPath

from ecs_pong.modes.problems import ModeError
from ecs_pong.modes.reading.source import Source, Table, cached_until_changed

MODE_KEYS = {
    *("title", "description", "theme", "backdrop", "plugins", "court", "match"),
    *("controls", "ai_levels", "grids", "prefabs", "entities"),
}
THEME_KEYS = {
    *("sheet", "colors", "looks", "music", "font", "mode_colors"),
    *("trail", "score_size", "text_size", "score_pop", "drama"),
}
TOUR_KEYS = {"stages", "stage", "rivals", "prizes", "daily"}
_MOST_PARENTS = 5


def toml_files(folder: Path) -> list[Path]:
    return sorted(folder.glob("[!.]*.[tT][oO][mM][lL]"))


def is_theme(path: Path, themes: Collection[str]) -> bool:
    """By its keys or, if those do not say, by what it extends. `themes` has the known names."""
    for _ in range(_MOST_PARENTS):
        table = _top_level(str(path))
        lead = len(table.keys() & THEME_KEYS) - len(table.keys() & MODE_KEYS)
        parent = (table.get("extends") or "").strip()
        if lead or not parent or parent.lower() in themes:
            return lead > 0 if lead else bool(parent)
        # Only a file beside it is followed, as this may be a stranger's.
        path = path.with_name(f"{PureWindowsPath(parent).stem}.toml")
    return False


def is_tour(path: Path, if_unreadable: bool = False) -> bool:
    keys = _top_level(str(path)).keys()
    return not keys.isdisjoint(TOUR_KEYS) if keys else if_unreadable


def named_files(path: Path) -> set[str]:
    """The stems of a mode's parent and theme, in lower case."""
    named = (_top_level(str(path)).get(key) for key in ("extends", "theme"))
    return {PureWindowsPath(each).stem.casefold() for each in named if isinstance(each, str)}


@cached_until_changed
def _top_level(path: str) -> Table:
    """Only text values are kept. A file that cannot be read is reported when it is loaded."""
    try:
        table = Source.from_file(Path(path)).table
    except ModeError:
        return {}
    return {key: value if isinstance(value, str) else None for key, value in table.items()}
