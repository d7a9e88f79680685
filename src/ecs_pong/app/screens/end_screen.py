"""What every screen that follows a match shares."""

from collections.abc import Callable
from typing import Protocol, cast

from ecs_pong.app.match.finale import Finale
from ecs_pong.app.match.gif_saver import GIF_KEY
from ecs_pong.app.screens.screen import Backdrop, MenuScreen, Navigator
from ecs_pong.app.widgets.menu import Row
from ecs_pong.app.widgets.page import Page


class _PlayedMatch(Protocol):
    finale: Finale


class EndScreen(MenuScreen):
    """Its menu waits until the players have stopped pressing the keys that they played with."""

    def __init__(self, navigator: Navigator, backdrop: Backdrop) -> None:
        super().__init__(navigator, backdrop)
        navigator.session.end()
        self.finale = cast(_PlayedMatch, backdrop).finale
        self.has_menu = self.finale.is_input_idle

    @property
    def is_still(self) -> bool:
        return self.has_menu and super().is_still and not self.finale.is_celebrating

    def replay_rows(self) -> list[Row]:
        session, rows = self.navigator.session, []
        if session.recorder:
            rows.append(Row("Watch replay", lambda: self.navigator.watch(session.recording())))
            rows.append(Row("Save replay (V)", session.save_replay))
            rows.append(Row(f"Save as GIF ({GIF_KEY.upper()})", self.finale.save_gif))
        return rows

    def shortcuts(self) -> dict[str, Callable[[], None]]:
        return {"v": self.navigator.session.save_replay}

    def on_update(self, delta_time: float) -> None:
        super().on_update(delta_time)
        if self.finale.is_input_idle and not self.has_menu:
            self.has_menu = self.window.needs_redraw = True

    def draw(self, page: Page) -> None:
        self.backdrop.draw_court()
        page.dim(self.dimming)
        self.finale.draw_celebration(page)
        with page.drawing():
            if self.has_menu:
                self.draw_front(page)
            else:
                self.draw_details(page)

    def on_key(self, name: str) -> None:
        if name == GIF_KEY:
            self.finale.save_gif()
        elif name == "escape":
            self.back()
        elif not self.has_menu:
            self.finale.note_press()
        elif shortcut := self.shortcuts().get(name):
            shortcut()
        else:
            super().on_key(name)

    def on_intent(self, intent: str) -> None:
        if self.has_menu:
            super().on_intent(intent)
        else:
            self.finale.note_press()

    def on_pointer(self, place: complex, clicked: bool) -> None:
        if self.has_menu:
            super().on_pointer(place, clicked)
        elif clicked:
            self.finale.note_press()
