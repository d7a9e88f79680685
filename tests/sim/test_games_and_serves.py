"""Matches of several games, and a serve that changes ends."""

import pytest

from ecs_pong import GameWon, Match, Missed, Served, load_mode
from tests.support.courts import motion, play_until, throw


def table(*settings, seed=0):
    return Match(load_mode("tabletennis", settings), seed, {"right": "human"})


def rallies(match, winners):
    """Each letter is a point for that side. Returns who served each, in the same way."""
    servers = ""
    for winner in winners:
        play_until(match, Served)
        servers += "l" if motion(match)[0] > 0 else "r"
        throw(match, 400, 20, 9000 if winner == "l" else -9000, 0)
        play_until(match, Missed)
    return servers


def from_the_opener(servers):
    return servers.translate({ord(servers[0]): "a"} | {ord("lr"[servers[0] == "l"]): "b"})


def test_the_serve_changes_every_two_points_and_at_deuce_on_every_point():
    assert from_the_opener(rallies(table(), "lr" * 13)) == "aabb" * 5 + "ababab"


def test_a_game_must_be_won_by_two_and_then_the_points_start_again():
    match = table()
    rallies(match, "lr" * 11 + "l")
    assert (match.scores, match.games) == ({"left": 12, "right": 11}, {"left": 0, "right": 0})
    rallies(match, "l")
    assert (match.scores, match.games) == ({"left": 0, "right": 0}, {"left": 1, "right": 0})
    assert any(isinstance(event, GameWon) for event in match.game.events)


@pytest.mark.parametrize("first_game", ["l" * 11, "r" + "l" * 11, "lr" * 10 + "rr"])
def test_the_sides_take_turns_to_open_a_game(first_game):
    servers = rallies(table(), first_game + "llll")
    assert from_the_opener(servers)[-4:] == "bbaa"


def test_either_side_may_open_the_match():
    assert {rallies(table(seed=seed), "l") for seed in range(8)} == {"l", "r"}


def test_the_best_of_five_ends_on_the_third_game_won():
    match = table("match.first_to=2")
    rallies(match, "llrrllrrr")
    assert not match.finished
    rallies(match, "r")
    assert (match.winner, match.games) == ("right", {"left": 2, "right": 3})


def test_at_full_time_games_count_before_points():
    match = table("match.first_to=2", "match.time_limit=11")
    rallies(match, "llr")
    while not match.finished:
        match.step()
    assert (match.winner, match.scores) == ("left", {"left": 0, "right": 1})
