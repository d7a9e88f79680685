"""Where people wait for a match: the host arranges it, and guests see what has been chosen."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from ecs_pong.app.match.demo import Demo
from ecs_pong.app.online.driver import RoomDriver
from ecs_pong.app.online.play import OnlinePlayScreen
from ecs_pong.app.screens.picker import PickerScreen
from ecs_pong.app.screens.screen import Backdrop, MenuScreen, Navigator
from ecs_pong.app.screens.setup import length_of
from ecs_pong.app.widgets.menu import Row, choice
from ecs_pong.app.widgets.page import Box, Page
from ecs_pong.modes import ModeError, load_mode
from ecs_pong.net.connect import Invitation, pack_of
from ecs_pong.net.discovery import Announcement
from ecs_pong.net.guest import Guest
from ecs_pong.net.host import Host
from ecs_pong.net.netcode.online_match import OnlineMatch
from ecs_pong.net.options import OnlineError
from ecs_pong.net.room import Room
from ecs_pong.net.seating import Member
from ecs_pong.sim.mode import Mode

_PREVIEW = Box(626, 420, 300, 170)
_PANEL = Box(616, 70, 320, 330)
_COPY_KEY = "c"


class LobbyScreen(MenuScreen):
    menu_box = Box(30, 140, 560, 460)
    row_height = 46

    def __init__(self, navigator: Navigator, backdrop: Backdrop, room: Room) -> None:
        super().__init__(navigator, backdrop)
        self.room = room
        self.driver = RoomDriver(navigator, room, partial(navigator.show_alone, self))
        room.on_start = self._show_match
        self._preview: Demo | None = None

    @property
    def is_still(self) -> bool:
        return False

    def advice(self) -> str:
        """What is going on, or what to do next."""
        raise NotImplementedError

    def back(self) -> None:
        """One Escape too many must not end everyone's evening."""
        self.menu.focus(len(self.rows()) - 1)

    def on_update(self, delta_time: float) -> None:
        mode = self.room.mode
        if self._preview and self._preview.mode is mode:
            self._preview.idle(delta_time)
        else:
            with self._leaving_on_bad_art():
                self._preview = Demo(self.window, mode) if mode else None

    def draw(self, page: Page) -> None:
        super().draw(page)
        if self._preview and self._preview.mode is self.room.mode:  # An older one's art has gone.
            self._preview.draw_framed(page, _PREVIEW)

    def draw_details(self, page: Page) -> None:
        page.panel(_PANEL)
        left, top = _PANEL.left + 18, _PANEL.bottom + _PANEL.height
        page.write("HERE", complex(left, top - 24), 14, "quiet", "left")
        for index, (name, status) in enumerate(self.room.lobby.people):
            y = top - 58 - 34 * index
            page.write(name, complex(left, y), 20, "text", "left", 200, "sans")
            page.write(status, complex(left + 284, y), 15, "quiet", "right", 78, "plain")
        page.paragraph(self.advice(), Box(34, 56, 556, 76), 18, "accent")

    def _show_match(self, online: OnlineMatch) -> None:
        with self._leaving_on_bad_art():
            self.navigator.show_alone(OnlinePlayScreen(self.navigator, self.driver, online))
            self.driver.on_start(online)

    @contextmanager
    def _leaving_on_bad_art(self) -> Iterator[None]:
        """Some damage to a picture shows only when it is first drawn."""
        try:
            yield
        except ModeError as error:
            self.navigator.title()
            self.profile.warn(f"The mode cannot be shown: {error.problems[0]}")


class GuestLobbyScreen(LobbyScreen):
    heading = "Lobby"
    room: Guest

    def rows(self) -> list[Row]:
        room = self.room
        rows = [Row("Mode", value=room.mode.title)] if room.mode else []
        rows += [Row(_seat_title(seat), value=who) for seat, who in room.lobby.seats]
        return [*([] if room.farewell else rows), Row("Leave", self.navigator.title)]

    def advice(self) -> str:
        room = self.room
        if room.farewell or room.problem:
            return room.farewell or f"You cannot play the host's mode: {room.problem}"
        if not room.is_connected:
            return "Connecting to the host..."
        return "The host will start the match." if room.mode else "Waiting to be let in..."


