"""Writes docs/reference.md from the declarations, and docs/gallery.md from the modes."""

import inspect
import json
from dataclasses import MISSING, fields, is_dataclass
from pathlib import Path
from typing import get_args

from ecs_pong import load_mode
from ecs_pong.ecs.declare import COMPONENTS, RELATIONS, key_of, settings_of
from ecs_pong.modes import folders
from ecs_pong.modes.building.document import ModeFile, Shorthand
from ecs_pong.modes.keys import KEY_NAMES
from ecs_pong.modes.reading.describe import describe, hints_of, unwrapped
from ecs_pong.modes.theme import Style, load_theme
from ecs_pong.sim import events

NOTE = "<!-- Made by `nox -s generate`. Change its sources, not this file. -->"


def table_within(hint):
    base, _ = unwrapped(hint)
    if is_dataclass(base):
        return base
    return next(filter(None, map(table_within, get_args(base))), None)


def default_of(setting):
    value = setting.default
    if value is MISSING:
        return "required" if setting.default_factory is MISSING else ""
    if value is None or value == () or value == "" or is_dataclass(value):
        return ""
    return f"`{json.dumps(value[0] if isinstance(value, tuple) else value).removesuffix('.0')}`"


def linked(kinds, joint=", "):
    return joint.join(f"[{key_of(kind)}](#{key_of(kind)})" for kind in kinds)


def one_of(requirement):
    return linked(requirement if isinstance(requirement, tuple) else [requirement], " or ")


def relations(declared):
    """An exclusion is declared on one of a pair, and shown on both."""
    own = RELATIONS.get(declared, {})
    excluders = [kind for kind, its in RELATIONS.items() if declared in its.get("excludes", ())]
    parts = {
        "Requires": ", ".join(map(one_of, own.get("requires", ()))),
        "Brings": linked(kind for kind in own.get("brings", ()) if kind in RELATIONS),
        "Excludes": linked(dict.fromkeys([*own.get("excludes", ()), *excluders])),
    }
    line = " ".join(f"{verb} {what}." for verb, what in parts.items() if what)
    return [line, ""] if line else []


def meaning(setting):
    doc, requires = setting.metadata["doc"], setting.metadata["requires"]
    if isinstance(requires, dict):
        needs = (f"`{choice}` requires {one_of(each)}" for choice, each in requires.items())
        return f"{doc} {'; '.join(needs)}."
    return f"{doc} Requires {one_of(requires)}." if requires else doc


def section(title, declared, found):
    """Adds to `found` each table that this one refers to."""
    lines = [f"### {title}", "", inspect.cleandoc(declared.__doc__), ""]
    lines += relations(declared)
    rows = []
    for setting in settings_of(declared):
        hint = hints_of(declared)[setting.name]
        takes = describe(hint)
        if inner := table_within(hint):
            found.setdefault(inner)
            link = f"[{key_of(inner)}](#{key_of(inner)})"
            takes = (
                link
                if inner is hint
                else f"{'a list' if 'list' in takes else 'names, each'} of {link}"
            )
        rows.append(f"| `{setting.name}` | {takes} | {default_of(setting)} | {meaning(setting)} |")
    if rows:
        lines += ["| Key | Takes | Default | Means |", "| --- | --- | --- | --- |", *rows, ""]
    return lines


def listed(names):
    return ", ".join(f"`{name}`" for name in names) + "."


def reference():
    found = {}
    lines = [
        "# Reference",
        "",
        NOTE,
        "",
        "[Mode files](mode-files.md) says how these fit together.",
        "",
    ]
    lines += ["## The file", "", *section("Top level", ModeFile, found)]
    lines += ["Besides these, `entities` and `prefabs` hold named tables of components.", ""]
    lines += [*section("Shorthand", Shorthand, found), "## Components", ""]
    lines += [", ".join(f"[{key}](#{key})" for key in sorted(COMPONENTS)), ""]
    lines += [
        "An entity must have what its components *require*, and cannot have what they *exclude*.",
        "What a component *brings* is added if it is missing, and so meets a requirement too.",
        "",
    ]
    for key, declared in sorted(COMPONENTS.items()):
        lines += section(key, declared, found)
    lines += ["## Themes", "", *section("Theme file", Style, found), "## Other tables", ""]
    done = set(COMPONENTS.values())
    while waiting := [each for each in found if each not in done]:
        done.add(waiting[0])
        lines += section(key_of(waiting[0]), waiting[0], found)

    themes = [load_theme(path) for path in folders.listed("theme") if folders.is_shipped(path)]
    usual = load_theme(folders.defaults().theme)
    clips = [name for name in usual.sheet.clips if all(name in each.sheet.clips for each in themes)]
    lines += [
        "## Looks",
        "",
        "Those that a sprite's `look` can name. A theme that lacks one uses the usual look.",
    ]
    lines += [
        "",
        listed(usual.style.looks),
        "",
        "Clips that every shipped theme has: " + listed(clips),
        "",
    ]
    lines += ["## Key names", "", listed(KEY_NAMES), "", "## Events", ""]
    lines += [
        "Each has `entity`, `x` and `y`.",
        "",
        "| Event | More fields | Means |",
        "| --- | --- | --- |",
    ]
    for _, kind in inspect.getmembers(
        events, lambda each: is_dataclass(each) and each is not events.Event
    ):
        more = ", ".join(f"`{each.name}`" for each in fields(kind)[3:])
        lines.append(f"| `{kind.__name__}` | {more} | {kind.__doc__} |")
    return "\n".join(lines) + "\n"


def gallery():
    lines = ["# Gallery", "", NOTE, "", "Any seat of any mode can be a person or the computer.", ""]
    lines += ["| Mode | |", "| --- | --- |"]
    for name in folders.defaults().menu_order:
        mode = load_mode(name)
        about = f"**{mode.title}**, [`{name}`](../assets/modes/{name}.toml)<br>{mode.description}"
        seats = ", ".join(f"`{seat}`" for seat in mode.seats)
        lines.append(f"| {about}<br>Seats: {seats} | ![{name}](pictures/{name}.png) |")
    lines += ["", "## Themes", "", "| `neon` | `retro` | `contrast` |", "| --- | --- | --- |"]
    lines.append(
        "| "
        + " | ".join(
            f"![{each}](pictures/theme-{each}.png)" for each in ("neon", "retro", "contrast")
        )
        + " |"
    )
    return "\n".join(lines) + "\n"


PAGES = {"docs/reference.md": reference, "docs/gallery.md": gallery}

if __name__ == "__main__":
    for page, text in PAGES.items():
        Path(page).write_text(text(), encoding="utf-8", newline="\n")
