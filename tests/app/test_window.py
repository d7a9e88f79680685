"""The real program, in a real window, with real key presses."""

import os
import subprocess
from ctypes.util import find_library

import numpy as np
import pytest
from pytest import approx

from tests.support import probe
from tests.support.desktop import Game, eventually, middle_of, virtual_screen
from tests.support.sheets import GREEN, RED, strip

YELLOW = (255, 255, 0)
WAITING = "--set", "entities.ball.serve.delay=600"  # So that the match cannot end meanwhile.


def paddle_pixel(game):
    picture = game.screenshot()
    return middle_of(picture.crop((0, picture.height - 20, picture.width, picture.height)), YELLOW)


def test_a_match_that_opens_under_the_pointer_serves_by_itself_and_is_heard(
    desktop, write, monkeypatch, home
):
    """OpenAL can mix into a file, in place of a sound card."""
    write(home / "settings.toml", "music = 0")  # It is as loud on the right as on the left.
    heard = write("heard.wav", "")
    monkeypatch.setenv("ALSOFT_DRIVERS", "wave")
    monkeypatch.setenv(
        "ALSOFT_CONF", str(write("alsoft.conf", f"sample-type=int16\n[wave]\nfile={heard}"))
    )
    with virtual_screen() as fresh:
        game = Game(fresh, "--mode", "solo", left_alone=True)
        game.until(lambda state: state.match.tick > 110)
        assert game.stop() == 0
    if find_library("openal") or os.environ.get("CI"):
        left, right = (
            np.frombuffer(heard.read_bytes()[-40_000 * 4 :], "<i2").reshape(-1, 2).std(axis=0)
        )
        assert left > 2 * right > 0, "the serve is from the left"


def test_held_keys_move_the_paddle_on_the_screen(start):
    game = start("--mode", "solo", "--size", "640x480", *WAITING)
    eventually(lambda: paddle_pixel(game))
    assert paddle_pixel(game)[0] == approx(320, abs=2)
    game.xdotool("keydown", "Left")
    eventually(lambda: paddle_pixel(game)[0] == approx(50, abs=2))
    game.press("Right")
    game.let_ticks_pass(20)
    assert game.place("bottom")[0] == 50
    game.xdotool("keyup", "Left", "keydown", "d")
    eventually(lambda: paddle_pixel(game)[0] == approx(590, abs=2))
    game.xdotool("keyup", "d")


def test_letter_keys_work_on_any_layout_and_with_caps_lock(start, display):
    game = start("--mode", "versus", *WAITING)
    try:
        for layout, extra in (
            ("ru", []),
            ("rs", []),
            ("fr", []),
            ("il", []),
            ("us", ["Caps_Lock"]),
        ):
            subprocess.run(["setxkbmap", "-display", display, layout], check=True)
            for code, height in ((25, 258), (39, 240)):  # Where W and S are on a US keyboard.
                game.press(*extra, code)
                game.until(lambda state, y=height: abs(state.match.paddles["left"][1] - y) < 0.5)
    finally:
        subprocess.run(["setxkbmap", "-display", display, "us"], check=True)


@pytest.mark.parametrize("key", ["p", "Escape"])
def test_nothing_changes_during_a_pause(start, key):
    game = start("--mode", "ai", "--set", "match.first_to=99")
    game.until(lambda state: state.match.tick > 95)
    game.press(key)
    game.expect("Pause")
    game.until(lambda state: state.window.drawn)
    digest, picture = game.do(probe.digest), game.screenshot()
    game.do(probe.run_frames, 30, 1.0)
    assert game.do(probe.digest) == digest
    assert (np.asarray(game.screenshot()) == np.asarray(picture)).all()
    tick = game.state.match.tick
    game.press(key)
    game.expect("Play")
    assert game.state.match.tick == tick, "play resumes after a countdown"
    game.let_ticks_pass(1)


def test_losing_the_focus_pauses_and_leaves_no_key_stuck(start):
    other = start("--size", "100x100")
    game = start("--mode", "solo", *WAITING, "--set", "prefabs.paddle.paddle_control.speed=60")
    game.xdotool("keydown", "Left")
    game.until(lambda state: state.match.paddles["bottom"][0] < 318)
    other.focus()
    game.expect("Pause")
    game.xdotool("keyup", "Left")
    game.focus()
    game.press("p")
    game.let_ticks_pass(6)
    rest = game.place("bottom")
    game.let_ticks_pass(10)
    assert game.place("bottom") == rest
    game.press("Left")
    game.until(lambda state: state.match.paddles["bottom"][0] < rest[0])


def test_any_window_size_shows_the_same_court(start):
    game = start("--mode", "solo", "--player", "bottom=perfect")
    for width, height in ((1, 1), (500, 1000)):
        game.xdotool("windowmove", game.window, 0, 0, "windowsize", game.window, width, height)
        game.until(lambda state, size=(width, height): state.window.size == size)
        game.let_ticks_pass(5)
    picture = np.asarray(game.screenshot())[..., :3]
    assert picture[:312].max() == picture[689:].max() == 0
    assert middle_of(picture[600:], YELLOW)[1] == approx(82, abs=3)
    match = game.state.match
    assert match.court == (640, 480) and not match.finished


