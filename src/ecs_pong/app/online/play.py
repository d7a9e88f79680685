"""An online match on the screen. Its ticks come from the room, so nothing here can hold it up."""

from ecs_pong.app.input.people import People
from ecs_pong.app.match.game_session import GameSession
from ecs_pong.app.match.plan import Plan
from ecs_pong.app.match.presenter import Presenter
from ecs_pong.app.online.driver import RoomDriver
from ecs_pong.app.online.results import OnlineResultsScreen, save_if_cut_short
from ecs_pong.app.screens.pause import PauseScreen
from ecs_pong.app.screens.play import PlayScreen
from ecs_pong.app.screens.screen import Navigator
from ecs_pong.app.widgets.menu import Row
from ecs_pong.app.widgets.page import HEIGHT, WIDTH, Box, Page
from ecs_pong.net.host import Host
from ecs_pong.net.netcode.online_match import WARN_AFTER, OnlineMatch
from ecs_pong.net.netcode.online_scene import OnlineScene
from ecs_pong.net.netcode.rollback import INPUT_DELAY
from ecs_pong.net.seating import Member
from ecs_pong.sim.command import REST, Command
from ecs_pong.view.court.styles import SideStyle
from ecs_pong.view.gl.geometry import Viewport

_SLOW_ROUND_TRIP = 0.2  # Seconds. From here on, corrections are easy to see.
_HIGH_LOSS = 0.12
_WIDEST_NEWS = 620
_STRIP = 28  # The height of the line below the court, in a page's units.


class OnlinePlayScreen(PlayScreen):
    def __init__(self, navigator: Navigator, driver: RoomDriver, online: OnlineMatch) -> None:
        profile, rollback = navigator.window.profile, online.rollback
        match, own = rollback.confirmed, [online.seat] if online.seat else []
        session = GameSession(profile, Plan(match.mode), navigator.record_file(), match, own)
        session.keep_result = lambda: save_if_cut_short(session, online)  # It sets no high score.
        for seat, name in online.start.names.items():
            session.side_styles.setdefault(match.mode.seats[seat].side, SideStyle(name=name))
        self.driver, self.online = driver, online
        self._shown = OnlineScene(rollback, session.scene)
        presenter = Presenter(navigator.window, self._shown.scene, sides=session.side_styles)
        keys, pads = navigator.window.keys, navigator.window.gamepads.slots
        people = People(rollback.predicted, keys, pads, {}, [*session.names], INPUT_DELAY)
        super().__init__(navigator, session, False, presenter, people)
        session.listeners.append(self._shown.note_confirmed)
        rollback.on_confirmed, online.on_tick = session.follow, self._on_tick
        if online.seat:
            online.players[online.seat] = self._own_command

    @property
    def is_frozen(self) -> bool:
        return self.online.is_over and super().is_frozen

    @property
    def interpolation(self) -> float:
        return super().interpolation if self.online.is_over else self.online.interpolation

    def on_update(self, delta_time: float) -> None:
        self.idle(delta_time)
        if self.online.is_over and (self.finale.is_ready_for_results or not self.match.finished):
            self.navigator.push(OnlineResultsScreen(self.navigator, self, self.driver, self.online))

    def idle(self, seconds: float) -> None:
        if self.online.is_over:
            super().idle(seconds)
        else:
            self.finale.wait(seconds)

    def tick(self) -> None:
        """Only once the match is over, for its last effects."""
        self._shown.scene.cues = []
        self.presenter.advance()

    @property
    def court_area(self) -> Viewport:
        """News of the link goes below the court, so that it never covers play."""
        area = self.window.area
        strip = area.fitted(WIDTH, HEIGHT).height * _STRIP // HEIGHT
        return area._replace(y=area.y + strip, height=max(1, area.height - strip))

    def draw_overlay(self, page: Page) -> None:
        with page.drawing_anywhere(1.0) as window:
            self._draw_link(page, window._replace(height=_STRIP))

    def on_show_view(self) -> None:
        super().on_show_view()
        self.driver.is_court_shown = not self.online.is_over

    def on_hide_view(self) -> None:
        super().on_hide_view()
        self.driver.is_court_shown = False

    def pause(self) -> None:
        if not self.online.is_over:
            self.navigator.push(OnlineMenuScreen(self.navigator, self))

    def toggle_inspector(self) -> None:
        self.profile.tell("The inspector cannot be used in an online match.")

    def _own_command(self) -> Command:
        is_in_front = self.window.current_view is self
        return self.people.commands()[self.online.seat or ""] if is_in_front else REST

    def _on_tick(self) -> None:
        self._shown.update()
        self.presenter.advance()
        if self.online.is_over:
            self.driver.is_court_shown = False
            self.session.end()

    def _draw_link(self, page: Page, strip: Box) -> None:
        online, words = self.online, ["Watching"] * (not self.online.seat)
        if online.is_over:
            return
        if online.silence > WARN_AFTER and not online.is_host:
            warning = "Waiting for the host"
        elif online.held_up_for > WARN_AFTER and online.awaited:
            warning = f"Waiting for {' and '.join(online.start.names[it] for it in online.awaited)}"
        elif online.loss > _HIGH_LOSS:
            warning = f"Bad link: {online.loss:.0%} of packets are lost"
        else:
            warning = self.driver.news or "Slow link" * (online.round_trip > _SLOW_ROUND_TRIP)
        if online.round_trip:
            words.append(f"{round(online.round_trip * 200) * 5 or 1} ms")  # It would flicker.
        right = strip.centre + strip.width / 2 - 16
        page.write("   ".join(words), right, 15, "quiet", "right", font="plain")
        if warning:
            width = min(page.graphics.text_renderer.width(warning, 16, "plain"), _WIDEST_NEWS)
            page.card(strip.inset((strip.width - width) / 2 - 18, 2), "accent", 0.9, 12)
            page.write(warning, strip.centre, 16, "background", room=_WIDEST_NEWS, font="plain")


class OnlineMenuScreen(PauseScreen):
    title = "Play goes on"
    backdrop: OnlinePlayScreen

    def rows(self) -> list[Row]:
        room = self.backdrop.driver.room
        rows = [self.link("Settings", "settings")]
        if isinstance(room, Host):
            if asking := room.asking:
                rows.insert(
                    0, Row(f"Let {asking[0].name} in", lambda: self._admit(room, asking[0]))
                )
            rows.append(Row("Stop the match", room.stop))
        return [Row("Resume", self.back), *rows, Row("Leave", self.navigator.title)]

    def _admit(self, room: Host, guest: Member) -> None:
        room.admit(guest)
        self.back()

    def on_update(self, delta_time: float) -> None:
        super().on_update(delta_time)
        if self.backdrop.online.is_over:
            self.back()
