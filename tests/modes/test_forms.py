"""`check` judges each thing in every form that it can take."""

import pytest

from ecs_pong import Ball, Match, ModeError, PaddleControl, Velocity, load_mode
from ecs_pong.modes.load import load
from tests.support.courts import play

BRICK = "prefabs.brick.collider = { width = 20, height = 10 }"


def checked(write, text, parent="versus"):
    warnings = []
    load(write("mine.toml", f'extends = "{parent}"\n{text}'), warnings=warnings)
    return [str(each).partition("mine.toml:")[2] for each in warnings]


@pytest.mark.parametrize(
    "rule",
    [
        'entities.ball.becomes = { on = "serve", prefab = "brick" }',
        'entities.left.becomes = { who = "ball", prefab = "brick", seconds = 1 }',
        'entities.net.becomes = { on = "timer", entity = "ball", prefab = "brick" }',
        """prefabs.odd.becomes = { on = "timer", prefab = "brick" }
        entities.left.becomes = { who = "ball", prefab = "odd" }""",
    ],
)
def test_no_rule_may_make_a_box_of_a_ball(write, rule):
    with pytest.raises(
        ModeError, match=r"'ball' cannot become this: a ball is a circle.*ball = false"
    ):
        checked(write, f"{BRICK}\n{rule}")


@pytest.mark.parametrize(
    ("prefab", "message"),
    [
        ("collider = false", "a ball is a circle"),
        ("collider = { radius = 9, inside = true }", "a thing with ball cannot be hollow"),
    ],
)
def test_nor_leave_it_hollow_or_with_no_shape(write, prefab, message):
    rule = 'entities.ball.becomes = { on = "serve", prefab = "odd" }'
    with pytest.raises(ModeError, match=message):
        checked(write, f"{rule}\nprefabs.odd.{prefab}")


def test_a_box_is_fine_for_what_has_stopped_being_a_ball(write):
    text = """
    prefabs.ice = { ball = false, becomes = { on = "timer", every = 1, prefab = "brick", seconds = 1 } }
    entities.ball.becomes = { on = "serve", prefab = "ice", seconds = 3 }
    """
    assert checked(write, BRICK + text) == []


def test_in_play_a_ball_that_becomes_a_box_is_no_ball_until_it_turns_back(write):
    rule = 'entities.ball = { ball.collides = true, becomes = { on = "serve", prefab = "brick", seconds = 0.5 } }'
    match = Match(load_mode(write("mine.toml", f'extends = "versus"\n{BRICK}\n{rule}')))
    play(match, 100)
    assert not match.query(Ball)
    play(match, 30)
    assert match.query(Ball)


def test_a_paddle_keeps_what_it_cannot_work_without(write):
    text = """extends = "ai"
    prefabs.odd = { velocity = false, owner = false }
    entities.top.becomes = { on = "start", prefab = "odd" }
    """
    match = Match(load_mode(write("mine.toml", text)))
    play(match, 5)
    assert len(match.query(PaddleControl, Velocity)) == 2


def test_a_component_that_lacks_what_it_needs_on_all_that_get_it_is_warned_of(write):
    text = 'prefabs.quick.dash = {}\nentities.ball.becomes = { on = "serve", prefab = "quick" }'
    (warning,) = checked(write, text)
    assert "dash needs paddle_control on the same entity, and nothing that becomes" in warning


@pytest.mark.parametrize(
    ("prefab", "seconds", "is_lost"),
    [
        ("lifetime.seconds = 2", "", True),
        ("lifetime.seconds = 2", ", seconds = 5", True),
        ("lifetime.seconds = 2", ", seconds = 1", False),
        ("ball = false", "", True),
        ("serve = false", "", True),
        ("ball = false", ", seconds = 1", False),
    ],
)
def test_a_form_that_loses_the_only_ball_is_warned_of(write, prefab, seconds, is_lost):
    rule = f'entities.left.becomes = {{ who = "ball", prefab = "odd"{seconds} }}'
    warnings = checked(write, f"{rule}\nprefabs.odd.{prefab}")
    assert ["no ball is left to play" in each for each in warnings] == [True] * is_lost


@pytest.mark.parametrize(
    ("rule", "only"),
    [
        ('points = { by = "right" }', ""),
        ('points = { by = "ball" }', ""),
        ('points = { on = "goal", by = "left_goal" }', ""),
        ('points = { by = "top_wall" }', "a ball"),
        ('points = { on = "pass", by = "paddle" }', "a ball"),
        ('points = { on = "action", by = "ball" }', "a paddle"),
        ('points = { on = "goal", by = "top_wall" }', "a ball or a goal"),
        ('collider.meets = "top_wall"', "a ball"),
    ],
)
def test_a_name_that_can_never_set_a_rule_off_is_warned_of(write, rule, only):
    post = f"[entities.post]\nposition = {{ x = 300, y = 99 }}\ncollider.radius = 9\n{rule}"
    warnings = [each.partition("has no effect: ")[2] for each in checked(write, post)]
    assert warnings == [f"only {only} can do this"] * bool(only)
