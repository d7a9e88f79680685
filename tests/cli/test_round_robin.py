import json

import numpy as np
import pytest

from ecs_pong.cli.simulation.ratings import ratings

SHORT = "--set", "match.first_to=2", "--mode", "versus"
IDLE = "from ecs_pong import Command\ndef play(match, seat):\n    return Command(x=1, y=1)"


def results(cli, *arguments):
    status, output, errors = cli("simulate", "--json", *arguments)
    assert (status, errors) == (0, "")
    return json.loads(output)


def test_each_pair_plays_each_seed_from_both_ends_and_the_strongest_comes_first(cli, write):
    idle = f"{write('idle.py', IDLE)}:play"
    found = results(cli, *SHORT, "--matches", 2, "--round-robin", idle, "expert", "easy")
    played = [(it["seed"], *it["players"].values()) for it in found["matches"]]
    assert len(played) == 12
    assert sorted(played) == sorted({(seed, right, left) for seed, left, right in played})
    assert [row["player"] for row in found["players"]] == ["expert", "easy", idle]
    winners = [it["players"][it["winner"]] for it in found["matches"]]
    for row in found["players"]:
        assert row["won"] == winners.count(row["player"]) == 8 - row["lost"]
        assert row["won"] == sum(row["wins_against"].values())


def test_its_match_is_the_one_that_those_players_have_alone(cli):
    match = results(cli, *SHORT, "--seed", 5, "--round-robin", "easy", "hard")["matches"][1]
    seats = [f"--player={seat}={who}" for seat, who in match.pop("players").items()]
    assert results(cli, *SHORT, "--seed", 5, *seats)["matches"] == [match]


def test_neither_the_order_of_the_names_nor_the_jobs_make_a_difference(cli):
    one = cli("simulate", *SHORT, "--jobs", 1, "--round-robin", "easy", "normal", "hard")
    assert cli("simulate", *SHORT, "--jobs", 2, "--round-robin", "HARD", "easy", "normal") == one
    assert one[1].splitlines()[2].split()[:5] == ["player", "rating", "won", "drawn", "lost"]


def test_a_match_that_does_not_end_is_a_draw(cli):
    found = results(cli, "--ticks", 9, "--round-robin", "easy", "hard")
    assert [(row["drawn"], row["rating"]) for row in found["players"]] == [(2, 1500)] * 2


def test_the_pair_take_alternate_sides_of_those_that_are_free(cli):
    arguments = "--mode", "quad", "--ticks", 9, "--round-robin", "easy", "hard"
    first = results(cli, *arguments)["matches"][0]["players"]
    assert first == {"bottom": "easy", "top": "hard", "left": "easy", "right": "hard"}
    first = results(cli, "--player=top=normal", "--player=left=normal", *arguments)["matches"][0]
    assert first["players"] == {"bottom": "easy", "right": "hard"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--round-robin easy", "two or more players"),
        ("--round-robin easy hard Easy", "each named once"),
        ("--round-robin easy hrad", "there is no player 'hrad'; did you mean"),
        ("--round-robin easy nobody:play", "cannot load it"),
        ("--round-robin easy mine.py", "as in mine.py:play"),
        ("--mode solo --round-robin easy hard", "needs two sides"),
        ("--record x.pong --round-robin easy hard", "saves no recording"),
    ],
)
def test_a_round_robin_that_cannot_be_played_is_refused(cli, arguments, message):
    status, output, errors = cli("simulate", *arguments.split())
    assert (status, output) == (2, "")
    assert message in errors


def test_ratings_recover_the_strengths_that_gave_the_results():
    true = np.array([1200, 1400, 1500, 1900])
    points = 1e6 / (1 + 10 ** ((true - true[:, None]) / 400)) * (1 - np.eye(4))
    assert [each.elo for each in ratings(points)] == true.tolist()


@pytest.mark.parametrize("players", [2, 3, 30])
def test_clean_sweeps_give_finite_ratings_in_order_that_part_with_more_matches(players):
    few, many = (ratings(np.tri(players, k=-1) * count) for count in (2, 2_000_000))
    for found in (few, many):
        assert np.diff([each.elo for each in found]).min() > 0
    assert many[-1].elo > few[-1].elo


def test_four_times_the_matches_halve_the_error():
    few, many = (ratings((1 - np.eye(2)) * count)[0].error for count in (50, 200))
    assert (few, many) == (17, 9)
