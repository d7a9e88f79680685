from math import hypot

import pytest
from pytest import approx

from ecs_pong import Nudged, PaddleHit, SpedUp
from tests.support.courts import GOAL, box, circle, court, motion, play, play_until, throw


def speeds_after_hits(difficulty, hits, velocity=(-600, 0), more=""):
    match = court(
        f"entities.ball.difficulty = {{ {difficulty} }}",
        box("back", 200, 300, 10, 600),
        more,
        ball=(150, 300),
        velocity=velocity,
    )
    speeds = []
    for _ in range(hits):
        play_until(match, PaddleHit)
        speeds.append(tuple(map(abs, motion(match))))
    return speeds


def test_ball_speeds_up_on_every_fifth_hit():
    speeds = [x for x, _ in speeds_after_hits("every_hits = 5, factor = 1.15", 10)]
    assert speeds == approx([600] * 4 + [690] * 5 + [793.5])


def test_ball_speeds_up_no_further_than_its_top_speed():
    speeds = speeds_after_hits(
        "every_hits = 1, factor = 1.2", 3, more="entities.ball.ball.max_speed = 800"
    )
    assert [x for x, _ in speeds] == approx([720, 800, 800])


def test_the_top_speed_holds_when_only_one_axis_speeds_up():
    limit = "entities.ball.ball.max_speed = 625"
    ((x, y),) = speeds_after_hits('every_hits = 1, factor = 9, axis = "y"', 1, (-600, 100), limit)
    assert (x, y) == approx((600, 175))


def test_a_ball_that_is_over_its_top_speed_already_is_not_slowed():
    assert speeds_after_hits("every_hits = 1", 1, more="entities.ball.ball.max_speed = 100") == [
        (600, 0)
    ]


def test_listed_hits_can_set_listed_speeds_on_one_axis():
    speeds = speeds_after_hits('at_hits = [2, 4], speeds = [700, 900], axis = "x"', 5, (-600, 8))
    assert speeds == [(600, 8), (700, 8), (700, 8), (900, 8), (900, 8)]


def test_listed_hits_can_use_the_factor_on_the_other_axis():
    speeds = speeds_after_hits('at_hits = [2], factor = 2, axis = "y"', 3, (-600, 8))
    assert speeds == [(600, 8), (600, 16), (600, 16)]


def test_ball_speeds_up_with_time_and_keeps_its_direction():
    match = court("entities.ball.difficulty = { every_seconds = 0.5, factor = 2 }", velocity=(3, 4))
    assert play(match, 29) == []
    assert [event.speed for event in play(match, 31, of=SpedUp)] == approx([10, 20])
    assert motion(match) == approx((12, 16))


def test_the_clock_of_difficulty_starts_at_the_serve():
    rules = "[entities.ball]\nserve = { speed = 5, delay = 0.2 }\ndifficulty.every_seconds = 0.5"
    match = court(rules)
    play_until(match, SpedUp)
    assert match.tick == 12 + 30


def test_a_ball_at_rest_is_not_sped_up():
    assert play(court("entities.ball.difficulty.every_seconds = 0.1"), 10) == []


def test_a_ball_at_its_top_speed_is_not_said_to_speed_up():
    rules = "[entities.ball]\nball.max_speed = 5\ndifficulty.every_seconds = 0.1"
    assert play(court(rules, velocity=(5, 0)), 10) == []


def test_only_the_ball_that_was_hit_speeds_up():
    other = circle("other", 400, 100, 5, "ball = {}\nvelocity.x = 1\ndifficulty.every_hits = 1")
    match = court(other, ball=(100, 300), velocity=(-6000, 0))
    assert play(match, 2, of=SpedUp) == []


def test_a_serve_resets_the_speed_and_the_count():
    rules = "[entities.ball]\nserve = { speed = 300, angle = 180 }\ndifficulty = { every_hits = 2, factor = 2 }"
    match = court(GOAL, rules)
    play_until(match, PaddleHit)
    throw(match, 20, 100, -6000, 0)
    assert play_until(match, PaddleHit).rally == 1
    assert motion(match) == (300, 0)


@pytest.mark.parametrize("velocity", [(0, 300), (0, 0)])
def test_a_stalled_ball_is_nudged_toward_a_paddle(velocity):
    match = court("entities.ball.nudge = { after = 2, min_speed = 200 }", velocity=velocity)
    play_until(match, Nudged)
    assert match.tick == 120
    assert motion(match)[0] < -100
    assert hypot(*motion(match)) == approx(max(velocity[1], 200))


@pytest.mark.parametrize(("axis", "ball", "across"), [("y", (60, 50), 0), ("x", (700, 330), 1)])
def test_a_nudge_sends_the_ball_across_the_paddles_lane_and_not_along_it(axis, ball, across):
    rules = f'entities.ball.nudge.after = 1\nentities.left.paddle_control.axis = "{axis}"'
    for seed in range(10):
        match = court(rules, ball=ball, velocity=(0, 0), seed=seed)
        play_until(match, Nudged)
        assert motion(match)[across] < -200 * 0.34  # No more than 70 degrees from straight.


def test_nothing_is_nudged_unless_the_mode_says_so():
    match = court(velocity=(0, 300))
    play(match, 2000)
    assert motion(match)[0] == 0
