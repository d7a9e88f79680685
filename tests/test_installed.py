"""The game as a user gets it: installed from a wheel, and run from some other folder."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

import ecs_pong
from tests.support.desktop import eventually, middle_of

pytestmark = pytest.mark.installed

REPOSITORY = Path(__file__).parents[1]
COMMAND = Path(sysconfig.get_path("scripts")) / "ecs-pong"


def test_every_file_is_in_the_wheel():
    def files(root):
        return {
            path.relative_to(root) for path in root.rglob("*.*") if "__pycache__" not in path.parts
        }

    installed = Path(ecs_pong.__file__).parent
    assert installed != REPOSITORY / "src" / "ecs_pong"
    assert files(installed) >= files(REPOSITORY / "src" / "ecs_pong")
    assert files(installed / "assets") == files(REPOSITORY / "assets")


def test_this_python_gives_the_pinned_digests(tmp_path):
    for mode, digest in json.loads(
        (REPOSITORY / "tests/fixtures/digests.json").read_text()
    ).items():
        output = subprocess.check_output(
            [COMMAND, "simulate", "--mode", mode, "--seed", "1", "--json"], cwd=tmp_path
        )
        assert json.loads(output)["matches"][0]["digest"] == digest, mode


def test_it_plays_from_another_folder(start, tmp_path):
    game = start(cwd=tmp_path)
    game.press("Return")
    game.expect("Play")
    start_y = game.place("left")[1]
    game.press("Down")
    game.until(lambda state: state.match.paddles["left"][1] < start_y)
    eventually(lambda: middle_of(game.screenshot(), (39, 224, 255)))


def test_it_is_compiled_and_says_so():
    assert "compiled" in subprocess.check_output([COMMAND, "--version"], text=True)


def test_with_no_c_compiler_the_same_source_is_installed_as_it_is(tmp_path):
    command = [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", tmp_path, REPOSITORY]
    subprocess.run(command, env=os.environ | {"CC": "no-such-compiler"}, check=True)
    (wheel,) = tmp_path.glob("*-py3-none-any.whl")
    shutil.unpack_archive(wheel, tmp_path / "site", "zip")
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    assert "pure Python" in subprocess.check_output(
        [COMMAND, "--version"], env=environment, text=True
    )


def test_a_wheel_that_must_be_compiled_is_never_made_plain(tmp_path):
    command = [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", tmp_path, REPOSITORY]
    environment = os.environ | {"CC": "no-such-compiler", "ECS_PONG_COMPILE": "1"}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode and "no-such-compiler" in done.stderr
    assert not list(tmp_path.glob("*.whl"))
