"""Walks every screen: with the keyboard alone, the mouse alone and a gamepad alone."""

import tomllib
from types import SimpleNamespace

from tests.support import probe
from tests.support.desktop import eventually, middle_of


@probe.action
def sounds_playing(window) -> int:
    return len(window.speaker.voices)


def saved(home):
    return tomllib.loads((home / "settings.toml").read_text("utf-8"))


def test_with_the_keyboard_from_the_title_to_a_record_and_its_replay(start, home, cli):
    game = start()
    assert [label for label, _ in game.rows()[:3]] == ["Play", "Tour", "2 players"]
    game.until(lambda state: state.match.tick > 0)
    assert game.do(sounds_playing) == 0
    game.press("Return")
    game.until(lambda state: state.match.players == {"left": "human", "right": "normal"})
    assert "W/Up   S/Down moves Space/Enter smashes or dashes" in game.do(probe.text_drawn)
    game.do(probe.run_frames, 20, 0.05)
    assert game.state.match.tick == 0, "the match must wait while the hint is read"
    game.do(probe.set_points, "left", 21)
    game.press("a")
    game.expect("Results")

    game.choose("Name")
    game.expect("Name")
    game.xdotool("type", "--delay", 40, "Zoe mpx")
    game.press("BackSpace", "Return")
    game.expect("Results")
    assert "Zoe mp" in cli("scores")[1]
    game.press("v")
    eventually(lambda: list(home.glob("recordings/duel-*.pong")))

    game.choose("Main menu")
    game.choose("High scores")
    game.expect("Scores")
    game.press("Escape")
    game.choose("Replays")
    game.choose("Last match")
    game.expect("Replay")
    game.until(lambda state: state.replay.at_end and state.replay.winner == "left")
    game.press("Left", "space", "Up", "Up", "Down")
    game.until(lambda state: state.replay.speed == 2)
    game.press("Escape", "Escape")
    game.choose("Quit")
    assert game.process.wait(30) == 0


def test_settings_and_keys_are_saved_and_an_option_lasts_one_run(start, home):
    game = start("--theme", "retro", "--reduced-motion")
    game.choose("Settings")
    for label, key in (("Opponent", "Right"), ("Volume", "Left"), ("Game speed", "Left")):
        game.go_to(label)
        game.press(key)
    game.choose("Keys")
    game.choose("Left")
    game.press("Right")
    game.until(
        lambda state: "was the key for Player 2 right, which now has A" in str(state.notices)
    )
    keys = {"player1": {"left": "right"}, "player2": {"right": "a"}}
    assert saved(home) == {
        "version": 1,
        "opponent": "hard",
        "volume": 70,
        "speed": 90,
        "keys": keys,
    }
    game.stop()

    game = start("--mode", "ai", "--set", "entities.ball.serve.delay=600")
    state = game.state
    assert (state.match.players["top"], state.theme, state.volume) == ("hard", "neon", 0.7)
    game.press("a")
    game.until(lambda state: state.match.paddles["bottom"][0] > 339)
    game.press("Escape")
    game.choose("Settings")
    game.go_to("Theme")
    game.press("Right")
    game.until(lambda state: state.theme == "contrast")
    eventually(lambda: middle_of(game.screenshot(), (255, 230, 0), tolerance=2))


def test_with_the_mouse_from_the_picker_to_a_match_and_back(start, home):
    (home / "modes").mkdir(parents=True)
    (home / "modes" / "oops.toml").write_text("title = ")
    game = start()
    game.click_row("Modes")
    game.expect("Picker")
    game.point(300, 300)
    game.xdotool("click", "--repeat", 5, 5)
    game.until(lambda state: state.rows[state.focused_row].label == "oops (broken)")
    eventually(lambda: "not valid TOML" in game.do(probe.text_drawn))
    game.click_row("Quad")
    game.expect("Setup")
    game.click_row("Bottom", across=0.95)
    game.click_row("Top", across=0.58)
    game.click_row("Lives", across=0.95)
    chosen = ["Mouse", "CPU easy", "CPU normal", "CPU normal", "5"]
    game.until(lambda state: [row.value for row in state.rows[1:6]] == chosen)
    game.click_row("Start")
    match = game.expect("Play").match
    assert match.lives["left"] == 5 and match.players["top"] == "easy"
    game.click(600, 100)
    game.point(345, 100)
    game.until(lambda state: abs(state.match.paddles["bottom"][0] - 200) < 1)
    game.xdotool("click", 3)
    game.expect("Pause")
    game.click_row("Restart")
    game.until(lambda state: state.match.paddles["bottom"][0] == 320)
    game.xdotool("click", 3)
    game.expect("Pause")
    game.click_row("Quit")
    game.expect("Title")
    game.stop()

    game = start()
    game.choose("Modes")
    state = game.expect("Picker")
    assert state.rows[state.focused_row].label == "Quad"
    game.press("Return")
    game.until(lambda state: [row.value for row in state.rows[1:6]] == chosen)


def test_with_a_gamepad_that_is_plugged_in_late_and_pulled_out(start, home):
    game = start("--set", "entities.ball.serve.delay=600")
    game.do(probe.plug_in_pad)
    game.do(probe.tap_pad, "dpdown", "dpup", "a")
    game.expect("Play")
    game.do(probe.tilt_pad, 1, 0)
    game.until(lambda state: state.match.paddles["bottom"][0] == 590)
    game.do(probe.tilt_pad, 0, 0)
    game.do(probe.tap_pad, "start")
    game.expect("Pause")
    game.do(probe.tap_pad, "b")
    game.do(probe.set_points, "bottom", 11)
    game.expect("Results")
    game.do(probe.tap_pad, "dpdown", "a", "dpdown", "a", "a", "dpup", "a")
    assert saved(home)["name"] == "AA"
    game.do(probe.tap_pad, "dpup", "a")
    game.expect("Play")
    game.do(probe.unplug_pad)
    game.expect("Pause")


def test_a_computer_player_sets_no_high_score_and_an_endless_match_can_be_finished(start, cli):
    game = start("--mode", "rally", "--player", "bottom=perfect")
    game.do(probe.set_points, "bottom", 11)
    game.press("p")
    game.choose("Finish")
    game.expect("Results")
    assert "Player" not in cli("scores")[1]


@probe.action
def break_pad(window) -> None:
    """The failure comes inside pyglet's loop, as a real one does."""
    import pyglet

    device = window.gamepads.slots[0].controller.device
    reader = SimpleNamespace(dispatch_event=lambda _: device.fail_to_read())
    pyglet.app.platform_event_loop.post_event(reader, "read")


def test_when_a_gamepad_fails_the_game_says_so_once_and_the_keys_work(start):
    game = start("--mode", "solo", "--set", "entities.ball.serve.delay=600")
    for _ in range(2):
        game.do(probe.plug_in_pad)
        game.do(probe.tilt_pad, 0.3, 0)
        game.do(break_pad)
        game.expect("Pause")
        game.press("p")
        game.expect("Play")
    game.xdotool("keydown", "Left")
    game.until(lambda state: state.match.paddles["bottom"][0] == 50)
    game.xdotool("keyup", "Left")
    assert game.errors.count("A gamepad has stopped working") == 1


def test_the_picker_shows_the_best_result_of_a_mode_that_has_one(start):
    game = start("--mode", "duel")
    game.do(probe.set_points, "left", 11)
    game.expect("Results")
    game.press("Escape")
    game.choose("Modes")
    game.expect("Picker")
    assert game.rows()[:2] == [("Duel", "Best 11-0"), ("Versus computer", None)]
    assert "Player: 11-0" in game.do(probe.text_drawn)
