import os
import shutil
import signal
import subprocess
import sys
from collections import Counter
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, Phase, settings

from ecs_pong.cli import main
from tests.support import wine
from tests.support.desktop import Game, virtual_screen
from tests.support.namespace import private_network
from tests.support.viewer import Viewer

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("no-shrinking", settings.get_profile("seeded"), phases=[Phase.generate])
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and the programs that tests start would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

_OPENGL_PACKAGES = "libgl1 libgl1-mesa-dri libglx-mesa0 libxrender1 libfontconfig1"
_TRY_DRAWING = """
import arcade
arcade.Window(64, 64, visible=False, antialiasing=False)
arcade.resources.load_liberation_fonts()
arcade.Text("A", 0, 0, font_name="Liberation Sans").draw()
"""


def lacking(what):
    """CI installs everything, so there a skip would hide a fault."""
    stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    stop(f"this test needs {what}")


def pytest_terminal_summary(terminalreporter):
    """Each reason for skipping, once, so that whoever runs the tests sees what to install."""
    reasons = Counter(report.longrepr[2] for report in terminalreporter.stats.get("skipped", []))
    for reason, count in reasons.items():
        terminalreporter.write_line(f"{count} skipped: {reason.removeprefix('Skipped: ')}")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the real settings, scores or modes. This is where its own are."""
    folder = tmp_path / "home" / "ecs-pong"
    for variable in ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(variable, str(folder.parent))
    for function in ("user_data_path", "user_config_path"):
        monkeypatch.setattr(f"platformdirs.{function}", lambda *_, **__: folder)
    return folder


@pytest.fixture
def write(tmp_path):
    def write_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write_file


@pytest.fixture
def cli(capfd):
    """Runs a command in this process, and gives its status, output and errors."""

    def run(*arguments):
        try:
            status = main([str(each) for each in arguments])
        except SystemExit as stop:
            status = stop.code
        return status, *capfd.readouterr()

    return run


@pytest.fixture(scope="session")
def display():
    """Somewhere to draw. On Linux that is a virtual screen, and this is its name."""
    with ExitStack() as stack, pytest.MonkeyPatch.context() as patch:
        patch.setenv("ALSOFT_DRIVERS", "null")  # Tests make no noise.
        if sys.platform == "linux" and not wine.PYTHON:
            if not shutil.which("Xvfb"):
                lacking(f"the Debian packages xvfb {_OPENGL_PACKAGES}")
            patch.setenv("DISPLAY", stack.enter_context(virtual_screen()))
        trial = subprocess.run([sys.executable, "-c", _TRY_DRAWING], capture_output=True, text=True)
        if trial.returncode:
            cause = trial.stderr.strip().rpartition("\n")[2]
            lacking(f"OpenGL 3.3 ({cause}); the Debian packages are {_OPENGL_PACKAGES}")
        yield os.environ.get("DISPLAY")


@pytest.fixture(scope="session")
def desktop(request):
    """A display that keys and clicks can be sent to."""
    if sys.platform != "linux":
        pytest.skip("keys and clicks are sent through X11; `nox -s windows` does so for Windows")
    if not all(map(shutil.which, ("xdotool", "setxkbmap"))):
        lacking(f"the Debian packages xdotool x11-xkb-utils xvfb {_OPENGL_PACKAGES}")
    return request.getfixturevalue("display")


@pytest.fixture
def namespace():
    """The words that go before a command, to run it where it can reach no other machine."""
    if sys.platform != "linux":
        pytest.skip("a test that opens a socket needs one of Linux's network namespaces")
    with private_network() as words:
        if not words:
            lacking(
                "the right to make a network namespace, and the Debian packages util-linux iproute2"
            )
        yield words


@pytest.fixture
def start(desktop):
    """Starts the real program. It must still stop cleanly on Ctrl-C when the test is over."""
    games = []

    def start_game(*arguments, **options):
        games.append(Game(desktop, *arguments, **options))
        return games[-1]

    yield start_game
    for game in games:
        assert game.stop() == 0, game.errors
        assert "Traceback" not in game.errors


@pytest.fixture
def viewer(display):
    return Viewer
