"""Names keys the same on every layout, and knows which are down."""

from arcade import key

from ecs_pong.modes.keys import KEY_NAMES

# X11 numbers the keys of each row from the left, whatever is printed on them.
_ROWS = {
    10: [*"1234567890", "minus", "equal"],
    24: [*"qwertyuiop", "bracketleft", "bracketright"],
    38: [*"asdfghjkl", "semicolon", "apostrophe", "grave"],
    52: [*"zxcvbnm", "comma", "period", "slash"],
}
X11_KEYS = {first + at: name for first, row in _ROWS.items() for at, name in enumerate(row)}

# The number pad with Num Lock off.
_UNLOCKED = (
    "INSERT",
    "END",
    "DOWN",
    "PAGE_DOWN",
    "LEFT",
    "BEGIN",
    "RIGHT",
    "HOME",
    "UP",
    "PAGE_UP",
)
_BEGIN = 0xFF9D

_NAMES: dict[int | None, str] = {
    **{getattr(key, f"NUM_{name}", _BEGIN): f"num_{at}" for at, name in enumerate(_UNLOCKED)},
    **{getattr(key, f"KEY_{name}" if name.isdigit() else name.upper()): name for name in KEY_NAMES},
    **{code << 32: name for code, name in X11_KEYS.items()},  # pyglet's `user_key`
    key.ESCAPE: "escape",
}

STAND_INS = {"w": "z", "a": "q", "num_5": "num_2"}
"""Keys that do the same as a default one, unless they are bound: AZERTY's WASD is ZQSD."""


def name_of(symbol: int | None) -> str | None:
    return _NAMES.get(symbol)


def spoken(name: str) -> str:
    """A key's name as a player would read it."""
    return name.replace("num_", "num ").capitalize()


class Keyboard:
    def __init__(self) -> None:
        self.held: list[str] = []
        """In the order in which they went down."""
        self.pressed: list[str] = []
        """Since the last tick, so that a tap between two ticks is not lost."""

    def press(self, name: str) -> None:
        self.release(name)
        self.held.append(name)
        self.pressed = [*(each for each in self.pressed if each != name), name]

    def release(self, name: str) -> None:
        if name in self.held:
            self.held.remove(name)

    def release_all(self) -> None:
        self.held, self.pressed = [], []
