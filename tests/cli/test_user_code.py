"""Which file a bot or a plug-in comes from, and what a bot remembers."""

import json
import pickle
import sys

import pytest

from ecs_pong.modes.user_code.plugins import load_bot, with_fresh_bots
from tests.support.programs import program

COUNTING = """
from ecs_pong import *
import memory
calls = 0
def play(match, seat):
    global calls
    calls += 1
    memory.seen.append(seat)
    assert calls == len(memory.seen) == match.tick + 1
    return Command()
"""
GUST = """
from ecs_pong import *
@component
class Gust:
    strength: float = setting("From {}.", 1.0)
@system(before="Movement")
class GustSystem(System):
    needs = Gust
    def process(self): pass
"""


@pytest.fixture(autouse=True)
def own_path(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))


@pytest.mark.parametrize(
    "code",
    [
        "import helper\ndef play(match, seat): return helper.NAME",
        "def play(match, seat):\n    from helper import NAME\n    return NAME",
        "from parts.inner import NAME\ndef play(match, seat): return NAME",
    ],
)
def test_bots_of_the_same_name_each_get_their_own_neighbours(write, code):
    bots = []
    for version in ("old", "new"):
        write(f"{version}/helper.py", f"NAME = {version!r}")
        write(f"{version}/parts/inner.py", "from helper import NAME")
        bots.append(load_bot(f"{write(f'{version}/player.py', code)}:play"))
    assert [bot(None, "top") for bot in bots * 2] == ["old", "new"] * 2


@pytest.mark.parametrize("name", ["random", "library", "ecs_pong", "my bot.v2"])
def test_a_path_loads_that_file_and_hides_no_other_module(write, name):
    code = """
from __future__ import annotations
import dataclasses, random, library
from ecs_pong import Command
@dataclasses.dataclass
class Memory:
    size: int = 2
def play(match, seat): return Command(x=random.randint(1, 1) * library.half(Memory().size))
"""
    sys.path.append(str(write("site-packages/library.py", "def half(n): return n / 2").parent))
    before = sys.modules.get(name)
    assert load_bot(f"{write(f'{name}.py', code)}:play")(None, "top").x == 1
    assert before is None or sys.modules[name] is before


@pytest.mark.parametrize("name", ["gust", "random"])
def test_a_plug_ins_path_loads_that_file_and_satisfies_a_mode(write, tmp_path, name):
    write("gust.py", GUST.format("here"))
    write(f"new/{name}.py", GUST.format("the new folder"))
    write("mode.toml", f'extends = "ai"\nplugins = ["{name}"]\nentities.ball.gust = {{}}')
    plugged = "--plugin", f"new/{name}.py", "--plugin", f"./new/{name}.py"
    assert "From the new folder." in program("schema", *plugged, cwd=tmp_path).stdout
    assert program("check", "mode.toml", *plugged, cwd=tmp_path).returncode == 0


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("bot", ["counting.py:play", "counting:play"])
def test_every_match_and_seat_gets_a_fresh_bot_and_fresh_neighbours(write, tmp_path, bot, jobs):
    write("counting.py", COUNTING)
    write("memory.py", "seen = []")
    seats = "--player", f"top={bot}", "--player", f"bottom={bot}"
    result = program("simulate", *seats, "--matches", 4, "--ticks", 9, "--jobs", jobs, cwd=tmp_path)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize("plugged", [(), ("--plugin", "both.py")])
def test_a_bot_in_a_plug_ins_file_is_fresh_and_adds_its_system_once(write, tmp_path, plugged):
    bot = """
from ecs_pong.ecs.declare import COMPONENTS
seen = []
def play(match, seat):
    seen.append(Gust)
    assert Gust is COMPONENTS["gust"]
    assert len(seen) == match.tick + 1
    assert [type(each).__name__ for each in match.schedule.systems].count("GustSystem") == 1
    return Command()
"""
    write("both.py", GUST + bot)
    options = "--player=top=both.py:play", "--matches=3", "--ticks=9"
    result = program("simulate", *options, *plugged, "--jobs=1", "--json", cwd=tmp_path)
    assert result.stderr == "" and len(json.loads(result.stdout)["matches"]) == 3


def test_a_bot_shares_the_plug_in_that_it_imports(write, tmp_path):
    write("code/gust.py", GUST)
    write(
        "code/bot.py",
        "from gust import *\ndef play(match, seat): return Command(match.component('ball', Gust).strength)",
    )
    options = "--plugin=code/gust.py", "--player=top=code/bot.py:play", "--matches=2", "--ticks=9"
    result = program("simulate", *options, "--set=entities.ball.gust={}", cwd=tmp_path)
    assert (result.returncode, result.stderr) == (0, "")


def test_a_fresh_or_pickled_bot_starts_again_and_other_players_stay(write):
    bot = load_bot(f"{write('it.py', 'n = iter(range(9)); play = lambda *_: next(n)')}:play")
    assert [bot(None, "top"), bot(None, "top")] == [0, 1]
    fresh = with_fresh_bots({"top": bot, "bottom": "hard", "left": max})
    assert (fresh["top"](None, "top"), fresh["bottom"], fresh["left"]) == (0, "hard", max)
    assert pickle.loads(pickle.dumps(bot))(None, "top") == 0


def test_a_bot_that_exits_as_it_loads_is_named(cli, write):
    status, _, errors = cli("simulate", f"--player=top={write('shy.py', 'raise SystemExit')}:play")
    assert status == 2 and "shy.py:play: cannot load it: SystemExit" in errors


def test_a_bot_that_kills_its_process_is_named(write):
    bot = write("fatal.py", "import os\ndef play(match, seat): os._exit(7)")
    result = program("simulate", f"--player=top={bot}:play", "--matches=5", "--jobs=2")
    assert result.returncode == 2
    assert f"died with status 7; it was running {bot}:play" in result.stderr
