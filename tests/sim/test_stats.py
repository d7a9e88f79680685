import pytest
from pytest import approx

from ecs_pong import Match, load_mode
from ecs_pong.session.session import Session
from ecs_pong.sim.match import computers
from tests.support.courts import GOAL, court


def stats_after(match, ticks):
    session = Session(match)
    for _ in range(ticks):
        session.tick({})
    return session.stats


def test_the_fastest_ball_counts_speed_gained_between_hits():
    falling = court("entities.ball.gravity.y = -600", velocity=(0, 0))
    assert stats_after(falling, 90).top_speed == approx((2 * 600 * 295) ** 0.5, abs=10)


def test_a_serve_that_nobody_returns_is_a_rally_of_no_hits():
    serve = "entities.ball.serve = { speed = 6000, angle = 180, delay = 0.5 }"
    stats = stats_after(court(GOAL, serve, ball=(400, 100)), 110)
    assert (stats.rallies, stats.hits) == (3, 0)


@pytest.mark.parametrize(("name", "ticks"), [("bricks", 6000), ("swarm", 400)])
def test_the_mean_rally_is_never_longer_than_the_longest(name, ticks):
    mode = load_mode(name)
    stats = stats_after(Match(mode, 0, computers(mode)), ticks)
    assert 0 < stats.hits / stats.rallies <= stats.longest_rally
