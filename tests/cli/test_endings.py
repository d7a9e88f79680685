"""However a match is ended, all of it so far is saved."""

import os
import signal
import subprocess
import sys

import pytest

from ecs_pong.modes import folders
from ecs_pong.store.recording.container import RecordingError
from ecs_pong.store.recording.reader import Recording
from ecs_pong.store.recording.verify import first_difference
from ecs_pong.store.scores import ScoreBook
from tests.support.desktop import eventually
from tests.support.programs import command, posix_only, program

PLUG_IN = """
import os, signal, sys, time
from ecs_pong import *

@system(after="Movement")
class Trouble(System):
    def process(self):
        if self.game.progress.tick == 100:
            {}
"""
SIGNALS = [name for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]
SCORING = "--mode=swarm", "--seed=1", "--set=entities.bottom.position.y=300"
LONG = "--set=match.first_to=9999", "--ticks=100000000"


@pytest.fixture
def trouble(write, tmp_path):
    """The options that record a match, and run a line of code in the middle of tick 100."""
    return lambda line: (
        f"--plugin={write('trouble.py', PLUG_IN.format(line))}",
        f"--record={tmp_path / 'it.pong'}",
    )


def saved(path):
    recording = Recording(path)
    assert first_difference(recording, int) is None
    return recording.ticks, "cut short" if recording.is_cut_short else "whole"


def has_begun(path):
    try:
        return Recording(path).ticks
    except RecordingError:
        return False


def points_entered():
    tables = ScoreBook(folders.scores_file(), pytest.fail).tables()
    return [result.points for results in tables.values() for result in results]


@pytest.mark.parametrize(
    ("line", "status", "ticks"),
    [
        *((f"signal.raise_signal(signal.{name})", 130, 100) for name in SIGNALS),
        ("signal.raise_signal(signal.SIGINT); signal.raise_signal(signal.SIGTERM)", 130, 100),
        ("signal.raise_signal(signal.SIGTERM); [time.sleep(0.1) for _ in range(999)]", 130, 99),
        ("1 / 0", 2, 99),
        ("sys.exit()", 2, 99),
    ],
)
def test_simulate_saves_every_whole_tick(trouble, tmp_path, line, status, ticks):
    result = program("simulate", *trouble(line))
    assert (result.returncode, saved(tmp_path / "it.pong")) == (status, (ticks, "whole"))
    assert "trouble.py:9" in result.stderr if status == 2 else result.stderr == ""


@pytest.mark.parametrize("line", ["1 / 0", "sys.exit('no more')"])
def test_an_error_in_a_worker_is_reported_and_its_match_is_saved(trouble, tmp_path, line):
    result = program("simulate", *trouble(line), "--matches=2", "--jobs=2")
    assert result.returncode == 2 and len(result.stderr.splitlines()) == 1
    assert "trouble.py:9" in result.stderr
    assert max(saved(each) for each in tmp_path.glob("it-*.pong")) == (99, "whole")


@posix_only
@pytest.mark.parametrize(
    ("send", "name"),
    [("killpg", "SIGINT"), ("killpg", "SIGHUP"), ("kill", "SIGTERM"), ("kill", "SIGKILL")],
)
def test_every_worker_saves_and_stops_quietly(tmp_path, send, name):
    files = [tmp_path / f"it-{seed}.pong" for seed in (0, 1)]
    line = command("simulate", *LONG, "--matches=5", "--jobs=2", "--record", tmp_path / "it.pong")
    with subprocess.Popen(line, stderr=subprocess.PIPE, start_new_session=True) as process:
        try:
            eventually(lambda: all(map(has_begun, files)))
            getattr(os, send)(process.pid, getattr(signal, name))
            assert process.communicate(timeout=60)[1] == b""  # The workers hold this pipe too.
        finally:
            process.kill()
    assert process.returncode == (-9 if name == "SIGKILL" else 130)
    assert [Recording(each).is_cut_short for each in files] == [False, False]


@pytest.mark.skipif(sys.platform != "win32", reason="the console's events are Windows' own")
def test_the_closing_of_a_windows_console_waits_for_the_save(trouble, tmp_path):
    """No program can send that event, so its handler is called as Windows would call it."""
    handler = "__import__('ecs_pong.cli.interrupts').cli.interrupts._console_handler"
    line = f"import _thread; _thread.start_new_thread({handler}, (2,)); time.sleep(0.5)"
    assert program("simulate", *trouble(line), *LONG).returncode == 130
    assert saved(tmp_path / "it.pong")[1] == "whole"


@pytest.mark.parametrize("line", ["1 / 0", "signal.raise_signal(signal.SIGTERM)"])
@pytest.mark.parametrize("name", ["render", "bench"])
def test_render_and_bench_save_what_was_played(display, trouble, tmp_path, name, line):
    out = [tmp_path / "it.png"] if name == "render" else []
    result = program(name, *out, "--size=64x48", *trouble(line))
    status, ticks = (2, 99) if line == "1 / 0" else (130, 100)
    assert (result.returncode, saved(tmp_path / "it.pong")) == (status, (ticks, "whole"))


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("signal.raise_signal(signal.SIGTERM)", 0),
        ("import arcade; arcade.schedule_once(lambda _: arcade.get_window().on_close(), 0)", 0),
        ("sys.exit(0)", 2),
    ],
)
def test_the_game_saves_the_recording_the_last_match_and_the_score(
    display, trouble, tmp_path, home, line, status
):
    result = program(*SCORING, "--size=64x48", *trouble(line))
    assert result.returncode == status and "Traceback" not in result.stderr
    ticks, state = saved(tmp_path / "it.pong")
    assert ticks >= 99 and state == "whole"
    assert (home / "last-match.pong").read_bytes() == (tmp_path / "it.pong").read_bytes()
    assert len(points_entered()) == 1


@posix_only
def test_closing_the_terminal_saves_all_though_nothing_can_be_printed(display, tmp_path, home):
    terminal, ours = os.openpty()
    (tmp_path / "stick").mkdir()
    line = command(*SCORING, "--size=64x48", "--record", tmp_path / "stick" / "it.pong")
    with subprocess.Popen(line, stdin=ours, stdout=ours, stderr=ours) as process:
        try:
            eventually(lambda: has_begun(home / "last-match.pong") > 100)
            os.close(terminal)
            (tmp_path / "stick").rename(tmp_path / "gone")
            (tmp_path / "stick").touch()  # So that there is a failure to print.
            process.send_signal(signal.SIGHUP)
            assert process.wait(60) == 0
        finally:
            process.kill()
            os.close(ours)
    assert (saved(home / "last-match.pong")[1], len(points_entered())) == ("whole", 1)


def test_after_a_kill_what_is_left_opens_and_says_that_it_was_cut_short(cli, trouble, tmp_path):
    program("simulate", *trouble("os._exit(9)"))
    status, output, errors = cli("replay", tmp_path / "it.pong", "--verify")
    assert status == 0 and "all 60 ticks are the same" in output and "cut short" in errors


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on file size to set")
def test_on_a_full_disk_simulate_says_so_once_and_plays_on(trouble, tmp_path):
    fill = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))"
    result = program("simulate", *trouble(fill), "--matches=3", "--jobs=1", "--ticks=2000")
    assert (result.returncode, len(result.stderr.splitlines())) == (2, 1)
    assert "cannot be saved" in result.stderr and "3 matches" in result.stdout
    assert saved(tmp_path / "it-0.pong")[1] == "cut short"
