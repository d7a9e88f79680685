"""Plays each of the lessons."""

import math
import re
import runpy
import subprocess
import sys
from types import SimpleNamespace

import esper
import pytest
from PIL import Image
from pytest import approx

from tools.make_lesson_pictures import LESSONS, ROOT


@pytest.fixture
def lesson(display):
    def begin(number, *mode):
        game = SimpleNamespace(**runpy.run_path(str(LESSONS[number - 1])), keys=set())
        game.set_up(game.keys, *mode)
        return game

    esper.switch_world("lesson")
    yield begin
    esper.switch_world("default")
    esper.delete_world("lesson")


def play(frames):
    for _ in range(frames):
        esper.process(1 / 60)


def only(kind, beside):
    ((_, (found, _)),) = esper.get_components(kind, beside)
    return found


def aim(game, x, y, speed_x, speed_y):
    position, velocity = only(game.Position, game.Ball), only(game.Velocity, game.Ball)
    position.x, position.y, velocity.x, velocity.y = x, y, speed_x, speed_y
    return velocity


@pytest.mark.parametrize("start", [[1], [2], [3], [4], [5, "solo"], [5, "ai"]], ids=str)
def test_a_key_moves_the_paddle(lesson, start):
    game = lesson(*start)
    game.keys.add(game.arcade.key.LEFT)
    play(30)
    assert only(game.Position, game.PaddleControl).x == approx(150)


@pytest.mark.parametrize("start", [[2], [5, "solo"]], ids=str)
def test_a_return_scores_and_speeds_the_ball_up(lesson, start):
    game = lesson(*start)
    velocity = aim(game, 400, 100, 0, -300)
    play(30)
    assert (velocity.y, only(game.Score, game.PaddleControl).points) == (approx(315), 1)


@pytest.mark.parametrize("start", [[3], [4], [5, "ai"]], ids=str)
def test_the_computer_follows_at_three_quarters_of_the_speed_and_scores_a_miss(lesson, start):
    game = lesson(*start)
    aim(game, 700, 100, -90, -300)
    play(1)
    assert only(game.Velocity, game.AIControl).x == approx(0.75 * math.hypot(90, 300))
    play(30)
    assert [only(game.Score, who).points for who in (game.PaddleControl, game.AIControl)] == [0, 1]


def test_a_hit_beeps_and_an_explosion_ends_itself(lesson, monkeypatch):
    game, beeps = lesson(4), []
    monkeypatch.setattr(game.BEEP, "play", lambda: beeps.append(1))
    aim(game, 400, 60, 0, -300)
    play(10)
    aim(game, 700, 10, 0, -300)
    play(10)
    assert (beeps, len(esper.get_component(game.Animation))) == ([1], 2)
    play(30)
    assert len(esper.get_component(game.Animation)) == 1


def test_each_lesson_draws_its_paddle_where_the_key_took_it(display, tmp_path):
    command = [sys.executable, "-m", "tools.make_lesson_pictures", tmp_path]
    subprocess.run(command, cwd=ROOT, check=True)
    for number in range(1, len(LESSONS) + 1):
        with Image.open(tmp_path / f"lesson-{number}.png") as picture:
            assert picture.getpixel((283, 285)) == (255, 255, 255)
            assert picture.getpixel((200, 285)) != (255, 255, 255)


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_is_short_and_needs_only_arcade_and_esper(path):
    text = path.read_text("utf-8")
    imported = set(re.findall(r"^(?:from|import) (\w+)", text, re.MULTILINE))
    assert imported - sys.stdlib_module_names == {"arcade", "esper"}
    assert len(text.splitlines()) < 300
