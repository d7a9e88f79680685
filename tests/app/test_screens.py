"""Walks every screen: with the keyboard alone, the mouse alone and a gamepad alone."""

import tomllib

from tests.support.desktop import eventually, middle_of

WIN = "setattr(match.component('{}', Score), 'points', 11)"


def saved(home):
    return tomllib.loads((home / "settings.toml").read_text("utf-8"))


def test_with_the_keyboard_from_the_title_to_a_record_and_its_replay(start, home, cli):
    game = start()
    assert [label for label, _ in game.rows()[:2]] == ["Play", "2 players"]
    game.until("screen.backdrop.match.tick > 0 and not window.speaker.voices")
    game.press("Return")
    game.until("match.players == {'bottom': 'human', 'top': 'normal'}")
    assert game.ask("play.people.instructions('bottom')[0]") == "A/Left   D/Right"
    game.ask(WIN.format("bottom"))
    game.expect("Results")

    game.choose("Name")
    game.expect("Name")
    game.xdotool("type", "--delay", 40, "Zoe mpx")
    game.press("BackSpace", "Return")
    game.expect("Results")
    assert "Zoe mp" in cli("scores")[1]
    game.press("v")
    eventually(lambda: list(home.glob("recordings/ai-*.pong")))

    game.choose("Main menu")
    game.choose("High scores")
    game.expect("Scores")
    game.press("Escape")
    game.choose("Replays")
    game.choose("Last match")
    game.until("screen.playback.at_end and screen.playback.scene.board.winner == 'bottom'")
    game.press("Left", "space", "Up", "Up", "Down")
    game.until("screen.speed == 2")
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
    game.until("'was the key for Player 2 right, which now has A' in str(window.profile.notices)")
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
    assert game.ask("(match.players['top'], screen.theme.name, window.speaker.volume)") == [
        "hard",
        "neon",
        0.7,
    ]
    game.press("a")
    game.until("match.component('bottom', Position).x > 339")
    game.press("Escape")
    game.choose("Settings")
    game.go_to("Theme")
    game.press("Right")
    game.until("screen.theme.name == 'contrast'")
    eventually(lambda: middle_of(game.screenshot(), (255, 230, 0), tolerance=2))


def test_with_the_mouse_from_the_picker_to_a_match_and_back(start, home):
    (home / "modes").mkdir(parents=True)
    (home / "modes" / "oops.toml").write_text("title = ")
    game = start()
    game.click_row("Modes")
    game.expect("Picker")
    game.click_row("oops")
    game.until("'not valid TOML' in str(screen._in_focus()[1])")
    game.click_row("Quad")
    game.expect("Setup")
    game.click_row("Bottom", across=0.95)
    game.click_row("Top", across=0.58)
    game.click_row("Lives", across=0.95)
    game.until(
        "[row.value for row in screen.rows()][1:6] == ['Mouse', 'CPU easy', 'CPU normal', 'CPU normal', '5']"
    )
    game.click_row("Start")
    game.until("match.lives['left'] == 5 and match.players['top'] == 'easy'")
    game.point(600, 100)
    game.point(345, 100)
    game.until("abs(match.component('bottom', Position).x - 200) < 1")
    game.xdotool("click", 3)
    game.expect("Pause")
    game.click_row("Restart")
    game.until("match.component('bottom', Position).x == 320")
    game.xdotool("click", 3)
    game.expect("Pause")
    game.click_row("Quit")
    game.expect("Title")


def test_with_a_gamepad_that_is_plugged_in_late_and_pulled_out(start):
    game = start("--set", "entities.ball.serve.delay=600")
    game.ask(
        "setattr(window, 'pad', __import__('tests.support.gamepad').support.gamepad.Gamepad())"
    )
    game.ask("window.gamepads.on_connect(window.pad.controller)")
    game.ask("window.pad.tap('dpdown', 'dpup', 'a')")
    game.expect("Play")
    game.ask("window.pad.tilt(1, 0)")
    game.until("match.component('bottom', Position).x == 590")
    game.ask("(window.pad.tilt(0, 0), window.pad.tap('start'))")
    game.expect("Pause")
    game.ask("window.pad.tap('b')")
    game.ask(WIN.format("bottom"))
    game.expect("Results")
    game.ask("window.pad.tap('dpdown', 'a', 'dpdown', 'a', 'a', 'dpup', 'a')")
    assert game.ask("window.profile.settings.name") == "AA"
    game.ask("window.pad.tap('dpup', 'a')")
    game.expect("Play")
    game.ask("window.gamepads.on_disconnect(window.pad.controller)")
    game.expect("Pause")


def test_a_computer_player_sets_no_high_score_and_an_endless_match_can_be_finished(start):
    game = start("--mode", "rally", "--player", "bottom=perfect")
    game.ask(WIN.format("bottom"))
    game.press("p")
    game.choose("Finish")
    game.expect("Results")
    assert game.ask("window.profile.scores.tables()") == {}
