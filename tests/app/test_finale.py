"""The end of a match, in a real window."""

import time

from PIL import Image

from tests.support import probe
from tests.support.desktop import eventually, middle_of

ONE_SHOT = """
extends = "versus"
match = { first_to = 1, win_by = 1 }

[entities.ball]
serve = false
velocity = { x = 400 }

[entities.right]
collider.meets = []
"""
CONFETTI = (1, 254, 1)


def one_shot(start, write, *options, person="left"):
    """The left side wins by itself, with the first ball."""
    mode = write("one_shot.toml", ONE_SHOT)
    theme = write("green.toml", 'extends = "neon"\ndrama.confetti_colors = ["#01fe01"]')
    other = "right" if person == "left" else "left"
    game = start("--mode", mode, "--theme", theme, f"--player={other}=easy", *options)
    game.until(lambda state: state.match.finished)
    return game


def is_rerunning(game):
    return "The winning shot" in game.do(probe.text_drawn)


def test_tapping_through_the_last_point_stops_at_the_results(start, write):
    game = one_shot(start, write)
    match, taps_at_results = game.state.match.number, 0
    while taps_at_results < 12:
        game.press("space", "Down", "Return", "r")
        state = game.state
        assert state.match.number == match
        taps_at_results += state.screen == "Results"
        time.sleep(0.1)
    game.choose("Play again")
    game.until(lambda state: state.match.number > match)


def test_the_match_is_saved_before_the_slow_motion_and_a_gif_outlasts_closing(
    start, write, home, cli
):
    game = one_shot(start, write)
    eventually(lambda: is_rerunning(game))
    assert "Player" in cli("scores")[1]
    game.press("g")
    game.until(lambda state: "GIF" in str(state.notices))
    game.do(probe.close_window)
    assert game.process.wait(30) == 0
    (gif,) = home.glob("gifs/one_shot-*.gif")
    assert Image.open(gif).n_frames > 40
    assert f"Saved as {gif}" in game.errors


def test_a_win_gets_confetti_and_its_gif_says_where_it_went(start, write, home):
    game = one_shot(start, write)
    game.expect("Results")
    eventually(lambda: middle_of(game.screenshot(), CONFETTI, 2))
    game.choose("Save as GIF")
    notices = game.until(lambda state: "Saved as" in str(state.notices)).notices
    assert notices == [f"Saved as {path}" for path in home.glob("gifs/*")]


def test_a_loss_gets_no_confetti(start, write):
    game = one_shot(start, write, "--reduced-motion", person="right")  # It would show at once.
    game.until(lambda state: state.screen == "Results" and state.window.drawn)
    assert not middle_of(game.screenshot(), CONFETTI, 2)


def test_a_gif_that_cannot_be_saved_says_so_and_can_be_tried_again(start, write, home):
    game = one_shot(start, write)
    game.expect("Results")
    (home / "gifs").write_text("mine")
    game.press("g")
    game.until(lambda state: "could not be saved" in str(state.notices))
    (home / "gifs").unlink()
    game.press("g")
    game.until(lambda state: "Saved as" in str(state.notices))


def test_a_replay_saves_a_gif_of_what_led_up_to_where_it_is(start, write, home):
    game = one_shot(start, write)
    game.choose("Watch replay")
    game.expect("Replay")
    game.press("Right")
    game.until(lambda state: state.replay.at_end)
    game.press("g")
    game.until(lambda state: "Saved as" in str(state.notices))
    (gif,) = home.glob("gifs/*.gif")
    assert Image.open(gif).n_frames > 40
