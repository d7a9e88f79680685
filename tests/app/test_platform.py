"""What differs between systems, in a real window. `nox -s windows` runs these under Wine too."""

import subprocess
import sys

import pytest
from pytest import approx

from tests.support import probe, wine
from tests.support.desktop import Game, eventually, middle_of, virtual_screen

YELLOW = (255, 255, 0)
SOLO = "--mode", "solo", "--set", "entities.ball.serve.delay=600"
FOUR_PEOPLE = "--mode", "quad", "--set", "entities.ball.serve.delay=600"
FOUR_PEOPLE += tuple(f"--player={seat}=human" for seat in ("top", "left", "right"))
PAD_8, PAD_5, PAD_ENTER, NUM_LOCK = 80, 84, 104, 77  # X11 key codes

SET_RESOURCES = """
import ctypes, sys
from pyglet.libs.x11 import xlib
display, text = xlib.XOpenDisplay(None), sys.argv[1].encode()
name, kind = (xlib.XInternAtom(display, each, False) for each in (b"RESOURCE_MANAGER", b"STRING"))
data = (ctypes.c_ubyte * len(text))(*text)
xlib.XChangeProperty(display, xlib.XDefaultRootWindow(display), name, kind, 8, 0, data, len(text))
xlib.XCloseDisplay(display)
"""


@pytest.fixture(params=[str(wine.DPI)] if wine.PYTHON else ["144", "192.0"])
def start_on_a_laptop(request, start):
    """On a 1080p screen with scaling. Under Wine the whole desktop is one already."""
    if wine.PYTHON:
        yield start
        return
    with virtual_screen("1920x1080") as screen, pytest.MonkeyPatch.context() as patch:
        patch.setenv("DISPLAY", screen)
        resources = f"Xft.antialias:\t1\nXft.dpi:\t{request.param}\n"
        subprocess.run([sys.executable, "-c", SET_RESOURCES, resources], check=True)
        games = []
        yield lambda *arguments: games.append(Game(screen, *arguments)) or games[-1]
        assert [game.stop() for game in games] == [0] * len(games)


def paddle_place(game):
    """Where solo's paddle is drawn, as shares of the window's width and height."""
    picture = game.screenshot()
    top = picture.height * 9 // 10
    middle = middle_of(picture.crop((0, top, picture.width, picture.height)), YELLOW)
    return middle and (middle[0] / picture.width, (top + middle[1]) / picture.height)


def test_a_scaled_window_fits_the_screen_and_follows_keys_and_mouse(start_on_a_laptop, tmp_path):
    game = start_on_a_laptop(*SOLO)
    window = game.state.window
    assert window.size == ((960, 720) if wine.PYTHON and wine.DPI == 96 else (1152, 864))
    assert min(window.location) >= 0 and window.location[1] + window.size[1] <= 1000
    assert eventually(lambda: paddle_place(game)) == approx((0.5, 0.98), abs=0.01)

    game.xdotool("keydown", "Left")
    eventually(lambda: paddle_place(game)[0] == approx(50 / 640, abs=0.005))
    game.xdotool("keyup", "Left")
    game.point(300, 300)
    game.point(720, 300)
    eventually(lambda: paddle_place(game)[0] == approx(0.75, abs=0.005))
    game.screenshot().save(tmp_path / "screenshot-play.png")

    game.press("p")
    game.click_row("Settings")
    game.until(lambda state: state.screen == "Settings" and state.window.drawn)
    game.screenshot().save(tmp_path / "screenshot-settings.png")


def test_a_size_is_in_real_pixels_and_comes_back_after_full_screen(start_on_a_laptop, tmp_path):
    game = start_on_a_laptop(*SOLO, "--size", "801x601")
    before = game.state.window
    assert before.size == (801, 601)
    for _ in range(2):
        game.press("F11")
        game.until(lambda state: state.window.fullscreen and state.window.size == (1920, 1080))
        eventually(lambda: paddle_place(game) == approx((0.5, 0.98), abs=0.01))
        game.screenshot().save(tmp_path / "screenshot-full.png")
        game.focus()
        game.press("F11")
        game.until(lambda state: state.window.size == before.size and not state.window.fullscreen)
        eventually(lambda: paddle_place(game) == approx((0.5, 0.98), abs=0.01))
        game.focus()
    assert game.state.window.location == before.location


@probe.action
def split_the_screen(window) -> None:
    """Into two monitors, side by side."""
    from copy import copy

    left, right = copy(window.screen), copy(window.screen)
    left.width, right.x, right.width = 500, 500, 700
    window.display.get_screens = lambda: [left, right]


@pytest.mark.parametrize(("left", "monitor"), [(250, (0, 500)), (350, (500, 700))])
def test_full_screen_is_on_the_monitor_with_most_of_the_window(start, left, monitor):
    game = start(*SOLO, "--size", "400x300")
    game.do(split_the_screen)
    game.xdotool("windowmove", game.window, left, 200)
    game.until(lambda state: abs(state.window.location[0] - left) < 20)
    game.press("F11")
    window = game.until(lambda state: state.window.fullscreen).window
    assert (window.location[0], window.size[0]) == monitor


def test_the_number_pad_steers_player_4_with_num_lock_on_or_off(start):
    game = start(*FOUR_PEOPLE)
    at_rest = game.state.match.paddles
    for _ in range(2):
        game.press(PAD_8)
        game.until(lambda state: state.match.paddles["right"][1] > at_rest["right"][1] + 5)
        game.let_ticks_pass(10)
        game.press(PAD_5, NUM_LOCK)
        game.until(lambda state: state.match.paddles["right"] == approx(at_rest["right"]))
    game.press("Left")
    game.until(lambda state: state.match.paddles["top"][0] < at_rest["top"][0])


@pytest.mark.parametrize(
    ("keys", "name"),
    [
        ([PAD_8], "Num 8"),
        ([PAD_5], "Num 5"),
        ([PAD_ENTER], "Num enter"),
        (["KP_Divide"], "Num divide"),
        (["Home"], "Home"),
        (["semicolon"], "Semicolon"),
    ],
)
def test_a_key_has_one_name_on_every_system(start, keys, name):
    game = start()
    game.choose("Settings")
    game.choose("Keys")
    game.choose("Action")
    game.press(*keys)
    game.until(lambda state: state.rows[state.focused_row].value != "Press a key")
    assert ("Action", name) in game.rows()


@probe.action
def swap_interval(window) -> int:
    from pyglet.gl.wglext_arb import wglGetSwapIntervalEXT

    return wglGetSwapIntervalEXT()


@pytest.mark.skipif(not wine.PYTHON, reason="only on Windows does pyglet turn vsync off")
def test_a_window_waits_for_the_monitor(start):
    assert start(*SOLO).do(swap_interval) == 1
