"""The game loop: commands go in, ticks are played, and the court is drawn."""

from math import ceil

import arcade

from ecs_pong.app.input.people import People
from ecs_pong.app.inspector.inspector import Inspector
from ecs_pong.app.match.finale import Finale
from ecs_pong.app.match.game_session import GameSession
from ecs_pong.app.match.gif_saver import GIF_KEY
from ecs_pong.app.match.introduction import introduce
from ecs_pong.app.match.presenter import Presenter
from ecs_pong.app.screens.screen import Navigator, Screen
from ecs_pong.app.widgets.page import MIDDLE, Page
from ecs_pong.modes.theme import Theme
from ecs_pong.sim.ticker import Ticker
from ecs_pong.view.gl.geometry import Viewport

_MOUSE_BUTTONS = {arcade.MOUSE_BUTTON_LEFT: "left", arcade.MOUSE_BUTTON_RIGHT: "right"}
_RESUME_BEAT = 0.4  # Seconds for each of 3, 2, 1.
_SPECTATOR_SPEED = 3  # Once every person is out.


class PlayScreen(Screen):
    """Runs whole ticks from `on_update`, and draws between the last two from `on_draw`."""

    has_menu = False

    def __init__(
        self,
        navigator: Navigator,
        session: GameSession,
        needs_focus: bool,
        presenter: Presenter | None = None,
        people: People | None = None,
    ) -> None:
        super().__init__(navigator)
        self.session, self.match, self.mode = session, session.match, session.match.mode
        window, styles, devices = self.window, session.side_styles, session.plan.devices
        self.people = people or People(self.match, window.keys, window.gamepads.slots, devices)
        self.presenter = presenter or Presenter(window, session.scene, sides=styles)
        self.finale = Finale(window, self.presenter, session)
        self.inspector: Inspector | None = None
        self._needs_focus = needs_focus
        self._ticker = Ticker()
        self._resuming_in = 0.0
        window.keys.release_all()  # The key that started the match is not a move in it.

    def on_update(self, delta_time: float) -> None:
        if self._resuming_in > 0:
            self._resuming_in -= min(delta_time, _RESUME_BEAT)
            self.people.forget_presses()
        elif self.inspector:
            self.inspector.run(self._ticks_in(delta_time), delta_time)
        elif self.session.is_waiting:
            self.session.is_waiting = not self.people.has_input
        elif self.match.finished:
            self.session.end()  # At once, so that quitting during the slow motion loses nothing.
            self.idle(delta_time)
            if self.finale.is_ready_for_results:
                self.show_results()
        else:
            self.finale.wait(delta_time)
            for _ in range(self._ticks_in(delta_time)):
                self.tick()

    def tick(self) -> None:
        self.session.tick(self.people.commands())
        self.presenter.advance()

    def draw(self, page: Page) -> None:
        if self.inspector:
            self.inspector.draw(page)
        elif self.finale.is_rerunning:
            self.finale.draw_rerun(page)
        else:
            self.draw_court()
            self.draw_overlay(page)
            introduce(self.session, self.people, page, self._court_pixels())
            if self._resuming_in > 0:
                with page.drawing():
                    beat = ceil(self._resuming_in / _RESUME_BEAT)
                    page.write(str(beat), complex(MIDDLE, 360), 120)

    def draw_court(self) -> None:
        self.presenter.render.process(self.court_area, self.interpolation)

    def draw_overlay(self, page: Page) -> None:
        """For a subclass to draw over the match."""

    @property
    def court_area(self) -> Viewport:
        """The part of the window that the court is fitted into."""
        return self.window.area

    @property
    def interpolation(self) -> float:
        return self._ticker.interpolation

    @property
    def theme(self) -> Theme:
        return self.presenter.theme

    @property
    def is_frozen(self) -> bool:
        """Whether nothing on the court moves while a menu is in front of it."""
        return not self.match.finished or self.finale.is_still

    def idle(self, seconds: float) -> None:
        """Behind a menu only the last effects of a finished match go on."""
        if self.match.finished:
            self.finale.update(seconds)
        else:
            self.finale.wait(seconds)
        if not self.is_frozen:
            for _ in range(self._ticker.ticks_in(seconds)):
                self.tick()

    def on_show_view(self) -> None:
        self.people.bind_keys(self.profile.settings)
        self.people.forget_presses()
        self.window.set_mouse_visible(self.inspector is not None)

    def on_hide_view(self) -> None:
        self.people.mouse.release_all()
        self.window.set_mouse_visible(True)

    def pause(self) -> None:
        if not self.match.finished:
            self._resuming_in = 3 * _RESUME_BEAT
            self.navigator.open("pause", self)

    def show_results(self) -> None:
        self.navigator.open("results", self)

    def toggle_inspector(self) -> None:
        if self.inspector:
            self.inspector.close()
            self.inspector = None
        else:
            self.inspector = Inspector(self.session, self.presenter, self.people.commands)
            self.session.is_waiting = False
        self.on_show_view()

    def on_key(self, name: str) -> None:
        bound = self.profile.settings.bindings()["game"]
        if self.finale.is_rerunning and name == GIF_KEY:
            self.finale.save_gif()
            return
        self.finale.note_press()
        if name == bound["inspector"] and not self.finale.has_begun:
            self.toggle_inspector()
        elif self.inspector and self.inspector.on_key(name):
            self.window.keys.cancel(name)  # It is not a move, but other keys stay down.
        elif name in (bound["pause"], "escape"):
            self.on_intent("back")

    def on_intent(self, intent: str) -> None:
        self.finale.note_press()
        if intent in ("start", "back"):
            if self.inspector and self.match.finished:
                self.toggle_inspector()
            self.pause()

    def on_pointer(self, place: complex, clicked: bool) -> None:
        if self.inspector and clicked:
            self.inspector.on_click(place)
        elif clicked:
            self.finale.note_press()
            self.people.mouse.press("left")

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> bool:
        if button == arcade.MOUSE_BUTTON_MIDDLE:
            self.on_intent("back")
        elif button == arcade.MOUSE_BUTTON_RIGHT and self.people.uses_right_click:
            self.finale.note_press()
            self.people.mouse.press("right")
        else:
            super().on_mouse_press(x, y, button, modifiers)
        return True

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        if not self.inspector:
            court = self.mode.court
            place = self._court_pixels().to_units(x, y, court.width, court.height)
            self.people.mouse.point_at(place)

    def on_mouse_leave(self, x: int, y: int) -> None:
        self.on_mouse_motion(x, y, 0, 0)  # A flick can leave with no motion near the edge.

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.people.mouse.release(_MOUSE_BUTTONS.get(button, ""))

    def on_scroll(self, place: complex, rows: int) -> None:
        if self.inspector:
            self.inspector.on_scroll(place, rows)

    def on_focus_lost(self) -> None:
        if self._needs_focus:
            self.pause()

    def on_pad_lost(self, slot: int) -> None:
        if self.people.uses_pad(slot):
            self.pause()
            self.profile.tell("A gamepad was unplugged.")

    def _ticks_in(self, seconds: float) -> int:
        """At the game speed in the settings."""
        percent = self.profile.settings.speed
        self.session.slowest = min(self.session.slowest, percent)
        speed = percent / 100 * (_SPECTATOR_SPEED if self.people.are_all_out else 1)
        return self._ticker.ticks_in(seconds, speed)

    def _court_pixels(self) -> Viewport:
        return self.presenter.render.viewport(self.court_area)
