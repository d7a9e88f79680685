import os

import pytest

from ecs_pong import Collider, Match, ModeError, PaddleControl, Points, Position, load_mode
from ecs_pong.modes.writing.export import as_toml
from tests.support.courts import motion, place, play
from tests.support.programs import posix_only

KEEP_IT_UP = """\
title = "Keep it up"

[court]
width = 800
height = 600

[entities.ball]
position = { x = 400, y = 300 }
velocity = { x = 0, y = -240 }
collider = { radius = 5 }
ball = {}

[entities.roof]
position = { x = 400, y = 610 }
collider = { width = 840, height = 20 }

[entities.bottom]
position = { x = 400, y = 20 }
collider = { width = 100, height = 15 }
paddle_control = { seat = "bottom", axis = "x", speed = 600 }
"""


def test_a_complete_file_has_only_what_it_names(write):
    match = Match(load_mode(write("up.toml", KEEP_IT_UP)))
    match.step()
    assert place(match) == (400, 296)
    play(match, 3000)
    assert (place(match)[0], abs(motion(match)[1]), match.finished) == (400, 240, False)


@pytest.mark.parametrize(
    "resave",
    [
        pytest.param(lambda text: "\ufeff" + text, id="byte-order mark"),
        pytest.param(lambda text: text.replace("\n", "\r\n"), id="CRLF"),
        pytest.param(str.upper, id="upper case"),
        pytest.param(
            lambda text: text.replace("position", "Position").replace('"x"', '" X"'),
            id="mixed case",
        ),
        pytest.param(
            lambda text: text.replace("600", '"600"').replace("-240", '"-240.0"'),
            id="quoted numbers",
        ),
        pytest.param(lambda text: text.replace("Keep it up", "Держи мяч 球"), id="another script"),
    ],
)
def test_a_file_loads_the_same_however_it_was_saved(write, resave):
    clean = Match(load_mode(write("clean.toml", KEEP_IT_UP)))
    assert (
        Match(load_mode(write("моя папка/resaved.toml", resave(KEEP_IT_UP)))).digest()
        == clean.digest()
    )


def test_tables_merge_and_everything_else_replaces(write):
    write("base/parent.toml", 'extends = "SOLO"\nentities.bottom.paddle_control.speed = 111')
    child = write(
        "child.toml", 'extends = "base\\\\parent.toml"\nentities.bottom.collider.width = 50'
    )
    match = Match(load_mode(child))
    assert match.component("bottom", PaddleControl) == PaddleControl("bottom", "x", 111)
    assert match.component("bottom", Collider) == Collider(width=50, height=15)


def test_a_collider_of_another_shape_replaces_the_old_one():
    match = Match(load_mode("solo", ["entities.bottom.collider.radius=30"]))
    assert match.component("bottom", Collider) == Collider(radius=30)


def test_false_removes_what_a_parent_or_a_prefab_gave():
    changes = [
        "entities.top_wall=false",
        "entities.bottom.points=false",
        "entities.bottom.score=false",
    ]
    match = Match(load_mode("solo", changes))
    assert (match.game.find("top_wall"), match.query(Points), match.scores) == (None, [], {})


def test_an_edge_follows_the_court_and_a_prefab_may_adjust_it():
    match = Match(load_mode("hockey", ["court.width=1000"]))
    assert match.component("right_goal", Position) == Position(1020, 240)
    assert match.component("right_goal", Collider).height == 220


def test_the_users_modes_are_found_by_name_but_never_hide_a_shipped_one(home):
    (home / "modes").mkdir(parents=True)
    (home / "modes" / "Mine.toml").write_text(KEEP_IT_UP)
    (home / "modes" / "solo.toml").write_text('extends = "solo"\ntitle = "Mine too"')
    assert load_mode("mine").title == "Keep it up"
    assert load_mode("solo").title == "Solo"
    assert load_mode(home / "modes" / "solo.toml").title == "Mine too"


def problems(path, *settings):
    with pytest.raises(ModeError) as raised:
        load_mode(path, settings)
    return str(raised.value).replace(str(getattr(path, "parent", "?")) + os.sep, "").splitlines()


