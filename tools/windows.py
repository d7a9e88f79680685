"""Tests the working tree as a Windows program, under Wine. Run it with `nox -s windows`.

The test suite runs on a Windows Python. Then tests on the Linux side send real key presses to the
Windows game, at each scaling. Last, the Windows download is built and played. Arguments go to
pytest, and `--only` picks one part.
"""

import os
import shutil
import signal
import subprocess
import sys
import tomllib
from argparse import ArgumentParser
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from tests.support.desktop import virtual_screen
from tests.support.wine import windows_path

REPOSITORY = Path(__file__).parents[1]
CACHE = REPOSITORY / ".nox" / "wine"
PYTHON = CACHE / "python" / "python.exe"
PACKAGES = PYTHON.parent / "Lib" / "site-packages"
GAME = CACHE / "game"
PYTHON_VERSION = "3.11"

NEEDED = {
    "wine": "wine wine64",
    "x86_64-w64-mingw32-ld": "binutils-mingw-w64-x86-64",
    "Xvfb": "xvfb",
    "xdotool": "xdotool",
    "xwininfo": "x11-utils",
    "openbox": "openbox",
    "micromamba": "micromamba (not in Debian)",
}
"""Each program, and the Debian packages that have it."""

WINDOW_TESTS = {
    100: [
        "tests/app/test_platform.py",
        "tests/app/test_screens.py",
        "tests/app/test_leaving.py",
        "tests/app/test_window.py::test_losing_the_focus_pauses_and_leaves_no_key_stuck",
    ],
    150: ["tests/app/test_platform.py"],
}
"""By scaling, in per cent."""

SECONDS_FOR_A_PART = 60 * 60
QUIET = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
"""Under Wine, Python does not start if a standard stream is a file."""

KEEP_THE_DESKTOP_OPEN = (
    "import ctypes; ctypes.windll.user32.GetDesktopWindow(); print('open', flush=True); input()"
)
"""Or a test's program would start Wine's desktop, which would hold its output pipe open."""


def run(*command, **options):
    subprocess.run([str(each) for each in command], check=True, **options)


def fetch_python():
    """With the one library that Wine 8 lacks: pydantic takes its random numbers from it."""
    library = PYTHON.with_name("bcryptprimitives.dll")
    if library.exists():
        return
    shutil.rmtree(PYTHON.parent, ignore_errors=True)
    run(
        *("micromamba", "create", "--yes", "--quiet", "--platform=win-64"),
        *("--root-prefix", CACHE / "micromamba", "--prefix", PYTHON.parent),
        *("--override-channels", "--channel=conda-forge", f"python={PYTHON_VERSION}"),
        env=os.environ | {"CONDA_OVERRIDE_WIN": "10"},
    )
    exports = CACHE / "forward.def"
    exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
    run("x86_64-w64-mingw32-as", os.devnull, "-o", CACHE / "nothing.o")
    run("x86_64-w64-mingw32-ld", "--dll", "--entry=0", CACHE / "nothing.o", exports, "-o", library)


