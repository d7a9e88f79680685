from itertools import cycle, pairwise

import pytest
from pytest import approx

from ecs_pong import Command, Match, Missed, PaddleHit, Position, Score, load_mode
from tests.support.courts import GOAL, circle, court, place, play, play_until, throw

EXACT = "[ai_levels.exact]\nreaction = 0.25"


def finished(mode, seed, **players):
    match = Match(load_mode(mode), seed, players)
    while not match.finished and match.tick < 36_000:
        match.step()
    assert match.finished
    return match


@pytest.mark.parametrize("level", ["follow", "dozy", "perfect", "easy", "normal", "expert"])
def test_the_computer_settles_and_does_not_tremble(level):
    match = court(ball=(500, 303), velocity=(-100, 0), players={"left": level})
    heights = [match.step() or place(match, "left")[1] for _ in range(180)]
    moves = [after - before for before, after in pairwise(heights) if after != before]
    assert all(one * other > 0 for one, other in pairwise(moves))
    assert len(set(heights[-60:])) == 1


@pytest.mark.parametrize("level", ["follow", "dozy", "easy", "normal", "hard", "expert"])
def test_only_perfect_outruns_a_person(level):
    match = Match(load_mode("ai"), 1, {"top": level, "bottom": "perfect"})
    paddle = match.component("top", Position)
    steps = [abs(paddle.x - paddle.from_x) for _ in range(3000) if match.step() is not None]
    assert 0 < max(steps) <= {"follow": 260, "dozy": 450}.get(level, 600) / 60 + 0.05


@pytest.mark.parametrize("speed", [900, 6000])
def test_perfect_never_misses(speed):
    faster = [f"entities.ball.ball.max_speed={speed}", "entities.ball.difficulty.factor=1.3"]
    match = Match(load_mode("ai", faster), 2, {"top": "perfect", "bottom": "perfect"})
    assert play(match, 8000, of=Missed) == []


@pytest.mark.parametrize("mode", ["ai", "versus"])
@pytest.mark.parametrize(
    "levels", ["follow follow", "dozy dozy", "perfect follow", "perfect expert"]
)
def test_computer_matches_end(mode, levels):
    match = finished(mode, 1, **dict(zip(load_mode(mode).seats, levels.split(), strict=True)))
    assert match.scores[match.winner] >= 11


def test_a_resting_paddle_under_a_vertical_ball_still_loses():
    match = Match(load_mode("solo"))
    throw(match, 320, 200, 0, -180)
    play_until(match, Missed)
    assert match.finished
    assert match.scores["bottom"] >= 1


@pytest.mark.parametrize(
    "script", [[0], [1], [1] * 30 + [-1] * 30, [1] * 12 + [0] * 20 + [-1] * 12]
)
def test_no_fixed_key_script_beats_hard(script):
    match, keys = Match(load_mode("ai"), 5, {"top": "hard"}), cycle(script)
    while not match.finished:
        match.step({"bottom": Command(x=next(keys))})
    assert match.winner == "top"


@pytest.mark.parametrize("levels", ["normal easy", "hard normal", "expert hard"])
def test_each_level_outscores_the_one_below(levels):
    better, worse = levels.split()
    matches = [finished("versus", seed, left=better, right=worse) for seed in range(4)]
    assert sum(match.winner == "left" for match in matches) >= 3


def test_the_computer_reacts_late_and_then_reads_the_bounce():
    match = court(EXACT, ball=(640, 300), velocity=(-300, 250), players={"left": "exact"})
    match.step()
    play(match, 45)
    assert place(match, "left")[1] == approx(390, abs=0.5)
    throw(match, 340, 100, -300, 0)
    play(match, 15)
    assert place(match, "left")[1] == approx(390, abs=0.5)
    play(match, 42)
    assert place(match, "left")[1] == approx(100, abs=0.5)


def test_the_computer_allows_for_gravity():
    match = court(
        EXACT,
        "entities.ball.gravity.y = -200",
        ball=(640, 500),
        velocity=(-300, 0),
        players={"left": "exact"},
    )
    hit = play_until(match, PaddleHit, most=200)
    assert place(match, "left")[1] == approx(hit.y, abs=2)


def test_of_several_balls_the_computer_takes_the_most_urgent():
    slow_and_near = circle("other", 100, 100, 5, "ball = {}\nvelocity.x = -20")
    match = court(
        GOAL, EXACT, slow_and_near, ball=(640, 500), velocity=(-600, 0), players={"left": "exact"}
    )
    assert [match.name(hit.ball) for hit in play(match, 200, of=PaddleHit)] == ["ball", "other"]


@pytest.mark.parametrize("rival_x", [60, 580])
def test_a_top_level_aims_away_from_the_other_paddle(rival_x):
    match = Match(load_mode("ai", ["ai_levels.expert.error=0"]), 1, {"top": "expert"})
    match.component("bottom", Position).x = rival_x
    throw(match, 320, 100, 0, 400)
    assert abs(play_until(match, Missed).x - rival_x) > 400


def test_the_computer_never_adapts_to_the_score():
    paths = []
    for points in (0, 9):
        match = Match(load_mode("ai", ["match.first_to=50"]), 3, {"bottom": "easy"})
        match.component("bottom", Score).points = points
        paths.append([place(match, "top") for _ in range(2000) if match.step() is not None])
    assert paths[0] == paths[1]