def test_every_fault_is_reported_at_once_with_file_line_key_and_advice(write):
    write("parent.toml", KEEP_IT_UP.replace("radius = 5", "radios = 5"))
    child = """\
extends = "parent.toml"
description = '''
[not.a.table]
'''
[entities.bottom]
paddle_control = { axis = "z", speed = -1 }
ai_control.level = "prefect"
bounse = {}
"""
    assert problems(write("child.toml", child), "court.width=nan") == [
        "parent.toml:10: entities.ball.collider.radios: unknown key; did you mean 'radius'?",
        'child.toml:6: entities.bottom.paddle_control.axis: expected one of "x", "y", "both", not \'z\'',
        "child.toml:6: entities.bottom.paddle_control.speed: expected a number from 0 to 100,000, not -1",
        "child.toml:7: entities.bottom.ai_control.level: there is no AI level 'prefect'; did you mean 'perfect'?",
        "child.toml:8: entities.bottom.bounse: unknown component; did you mean 'bounce'?",
        "--set court.width=nan: court.width: expected a number from 10 to 50,000, not nan",
    ]


def test_a_fault_in_a_prefab_is_reported_once_where_it_was_written(write):
    file = write("mode.toml", 'extends = "versus"\n\n[prefabs.paddle]\ncollider.width = true')
    assert problems(file) == [
        "mode.toml:4: prefabs.paddle.collider.width: expected a number from 0.01 to 100,000, not true"
    ]


@pytest.mark.parametrize("mistake", ['is = "padle"', "position = false"])
def test_one_mistake_is_one_message_about_the_file_that_made_it(write, mistake):
    (message,) = problems(write("mode.toml", f'extends = "ai"\n[entities.top]\n{mistake}'))
    assert message.startswith("mode.toml:3: ")


def test_a_name_like_an_inherited_one_is_a_typo_only_if_it_is_broken_or_unused(write):
    typo = write("typo.toml", 'extends = "solo"\n[entities.bal]\ncollider.radius = 3')
    assert "did you mean 'ball'" in problems(typo)[0]
    meant = """
    extends = "solo"
    prefabs.paddle2 = { collider.radius = 9 }
    prefabs.spare = { collider.radius = 9 }
    entities.ball2 = { is = "paddle2", position = { x = 99, y = 99 } }
    """
    assert "ball2" in load_mode(write("meant.toml", meant)).entities


def test_a_file_that_is_named_without_its_ending_is_suggested(write, monkeypatch):
    monkeypatch.chdir(write("golf.toml", KEEP_IT_UP).parent)
    assert problems("golf") == ["there is no mode 'golf'; did you mean 'golf.toml'?"]


