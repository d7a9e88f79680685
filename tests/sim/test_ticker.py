from itertools import pairwise

import pytest
from pytest import approx

from ecs_pong import Match, Missed, Served, load_mode
from ecs_pong.sim.ticker import Ticker
from tests.support.courts import play, play_until


def test_the_frame_rate_makes_no_difference():
    def after_ten_seconds(rate):
        match, ticker = Match(load_mode("ai"), 1, {"bottom": "normal"}), Ticker()
        for _ in range(10 * rate):
            play(match, ticker.ticks_in(1 / rate))
        return match.tick, match.digest()

    assert after_ten_seconds(30) == after_ten_seconds(60) == after_ten_seconds(144)
    assert after_ten_seconds(144)[0] == 600


def test_at_144_frames_a_second_each_frame_moves_as_far_as_the_last():
    ticker, ticks, shown = Ticker(), 0, []
    for _ in range(144):
        ticks += ticker.ticks_in(1 / 144)
        shown.append(ticks + ticker.interpolation)
    assert [later - earlier for earlier, later in pairwise(shown)] == approx([60 / 144] * 143)


def test_one_very_long_frame_is_a_few_ticks_and_no_goal():
    match, ticker = Match(load_mode("ai")), Ticker()
    play_until(match, Served)
    ticks = ticker.ticks_in(5.0)
    assert (ticks, play(match, ticks, of=Missed), ticker.ticks_in(1 / 60)) == (5, [], 1)


@pytest.mark.parametrize(("speed", "ticks"), [(0.5, 30), (1.5, 90)])
def test_game_speed_changes_how_many_ticks_a_second_has(speed, ticks):
    ticker = Ticker()
    assert sum(ticker.ticks_in(1 / 60, speed) for _ in range(60)) == ticks
