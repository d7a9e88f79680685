"""Real processes and real windows, over the real transport, in a namespace with no way out."""

import json
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack

import numpy as np
import pytest

from ecs_pong.modes.theme import load_theme
from ecs_pong.view.gl.colors import rgb
from tests.conftest import lacking
from tests.support import probe
from tests.support.desktop import PATIENCE, eventually, middle_of
from tests.support.programs import command, program

FIELDS = ["ticks", "finished", "winner", "scores", "digest", "rollbacks"]


@pytest.fixture
def headless(namespace):
    with ExitStack() as stack:

        def run(*arguments):
            words = [*namespace, *command(*arguments, "--headless", "--json", "--relay", "off")]
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
            process = stack.enter_context(subprocess.Popen(words, **pipes))
            stack.callback(process.kill)
            return process

        yield run


def outcome(process):
    output, errors = process.communicate(timeout=4 * PATIENCE)
    assert "Traceback" not in errors
    lines = output.splitlines()
    return process.returncode, json.loads(lines[-1]) if lines else None, errors


def test_two_processes_and_a_late_spectator_end_on_one_digest(headless, tmp_path, cli):
    record = tmp_path / "guest.pong"
    host = headless("host", "--mode", "duel", "--ticks", 600)
    ticket = host.stdout.readline().strip()
    guest = headless("join", ticket, "--lag", 150, "--loss", 5, "--record", record)
    eventually(record.exists, "the match to start")
    spectator = headless("join", ticket, "--spectate")
    statuses, results, _ = zip(*map(outcome, (host, guest, spectator)), strict=True)
    assert statuses == (0, 0, 0)
    assert list(results[0]) == FIELDS
    assert [each.pop("rollbacks") > 0 for each in results] == [True, True, False]
    assert results[0] == results[1] == results[2]
    assert results[0]["ticks"] == 600
    assert cli("replay", record, "--verify")[0] == 0


def test_a_match_that_is_cut_short_exits_with_1_and_is_saved(headless, home, tmp_path, cli):
    host = headless("host")
    guest = headless("join", host.stdout.readline().strip(), "--record", tmp_path / "own.pong")
    eventually(lambda: (tmp_path / "own.pong").exists(), "the match to start")
    guest.terminate()
    status, result, errors = outcome(host)
    (saved,) = (home / "recordings").iterdir()
    assert (status, result["finished"]) == (1, False)
    assert "Player 2 left." in errors and str(saved) in errors
    assert cli("replay", saved, "--verify")[0] == 0


def test_a_wrong_secret_or_player_is_refused_and_the_host_goes_on_waiting(headless):
    host = headless("host", "--ticks", 30)
    ticket = host.stdout.readline().strip()
    status, _, errors = outcome(headless("join", ticket[:-4] + "0000"))
    assert status == 1 and "without the right ticket" in errors
    status, _, errors = outcome(headless("join", ticket, "--player", "top=hrad"))
    assert status == 1 and "there is no player 'hrad'" in errors
    assert outcome(headless("join", ticket))[0] == outcome(host)[0] == 0


_FLOOD = """
import os, time
from ecs_pong.net.options import Options
from ecs_pong.net.transport import IrohTransport, written

def wait_for(transport, kind):
    while not (found := [it for it in transport.poll(time.perf_counter()) if it.kind == kind]):
        time.sleep(0.01)
    return found[0]

host = IrohTransport(Options("off"))
for data, times in ((b"x" * 20_000, 1), (b"x", 50_000)):
    guest = IrohTransport(Options("off"), written(host.address()))
    peer = wait_for(guest, "opened").peer
    guest.send_message(peer, b"hello")
    pack = os.urandom(100_000)
    host.send_message(wait_for(host, "message").peer, pack)
    assert wait_for(guest, "message").data == pack
    for _ in range(times):
        guest.send_message(peer, data)
    print(wait_for(host, "closed").data.decode())
    guest.close()
host.close()
"""


def test_a_pack_arrives_whole_and_a_peer_that_sends_too_much_is_cut_off(namespace):
    words = [*namespace, sys.executable, "-c", _FLOOD]
    done = subprocess.run(words, capture_output=True, text=True, timeout=4 * PATIENCE)
    reasons = ["sent a message that is too long", "sent too much, too fast"]
    assert (done.stdout.splitlines(), done.stderr) == (reasons, "")


def test_what_is_not_a_ticket_is_refused_before_anything_is_opened():
    done = program("join", "hello", "--headless", "--relay", "off")
    assert (done.returncode, "not a ticket" in done.stderr) == (2, True)


def test_a_host_cannot_have_two_seats(headless):
    both = "--player", "left=human", "--player", "right=human"
    status, _, errors = outcome(headless("host", "--mode", "versus", *both))
    assert status == 2 and "one seat, not left and right" in errors


def test_without_the_libraries_the_game_says_what_is_missing(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "iroh", None)
    monkeypatch.delitem(sys.modules, "ecs_pong.net.discovery", raising=False)
    status, output, errors = cli("host", "--headless", "--relay", "off")
    assert (status, output) == (1, "")
    assert "needs the libraries iroh and zeroconf" in errors


@probe.action
def online_imports(window) -> list[str]:
    return [it for it in ("iroh", "zeroconf", "ecs_pong.net.room") if it in sys.modules]


@probe.action
def court_bottom(window) -> int:
    screen = window.current_view
    return screen.presenter.render.viewport(screen.court_area).y


@pytest.fixture
def window(start, namespace, home):
    def open_window(name, left, *arguments):
        """The settings are read at the start, so each can be given its own name."""
        home.mkdir(parents=True, exist_ok=True)
        (home / "settings.toml").write_text(f'name = "{name}"')
        game = start(*arguments, "--size", "480x360", namespace=namespace)
        game.xdotool("windowmove", "--sync", game.window, left, 0)
        return game

    return open_window