def test_what_was_removed_from_a_shipped_ai_level_stays_removed_when_shown(write):
    mode = load_mode("ai", ["ai_levels.normal.error=false", "ai_levels.dozy=false"])
    assert load_mode(write("shown.toml", as_toml(mode))).ai_levels == mode.ai_levels


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("entities.ball.collider.radius=-5", "expected a number from 0.01"),
        ("entities.ball.velocity.x=inf", "expected a number from -100,000 to 100,000, not inf"),
        ("entities.ball.collider={width=5,height=5}", "a ball is a circle"),
        ("entities.bottom.collider.height=false", "either a radius, or both a width and a height"),
        ("entities.ball.position.x=-20", "wholly inside 'left_wall'"),
        ("entities.bottom.position.y=500", "wholly inside 'top_wall'"),
        ("entities.ball=false", "no ball is placed, served or spawned"),
        ("entities.bal.collider.radius=3", "did you mean 'ball'"),
        ("prefabs.padle.collider.width=3", "nothing uses this; did you mean 'paddle'"),
        ("entities.botom.lives.count=3", "nothing uses this; did you mean 'bottom'"),
        ("controls.bottom.left=p", "'p' is the pause key"),
        ("entities.ball.sprite.sheet=art/a.png", "paths start at this file's folder"),
        ("ball.collider.radius=3", "did you mean 'entities.ball'"),
        ("entities.top_wal=false", "did you mean 'top_wall'"),
        ("entities.bottom.is=padle", "did you mean 'paddle'"),
        ("prefabs.paddle.is=paddle", "cycle: paddle -> paddle"),
        ("entities.bottom_goal.owner.side=botom", "did you mean 'bottom'"),
        ("entities.top_wall.portal.to=nowhere", "there is no entity 'nowhere'"),
        ("entities.top_wall.spawner.prefabs=paddle", "paddle_control.seat: is missing"),
        ("entities.top_wall.serve={}", "serve needs ball on the same entity"),
        ("entities.ball.serve.speed=300", "but not both"),
        ("entities.ball.sprite.color=rde", "expected a colour"),
        ("entities.ball.sprite.color=hotpnk", "did you mean 'hotpink'"),
        ("entities.ball.sprite.look=sqare", "did you mean 'square'"),
        ("entities.bottom.bounce.kind=miror", "did you mean 'mirror'"),
        ("entities.bottom.paddle_control.jump=5", "needs gravity"),
        ("controls.bottom.left=spce", "did you mean 'space'"),
        ("match.levels_cleared=true", "needs an entity with health"),
        ("entities.ball.serve.velocity=false", "a serve needs a speed or a velocity"),
        ("entities.ball={serve=false,nudge=false}", "no ball can ever move"),
        ("entities.top_wall.points.on=break", "needs pickup or health"),
        ("entities.bottom.owner.side=botom", "there is no side 'bottom'"),
        ("ai_levels.normal=false", "cannot be removed"),
        ("theme=noen", "did you mean 'neon'"),
        ("plugins=breeze", "--plugin breeze"),
        ("entities=3", "expected tables such as"),
        ("title", "expected dotted.key=value"),
    ],
)
def test_a_mode_must_make_sense(setting, message):
    assert message in "\n".join(problems("solo", setting))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("title = “Mine”", ":1: not valid TOML: invalid value; use straight quotes"),
        ("\ntitle = Mine", ":2: not valid TOML: invalid value; put quotes around words"),
        ("court.width = 1,5", "write decimals with a point"),
        ('extends = "..\\modes\\a.toml"', "write paths with /"),
        ('title = "é"'.encode("utf-16"), "save it as UTF-8"),
        ('extends = "mode.toml"', "cycle: mode.toml -> mode.toml"),
        ('extends = "sollo"', ":1: extends: there is no mode 'sollo'; did you mean 'solo'?"),
        ('extends = "solo"\nTitle = "a"\ntitle = "b"', "given twice"),
        ("", "mode.toml: the file is empty"),
        ("# Soon.", "mode.toml:1: court: is missing"),
        ("```toml", "take out the lines of backticks"),
        ('extends = "ｓｏｌｏ"', "did you mean 'solo'?"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ("#" * 16_000_001, "over the limit"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_cannot_be_read_gets_its_cause_named(write, content, message):
    assert message in problems(write("mode.toml", content))[0]


def test_inheritance_and_entities_have_limits(write):
    for depth in range(25):
        last = write(f"{depth}.toml", f'extends = "{depth - 1}.toml"' if depth else KEEP_IT_UP)
    assert "limit of 20 files" in problems(last)[0]
    rows = ("r" * 300 + "\\n") * 200
    assert "limit of 50,000" in problems("bricks", f'grids.wall.rows="{rows}"')[0][-100:]


@pytest.mark.parametrize("way", ["relative", "absolute", pytest.param("link", marks=posix_only)])
def test_a_mode_reads_no_art_outside_its_folder(write, way):
    secret = write("secret.png", "")
    mode = write("mode/mode.toml", KEEP_IT_UP)
    reference = {"relative": "../secret.png", "absolute": secret.as_posix(), "link": "link.png"}[
        way
    ]
    if way == "link":
        mode.with_name(reference).symlink_to(secret)
    (message,) = problems(mode, f"entities.ball.sprite.sheet='{reference}'")
    assert "outside this file's folder" in message


def test_text_from_a_file_cannot_steer_the_terminal(write):
    (message,) = problems(write("mode.toml", KEEP_IT_UP + '"\\u001b[2J" = 1'))
    assert "\x1b" not in message
    assert "\\x1b[2j" in message


def test_one_setting_needs_no_list():
    assert load_mode("ai", "match.first_to=3").rules.first_to == 3


def test_toml_1_1_loads_and_its_faults_have_their_lines(write):
    text = 'extends = "ai"\ntitle = "\\x41"\ncourt = {\n  width = 700, # wide\n}\n'
    mode = load_mode(write("mode.toml", text))
    assert (mode.title, mode.court.width) == ("A", 700)
    assert problems(write("mode.toml", text + "titel = 1"))[0].startswith("mode.toml:6: titel")
