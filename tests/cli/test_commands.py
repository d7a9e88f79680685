import json
import os
import subprocess
import sys

import jsonschema
import numpy as np
import pytest
from PIL import Image

from ecs_pong import Match, load_mode
from ecs_pong.modes import folders
from ecs_pong.store.scores import Result, ScoreBook, ScoreTable
from tests.support.courts import play
from tests.support.programs import program


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--mode sollo", "did you mean 'solo'?"),
        ("--mode missing.toml", "missing.toml: cannot read it"),
        ("simulat", "did you mean 'simulate'?"),
        ("simulate --matchs 3", "did you mean '--matches'?"),
        ("simulate --matches 0", "expected a whole number from 1"),
        ("simulate --player tp=easy", "did you mean 'top'?"),
        ("simulate --player top=esay", "did you mean 'easy'?"),
        ("simulate --player top", "expected SEAT=human"),
        ("simulate --player top=examples.bot:ply", "did you mean 'play'?"),
        ("simulate --player top=operator:eq", "expected a Command for seat 'top', not False"),
        (
            "simulate --mode versus --plugin examples.bot --player top=easy",
            "there is no seat 'top'",
        ),
        ("simulate --plugin no_such_module", "cannot load it: ModuleNotFoundError"),
        ("simulate --set court.widht=3", "did you mean 'width'?"),
        ("simulate --record no/such/folder/it.pong", "its folder does not exist"),
        ("--size big", "expected a size such as 960x720"),
        ("--theme noen", "did you mean 'neon'?"),
        ("replay missing.pong", "there is no such file"),
        ("render picture.jpg", "ends in .png or .gif"),
    ],
)
def test_a_mistake_gets_one_clear_message_and_status_2(cli, arguments, message):
    status, output, errors = cli(*arguments.split())
    assert (status, output, len(errors.splitlines())) == (2, "", 1)
    assert message in errors


def test_modes_lists_shipped_own_and_broken_ones_as_plain_text(cli, home):
    (home / "modes").mkdir(parents=True)
    (home / "modes" / "mine.toml").write_text(
        'extends = "solo"\ntitle = "Мой \\u001b[31m"', "utf-8"
    )
    (home / "modes" / "oops.toml").write_text("title = ")
    status, output, _ = cli("modes")
    assert [
        line.split()[0] for line in output.splitlines()[: len(folders.shipped("mode")) + 2]
    ] == [
        *folders.defaults().menu_order,
        "mine",
        "oops",
    ]
    assert status == 0
    assert "Мой \\x1b[31m" in output and "(broken)" in output


def test_an_option_that_repeats_counts_on_both_sides_of_the_command(cli):
    shown = cli(
        "--set",
        "title=Early",
        "--set",
        "match.first_to=2",
        "show",
        "ai",
        "--set",
        "match.first_to=4",
    )[1]
    assert 'title = "Early"' in shown and "first_to = 4" in shown


def test_check_reports_on_every_file(cli, write):
    good, bad = (
        write("good.toml", 'extends = "ai"'),
        write("bad.toml", 'extends = "ai"\ntitel = "x"'),
    )
    assert cli("check", good) == (0, f"{good}: ok\n", "")
    assert cli("check", bad, good) == (
        1,
        f"{good}: ok\n",
        f"{bad}:2: titel: unknown key; did you mean 'title'?\n",
    )
    assert cli("check", "missing.toml")[0] == 2


def test_check_expands_wildcards_that_the_shell_did_not(cli, write, tmp_path):
    files = [write(f"modes [new]/{name}.toml", 'extends = "ai"') for name in "ab"]
    assert cli("check", files[0].with_name("*.toml")) == (
        0,
        f"{files[0]}: ok\n{files[1]}: ok\n",
        "",
    )
    assert cli("check", tmp_path / "*.toml")[0] == 2


