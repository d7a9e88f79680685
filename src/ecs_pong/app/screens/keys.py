from functools import partial

from ecs_pong.app.input.bindings import group_title, rebound
from ecs_pong.app.input.keyboard import name_of, spoken
from ecs_pong.app.screens.screen import MenuScreen
from ecs_pong.app.widgets.menu import Row, choice
from ecs_pong.app.widgets.page import MIDDLE, Page
from ecs_pong.store.settings import DEFAULT_KEYS


class KeysScreen(MenuScreen):
    heading = "Keys"
    _group = next(iter(DEFAULT_KEYS))
    _awaited: str | None = None  # The action that the next key will be bound to.

    def rows(self) -> list[Row]:
        bound = self.profile.settings.bindings()[self._group]
        return [
            choice("Keys of", list(DEFAULT_KEYS), self._group, self._show_group, group_title),
            *(
                Row(
                    action.capitalize(),
                    partial(self._await, action),
                    "Press a key" if action == self._awaited else spoken(name),
                )
                for action, name in bound.items()
            ),
            Row("Reset all keys", lambda: self.profile.change(keys={})),
            Row("Back", self.back),
        ]

    def draw_details(self, page: Page) -> None:
        hint = "Someone playing alone has the keys of both player 1 and player 2."
        page.write(hint, complex(MIDDLE, 110), 18, "quiet", font="plain")

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        if self._awaited is None:
            return super().on_key_press(symbol, modifiers)
        name = name_of(symbol)
        if name is None:
            self.profile.tell("That key cannot be bound.")
            return True
        if name != "escape":
            self._bind(self._awaited, name)
        self._awaited = None
        return True

    def on_intent(self, intent: str) -> None:
        if self._awaited:
            self._awaited = None
        else:
            super().on_intent(intent)

    def on_pointer(self, place: complex, clicked: bool) -> None:
        if self._awaited is None:
            super().on_pointer(place, clicked)
        elif clicked:
            self._awaited = None

    def _show_group(self, group: str) -> None:
        self._group = group

    def _await(self, action: str) -> None:
        self._awaited = action

    def _bind(self, action: str, name: str) -> None:
        old = self.profile.settings.bindings()[self._group][action]
        keys, clash = rebound(self.profile.settings, self._group, action, name)
        self.profile.change(keys=keys)
        if clash:
            self.profile.tell(
                f"{spoken(name)} was the key for {clash}, which now has {spoken(old)}."
            )
