from collections.abc import Callable
from math import ceil

import arcade

from ecs_pong.app.finale import Finale
from ecs_pong.app.game_session import GameSession
from ecs_pong.app.gif_saver import GIF_KEY
from ecs_pong.app.input.people import People
from ecs_pong.app.inspector.inspector import Inspector
from ecs_pong.app.introduction import introduce
from ecs_pong.app.presenter import Presenter
from ecs_pong.app.screens.screen import Navigator, Screen
from ecs_pong.app.ui import MIDDLE, Page
from ecs_pong.modes.theme import Theme
from ecs_pong.sim.command import Command
from ecs_pong.sim.ticker import Ticker
from ecs_pong.view.geometry import Viewport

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
        self.presenter = presenter or Presenter(
            self.window, session.scene, sides=session.side_styles
        )
        self.finale = Finale(self.window, self.presenter, self.mode.name)
        self.overlays: list[Callable[[Page], None]] = []
        """Each draws on the page, over the match."""
        self.people = people or People(self.match, session.plan.devices, self.profile.settings)
        self.inspector: Inspector | None = None
        self._needs_focus = needs_focus
        self._ticker = Ticker()
        self._resuming_in = 0.0
        self.window.keys.release_all()  # The key that started the match is not a move in it.

    @property
    def theme(self) -> Theme:
        return self.presenter.theme

    @property
    def court_area(self) -> Viewport:
        """The part of the window that the court is fitted into."""
        return self.window.area

    @property
    def is_frozen(self) -> bool:
        return not self.match.finished or self.finale.is_still

    @property
    def interpolation(self) -> float:
        return self._ticker.interpolation

    def on_show_view(self) -> None:
        self.people.rebind(self.profile.settings)
        self.people.forget_presses(self.window.keys, self.window.gamepads.slots)
        self.window.set_mouse_visible(self.inspector is not None)

    def on_hide_view(self) -> None:
        self.people.mouse.release_all()
        self.window.set_mouse_visible(True)

    def on_update(self, delta_time: float) -> None:
        if self._resuming_in > 0:
            self._resuming_in -= min(delta_time, _RESUME_BEAT)
            self.people.forget_presses(self.window.keys, self.window.gamepads.slots)
        elif self.inspector:
            self.inspector.run(self._ticker.ticks_in(delta_time, self._speed()), delta_time)
        elif self.session.is_waiting:
            pads = self.window.gamepads.slots
            self.session.is_waiting = not self.people.has_input(self.window.keys, pads)
        elif self.match.finished:
            self.navigator.end_match()  # Saving waits for nothing.
            self.idle(delta_time)
            if self.finale.is_ready_for_results:
                self.navigator.open("results", self)
        else:
            self.finale.wait(delta_time)
            for _ in range(self._ticker.ticks_in(delta_time, self._speed())):
                self.tick()

    def tick(self) -> None:
        self.session.tick(self.commands())
        self.presenter.advance()

    def commands(self) -> dict[str, Command]:
        return self.people.commands(self.window.keys, self.window.gamepads.slots)

    def idle(self, seconds: float) -> None:
        """Behind a menu only the last effects of a finished match go on."""
        if self.match.finished:
            self.finale.update(seconds)
        else:
            self.finale.wait(seconds)
        if not self.is_frozen:
            for _ in range(self._ticker.ticks_in(seconds)):
                self.tick()

    def draw(self, page: Page) -> None:
        if self.inspector:
            self.inspector.draw(page)
            return
        if self.finale.is_rerunning:
            self.finale.draw_rerun(page)
            return
        self.draw_court()
        for overlay in self.overlays:
            with page.drawing():
                overlay(page)
        introduce(self.session, self.people, page, self._court_pixels())
        if self._resuming_in > 0:
            with page.drawing():
                page.write(str(ceil(self._resuming_in / _RESUME_BEAT)), complex(MIDDLE, 360), 120)

    def draw_court(self) -> None:
        self.presenter.render.process(self.court_area, self.interpolation)

    def pause(self) -> None:
        if not self.match.finished:
            self._resuming_in = 3 * _RESUME_BEAT
            self.navigator.open("pause", self)

    def on_key(self, name: str) -> None:
        bound = self.profile.settings.bindings()["game"]
        if self.finale.is_rerunning and name == GIF_KEY:
            self.finale.save_gif()
            return
        self.finale.note_press()
        if name == bound["inspector"] and not self.finale.has_begun:
            self.toggle_inspector()
        elif self.inspector and self.inspector.on_key(name):
            self.window.keys.release_all()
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
            self.people.point_at(self._court_pixels().to_units(x, y, court.width, court.height))

    def on_mouse_leave(self, x: int, y: int) -> None:
        self.on_mouse_motion(x, y, 0, 0)  # A flick can leave with no motion near the edge.

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.people.mouse.release(_MOUSE_BUTTONS.get(button, ""))

    def on_scroll(self, place: complex, rows: int) -> None:
        if self.inspector:
            self.inspector.on_scroll(place, rows)

    def on_attention_lost(self) -> None:
        if self._needs_focus:
            self.pause()

    def on_pad_lost(self, slot: int) -> None:
        if self.people.uses_pad(slot):
            self.pause()
            self.profile.tell("A gamepad was unplugged.")

    def _speed(self) -> float:
        percent = self.profile.settings.speed
        self.session.slowest = min(self.session.slowest, percent)
        everyone_out = self.people.seated and self.people.sides.isdisjoint(
            self.match.game.standing()
        )
        return percent / 100 * (_SPECTATOR_SPEED if everyone_out else 1)

    def _court_pixels(self) -> Viewport:
        return self.presenter.render.viewport(self.court_area)

    def toggle_inspector(self) -> None:
        if self.inspector:
            self.inspector.close()
            self.inspector = None
        else:
            self.inspector = Inspector(self.session, self.presenter, self.commands)
        self.on_show_view()