def fetch_packages(project):
    """pip goes by this system's markers, so what only Windows needs is named here."""
    wanted = [
        *project["project"]["dependencies"],
        *project["dependency-groups"]["test"],
        *("pyinstaller", "colorama", "pefile", "pywin32-ctypes"),
    ]
    fetched = PACKAGES / "requirements.txt"
    if fetched.exists() and fetched.read_text().splitlines() == wanted:
        return
    shutil.rmtree(PACKAGES, ignore_errors=True)
    run(
        *(sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", "--target", PACKAGES),
        *("--platform=win_amd64", f"--python-version={PYTHON_VERSION}", "--only-binary=:all:"),
        *wanted,
    )
    fetched.write_text("\n".join(wanted))


def install_game(project):
    """The source as it is, laid out as in a wheel, with nothing compiled."""
    shutil.rmtree(GAME, ignore_errors=True)
    built = shutil.ignore_patterns("__pycache__", "*.so")
    shutil.copytree(REPOSITORY / "src" / "ecs_pong", GAME / "ecs_pong", ignore=built)
    shutil.copytree(REPOSITORY / "assets", GAME / "ecs_pong" / "assets", ignore=built)
    metadata = GAME / "ecs_pong.dist-info" / "METADATA"
    metadata.parent.mkdir()
    metadata.write_text(f"Name: ecs-pong\nVersion: {project['project']['version']}\n")
    (PACKAGES / "ecs-pong.pth").write_text(f"{windows_path(GAME)}\n")


def wine_environment():
    sound_card = CACHE / "alsa.conf"  # With none, pyglet would play into silence.
    sound_card.write_text("pcm.!default { type null }\n")
    # Wine's XInput lacks a function that pyglet imports, and its C library one that numpy does.
    disabled = "xinput1_4,xinput9_1_0,mscoree,mshtml,winedbg.exe,winemenubuilder.exe"
    return os.environ | {
        "CI": "true",  # A test that cannot draw must fail, and not skip.
        "PYTHONDONTWRITEBYTECODE": "",  # Or each program would compile every library afresh.
        "LANG": "C.UTF-8",
        "ALSA_CONFIG_PATH": str(sound_card),
        "WINEPREFIX": str(CACHE / "prefix"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": f"{disabled}=;ucrtbase=n,b",
        "WINEPATH": windows_path(PYTHON.parent / "Library" / "bin"),
    }


@contextmanager
def windows_desktop(scaling):
    """A 1080p screen with a window manager and a running Wine. Yields their environment."""
    with virtual_screen("1920x1080") as display:
        environment = wine_environment() | {"DISPLAY": display}
        dpi = 96 * scaling // 100
        desktop = "HKCU\\Control Panel\\Desktop", "/v", "LogPixels", "/t", "REG_DWORD", "/d", dpi
        with subprocess.Popen(["openbox"], env=environment, **QUIET) as window_manager:
            try:
                for command in (
                    ("wine", "winecfg", "/v", "win10"),
                    ("wine", "reg", "add", *desktop, "/f"),
                    ("wineserver", "--wait"),  # The scaling is read when Wine starts.
                    ("wineserver", "--persistent"),
                    ("wine", "wineboot"),
                ):
                    run(*command, env=environment, **QUIET)
                keep_open = ["wine", PYTHON, "-c", KEEP_THE_DESKTOP_OPEN]
                with subprocess.Popen(keep_open, env=environment, **PIPES) as keeper:
                    if b"open\r\n" not in keeper.stdout:
                        sys.exit("Python did not start under Wine.")
                    try:
                        yield environment | {"ECS_PONG_WINE_DPI": str(dpi)}
                    finally:
                        keeper.kill()
            finally:
                subprocess.run(["wineserver", "--kill"], env=environment)  # Those of this prefix.
                window_manager.terminate()


def passes(command, environment):
    limited = ["timeout", "--foreground", str(SECONDS_FOR_A_PART), *map(str, command)]
    with subprocess.Popen(limited, env=environment, cwd=REPOSITORY, **PIPES) as process:
        process.stdin.close()
        while output := process.stdout.read1():
            sys.stdout.buffer.write(output)
            sys.stdout.flush()
    return process.returncode == 0


def run_suite(arguments):
    with windows_desktop(100) as environment:
        return passes(["wine", PYTHON, "-m", "pytest", "-q", *arguments], environment)


def run_from_linux(name, environment, arguments):
    """Tests that drive a Windows program. Their folders are kept, for the screenshots in them."""
    pytest = sys.executable, "-m", "pytest", "-q", "--basetemp", CACHE / name
    passed = passes([*pytest, *arguments], environment | {"ECS_PONG_WINE_PYTHON": str(PYTHON)})
    print(*sorted({path.resolve() for path in CACHE.glob(f"{name}/*/screenshot-*.png")}), sep="\n")
    return passed


def run_window_tests(scaling, arguments):
    with windows_desktop(scaling) as environment:
        return run_from_linux(
            f"window-{scaling}", environment, [*WINDOW_TESTS[scaling], *arguments]
        )


def run_bundle(arguments):
    with windows_desktop(100) as environment:
        return passes(["wine", PYTHON, "-m", "tools.bundle"], environment) and run_from_linux(
            "bundle", environment, ["-rP", "-m", "bundle", "tests/test_bundle.py", *arguments]
        )


PARTS = {
    "suite": ("the test suite", run_suite),
    "100": ("a window at 100% scaling", partial(run_window_tests, 100)),
    "150": ("a window at 150% scaling", partial(run_window_tests, 150)),
    "bundle": ("the download", run_bundle),
}


def main():
    parser = ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--only", choices=PARTS)
    options, arguments = parser.parse_known_args()
    if missing := [packages for program, packages in NEEDED.items() if not shutil.which(program)]:
        sys.exit(f"This needs: {', '.join(missing)}")

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Wine must be stopped either way.
    project = tomllib.loads((REPOSITORY / "pyproject.toml").read_text("utf-8"))
    fetch_python()
    fetch_packages(project)
    install_game(project)

    failed = []
    for title, run_part in [PARTS[options.only]] if options.only else PARTS.values():
        print(f"Under Wine: {title}", flush=True)
        if not run_part(arguments):
            failed.append(title)
    sys.exit(f"Failed under Wine: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()
