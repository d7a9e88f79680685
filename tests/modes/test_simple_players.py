"""No simple way of playing stalls a shipped mode."""

import pytest

from ecs_pong import Match, Scored, load_mode
from ecs_pong.modes import folders
from ecs_pong.sim.match import computers
from tests.support.players import PLAYERS

LONGEST = 10 * 60 * 60  # ticks
MODES = [it for it in folders.defaults().menu_order if not load_mode(it).rules.endless]


def assert_that_it_ends(name, player, level, seed):
    """With no rival, one who never misses may go on, so long as the points keep coming."""
    mode, scored_at = load_mode(name), 0
    players = dict.fromkeys(mode.seats, level) | {next(iter(computers(mode))): PLAYERS[player]}
    match = Match(mode, seed, players)
    while not match.finished and match.tick < LONGEST:
        if any(isinstance(event, Scored) for event in match.step()):
            scored_at = match.tick
    follows = player.startswith(("follow/", "follow-x", "just-behind", "behind", "in-front"))
    plays_well = follows and mode.seats.keys() == {"bottom"} and not mode.seats["bottom"].buttons
    assert match.finished or (plays_well and LONGEST - scored_at < 3600), (player, level, seed)


@pytest.mark.parametrize(
    ("name", "player"),
    [
        ("hockey", "follow-y/never"),
        ("basketball", "behind/never"),
        ("basketball", "follow-x/tapped"),
        ("pinball", "still/never"),
        ("pinball", "down-left/held"),
    ],
)
def test_a_pinned_ball_a_perfect_guard_and_an_idle_plunger_hold_up_no_match(name, player):
    assert_that_it_ends(name, player, "expert", seed=0)


@pytest.mark.soak
@pytest.mark.parametrize("level", ["easy", "expert"])
@pytest.mark.parametrize("name", MODES)
def test_every_simple_player_comes_to_the_end_of_a_match(name, level):
    is_crowd = len(Match(load_mode(name)).game) > 500  # Its ticks are dear, and its clock ends it.
    for seed, player in enumerate(list(PLAYERS)[:: 12 if is_crowd else 1]):
        assert_that_it_ends(name, player, level, seed)
