"""The download as a player gets it: unpacked in some other folder, with no Python to be found.

This tries the archive in dist/ that is for this system, or under Wine the one for Windows.
"""

import ctypes.util
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import ImageGrab

from tests.conftest import lacking
from tests.support import probe, wine
from tests.support.desktop import PATIENCE, eventually, middle_of

pytestmark = pytest.mark.bundle

REPOSITORY = Path(__file__).parents[1]
CYAN = (39, 224, 255)


class Download:
    def __init__(self, folder, under_wine):
        system = "win-amd64" if under_wine else sysconfig.get_platform()
        archive = max(REPOSITORY.glob(f"dist/ecs-pong-*-{system}.*"), key=os.path.getmtime)
        shutil.unpack_archive(archive, folder)
        self.folder = folder / "ecs-pong"
        self._start = [shutil.which("env"), "-u", "PYTHONPATH", "PATH=/nowhere"]
        if under_wine:
            for library in ("ucrtbase.dll", "bcryptprimitives.dll"):  # Windows has them.
                shutil.copy(Path(wine.PYTHON).with_name(library), self.folder)
            self._start = ["env", "-u", "PYTHONPATH", "-u", "WINEPATH", "wine"]
        elif sys.platform == "win32":
            self._start = []
        clicked = "ecs-pong.app/Contents/MacOS/ecs-pong" if "macos" in system else "ecs-pong"
        typed = clicked
        if system.startswith("win"):
            clicked, typed = "ecs-pong.exe", "ecs-pong.com"
        self.clicked, self.typed = ([*self._start, self.folder / each] for each in (clicked, typed))

    def run(self, *arguments):
        done = subprocess.run([*self.typed, *arguments], input="", capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def digests(self, *arguments):
        matches = json.loads(self.run("simulate", "--json", "--seed", "1", *arguments))["matches"]
        return [match["digest"] for match in matches]


@pytest.fixture(scope="module")
def download(tmp_path_factory):
    return Download(tmp_path_factory.mktemp("unpacked") / "Zoë's games", bool(wine.PYTHON))


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch, home):
    """The probe is a plug-in like any other, so it is all of the tests that the game is given."""
    for name in ("__init__", "support/__init__", "support/probe", "support/probe_plugin"):
        (tmp_path / "tests" / name).parent.mkdir(exist_ok=True)
        shutil.copy(REPOSITORY / "tests" / f"{name}.py", tmp_path / "tests" / f"{name}.py")
    monkeypatch.chdir(tmp_path)
    if wine.PYTHON:
        monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", wine.windows_path(home.parent))


def test_every_mode_gives_its_pinned_digest(download):
    pinned = json.loads((REPOSITORY / "tests/fixtures/digests.json").read_text())
    assert {mode: download.digests("--mode", mode)[0] for mode in pinned} == pinned


@pytest.mark.skipif(bool(wine.PYTHON), reason="there is no C compiler under Wine")
def test_it_is_compiled_if_the_game_that_it_was_made_from_is(download, cli):
    assert download.run("--version").split() == cli("--version")[1].split()


def test_workers_load_a_bot_and_a_plugin_from_their_files(download, write):
    shutil.copytree(REPOSITORY / "examples", "mine")
    write("mine/tqdm.py", "raise SystemExit('a neighbour hid a library')")
    write("mine/chooser.py", "import fractions, numpy, tqdm, xml.dom.minidom\nfrom bot import play")
    match = "--mode", "mine/windy.toml", "--plugin", "mine/wind.py", "--ticks", "900"
    match += "--player", "top=mine/chooser.py:play", "--matches", "3"
    digests = download.digests(*match, "--jobs", "2")
    assert len(set(digests)) == 3
    assert digests == download.digests(*match, "--jobs", "1")


def test_a_pack_is_installed_and_no_message_speaks_of_python(download):
    said = download.run("new", "mine.toml", "--from", "hockey") + Path("mine.toml").read_text()
    expected = download.digests("--mode", "mine.toml", "--ticks", "300")
    download.run("pack", "mine.toml", "mine.zip")
    Path("mine.toml").unlink()
    said += download.run("install", "mine.zip")
    assert download.digests("--mode", "mine", "--ticks", "300") == expected
    assert "ecs-pong --mode" in said and "python" not in said


def test_it_has_the_licences_and_none_of_the_libraries_that_the_system_must_give(download):
    licensed = {each.name.lower() for each in (download.folder / "licences").iterdir()}
    assert licensed >= {"ecs-pong", "python", "arcade", "esper", "numpy", "pyglet", "iroh"}
    for unwanted in ("libstdc++.*", "libGL*", "libX11*", "libz.*", "*tkinter*", "examples"):
        assert not list(download.folder.rglob(unwanted))


