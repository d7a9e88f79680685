"""The names of the keys that can be bound. They are the same on every keyboard layout."""

from string import ascii_lowercase, digits

ACTIONS = ("up", "down", "left", "right", "action")

GAME_KEYS = {"pause": "p", "mute": "m", "inspector": "f3", "fullscreen": "f11"}
"""By default. No mode may take them."""

KEY_NAMES = (
    *ascii_lowercase,
    *digits,
    *("up", "down", "left", "right", "space", "enter", "tab", "backspace"),
    *("lshift", "rshift", "lctrl", "rctrl"),
    *("insert", "delete", "home", "end", "pageup", "pagedown"),
    *("comma", "period", "slash", "semicolon", "apostrophe", "minus", "equal", "grave"),
    *("bracketleft", "bracketright", "backslash"),
    *(f"f{number}" for number in range(1, 13)),
    *(f"num_{name}" for name in (*digits, "enter", "add", "subtract", "multiply", "divide")),
)
