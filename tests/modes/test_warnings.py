import json
from pathlib import Path

import pytest

from ecs_pong import ModeError, load_mode
from ecs_pong.ecs.declare import COMPONENTS
from ecs_pong.modes import folders
from ecs_pong.modes.building.document import ModeFile
from ecs_pong.modes.checks.no_effect import NO_EFFECT
from ecs_pong.modes.load import load
from ecs_pong.modes.reading.describe import hints_of
from ecs_pong.modes.reading.kinds import MODE_KEYS, THEME_KEYS
from ecs_pong.modes.theme import Style, load_theme
from ecs_pong.sim.components.computer import AILevel
from ecs_pong.sim.mode import Rules

EXAMPLES = Path(__file__).parents[2] / "examples"
POST = "entities.post = { position = { x = 300, y = 100 }, collider = { radius = 9 }, %s }"
BAR = POST.replace("radius = 9", "width = 9, height = 60")


def warnings_of(wanted):
    warnings = []
    load(wanted, warnings=warnings)
    return [str(each) for each in warnings]


@pytest.fixture
def variant(write):
    return lambda text: write("mine.toml", f'extends = "versus"\n{text}\n')


@pytest.mark.parametrize(
    "path",
    [
        *folders.shipped("mode"),
        *(it for it in sorted(EXAMPLES.glob("*.toml")) if "plugins" not in it.read_text("utf-8")),
    ],
    ids=lambda path: path.stem,
)
def test_nothing_that_is_shipped_has_a_warning(path):
    assert warnings_of(path) == []


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("prefabs.paddle.bounce.carry = 1", "prefabs.paddle.bounce.carry"),
        ("entities.left.bounce.kick = 300", "entities.left.bounce.kick"),
        ("entities.left.bounce.restitution = 0.5", "entities.left.bounce.restitution"),
        ("entities.left.bounce.segments = [1, 2]", "entities.left.bounce.segments"),
        ("entities.left.bounce.hold = 2", "entities.left.bounce.hold"),
        ("entities.left.bounce.grip = 0.5", "entities.left.bounce.grip"),
        ("entities.top_wall.bounce.least = 5", "entities.top_wall.bounce.least"),
        ("entities.top_wall.bounce.carry = 1", "entities.top_wall.bounce.carry"),
        ("entities.top_wall.bounce.grip = 1", "entities.top_wall.bounce.grip"),
        ("entities.left_goal.bounce.kick = 9", "entities.left_goal.bounce.kick"),
        ("entities.left_goal.health = {}", "entities.left_goal.health"),
        (POST % 'bounce = { kind = "aimed" }', "entities.post.bounce.kind"),
        ("entities.ball.bounce.restitution = 0.5", "entities.ball.bounce"),
        ("entities.ball.health = {}", "entities.ball.health"),
        ("entities.ball.collider.corner = 2", "entities.ball.collider.corner"),
        ("entities.ball.collider.angle = 20", "entities.ball.collider.angle"),
        ('entities.ball.collider.meets = "left"', "entities.ball.collider.meets"),
        ("entities.ball.ball.mass = 2", "entities.ball.ball.mass"),
        ("entities.ball.ball.collides = true", "entities.ball.ball.collides"),
        ("entities.ball.ball.curve = 1", "entities.ball.ball.curve"),
        ("entities.ball.serve.every = 2", "entities.ball.serve.every"),
        ("entities.ball.points = {}", "entities.ball.points"),
        ("prefabs.goal.points.every = 2", "prefabs.goal.points.every"),
        (POST % 'points = [{ on = "timer", every = 2 }, { every = 2 }]', "post.points[1].every"),
        (POST % 'points = { on = "timer", by = "ball" }', "entities.post.points.by"),
        (POST % 'points = { on = "out" }', "entities.post.points.on"),
        (POST % 'penalty = { to = "toucher" }', "entities.post.penalty"),
        (POST % "drag = { rate = 1 }", "entities.post.drag"),
        (POST % "sprite = { size = { x = 4, y = 4 } }", "entities.post.sprite.size"),
        ("match = { first_to = false, games = 3 }", "match.games"),
        ("ai_levels.mine.attention = 0.5", "ai_levels.mine.attention"),
    ],
)
def test_a_key_with_no_effect_gets_one_warning_at_its_line(variant, text, key):
    (warning,) = warnings_of(variant(text))
    assert "mine.toml:2: " in warning and f"{key}: has no effect" in warning


@pytest.mark.parametrize(
    "text",
    [
        'prefabs.paddle.bounce = { kind = "mirror", carry = 1, grip = 1 }',
        'entities.left_goal.bounce.one_way = "right"',
        "entities.ball.ball.curve = 1\nprefabs.paddle.bounce.grip = 0.5",
        "prefabs.paddle.bounce.carry = 0",
        # The key works for the left paddle, and the right one merely shares it.
        'prefabs.paddle.bounce.kick = 99\nentities.left.bounce.kind = "mirror"',
        # A circle is a mirror whatever it inherits.
        "prefabs.paddle = { collider = { radius = 30 }, bounce = { restitution = 0.9 } }",
        "prefabs.live = { velocity = { y = 9 }, lifetime = { seconds = 1 } }\n"
        + BAR % 'bounce = { carry = 1 }, becomes = { prefab = "live" }',
    ],
)
def test_a_key_that_can_have_an_effect_gets_none(variant, text):
    assert warnings_of(variant(text)) == []