def test_new_can_extend_a_mode_on_another_drive(cli, write, tmp_path, monkeypatch):
    def across_drives(*_):
        raise ValueError("path is on mount 'C:', start on mount 'D:'")

    parent = write("c/parent.toml", 'extends = "solo"\ncourt.width = 700')
    with monkeypatch.context() as patch:
        patch.setattr(os.path, "relpath", across_drives)
        assert cli("new", tmp_path / "d" / "child.toml", "--from", parent)[0] == 0
    assert load_mode(tmp_path / "d" / "child.toml").court.width == 700


def test_show_fills_in_what_is_inherited_and_loads_again(cli, write):
    _, output, _ = cli("show", "ai", "--set", 'title="Ёж \\u001b \\u0085"')
    assert "extends" not in output and "\nis =" not in output and "\x1b" not in output
    assert load_mode(write("copy.toml", output)).title == "Ёж \x1b \x85"


def test_new_writes_a_starter_whose_comments_work_and_never_overwrites(cli, tmp_path):
    path = tmp_path / "sub" / "моя игра.toml"
    assert cli("new", path, "--from", "hockey")[0] == 0
    text = path.read_text("utf-8")
    assert json.loads((path.parent / text.split()[1]).read_text()) == json.loads(cli("schema")[1])
    assert load_mode(path).court == load_mode("hockey").court

    start, examples = text.split("try them.\n")
    path.write_text(start + "\n" + examples.replace("# ", ""), "utf-8")
    assert cli("new", path)[0] == 2
    assert "my_bumper" in load_mode(path).entities
    assert cli("new", tmp_path / "child", "--from", path)[0] == 0
    assert "my_bumper" in load_mode(tmp_path / "child.toml").entities


def test_the_schema_is_valid_and_catches_a_mistake(cli):
    schema = json.loads(cli("schema")[1])
    jsonschema.Draft202012Validator.check_schema(schema)
    for entity in ({"colider": {}}, {"collider": {"radius": -1}}, {"bounce": {"kind": "x"}}):
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate({"entities": {"ball": entity}}, schema)


def test_simulate_gives_the_same_matches_as_python_on_any_number_of_cores():
    arguments = "simulate", "--mode", "chaos", "--matches", 3, "--seed", 5, "--ticks", 900, "--json"
    one, two = (json.loads(program(*arguments, "--jobs", jobs).stdout) for jobs in (1, 2))
    match = Match(load_mode("chaos"), 6, {"left": "normal"})
    play(match, 900)
    assert one == two
    assert one["matches"][1] == {
        "seed": 6,
        "ticks": 900,
        "finished": False,
        "winner": None,
        "scores": match.scores,
        "digest": match.digest(),
    }


def test_simulate_says_whether_a_mode_is_fair_and_ends(cli):
    _, output, _ = cli(
        "simulate", "--mode", "versus", "--player", "left=perfect", "--set", "match.first_to=3"
    )
    lines = [" ".join(line.split()) for line in output.splitlines()]
    assert {
        "left perfect 1 (100%) 3.0",
        "right normal 0 (0%) 0.0",
        "ended on points 1",
        "unfinished 0 reached the tick limit",
    } <= set(lines)


def test_a_plug_in_gets_validation_schema_and_show_and_a_mode_without_it_says_so():
    plugged = "--plugin", "examples/wind.py"
    assert "needs the plug-in 'wind'" in program("check", "examples/windy.toml").stderr
    assert (
        "did you mean 'strength'"
        in program(
            "check", "examples/windy.toml", *plugged, "--set", "entities.ball.wind.strenth=1"
        ).stderr
    )
    assert "wind = { strength = 260 }" in program("show", "examples/windy.toml", *plugged).stdout
    assert "Blows this ball" in program("schema", *plugged).stdout


