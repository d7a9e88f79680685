"""The figures that make each of the first modes what it is."""

from math import hypot

import pytest
from pytest import approx

from ecs_pong import (
    Broken,
    Collider,
    Command,
    Match,
    Missed,
    PaddleHit,
    Position,
    Served,
    load_mode,
)
from tests.support.courts import motion, place, play, play_until, throw


def test_solo_serves_from_the_top_left_and_ends_on_the_first_miss():
    match = Match(load_mode("solo"))
    served = play_until(match, Served)
    assert served.x < 100 and served.y > 380
    assert motion(match) == (180, -180)
    assert match.component("ball", Collider).radius == 10
    play_until(match, Missed, {"bottom": Command(x=-1)})
    assert (match.finished, match.winner, match.scores) == (True, None, {"bottom": 0})
    assert place(match, "bottom") == (50, 7.5)


def test_solo_scores_each_hit_and_speeds_up_on_every_fifth_to_900():
    match, speeds = Match(load_mode("solo"), players={"bottom": "perfect"}), []
    for hit in range(1, 56):
        play_until(match, PaddleHit)
        assert match.scores == {"bottom": hit}
        speeds.append(hypot(*motion(match)))
    assert speeds == approx(
        [min(900, hypot(180, 180) * 1.15 ** (hit // 5)) for hit in range(1, 56)]
    )


@pytest.mark.parametrize(("way", "loser", "scorer"), [(-1, "bottom", "top"), (1, "top", "bottom")])
def test_in_ai_the_serve_goes_to_whoever_missed(way, loser, scorer):
    match = Match(load_mode("ai"), players={"top": "human"})
    throw(match, 50, 240, 0, way * 900)
    play_until(match, Missed)
    assert match.scores == {scorer: 1, loser: 0}
    play_until(match, Served)
    assert motion(match)[1] * way > 0
    assert hypot(*motion(match)) == approx(380)


def test_mirror_bouncing_is_one_setting_away():
    match = Match(load_mode("ai", ["prefabs.paddle.bounce.kind=mirror"]))
    throw(match, 350, 100, 0, -300)
    play_until(match, PaddleHit)
    assert motion(match)[0] == 0


def test_the_first_crossing_of_versus_takes_about_1_3_seconds():
    match = Match(load_mode("versus"), players={"left": "perfect", "right": "perfect"})
    play_until(match, Served)
    served_at = match.tick
    play_until(match, PaddleHit)
    assert (match.tick - served_at) / 60 == approx(1.3, abs=0.12)


def test_rally_serves_at_random_and_its_computer_returns_about_three_balls_in_four():
    match, returns, ways = Match(load_mode("rally"), 1, {"bottom": "perfect"}), 0, set()
    for _ in range(80_000):
        for event in match.step():
            returns += isinstance(event, PaddleHit) and event.side == "top"
            if isinstance(event, Served):
                speed_x, speed_y = motion(match)
                assert event.y >= 400 and 240 <= abs(speed_x) <= 420 and speed_y == -300
                ways.add(speed_x > 0)
    assert len(ways) == 2
    assert returns / (returns + match.scores["bottom"]) == approx(0.75, abs=0.07)


def test_classic_has_the_speeds_and_the_timing_of_1972():
    match = Match(load_mode("classic"), players={"left": "perfect", "right": "perfect"})
    assert play_until(match, Served).x == 187.5
    assert match.tick == 102
    steps = []
    for _ in range(13):
        play_until(match, PaddleHit)
        steps.append(abs(motion(match)[0]) / 60)
        assert motion(match)[1] / 60 in range(-3, 4)
    assert steps == [2] * 3 + [3] * 8 + [4] * 2


def test_classic_has_eight_segments_and_a_top_that_is_out_of_reach():
    mode, steps = load_mode("classic"), []
    for offset in range(-7, 8, 2):
        match = Match(mode)
        throw(match, 50, 123 + offset, -120, 0)
        play_until(match, PaddleHit)
        steps.append(motion(match)[1] / 60)
    assert steps == [-3, -2, -1, 0, 0, 1, 2, 3]
    play(match, 60, {"left": Command(y=1)})
    assert match.component("left", Position).y + 8 < 246 - 4


def test_a_brick_that_the_serve_breaks_scores():
    match = Match(load_mode("bricks"), 1)
    play_until(match, Broken)
    assert match.scores == {"bottom": 10}


def test_a_mallet_passes_its_speed_to_the_puck_and_stays_in_its_half():
    match = Match(load_mode("hockey"), players={"right": "human"})
    throw(match, 200, 240, 1, 0)
    play_until(match, PaddleHit, {"left": Command(x=1)})
    assert motion(match)[0] > 800
    play(match, 60, {"left": Command(x=1)})
    assert place(match, "left")[0] == 420 - 28