def test_a_name_in_the_wrong_section_is_told_the_right_one(variant):
    (warning,) = warnings_of(variant("prefabs.ball.collider.radius = 4"))
    assert warning.endswith("prefabs.ball: nothing uses this; did you mean 'entities.ball'?")
    with pytest.raises(ModeError, match=r"did you mean 'prefabs\.paddle'\?"):
        load_mode(variant("entities.paddle.bounce.kick = 9"))
    assert warnings_of(variant('prefabs.ball.drag.rate = 0.1\nentities.ball.is = "ball"')) == []


def test_the_tables_of_keys_name_only_real_ones():
    declared = COMPONENTS | {"match": Rules, "ai_levels": AILevel}
    for row in NO_EFFECT:
        for table in row.tables.split():
            assert set(row.keys.split()) <= hints_of(declared[table]).keys()
    modes, themes = {*hints_of(ModeFile), "prefabs", "entities"}, set(hints_of(Style))
    assert (modes - themes, themes - modes) == (MODE_KEYS, THEME_KEYS)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("entities.ball.lifetime.seconds = 3", "no ball is left"),
        ("prefabs.goal.points = false", "nothing gives points"),
        ("match.last_standing = true\nentities.left.lives = {}", "no life is ever lost"),
        (BAR % "velocity = { y = 50 }", "it will leave the court"),
        (
            "prefabs.tile.collider = { width = 40, height = 40 }\n[grids.land]\n"
            "position = { x = 400, y = 240 }\ncell = { width = 40, height = 40 }\n"
            'key = { t = "tile" }\nrows = "tt"\n[entities.ball]\nserve.lead = 0',
            "it starts inside 'land 1,",
        ),
    ],
)
def test_check_warns_of_a_dead_match_and_still_passes(cli, variant, text, message):
    status, output, errors = cli("check", variant(text))
    assert (status, output.endswith("ok, with 1 warning\n")) == (0, True)
    assert ": warning: " in errors and message in errors


STILL = "entities.ball.nudge = false\nentities.ball.serve = false\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "it was still going at the tick limit"),
        ("match.first_to = false", "the mode is endless"),
        ("prefabs.goal.points = false", "nothing gives points"),
        ("entities.ball.lifetime.seconds = 3", "no ball is left"),
        (STILL + "entities.ball.velocity = { y = 200 }", "the ball is trapped"),
        (STILL + "entities.ball.velocity.y = 99\nentities.ball.drag.rate = 2", "is at rest"),
        (STILL + "entities.ball.velocity.y = 99\nentities.top_wall = false", "ball left the court"),
        (BAR % "velocity = { y = 50 }", "the solid 'post' left the court"),
    ],
)
def test_simulate_says_why_a_match_did_not_end(cli, variant, text, cause):
    arguments = "simulate", "--mode", variant(text), "--ticks", 2000
    (match,) = json.loads(cli(*arguments, "--json")[1])["unfinished"]
    assert cause in match["why"] and ";" not in match["why"]
    assert f"1 because {match['why']}" in cli(*arguments)[1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("entities.ball.radius = 4", "`radius` belongs in `collider`"),
        ('entities.ball.color = "red"', "`color` belongs in `sprite`"),
        ("entities.left.speed = 4", "`speed` belongs in `paddle_control`"),
        ("entities.ball.speed = 4", "`speed` belongs in `serve`"),
        ("prefabs.paddle.width = 4", "`width` belongs in `collider`"),
        ("entities.ball.first_to = 4", "`first_to` belongs in `[match]`"),
        ("entities.ball.ball.radius = 4", "`radius` belongs in `collider`; here, "),
        ("entities.left.collider.bounce = {}", "`bounce` belongs on the entity itself"),
        ("entities.left.paddle_control.top = 9", "`top` belongs in `paddle_control.area`"),
        ("entities.left.sprite.turn = 9", "`turn` belongs in `sprite.parts.motion`"),
        ('entities.left.extends = "paddle"', "unknown key; did you mean 'is'?"),
        ('entities.left.sprite.image = "a.png"', "unknown key; did you mean 'sheet'?"),
        ('entities.left.image = "a.png"', "`image` belongs in `sprite.frames`"),
        ("first_to = 4", "`first_to` belongs in `[match]`"),
        ("width = 400", "`width` belongs in `[court]`"),
        ("gravity = {}", "`gravity` belongs in an entity"),
        ("radius = 4", "`radius` belongs in an entity's `collider`"),
        ("reaction = 1", "`reaction` belongs in `[ai_levels.NAME]`"),
        ('[match]\ntitle = "Mine"', "`title` belongs at the top of the file"),
        ('[entities]\ntitle = "Mine"', "`title` belongs at the top of the file"),
        ("court.first_to = 4", "`first_to` belongs in `[match]`"),
    ],
)
def test_a_key_at_the_wrong_depth_is_told_where_it_belongs(variant, text, message):
    with pytest.raises(ModeError) as raised:
        load_mode(variant(text))
    assert message in str(raised.value) and "plug" not in str(raised.value)


def test_so_is_a_key_of_a_theme(write):
    with pytest.raises(ModeError, match=r"`background` belongs in `\[colors\]`"):
        load_theme(write("gym.toml", 'extends = "neon"\nbackground = "red"'))
