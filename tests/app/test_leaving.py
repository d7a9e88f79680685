"""Leaving a match by its menus, in a real window."""

from ecs_pong.store.recording.reader import Recording
from tests.support import probe
from tests.support.desktop import Game, eventually

WAITING = "--mode", "ai", "--set", "entities.ball.serve.delay=600"


@probe.action
def send_event(window, kind: str, *arguments) -> None:
    """One that no X server sends."""
    window.dispatch_event(kind, *arguments)


def score(game, points):
    game.do(probe.set_points, "bottom", points)
    game.let_ticks_pass(1)


def test_restart_and_quit_each_keep_the_score_and_the_recording(start, cli, tmp_path):
    game = start(*WAITING, "--record", tmp_path / "it.pong")
    for points, way_out in ((3, "Restart"), (5, "Quit")):
        game.expect("Play")
        score(game, points)
        game.press("Escape")
        game.choose(way_out)
    game.expect("Title")
    assert game.stop() == 0
    assert [line.split()[2] for line in cli("scores")[1].splitlines()[2:4]] == ["5-0", "3-0"]
    assert len(cli("scores")[1].strip().splitlines()) == 4
    assert {each.name for each in tmp_path.glob("*.pong")} == {"it.pong", "it-2.pong"}


def test_playing_again_replaces_neither_the_finished_match_nor_the_last_one(start, home, tmp_path):
    game = start(*WAITING, "--record", tmp_path / "final.pong")
    game.do(probe.set_points, "bottom", 11)
    game.choose("Watch replay")
    game.until(lambda state: state.replay and state.replay.winner == "bottom")
    final = (tmp_path / "final.pong").read_bytes()
    game.press("Escape")
    game.choose("Play again")
    game.expect("Play")
    game.let_ticks_pass(11)
    assert game.stop() == 0
    assert (tmp_path / "final.pong").read_bytes() == final
    assert (home / "last-match.pong").read_bytes() == final


def test_a_match_that_was_killed_is_offered_as_the_last_match(start, desktop, home):
    killed = Game(desktop, *WAITING)
    score(killed, 1)
    last = home / "last-match.pong"
    eventually(lambda: last.exists() and Recording(last).ticks >= 60)
    killed.process.kill()
    killed.process.wait()
    game = start()
    game.choose("Replays")
    game.choose("Last match")
    assert "cut short" in game.expect("Replay").notices[0]
    game.until(lambda state: state.replay.at_end and state.replay.tick >= 60)


def test_small_scrolls_add_up(start):
    game = start()
    for _ in range(10):
        game.do(send_event, "on_mouse_scroll", 9, 9, 0, -0.2)
    assert game.state.focused_row == 2


def test_an_emoji_that_is_typed_as_two_surrogates_is_one_letter(start, cli):
    game = start(*WAITING)
    game.do(probe.set_points, "bottom", 11)
    game.choose("Name")
    game.expect("Name")
    for unit in ("A", "\ud83c", "\udfd3", "\ud83c", "\udfd3"):
        game.do(send_event, "on_text", unit)
    game.press("BackSpace", "Return")
    game.expect("Results")
    assert "A\U0001f3d3 " in cli("scores")[1]
