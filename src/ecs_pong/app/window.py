"""The one window. It owns the devices and the drawing tools, and shows one screen at a time."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol, cast

import arcade
import pyglet

from ecs_pong.app.input.gamepads import Gamepads
from ecs_pong.app.input.keyboard import Buttons, name_of
from ecs_pong.app.profile import Profile
from ecs_pong.app.widgets.page import Page
from ecs_pong.modes import ModeError
from ecs_pong.modes.theme import Theme
from ecs_pong.view.audio.sound import Speaker
from ecs_pong.view.gl.geometry import Viewport
from ecs_pong.view.gl.graphics import Graphics
from ecs_pong.view.platform.file_drops import DropWindow
from ecs_pong.view.platform.icon import window_icon

_DEFAULT_REFRESH_RATE = 60
_FOCUS_GRACE = 0.05  # Seconds. A window can lose the focus for an instant as it opens.
_AT_ONCE = 1e-4  # seconds


class Showing(Protocol):
    """What the window asks of the screen that it shows."""

    @property
    def theme(self) -> Theme: ...
    @property
    def is_still(self) -> bool: ...
    def on_intent(self, intent: str) -> None: ...
    def on_focus_lost(self) -> None: ...
    def on_pad_lost(self, slot: int) -> None: ...
    def on_quit(self) -> None: ...


class GameWindow(DropWindow):
    def __init__(self, profile: Profile, size: tuple[int, int], vsync: bool = True) -> None:
        self.profile = profile
        self.keys = Buttons()
        self.needs_redraw = True
        """Whether something has happened that a still screen must be drawn again for."""
        self.reload_error = ""
        """Why a watched mode could not be loaded. It is shown over every screen until cleared."""
        self.before_closing: list[Callable[[], None]] = []
        """Work that needs the window, and is completed before it closes."""
        self.is_art_stale = self.is_minimised = False
        super().__init__(
            *size,
            title="ecs-pong",
            resizable=True,
            antialiasing=False,  # The art is smooth already, and multisampling is slow.
            vsync=vsync,
            update_rate=_AT_ONCE,
            draw_rate=_AT_ONCE,
            enable_polling=False,
        )
        self._match_refresh_rate()
        self.graphics = Graphics(self.ctx)
        self.speaker = Speaker(profile.warn)
        self.gamepads = Gamepads(self._on_pad_intent, self._on_pad_lost, profile.warn)
        self.gamepads.start()
        self._apply_settings()

    @property
    def showing(self) -> Showing:
        return cast(Showing, self.current_view)

    @property
    def area(self) -> Viewport:
        return Viewport(0, 0, max(1, self.width), max(1, self.height))

    def page(self) -> Page:
        return Page(self.graphics, self.showing.theme, self.area)

    def change_settings(self, **changes: Any) -> None:
        self.profile.change(**changes)
        self._apply_settings()

    def _apply_settings(self) -> None:
        settings = self.profile.settings
        self.speaker.volume = settings.volume / 100
        pyglet.clock.schedule_once(self._fit_screen, 0)  # After pyglet has finished with the key.

    def forget_stale_art(self) -> None:
        """Call when no match needs the old pictures and sounds."""
        if self.is_art_stale:
            self.is_art_stale = False
            self.graphics.pictures.clear_cache()
            self.speaker.clear_cache()
            with suppress(ModeError):  # An old mode's theme may have gone with it.
                self.profile.reload_themes()

    def take_shortcut(self, name: str | None, modifiers: int) -> bool:
        """Handle a key that works on every screen. False if it is not one."""
        bound = self.profile.settings.bindings()["game"]
        if name == bound["fullscreen"] or (name == "enter" and modifiers & arcade.key.MOD_ALT):
            self.change_settings(fullscreen=not self.fullscreen)
        elif name == bound["mute"]:
            self.speaker.toggle_mute()
            self.profile.tell("Sound off" if self.speaker.muted else "Sound on", 1.5)
        else:
            return False
        return True

    def draw(self, dt: float) -> None:
        """A screen on which nothing moves is drawn only when something happens."""
        if not self.is_minimised and (self.needs_redraw or not self.showing.is_still):
            super().draw(dt)
            self.needs_redraw = False

    def dispatch_event(self, event_type: str, *args: Any) -> Any:
        self.needs_redraw = self.needs_redraw or event_type not in ("on_update", "on_fixed_update")
        return super().dispatch_event(event_type, *args)

    def on_update(self, delta_time: float) -> None:
        self.needs_redraw = self.needs_redraw or bool(self.profile.notices)
        self.profile.age_notices(delta_time)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.keys.release(name_of(symbol) or "")

    def on_deactivate(self) -> None:
        self._release_keys()
        pyglet.clock.schedule_once(self._lose_focus, _FOCUS_GRACE)

    def on_activate(self) -> None:
        pyglet.clock.unschedule(self._lose_focus)

    def on_hide(self) -> None:
        self.is_minimised = True
        self.on_deactivate()

    def on_show(self) -> None:
        self.is_minimised = False

    def on_close(self) -> None:
        self.showing.on_quit()
        super().on_close()

    def close(self) -> None:
        for finish in list(self.before_closing):
            finish()
        super().close()

    def _create(self) -> None:
        """pyglet calls this again on entering or leaving full screen, which loses the icon."""
        super()._create()
        self.set_icon(window_icon())

    def _lose_focus(self, _: float) -> None:
        if not self.closed:
            self.showing.on_focus_lost()

    def _fit_screen(self, _: float) -> None:
        if self.profile.settings.fullscreen != self.fullscreen and not self.closed:
            self.set_fullscreen(not self.fullscreen, self.monitor())
            self._match_refresh_rate()
            self._release_keys()

    def _on_pad_intent(self, intent: str) -> None:
        self.needs_redraw = True
        self.showing.on_intent(intent)

    def _on_pad_lost(self, slot: int) -> None:
        self.showing.on_pad_lost(slot)

    def _release_keys(self) -> None:
        """A key that goes up in another window sends this one no release."""
        self.keys.release_all()
        self.forget_held_keys()

    def _match_refresh_rate(self) -> None:
        """Updates are capped at the monitor's rate, and each of them is drawn."""
        rate = getattr(self.screen.get_mode(), "rate", None)
        self.set_update_rate(1 / (rate if rate and 30 <= rate <= 500 else _DEFAULT_REFRESH_RATE))
