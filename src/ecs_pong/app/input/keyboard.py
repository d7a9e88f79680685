"""Names keys, and knows which are down."""

from arcade import key

from ecs_pong.modes.keys import KEY_NAMES

_NAMES: dict[int | None, str] = {
    **{getattr(key, f"KEY_{name}" if name.isdigit() else name.upper()): name for name in KEY_NAMES},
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
