"""What all screens share. Keys and pads both arrive as intents: up, down, select, back, ..."""

from contextlib import ExitStack
from typing import TYPE_CHECKING, Any, Protocol

import arcade

from ecs_pong.app.input.keyboard import name_of
from ecs_pong.app.match.game_session import GameSession
from ecs_pong.app.match.plan import Plan
from ecs_pong.app.widgets.menu import Menu, Row
from ecs_pong.app.widgets.page import MIDDLE, Box, Page
from ecs_pong.app.window import GameWindow
from ecs_pong.modes.theme import Theme
from ecs_pong.sim.mode import Mode
from ecs_pong.store.output import Output
from ecs_pong.store.recording.reader import Recording
from ecs_pong.view.gl.colors import rgb

if TYPE_CHECKING:
    from ecs_pong.tour.load import Challenge

_INTENTS = {
    **{name: name for name in ("up", "down", "left", "right")},
    "w": "up",
    "s": "down",
    "a": "left",
    "d": "right",
    **dict.fromkeys(("enter", "num_enter", "space"), "select"),
    "escape": "back",
}


class Backdrop(Protocol):
    """The match that goes on behind a menu."""

    @property
    def mode(self) -> Mode: ...
    @property
    def theme(self) -> Theme: ...
    @property
    def is_frozen(self) -> bool: ...
    def idle(self, seconds: float) -> None: ...
    def draw_court(self) -> None: ...


class Navigator(Protocol):
    """What a screen asks in order to go somewhere. No screen knows any other."""

    window: GameWindow
    on_leaving: ExitStack
    screens: list["Screen"]
    playing: Any  # The `PlayScreen`, during a match.

    @property
    def session(self) -> GameSession: ...
    def title(self) -> None: ...
    def play(self, plan: Plan) -> None: ...
    def open(self, menu: str, backdrop: Backdrop) -> None: ...
    def watch(self, recording: Recording) -> None: ...
    def tour(self, after: "Challenge | None" = None) -> None: ...
    def online(self, backdrop: Backdrop) -> None: ...
    def show_alone(self, screen: "Screen") -> None: ...
    def record_file(self) -> Output | None: ...
    def push(self, screen: "Screen") -> None: ...
    def back(self) -> None: ...
    def show_results(self) -> None: ...
    def quit(self) -> None: ...


class Screen(arcade.View):
    window: GameWindow
    has_menu = True

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator.window)
        self.navigator = navigator
        self.profile = self.window.profile
        self._scrolled = 0.0  # The part of a row that is left over.

    @property
    def theme(self) -> Theme:
        return self.profile.theme()

    @property
    def is_still(self) -> bool:
        """Whether it looks the same until the player does something."""
        return False

    def draw(self, page: Page) -> None:
        raise NotImplementedError

    def on_key(self, name: str) -> None:
        if name in _INTENTS:
            self.on_intent(_INTENTS[name])

    def on_intent(self, intent: str) -> None:
        pass

    def on_pointer(self, place: complex, clicked: bool) -> None:
        """The mouse moved to this place on the page, or was clicked there."""

    def on_scroll(self, place: complex, rows: int) -> None:
        """The wheel was turned at this place on the page. Rows count downwards."""

    def on_focus_lost(self) -> None:
        """The window lost the focus, or was minimised."""

    def on_pad_lost(self, slot: int) -> None:
        pass

    def on_quit(self) -> None:
        """The program is about to end."""
        self.navigator.quit()

    def on_draw(self) -> None:
        self.window.graphics.canvas.fill(rgb(self.theme.style.colors.border))
        page = self.window.page()
        self.draw(page)
        if message := "\n".join([self.window.reload_error, *self.profile.notices]).strip():
            with page.drawing():
                page.banner(message)

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        name = name_of(symbol)
        # Whatever is bound to them, the keys that work a menu always do.
        is_for_menu = self.has_menu and name in _INTENTS and not modifiers & arcade.key.MOD_ALT
        if name and (is_for_menu or not self.window.take_shortcut(name, modifiers)):
            self.window.keys.press(name)
            self.on_key(name)
        return True

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self.on_pointer(self.window.page().place_of(x, y), clicked=False)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        """A touchpad sends many small fractions of a row, which must add up."""
        self._scrolled -= scroll_y
        if rows := round(self._scrolled):
            self._scrolled -= rows
            self.on_scroll(self.window.page().place_of(x, y), rows)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> bool:
        if button == arcade.MOUSE_BUTTON_RIGHT:
            self.on_intent("back")
        elif button == arcade.MOUSE_BUTTON_LEFT:
            self.on_pointer(self.window.page().place_of(x, y), clicked=True)
        return True


class MenuScreen(Screen):
    """A heading and a menu, over a backdrop."""

    heading = ""
    menu_box = Box(170, 70, 620, 520)
    row_height = 52
    dimming = 1.0
    """How much of the backdrop is hidden."""

    def __init__(self, navigator: Navigator, backdrop: Backdrop) -> None:
        super().__init__(navigator)
        self.backdrop = backdrop
        self.menu = Menu(self.rows, self.menu_box, self.row_height)

    @property
    def theme(self) -> Theme:
        return self.backdrop.theme

    @property
    def is_still(self) -> bool:
        return self.backdrop.is_frozen

    def rows(self) -> list[Row]:
        raise NotImplementedError

    def draw_details(self, page: Page) -> None:
        """Whatever else is on the page."""

    def back(self) -> None:
        self.navigator.back()

    def link(self, label: str, menu: str, note: str = "") -> Row:
        """A row that opens another menu."""
        return Row(label, lambda: self.navigator.open(menu, self.backdrop), note=note)

    def draw(self, page: Page) -> None:
        if self.dimming < 1:
            self.backdrop.draw_court()
            page.dim(self.dimming)
        else:
            self.window.graphics.canvas.fill(rgb(self.theme.style.colors.background))
        with page.drawing():
            self.draw_front(page)

    def draw_front(self, page: Page) -> None:
        self.draw_details(page)
        self.menu.draw(page)
        if self.heading:
            page.heading(self.heading)
            self.draw_footer(page)

    def draw_footer(self, page: Page) -> None:
        row = self.menu.focused
        if row.note:
            page.write(row.note, complex(MIDDLE, 26), 18, "quiet", font="plain")
        else:
            use = {"\u2190 \u2192": "Change"} if row.change else {"Enter": "Choose"}
            page.key_hints(use | {"Esc": "Back"})

    def on_update(self, delta_time: float) -> None:
        self.backdrop.idle(delta_time)

    def on_intent(self, intent: str) -> None:
        if intent == "back":
            self.back()
        else:
            self.menu.on_intent(intent)

    def on_pointer(self, place: complex, clicked: bool) -> None:
        if clicked:
            self.menu.click(place)
        else:
            self.menu.hover(place)

    def on_scroll(self, place: complex, rows: int) -> None:
        self.menu.scroll(rows)