def test_full_screen_and_mute_have_keys(start):
    game = start("--mode", "solo", *WAITING)
    game.xdotool("windowsize", game.window, 900, 500)
    game.until(lambda state: state.window.size == (900, 500))
    game.press("m")
    game.until(lambda state: state.muted)
    game.press("F11")
    game.until(lambda state: state.window.fullscreen and state.window.size == (1280, 1024))
    game.focus()
    game.press("alt+Return")
    game.until(lambda state: not state.window.fullscreen and state.window.size == (900, 500))


def test_losing_solo_says_so_and_one_key_plays_again(start):
    game = start("--mode", "solo", "--set", "entities.ball.serve={delay=0,velocity={x=0,y=-3000}}")
    game.expect("Results")
    first = game.state.match.number
    eventually(
        lambda: middle_of(game.screenshot().crop((300, 100, 660, 180)), (238, 243, 255)),
        "the headline",
    )
    game.press("Return")
    game.until(lambda state: state.match.number > first)


def test_watching_restarts_on_each_good_save_and_survives_a_bad_one(start, write, tmp_path):
    strip(tmp_path, colors=[RED])
    parent = write("parent.toml", 'extends = "solo"\nentities.ball.serve.delay = 600')
    mode = write(
        "mode.toml",
        'extends = "parent.toml"\nentities.ball.sprite = { sheet = "art.json" }',
    )
    game = start("--mode", mode, "--watch")
    eventually(lambda: middle_of(game.screenshot(), RED))
    strip(tmp_path, colors=[GREEN])
    eventually(lambda: middle_of(game.screenshot(), GREEN))

    good = parent.read_text()
    parent.write_text(good + "\ncourt.widht = 700")
    game.until(lambda state: "did you mean 'width'" in state.complaint)
    assert "did you mean 'width'" in game.errors
    game.let_ticks_pass(5)
    parent.write_text(good + "\ncourt.width = 700")
    game.until(lambda state: state.match.court[0] == 700 and not state.complaint)


def test_a_match_is_recorded_even_when_ctrl_c_ends_it(start, cli, tmp_path):
    game = start("--mode", "ai", "--record", tmp_path / "it.pong")
    game.press("Left", "Right", "Right")
    game.let_ticks_pass(70)
    assert game.stop() == 0
    assert cli("replay", tmp_path / "it.pong", "--verify")[0] == 0


def test_the_game_starts_with_damaged_saves_and_says_so(start, home):
    home.mkdir(parents=True)
    (home / "settings.toml").write_text("volume = ")
    (home / "scores.sqlite").write_text("not a database")
    game = start()
    game.expect("Title")
    assert "settings.toml:1" in game.errors and "scores.sqlite.damaged" in game.errors
    assert len(game.state.notices) == 2


def test_the_inspector_steps_edits_and_shows_a_plug_in(start, cli):
    game = start("--mode", "examples/windy.toml", "--plugin", "examples/wind.py", *WAITING)
    game.let_ticks_pass(65)
    game.press("F3", "F6")
    game.until(lambda state: state.inspector and state.inspector.held)
    tick = game.state.match.tick
    game.press("F8", "F4", "F5", "F7")
    game.until(
        lambda state: (state.match.tick, state.inspector.next_system) == (tick - 59, "Input")
    )

    def click_line(rows, text):
        game.click_box(next(row.box for row in rows if text in row.label))

    click_line(game.state.inspector.systems, "Wind")
    game.until(lambda state: state.inspector.switched_off == ["Wind"])
    game.click(328, 302)
    game.until(lambda state: state.inspector.selected == "bottom")
    state = game.until(lambda state: state.inspector.components[1].value == "320")
    click_line(state.inspector.components, "x")
    game.press("9", "9", "period", "5", "Return")
    game.until(lambda state: state.match.paddles["bottom"][0] == 99.5)
    game.press("F3")
    game.do(probe.set_points, "bottom", 11)
    game.expect("Results")
    assert "Player" not in cli("scores")[1]


def test_a_held_key_stays_down_while_the_inspector_steps(start):
    game = start("--mode", "ai", *WAITING)
    game.press("F3", "F6", "F7")
    tick = game.until(lambda state: state.inspector and state.inspector.next_system).match.tick
    game.xdotool("keydown", "Right")
    try:
        game.press(*["F8"] * 11)
        x, _ = game.until(lambda state: state.match.tick == tick + 10).match.paddles["bottom"]
    finally:
        game.xdotool("keyup", "Right")
    assert x == pytest.approx(320 + 20 + 50, abs=1)  # A tap's five ticks, and five at full speed.


def test_the_inspectors_list_scrolls_to_the_system_that_is_next(start):
    game = start("--mode", "ai", *WAITING)
    game.press("F3", "F6")
    while game.until(lambda state: state.inspector).inspector.next_system != "Referee":
        game.press("F7")
    game.until(lambda state: ">[x] Referee" in [row.label for row in state.inspector.systems])


def test_a_match_that_the_inspector_has_started_no_longer_waits_for_a_key(start):
    game = start()
    game.choose("Play")
    game.expect("Play")
    game.press("F3")
    game.let_ticks_pass(5)
    game.press("F3")
    game.until(lambda state: not state.inspector)
    game.let_ticks_pass(5)
