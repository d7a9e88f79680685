"""Follows each page as a reader would: saves its files, and runs its commands and its Python."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ecs_pong import Match, load_mode
from ecs_pong.cli.parser import parse
from ecs_pong.store.settings import SettingsFile
from ecs_pong.tour.load import check_tour
from tests.support.courts import play
from tests.support.sheets import strip, tag
from tools.make_reference import PAGES

ROOT = Path(__file__).parents[1]
DOCS = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)

every_page = pytest.mark.parametrize("page", DOCS, ids=lambda page: page.stem)


def run(line, folder, request):
    if line.startswith("python3 -m venv"):  # It would install the project again, as CI does.
        assert "nox" not in line or line in (ROOT / ".ci/run").read_text()
        return
    python, *arguments = shlex.split(line)
    assert python == "python"
    options = parse(arguments[2:]) if arguments[0] == "-m" else None
    if options and (
        options.run == "windows:play" or (options.command == "replay" and not options.verify)
    ):
        game = request.getfixturevalue("start")(*arguments[2:], cwd=folder)
        game.until(lambda state: (state.replay or state.match).tick > 2)
        assert game.stop() == 0
    else:
        subprocess.run([sys.executable, *arguments], cwd=folder, check=True, capture_output=True)


def save(code, folder):
    adding, name = re.match(r"# (add to )?(\S+)\n", code).groups()
    with (folder / name).open("a" if adding else "x", encoding="utf-8") as file:
        file.write(code)
    if name == "settings.toml":
        SettingsFile(folder / name, pytest.fail)
    elif "[stages." in code:
        check_tour(folder / name)
    elif name.endswith(".toml") and "plugins" not in code and 'extends = "neon"' not in code:
        play(Match(load_mode(folder / name)), 300)


@pytest.mark.parametrize(
    "page",
    [each for each in DOCS if BLOCK.search(each.read_text("utf-8"))],
    ids=lambda page: page.stem,
)
def test_every_sample_works(page, tmp_path, display, request):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    strip(tmp_path / "art", "ball", frameTags=tag(0, 2))
    for language, code in BLOCK.findall(page.read_text("utf-8")):
        if language == "sh":
            for line in code.splitlines():
                run(line, tmp_path, request)
        elif code.startswith("# "):
            save(code, tmp_path)
        elif language == "python":
            subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)
        else:
            assert language in ("text", "powershell")


def test_the_powershell_lines_do_what_the_sh_lines_do():
    blocks = BLOCK.findall((ROOT / "README.md").read_text("utf-8"))
    lines = "".join(code for _, code in blocks if code.startswith("python3 -m venv"))
    for posix, windows in (("python3", "py"), (" &&", ";"), (".venv/bin/", ".\\.venv\\Scripts\\")):
        lines = lines.replace(posix, windows)
    assert lines == dict(blocks)["powershell"]


def test_the_sample_errors_are_the_real_ones(cli, write, monkeypatch, tmp_path):
    blocks = dict(BLOCK.findall((ROOT / "docs/mode-files.md").read_text("utf-8")))
    text = (
        blocks["toml"].partition("\n")[2].replace("height", "hieght").replace('"sleepy"', '"slepy"')
    )
    monkeypatch.chdir(tmp_path)
    assert cli("check", write("tiny.toml", text).name)[2] == blocks["text"]


@every_page
def test_every_link_and_nox_session_exists(page):
    text = page.read_text("utf-8")
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text("utf-8"), re.MULTILINE)
            assert anchor in [each.lower().replace(" ", "-") for each in headings]
    for session in re.findall(r"nox -s (\w+)", text):
        assert f"def {session}(session)" in (ROOT / "noxfile.py").read_text()


@pytest.mark.parametrize("page", PAGES)
def test_generated_pages_are_up_to_date(page):
    assert (ROOT / page).read_text("utf-8") == PAGES[page](), "run nox -s generate"


def test_the_clip_is_under_two_megabytes():
    assert (ROOT / "docs/pictures/clip.gif").stat().st_size < 2_000_000
