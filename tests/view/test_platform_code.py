"""The macOS code, against stand-ins for Cocoa and pyglet's own table of keys; and the advice."""

import runpy
import signal
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from ecs_pong.view.platform.display import DisplayError, opening_a_window


class StandInWindow:
    closed = False

    def __init__(self):
        self.events = []

    def dispatch_event(self, name):
        if name == "on_update":
            raise KeyboardInterrupt
        self.events.append(name)


@pytest.fixture
def mac(display, monkeypatch):
    """The platform module as macOS loads it, and a window of its class."""
    import pyglet

    from ecs_pong.view.platform import window as platform

    keys = runpy.run_path(str(Path(pyglet.__file__).parent / "libs/darwin/quartzkey.py"))
    view = SimpleNamespace(
        getSymbol=lambda event: (
            keys["keymap"].get(event.keyCode()) or keys["charmap"].get(event.typed.upper())
        )
    )
    app, methods = MagicMock(), {}
    delegate = app._AppDelegate_Implementation._AppDelegate
    delegate.method = lambda _: lambda method: methods.update({method.__name__: method})
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "pyglet.libs.darwin.cocoapy", MagicMock())
        patch.setitem(sys.modules, "pyglet.app.cocoa", app)
        patch.setitem(sys.modules, "pyglet.window.cocoa.pyglet_view", view)
        patch.setattr("arcade.Window", StandInWindow)
        patch.setattr(pyglet.options, "dpi_scaling", pyglet.options.dpi_scaling)
        patch.setattr(sys, "platform", "darwin")
        window = runpy.run_path(platform.__file__)["PlatformWindow"]()

    def name_of_key(place, typed):
        from ecs_pong.app.input.keyboard import name_of

        return name_of(view.getSymbol(SimpleNamespace(keyCode=lambda: keys[place], typed=typed)))

    return SimpleNamespace(window=window, methods=methods, name_of_key=name_of_key)


def test_on_macos_every_letter_and_digit_works_on_a_russian_layout(mac):
    for name in "abcdefghijklmnopqrstuvwxyz0123456789":
        assert mac.name_of_key(f"QZ_{name}", "ж") == name


@pytest.mark.parametrize(
    ("place", "typed", "name"),
    [
        ("QZ_w", "z", "z"),
        ("QZ_w", "'", "w"),
        ("QZ_1", "!", "1"),
        ("QZ_SEMICOLON", "ö", "semicolon"),
        ("QZ_BACKQUOTE", "ё", "grave"),
        ("QZ_KP5", "5", "num_5"),
        ("QZ_RETURN", "\r", "enter"),
    ],
)
def test_on_macos_only_latin_letters_go_by_what_they_type(mac, place, typed, name):
    assert mac.name_of_key(place, typed) == name


def test_on_macos_cmd_q_closes_the_window_and_does_not_end_the_process(mac):
    terminate_now = mac.methods["applicationShouldTerminate_"](object(), object())
    assert (mac.window.events, terminate_now) == (["on_close"], 0)


def test_on_macos_ctrl_c_closes_the_window(mac):
    mac.window.dispatch_event("on_update")
    assert mac.window.events == ["on_close"]


def test_importing_pyglet_does_not_take_ctrl_c_from_the_program(monkeypatch):
    def import_as_on_macos(_):
        signal.signal(signal.SIGINT, print)

    monkeypatch.setattr("ecs_pong.view.platform.display.import_module", import_as_on_macos)
    before = signal.getsignal(signal.SIGINT)
    with opening_a_window():
        assert signal.getsignal(signal.SIGINT) is before


@pytest.mark.parametrize(
    ("system", "advice"), [("linux", "apt install"), ("win32", "driver"), ("darwin", "SSH")]
)
def test_the_advice_for_a_missing_display_fits_the_system(display, monkeypatch, system, advice):
    monkeypatch.setattr("ecs_pong.view.platform.display.sys", SimpleNamespace(platform=system))
    with pytest.raises(DisplayError) as caught, opening_a_window():
        raise OSError("no display")
    assert advice in str(caught.value)
    assert ("apt" in str(caught.value)) == (system == "linux")


def test_windows_plays_sound_through_directsound(monkeypatch):
    import pyglet

    from ecs_pong.view.platform import display

    monkeypatch.setattr(display, "_import_platform_code", lambda: None)
    monkeypatch.setattr(display.sys, "platform", "win32")
    monkeypatch.setattr(display.os, "environ", {})
    monkeypatch.setattr(pyglet.options, "audio", ("xaudio2",))
    with display.opening_a_window():
        assert pyglet.options.audio == ("directsound", "silent")
        assert display.os.environ == {"ARCADE_SOUND_BACKENDS": "directsound,silent"}