def test_an_installed_plug_in_loads_by_itself_and_may_add_a_strategy(tmp_path, write):
    write("site/lefty-1.dist-info/METADATA", "Name: lefty\nVersion: 1")
    write("site/lefty-1.dist-info/entry_points.txt", "[ecs_pong.plugins]\nlefty = lefty")
    write(
        "site/lefty.py",
        "from ecs_pong import *\n@strategy\ndef lefty(player): return Command(x=-1)",
    )
    settings = "--set", "ai_levels.normal.strategy=lefty", "--player", "bottom=perfect", "--json"
    result = program("simulate", *settings, env=os.environ | {"PYTHONPATH": str(tmp_path / "site")})
    assert json.loads(result.stdout)["matches"][0]["ticks"] < 4000


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bot_that_fails_is_reported_with_its_own_line(write, jobs):
    bot = write("clumsy.py", "def play(match, seat):\n    match.component('bal', int)")
    result = program("simulate", "--player", f"top={bot}:play", "--matches", 2, "--jobs", jobs)
    assert result.returncode == 2
    assert result.stderr.startswith(f"{bot}:2: in play: KeyError:")
    assert len(result.stderr.splitlines()) == 1


def test_scores_prints_the_tables(cli):
    assert cli("scores") == (0, "No high scores yet.\n", "")
    ScoreBook(folders.scores_file(), print).add(
        ScoreTable("solo", "", "Solo"), Result("李\x1b", 42, None, 7, "2027-01-02")
    )
    assert cli("scores")[1].splitlines()[2].split() == ["1", "李\\x1b", "42", "7", "2027-01-02"]


def test_commands_that_do_not_draw_never_import_arcade(tmp_path):
    commands = [["modes"], ["check", "ai"], ["show", "ai"], ["schema"], ["scores"], ["new", "x"]]
    commands += [
        ["simulate", "--ticks", "9", "--record", "x.pong"],
        ["replay", "x.pong", "--verify"],
    ]
    script = f"import sys; from ecs_pong.cli import main; sys.exit(any(map(main, {commands})) or 'pyglet' in sys.modules)"
    assert (
        subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True).returncode
        == 0
    )


def test_help_imports_nothing_that_reads_files():
    script = "import sys, ecs_pong.cli; sys.exit('ecs_pong.modes.folders' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_a_launch_imports_only_the_core_of_pydantic():
    script = (
        "import sys, ecs_pong.cli.commands.windows, ecs_pong.app.match.game_session; ecs_pong.load_mode('duel');"
        "sys.exit('pydantic' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


@pytest.mark.skipif(sys.platform != "linux", reason="only X11 can have no display")
@pytest.mark.parametrize("arguments", [[], ["bench"], ["render", "picture.png"]])
def test_with_no_display_the_message_says_what_to_install(arguments):
    result = program(*arguments, env=os.environ | {"DISPLAY": ""})
    assert result.returncode == 1
    assert (
        "libgl1" in result.stderr
        and "simulate" in result.stderr
        and "Traceback" not in result.stderr
    )


def test_a_recording_is_drawn_just_as_its_match_was(display, cli, tmp_path):
    live, replayed, recording = (
        tmp_path / name for name in ("live.png", "replayed.png", "it.pong")
    )
    shot = "--tick", 700, "--size", "400x240"
    assert cli("render", "--mode", "chaos", *shot, "--record", recording, live)[0] == 0
    assert cli("render", "--replay", recording, *shot, replayed)[0] == 0
    one, other = (np.asarray(Image.open(path)).astype(int) for path in (live, replayed))
    assert one.shape == (240, 400, 3) and one.max() == 255
    assert (abs(one - other) > 16).mean() < 0.001
    assert cli("replay", recording, "--verify")[0] == 0
    assert "ends at tick 700" in cli("render", "--replay", recording, "--tick", 701, replayed)[2]


def test_render_makes_a_gif_that_runs_in_real_time(display, cli, tmp_path):
    assert (
        cli("render", "--tick", 100, "--seconds", 1, "--size", "160x120", tmp_path / "it.gif")[0]
        == 0
    )
    with Image.open(tmp_path / "it.gif") as clip:
        assert (clip.size, clip.n_frames, clip.info["duration"]) == ((160, 120), 25, 40)


def test_bench_times_whole_frames(display):
    figures = json.loads(program("bench", "--mode", "solo", "--frames", 20, "--json").stdout)
    assert 0 < figures["median_ms"] <= figures["p99_ms"]
    assert figures["frames"] == 20
