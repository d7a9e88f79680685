"""The one window. It owns the devices and the drawing tools, and shows one screen at a time."""

from typing import TYPE_CHECKING, Any

import arcade
import pyglet

from ecs_pong.app.input.gamepads import Gamepads
from ecs_pong.app.input.keyboard import X11_KEYS, Keyboard, name_of
from ecs_pong.app.profile import Profile
from ecs_pong.app.ui import Page
from ecs_pong.view.geometry import Viewport
from ecs_pong.view.kit import Kit
from ecs_pong.view.sound import Speaker

if TYPE_CHECKING:
    from ecs_pong.app.screens.screen import Screen

_USUAL_REFRESH_RATE = 60
_FOCUS_GRACE = 0.05  # Seconds. A window can lose the focus for an instant as it opens.
_AT_ONCE = 1e-4  # seconds


class GameWindow(arcade.Window):
    def __init__(self, profile: Profile, size: tuple[int, int], vsync: bool = True) -> None:
        self.profile = profile
        self.keys = Keyboard()
        self.stale = True
        """Whether something has happened that a still screen must be drawn again for."""
        self.complaint = ""
        """Shown over every screen until it is cleared."""
        self._minimised = False
        self._size_before = size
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
        # Updates are capped at the display's rate, and each of them is drawn.
        self.set_update_rate(1 / self._refresh_rate())
        self.kit = Kit(self.ctx)
        self.speaker = Speaker(profile.warn)
        self.gamepads = Gamepads(self._on_pad_intent, lambda slot: self.showing.on_pad_lost(slot))
        self.gamepads.start_looking()
        self.apply_settings()

    @property
    def showing(self) -> "Screen":
        screen: Any = self.current_view
        return screen  # type: ignore[no-any-return]

    @property
    def area(self) -> Viewport:
        return Viewport(0, 0, max(1, self.width), max(1, self.height))

    def page(self) -> Page:
        return Page(self.kit, self.showing.theme, self.area)

    def change_settings(self, **changes: Any) -> None:
        self.profile.change(**changes)
        self.apply_settings()

    def apply_settings(self) -> None:
        settings = self.profile.settings
        self.speaker.volume = settings.volume / 100
        pyglet.clock.schedule_once(self._fit_screen, 0)  # After pyglet has finished with the key.

    def take_shortcut(self, name: str | None, modifiers: int) -> bool:
        """See to a key that works on every screen. False if it is not one."""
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
        if not self._minimised and (self.stale or not self.showing.is_still):
            super().draw(dt)
            self.stale = False

    def dispatch_event(self, event_type: str, *args: Any) -> Any:
        self.stale = self.stale or event_type not in ("on_update", "on_fixed_update")
        return super().dispatch_event(event_type, *args)

    def on_update(self, delta_time: float) -> None:
        self.stale = self.stale or bool(self.profile.notices)
        self.profile.age_notices(delta_time)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.keys.release(name_of(symbol) or "")

    def on_deactivate(self) -> None:
        self._let_go()
        pyglet.clock.schedule_once(self._lose_attention, _FOCUS_GRACE)

    def on_activate(self) -> None:
        pyglet.clock.unschedule(self._lose_attention)

    def on_hide(self) -> None:
        self._minimised = True
        self.on_deactivate()

    def on_show(self) -> None:
        self._minimised = False

    def on_close(self) -> None:
        self.showing.on_quit()
        super().on_close()

    def _lose_attention(self, _: float) -> None:
        if not self.closed:
            self.showing.on_attention_lost()

    def _fit_screen(self, _: float) -> None:
        if self.profile.settings.fullscreen != self.fullscreen and not self.closed:
            if self.fullscreen:
                self.set_fullscreen(False)
                self.set_size(*self._size_before)
            else:
                self._size_before = self.area[2:]
                self.set_fullscreen(True)
            self._let_go()

    def _on_pad_intent(self, intent: str) -> None:
        self.stale = True
        self.showing.on_intent(intent)

    def _let_go(self) -> None:
        """A key that goes up elsewhere sends no release, and pyglet drops its next press."""
        self.keys.release_all()
        getattr(self, "pressed_keys", set()).clear()

    def _refresh_rate(self) -> float:
        rate = getattr(self.screen.get_mode(), "rate", None)
        return float(rate) if rate and 30 <= rate <= 500 else _USUAL_REFRESH_RATE

    def _event_text_symbol(self, event: Any) -> tuple[str | None, int]:
        """Called on X11 alone. Any main key that is not a Latin letter goes by its place.

        So Hebrew's W key is not an apostrophe, and a digit is the same key with Shift as without.
        """
        text, symbol = super()._event_text_symbol(event)
        code = event.xkey.keycode
        if code in X11_KEYS and not arcade.key.A <= (symbol or 0) <= arcade.key.Z:
            symbol = pyglet.window.key.user_key(code)
        return text, symbol
