"""Names keys, and knows which are down."""

from arcade import key

from ecs_pong.modes.keys import KEY_NAMES

_NAMES: dict[int | None, str] = {
    **{getattr(key, f"KEY_{name}" if name.isdigit() else name.upper()): name for name in KEY_NAMES},
    key.ESCAPE: "escape",
}

ALIASES = {"w": "z", "a": "q", "num_5": "num_2"}
"""Keys that do the same as a default one, unless they are bound: AZERTY's WASD is ZQSD."""


def name_of(symbol: int | None) -> str | None:
    return _NAMES.get(symbol)


def spoken(name: str) -> str:
    """A key's name as a player would read it."""
    if name[1:] in ("shift", "ctrl", "alt"):
        return f"{name[0].upper()}-{name[1:].capitalize()}"
    return name.replace("_", " ").capitalize()


class Buttons:
    """Those of a keyboard, a mouse or a gamepad, by name."""

    def __init__(self) -> None:
        self.held: list[str] = []
        """In the order in which they went down."""
        self.pressed: list[str] = []
        """Since the last tick, so that a tap between two ticks is not lost."""

    @property
    def down(self) -> list[str]:
        """Those that count in this tick."""
        return self.pressed + self.held

    def press(self, name: str) -> None:
        self.cancel(name)
        self.held.append(name)
        self.pressed.append(name)

    def release(self, name: str) -> None:
        if name in self.held:
            self.held.remove(name)

    def cancel(self, name: str) -> None:
        """As if it had not been pressed."""
        self.release(name)
        self.pressed = [each for each in self.pressed if each != name]

    def release_all(self) -> None:
        self.held, self.pressed = [], []
