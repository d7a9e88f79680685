from functools import partial
from string import ascii_uppercase, digits

from ecs_pong.app.input.keyboard import name_of
from ecs_pong.app.screens.screen import Backdrop, MenuScreen, Navigator
from ecs_pong.app.widgets.menu import Row, choice
from ecs_pong.app.widgets.page import MIDDLE, Box, Page
from ecs_pong.store.files import well_formed

_MAX_LETTERS = 24
_WORKING_KEYS = ("up", "down", "left", "right", "enter", "num_enter", "escape", "f11")


class NameScreen(MenuScreen):
    """A name can be typed in any script, or picked letter by letter with a pad or a mouse."""

    heading = "Your name"
    menu_box = Box(250, 170, 460, 208)
    _text = ""
    _letter = "A"
    _high_surrogate = ""  # Windows sends an emoji as two surrogates, one after the other.

    def __init__(self, navigator: Navigator, backdrop: Backdrop, player: int | None = None) -> None:
        """It names one of two players or, with None, whoever has just set a score."""
        super().__init__(navigator, backdrop)
        self._player = player
        if player is None:
            self._old = navigator.session.names[navigator.session.entry_seat]
        else:
            self._old = self.profile.two_names[player]

    def rows(self) -> list[Row]:
        letters = choice("Add letter", ascii_uppercase + digits, self._letter, self._pick)
        letters.select = partial(self.on_text, self._letter)
        return [
            Row("Done", self._finish),
            letters,
            Row("Delete", self._delete),
            Row("Back", self.back),
        ]

    def draw_details(self, page: Page) -> None:
        page.card(Box(250, 440, 460, 70), "accent", line=2)
        shown, color = (f"{self._text}_", "text") if self._text else (self._old, "quiet")
        page.write(shown, complex(MIDDLE, 475), 36, color, room=430, font="sans")

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        """Letters are for typing here, so none of them is a shortcut."""
        name = name_of(symbol)
        if name == "backspace":
            self._delete()
        elif name in _WORKING_KEYS:
            super().on_key_press(symbol, modifiers)
        return True

    def on_text(self, text: str) -> None:
        if "\ud800" <= text[-1:] <= "\udbff":
            self._high_surrogate += text
        elif text >= " ":
            text, self._high_surrogate = well_formed(self._high_surrogate + text), ""
            self._text = (self._text + text).lstrip()[:_MAX_LETTERS]

    def _pick(self, letter: str) -> None:
        self._letter = letter

    def _delete(self) -> None:
        self._text = self._text[:-1]

    def _finish(self) -> None:
        if self._text and self._player is not None:
            self.profile.rename(self._player, self._text)
        elif self._text:
            self.navigator.session.rename(self._text)
        self.back()