def test_a_double_click_shows_the_title(download, desktop):
    """With no probe and no terminal. It prints how long that took."""
    *start, program = download.clicked
    command = [*start, "start", "/wait", "/unix", program] if wine.PYTHON else download.clicked

    def screen():
        return wine.screenshot(desktop, (1120, 611)) if wine.PYTHON else ImageGrab.grab()

    began = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:
        try:
            eventually(lambda: middle_of(screen().reduce(8), CYAN), "the title")
            print(f"The first frame came after {time.perf_counter() - began:.2f} s.")
            focus = "windowactivate" if wine.PYTHON else "windowfocus"
            window = "search", "--onlyvisible", "--name", "^ecs-pong$", focus, "--sync"
            subprocess.run(["xdotool", "mousemove", "0", "0", *window], check=True)
            subprocess.run(["xdotool", "key", "Up", "Return"], check=True)  # Quit is last.
            assert game.wait(PATIENCE) == 0
        finally:
            game.kill()


def listen(path, write, monkeypatch):
    """Has sound go to a file in place of a sound card, as 32-bit floats."""
    if sys.platform == "linux" and not wine.PYTHON and not ctypes.util.find_library("openal"):
        lacking("the Debian package libopenal1")
    alsa = f'pcm.!default {{ type file; file "{path}"; slave.pcm {{ type null }} }}'
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(write("alsa.conf", alsa)))
    monkeypatch.setenv("ALSOFT_DRIVERS", "wave")
    monkeypatch.setenv(
        "ALSOFT_CONF", str(write("alsoft.conf", f"sample-type=float32\n[wave]\nfile={path}"))
    )


def test_a_match_is_played_with_keys_and_heard_and_its_score_is_kept(
    download, start, write, monkeypatch
):
    heard = write("heard", "")
    listen(heard, write, monkeypatch)
    game = start(program=download.clicked)
    game.expect("Title")
    eventually(lambda: middle_of(game.screenshot(), CYAN))
    game.screenshot().save("screenshot-title.png")
    icon = ["xprop", "-id", str(game.window), "-len", "8", "32c", "_NET_WM_ICON"]
    assert "CARDINAL" in subprocess.check_output(icon, text=True)
    game.press("Return")
    game.expect("Play")
    start_y = game.place("left")[1]
    game.xdotool("keydown", "Down")
    game.until(lambda state: state.match.paddles["left"][1] < start_y - 100)
    game.xdotool("keyup", "Down")
    game.until(lambda state: any(state.match.scores.values()))
    game.screenshot().save("screenshot-play.png")
    game.do(probe.set_points, "left", 21)
    game.choose("Name")
    game.expect("Name")
    game.xdotool("type", "--delay", 40, "Zoe")
    game.press("Return")
    assert game.expect("Results").notices == []
    game.screenshot().save("screenshot-results.png")
    game.do(probe.close_window)
    assert game.process.wait(PATIENCE) == 0, game.errors
    assert "Zoe" in download.run("scores")
    samples = np.fromfile(heard, "<f4", offset=128)  # After any header.
    assert 0.002 < samples.std() < 1


@pytest.fixture
def new_wine_server(tmp_path, monkeypatch):
    """Wine's sockets belong to its server, so one must start in the namespace. Each prefix has its own."""
    if not wine.PYTHON:
        yield
        return
    usual, prefix = Path(os.environ["WINEPREFIX"]), tmp_path / "prefix"
    shutil.copytree(usual, prefix, symlinks=True, ignore=shutil.ignore_patterns("drive_c"))
    (prefix / "drive_c").symlink_to(usual / "drive_c")
    monkeypatch.setenv("WINEPREFIX", str(prefix))
    yield
    subprocess.run(["wineserver", "--kill"])


@pytest.mark.parametrize("role", ["host", "guest"])
def test_it_plays_online_with_the_linux_download(download, namespace, new_wine_server, role):
    linux = Download(Path("linux").resolve(), under_wine=False) if wine.PYTHON else download
    first, second = (download, linux) if role == "host" else (linux, download)
    options = "--headless", "--json", "--relay", "off"
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    hosting = *namespace, *first.typed, "host", "--mode", "duel", "--ticks", "600", *options
    with subprocess.Popen(hosting, text=True, **pipes) as host:
        try:
            joining = *namespace, *second.typed, "join", host.stdout.readline().strip(), *options
            guest = subprocess.run(joining, input="", capture_output=True, text=True, timeout=120)
            assert (guest.returncode, host.wait(PATIENCE)) == (0, 0), guest.stderr
            ours, theirs = json.loads(host.stdout.readline()), json.loads(guest.stdout)
        finally:
            host.kill()
    print(ours, theirs)
    assert ours["ticks"] == theirs["ticks"] == 600 and ours["digest"] == theirs["digest"]


def test_it_has_every_font(download, display):
    from ecs_pong.view.gl.fonts import _FONTS

    for file in _FONTS.values():
        assert list(download.folder.rglob(file))
