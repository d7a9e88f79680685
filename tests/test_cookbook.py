"""Each recipe, taken from the page's own text, does what the page says."""

import re
from math import atan2, degrees, hypot
from pathlib import Path

import pytest
from pytest import approx

from ecs_pong import (
    Broken,
    Collected,
    Command,
    Held,
    Match,
    Missed,
    PaddleHit,
    Passed,
    Released,
    Rotation,
    Served,
    Shot,
    Smashed,
    Velocity,
    load_mode,
)
from tests.support.courts import motion, place, play, play_until, throw

PAGE = (Path(__file__).parents[1] / "docs" / "cookbook.md").read_text("utf-8")
RECIPES = dict(re.findall(r"^```toml\n# (\w+)\.toml\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL))
PRESS = {"bottom": Command(action=True)}


@pytest.fixture
def recipe(write, request):
    """A match of the recipe that the test is named after."""
    name = request.node.name.split("_")[1]
    return Match(load_mode(write(f"{name}.toml", RECIPES[name])))


def test_every_recipe_has_a_test():
    assert RECIPES.keys() <= {name.split("_")[1] for name in globals() if name.startswith("test_")}


def test_turns_go_from_one_partner_to_the_other(recipe):
    hitters = []
    for _ in range(4):
        throw(recipe, 300, 240, -600, 0)
        hitters.append(recipe.name(play_until(recipe, PaddleHit).entity))
    assert hitters == ["left", "partner", "left", "partner"]


def test_slope_rolls_the_ball_down_it(recipe):
    play_until(recipe, Served)
    play(recipe, 80)
    speed_x, speed_y = motion(recipe)
    assert degrees(atan2(speed_y, speed_x)) == approx(-15, abs=1)


def test_laser_fires_two_shots_at_most_and_they_break_bricks(recipe):
    for _ in range(4):
        play(recipe, 1, PRESS)
        play(recipe, 1)
    assert len(recipe.query(Shot)) == 2
    play_until(recipe, Broken)
    assert recipe.tick < 30  # The ball itself is not there yet.


def test_springy_paddle_kicks_for_ten_seconds(recipe):
    def speed_of_return():
        throw(recipe, 320, 60, 0, -200)
        play_until(recipe, PaddleHit)
        return hypot(*motion(recipe))

    def wait(ticks):
        events = []
        for _ in range(ticks):
            throw(recipe, 100, 300, 1, 0)
            events += recipe.step()
        return events

    assert any(isinstance(event, Collected) for event in wait(18 * 60))
    assert speed_of_return() == approx(700)
    wait(10 * 60)
    assert speed_of_return() == approx(200)


def test_hoop_pays_on_the_way_down_only(recipe):
    throw(recipe, 320, 60, 0, -300)
    play_until(recipe, PaddleHit)
    throw(recipe, 320, 250, 0, 300)
    play_until(recipe, Passed)
    assert (motion(recipe), recipe.scores) == ((0, -300), {"bottom": 1 + 5})


def test_flipper_swings_while_the_button_is_down_and_bats_the_ball(recipe):
    throw(recipe, 100, 175, 0, -10)
    play(recipe, 10, PRESS)
    turn = recipe.component("flipper", Rotation)
    assert degrees(atan2(turn.y, turn.x)) == approx(50, abs=0.1)
    assert motion(recipe)[1] > 500
    play(recipe, 10)
    assert turn.y == approx(0, abs=1e-6)


def test_round_court_has_a_paddle_on_its_rim_and_a_goal_all_around(recipe):
    play_until(recipe, PaddleHit)
    play(recipe, 20, {"bottom": Command(x=1)})
    x, y = place(recipe, "bottom")
    assert (hypot(x - 250, y - 250), y > 100) == (approx(210, abs=0.5), True)
    play_until(recipe, Missed)
    assert recipe.lives == {"bottom": 2}


def test_spin_bends_a_ball_that_is_hit_on_the_move(recipe):
    throw(recipe, 330, 40, 0, -400)
    play_until(recipe, PaddleHit, {"bottom": Command(x=1)})
    before = atan2(*motion(recipe))
    play(recipe, 30)
    assert degrees(before - atan2(*motion(recipe))) > 10


def test_catch_holds_the_ball_until_the_button(recipe):
    throw(recipe, 320, 60, 0, -300)
    play(recipe, 100)
    assert recipe.query(Held)
    assert play(recipe, 1, PRESS, of=Released)
    assert motion(recipe)[1] > 250


def test_tiles_pay_on_every_other_hit(recipe):
    throw(recipe, 320, 60, 0, -300)
    play_until(recipe, PaddleHit)
    scores = []
    for _ in range(4):
        throw(recipe, 320, 400, 0, 300)
        play(recipe, 10)
        scores.append(recipe.scores["bottom"])
    assert scores == [11, 11, 21, 21]


def test_slugger_smashes_and_a_miss_slows_the_paddle(recipe):
    play(recipe, 1, {"left": Command(action=True)})
    play(recipe, 10)
    assert recipe.component("left", Velocity).tempo == 0.5
    smashes = []
    for _ in range(6):
        throw(recipe, 400, 240, 500, 0)
        smashes += play(recipe, 60, of=Smashed)
    assert [each.side for each in smashes][:3] == ["right"] * 3
