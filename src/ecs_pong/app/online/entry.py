"""The Online screen: host a game, paste a ticket, or pick a game on the local network."""

from functools import partial

import arcade

from ecs_pong.app.input.keyboard import name_of
from ecs_pong.app.online.lobby import GuestLobbyScreen, HostLobbyScreen
from ecs_pong.app.screens.screen import Backdrop, MenuScreen, Navigator
from ecs_pong.app.widgets.menu import Row, switch
from ecs_pong.app.widgets.page import Box, Page
from ecs_pong.net import connect
from ecs_pong.net.discovery import Search
from ecs_pong.net.options import OnlineError, Options
from ecs_pong.net.tickets import Ticket, read_ticket

_ERROR_SECONDS = 8.0


class OnlineScreen(MenuScreen):
    heading = "Online"
    menu_box = Box(170, 130, 620, 468)

    def __init__(self, navigator: Navigator, backdrop: Backdrop, options: Options) -> None:
        super().__init__(navigator, backdrop)
        self._options = options
        self._spectates = False
        self._search: Search | None = None

    def on_show_view(self) -> None:
        self._search = Search()

    def on_hide_view(self) -> None:
        if self._search:
            self._search.close()

    def rows(self) -> list[Row]:
        nearby = [
            Row(f"Join {name}", partial(self._join, Ticket(address)), "on this network")
            for name, address in (self._search.games if self._search else [])
        ]
        return [
            Row("Host a game", self._host, note="You get a ticket to send to your friends."),
            Row(
                "Paste a ticket (Ctrl+V)",
                self._paste,
                note="Copy the ticket that the host sent you.",
            ),
            *nearby,
            switch(
                "Only watch", self._spectates, self._set_spectates, "Join without taking a seat."
            ),
            Row("Your name", self.link("", "first_name").select, self.profile.settings.name),
            Row("Back", self.back),
        ]

    def draw_details(self, page: Page) -> None:
        relay = self._options.relay
        hosting = {None: "iroh's four public relays", "off": "no relay"}.get(relay, "your relay")
        joining = {None: "the ticket's", "off": "none"}.get(relay, "that and the ticket's")
        privacy = (
            "This screen searches your local network, where a host announces its name. "
            f"Hosting contacts {hosting}, and joining contacts {joining}. "
            "Both ask your router to open a port, which may stay open for two hours. "
            "A relay sees your IP address, and players see each other's IP address."
        )
        page.paragraph(privacy, Box(170, 44, 620, 86), 15, "quiet")

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        if name_of(symbol) == "v" and modifiers & (arcade.key.MOD_CTRL | arcade.key.MOD_COMMAND):
            self._paste()
            return True
        return super().on_key_press(symbol, modifiers)

    def _set_spectates(self, spectates: bool) -> None:
        self._spectates = spectates

    def _host(self) -> None:
        try:
            opened = connect.host(self._options, self.profile.settings.name, self.backdrop.mode)
        except OnlineError as error:
            self.profile.tell(str(error), _ERROR_SECONDS)
        else:
            self.navigator.show_alone(HostLobbyScreen(self.navigator, self.backdrop, *opened))

    def _paste(self) -> None:
        try:
            self._join(read_ticket(self.window.get_clipboard_text()))
        except TimeoutError:
            self.profile.tell("The program that you copied from does not answer.", _ERROR_SECONDS)
        except OnlineError as error:
            self.profile.tell(str(error), _ERROR_SECONDS)

    def _join(self, ticket: Ticket) -> None:
        try:
            room = connect.join(self._options, self.profile.settings.name, ticket, self._spectates)
        except OnlineError as error:
            self.profile.tell(str(error), _ERROR_SECONDS)
        else:
            self.navigator.show_alone(GuestLobbyScreen(self.navigator, self.backdrop, room))
