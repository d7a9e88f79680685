"""Which keys belong to which seat."""

from collections.abc import Sequence

from ecs_pong.app.input.keyboard import ALIASES
from ecs_pong.modes.keys import ACTIONS
from ecs_pong.sim.mode import Mode
from ecs_pong.store.settings import DEFAULT_KEYS, Bindings, Settings

KeyMap = dict[str, tuple[str, str]]
"""For each key, its seat and its action."""

_GROUPS = [group for group in DEFAULT_KEYS if group != "game"]


def key_map(mode: Mode, seats: Sequence[str], settings: Settings) -> KeyMap:
    """The player's keys override the mode's, and those the defaults. A lone person has two sets."""
    holders = list(zip(_GROUPS, [*seats, *seats] if len(seats) == 1 else seats, strict=False))
    usual: KeyMap = {}
    own: KeyMap = {}
    aliases: KeyMap = {}
    for group, seat in holders:
        for action, name in settings.bindings()[group].items():
            if name != DEFAULT_KEYS[group][action]:
                own[name] = seat, action
                continue
            usual[name] = seat, action
            if name in ALIASES:
                aliases[ALIASES[name]] = seat, action
    of_mode = {
        name: (seat, action)
        for seat, keys in mode.controls.items()
        for action in ACTIONS
        for name in getattr(keys, action)
        if seat in seats
    }
    keys = usual | of_mode | own
    return keys | {name: meaning for name, meaning in aliases.items() if name not in keys}


def rebound(settings: Settings, group: str, action: str, name: str) -> tuple[Bindings, str | None]:
    """The player's own bindings with this change, and the use that the key had, if any.

    The two uses swap keys, so that nothing is ever left without one.
    """
    bindings = settings.bindings()
    clash = None
    for other_group, bound in bindings.items():
        for other_action, other_name in bound.items():
            if other_name == name and (other_group, other_action) != (group, action):
                bound[other_action] = settings.bindings()[group][action]
                clash = f"{group_title(other_group)} {other_action}"
    bindings[group][action] = name
    changed = {
        each: {use: key for use, key in bound.items() if key != DEFAULT_KEYS[each][use]}
        for each, bound in bindings.items()
    }
    return {each: bound for each, bound in changed.items() if bound}, clash


def group_title(group: str) -> str:
    return group.replace("player", "player ").capitalize()