class HostLobbyScreen(LobbyScreen):
    heading = "Your lobby"
    room: Host

    def __init__(
        self, navigator: Navigator, backdrop: Backdrop, room: Host, invitation: Invitation
    ) -> None:
        super().__init__(navigator, backdrop, room)
        self._invitation = invitation
        self._has_ticket, self._trouble = False, ""
        self._lacks_relay = False  # Whether the ticket that was last copied did.
        self._usual_length = length_of(room.mode)

    def rows(self) -> list[Row]:
        room, seating = self.room, self.room.seating
        rows = [
            Row("Start", self.driver.start),
            Row(f"Copy the ticket ({_COPY_KEY.upper()})", self._copy_ticket),
            Row("Mode", self._pick_mode, room.mode.title),
        ]
        if (usual := self._usual_length) and (length := length_of(room.mode)):
            amounts, change = usual.choices(), self._set_length
            rows.append(choice(length.label, amounts, length.amount, change, "{:g}".format))
        people = [member for member in room.members if member.can_play]
        for seat, level in seating.levels.items():
            options: list[Member | str] = [it for it in people if seating.has_room(seat, it)]
            options += room.mode.ai_levels
            now, give = seating.people.get(seat, level), partial(seating.give, seat)
            rows.append(choice(_seat_title(seat), options, now, give, _player_title))
        for guest in room.guests.values():
            if not guest.is_admitted:
                rows.append(Row(f"Let {guest.name} in", partial(self._admit, guest)))
            rows.append(Row(f"Send {guest.name} away", partial(room.remove, guest)))
        return [*rows, Row("Leave", self.navigator.title)]

    def advice(self) -> str:
        room = self.room
        if not self._has_ticket:
            return self._trouble or "Making your ticket..."
        if asking := [each.name for each in room.asking]:
            return f"{' and '.join(asking)}, on your local network, would like to be let in."
        if room.guests:
            return room.obstacle or "Everyone is ready."
        has_relay = self._invitation.transport.has_relay
        reach = "" if has_relay else " With no relay, it may work only on your own network."
        return f"Copy the ticket, and send it to a friend. Whoever has it can join.{reach}"

    def on_update(self, delta_time: float) -> None:
        super().on_update(delta_time)
        if self._invitation.transport.is_ready and not (self._has_ticket or self._trouble):
            self._announce()
        if self._lacks_relay and self._invitation.transport.has_relay:
            self._lacks_relay = False
            self.profile.tell("A relay has answered. Copy the ticket again, and send that.", 10)

    def on_key(self, name: str) -> None:
        if name == _COPY_KEY:
            self._copy_ticket()
        else:
            super().on_key(name)

    def _announce(self) -> None:
        """On the local network."""
        try:
            address = self._invitation.transport.address()
        except OnlineError as error:
            self._trouble = str(error)
            return
        self._has_ticket = self.room.takes_requests = True
        self.navigator.on_leaving.callback(Announcement(self.room.me.name, address).close)

    def _admit(self, guest: Member) -> None:
        self.room.admit(guest)
        self.menu.focus(0)  # The row that takes this one's place would send them away.

    def _copy_ticket(self) -> None:
        if self._has_ticket:
            self.window.set_clipboard_text(str(self._invitation.ticket()))
            self._lacks_relay = not self._invitation.transport.address().relay_url()
        self.profile.tell("The ticket is copied." if self._has_ticket else self.advice())

    def _pick_mode(self) -> None:
        self.navigator.push(PickerScreen(self.navigator, self.backdrop, self._on_picked))

    def _on_picked(self, demo: Backdrop) -> None:
        self.navigator.back()
        if self._offer(demo.mode):
            self._usual_length = length_of(demo.mode)

    def _set_length(self, amount: float) -> None:
        assert self._usual_length
        mode, keys = self.room.mode, self._usual_length.keys
        others = [each for each in mode.settings if each.partition("=")[0] not in keys]
        try:
            self._offer(
                load_mode(Path(mode.files[0]), [*others, *self._usual_length.changes(amount)])
            )
        except ModeError as error:  # The file has changed since it was picked.
            self.profile.warn(str(error.problems[0]))

    def _offer(self, mode: Mode) -> bool:
        try:
            self.room.offer(mode, pack_of(mode))
        except OnlineError as error:
            self.profile.warn(str(error))
        return self.room.mode is mode


def _seat_title(seat: str) -> str:
    return f"{seat.replace('_', ' ').capitalize()} seat"


def _player_title(who: Member | str) -> str:
    return f"CPU {who}" if isinstance(who, str) else who.name