def test_two_windows_play_by_a_copied_ticket_and_then_a_rematch(window):
    ann = window("Ann", 0)
    assert ann.do(online_imports) == []
    ann.choose("Online")
    ann.expect("Online")
    assert "players see each other's IP address" in ann.do(probe.text_drawn)
    ann.choose("Host")
    eventually(lambda: "send it to a friend" in ann.do(probe.text_drawn), "a ticket")
    ann.press("c")
    ann.until(lambda state: "The ticket is copied." in state.notices)

    bob = window("Bob", 500, "--lag", 100, "--loss", 5)
    bob.choose("Online")
    bob.expect("Online")
    bob.press("ctrl+v")
    bob.until(lambda state: ("Right seat", "Bob") in bob.rows())
    ann.focus()
    ann.go_to("First to")
    ann.press("Left", "Left", "Left")
    eventually(lambda: ("First to", "3") in ann.rows())
    eventually(lambda: "Everyone is ready" in ann.do(probe.text_drawn))
    ann.choose("Start")
    ann.expect("OnlinePlay")
    ann.press("F3")
    ann.until(lambda state: any("inspector cannot" in each for each in state.notices))
    ann.xdotool("keydown", "Down")
    before = ann.place("right")
    ann.until(lambda state: state.match.paddles["left"][1] < before[1] - 100)
    ann.xdotool("keyup", "Down")
    ann.press("Escape")
    ann.expect("OnlineMenu")

    bob.focus()  # Ann now has a menu open and has lost the focus, and play goes on.
    bob.expect("OnlinePlay")
    bob.xdotool("keydown", "Up")
    ann.until(lambda state: state.match.paddles["right"][1] > before[1] + 100)
    bob.xdotool("keyup", "Up")
    assert " ms" in bob.do(probe.text_drawn)
    for game in (ann, bob):
        assert game.expect("OnlineResults").match.finished
    assert ann.do(probe.digest) == bob.do(probe.digest)

    ann.focus()
    ann.choose("Rematch")
    bob.expect("OnlinePlay")
    bob.focus()
    bob.press("Escape")
    bob.choose("Leave")
    bob.expect("Title")
    state = ann.expect("OnlineResults")
    assert "Bob left." in ann.do(probe.text_drawn)
    assert any(notice.startswith("Saved as") for notice in state.notices)


def test_a_game_on_the_local_network_is_found_and_its_host_must_accept(window):
    ann, bob = window("Ann", 0, "host", "--mode", "versus"), window("Bob", 500)
    bob.choose("Online")
    bob.choose("Join Ann")
    eventually(lambda: "Waiting to be let in" in bob.do(probe.text_drawn))
    ann.focus()
    ann.choose("Let Bob in")
    bob.until(lambda state: len(state.rows) > 2)
    ann.choose("Mode")
    ann.expect("Picker")
    ann.press("Return")
    ann.expect("HostLobby")
    eventually(lambda: ("Mode", "Duel") in bob.rows())
    ann.choose("Leave")
    eventually(lambda: "The host has left." in bob.do(probe.text_drawn))


def test_the_host_plays_by_mouse_and_lets_a_spectator_in_without_stopping(window):
    ann = window("Ann", 0, "host", "--mode", "versus", "--set", "match.first_to=99")
    eventually(lambda: "send it to a friend" in ann.do(probe.text_drawn), "a ticket")
    ann.choose("Start")
    ann.expect("OnlinePlay")
    before = ann.place("left")
    ann.point(480, 300)
    ann.point(480, 560)
    ann.until(lambda state: state.match.paddles["left"][1] > before[1] + 100)
    ann.press("Escape")
    bob = window("Bob", 500)
    bob.choose("Online")
    bob.choose("Join Ann")
    ann.focus()
    ann.choose("Let Bob in")
    ann.expect("OnlinePlay")
    bob.expect("OnlinePlay")
    assert "Watching" in bob.do(probe.text_drawn)


def test_a_paste_from_a_program_that_hangs_does_not_hold_the_game_up(window, desktop):
    if not shutil.which("xclip"):
        lacking("the Debian package xclip")
    game = window("Bob", 0)
    game.choose("Online")
    game.expect("Online")
    copy = ["xclip", "-display", desktop, "-selection", "clipboard"]
    with subprocess.Popen(
        [*copy, "-quiet"], stdin=subprocess.PIPE, stderr=subprocess.PIPE
    ) as owner:
        owner.stdin.write(b"hello")
        owner.stdin.close()
        eventually(lambda: subprocess.run([*copy, "-o"], capture_output=True).stdout == b"hello")
        owner.send_signal(signal.SIGSTOP)
        try:
            game.press("ctrl+v")
            game.until(lambda state: any("does not answer" in each for each in state.notices))
        finally:
            owner.kill()


def test_news_of_a_slow_link_stays_below_the_court(window):
    ann = window(
        "Ann", 0, "host", "--mode", "ai", "--set", "match.first_to=99", "--theme", "contrast"
    )
    bob = window("Bob", 500, "--lag", 300)
    bob.choose("Online")
    bob.choose("Join Ann")
    ann.focus()
    ann.choose("Let Bob in")
    eventually(lambda: "Everyone is ready" in ann.do(probe.text_drawn))
    ann.choose("Start")
    eventually(lambda: "Slow link" in ann.do(probe.text_drawn))
    accent = rgb(load_theme("contrast").style.colors.accent)
    strip = np.asarray(ann.screenshot())[-ann.do(court_bottom) :]
    assert len(strip) == 14 and middle_of(strip, accent)[0] == pytest.approx(240, abs=3)
