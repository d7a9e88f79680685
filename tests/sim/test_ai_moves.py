"""How the computer uses the moves, and the habits that a level can give it."""

from collections import Counter
from statistics import mean

import pytest

from ecs_pong import (
    Dashed,
    Match,
    Missed,
    PaddleHit,
    Position,
    Served,
    Smashed,
    Spin,
    Velocity,
    Whiffed,
    load_mode,
)
from tests.support.courts import play, play_until, throw

STEADY = "error = 0, lean = 0.2, reaction = 0.1"


@pytest.fixture
def rival(write):
    """An endless match in which a level with these keys plays on the right."""

    def match(keys, left="perfect", mode="duel"):
        text = f'extends = "{mode}"\nmatch = {{ first_to = 999 }}\nai_levels.rival = {{ {keys} }}'
        return Match(load_mode(write("rival.toml", text)), 1, {"left": left, "right": "rival"})

    return match


def tally(match, ticks=4000):
    """The right side's events, by kind."""
    events = play(match, ticks, of=PaddleHit | Smashed | Whiffed | Dashed)
    return Counter(type(each) for each in events if match.game.owner(each.entity) == "right")


def returns(match, count=12):
    """Stops just after each of the right side's hits."""
    for _ in range(count):
        while play_until(match, PaddleHit).side != "right":
            pass
        yield


def test_a_level_makes_no_move_unless_its_keys_ask_for_one(rival):
    assert set(tally(rival(STEADY))) == {PaddleHit}


def test_with_perfect_timing_it_smashes_all_but_the_balls_that_it_stretches_for(rival):
    seen = tally(rival(f"{STEADY}, smash = 1, timing = 0, curve = 0"))
    assert seen[Smashed] > 0.9 * seen[PaddleHit] > 10
    assert not seen[Whiffed]


def test_with_poor_timing_it_often_misses_the_smash(rival):
    seen = tally(rival(f"{STEADY}, smash = 1, timing = 0.15, curve = 0"))
    assert seen[Whiffed] > seen[Smashed] / 2 > 0


def test_a_level_may_only_ever_smash_back(rival):
    match = rival(f"{STEADY}, smash_back = 1", left="expert")
    own = [each for each in play(match, 6000, of=Smashed) if each.side == "right"]
    assert own
    assert all(each.is_return for each in own)


@pytest.mark.parametrize(("way", "sign"), [("up", -1), ("down", 1)])
def test_a_level_may_always_curve_one_way(rival, way, sign):
    """A ball that goes left bends down if it spins anticlockwise."""
    match = rival(f'{STEADY}, curve = 1, curve_way = "{way}"')
    spins = [match.component("ball", Spin).speed for _ in returns(match)]
    assert sum(speed * sign > 100 for speed in spins) >= 9


def test_a_level_may_aim_at_one_side(rival):
    def arrivals(way):
        match = rival(f'{STEADY}, curve = 0, aim = 0.7, aim_way = "{way}"')
        return mean(each.y for each in play(match, 4000, of=PaddleHit) if each.side == "left")

    assert arrivals("up") > 300 > 180 > arrivals("down")


def test_a_level_may_be_slow_one_way(rival):
    match = rival(f'{STEADY}, curve = 0, slow_way = "down"', left="hard")
    speeds = [match.component("right", Velocity).y for _ in range(3000) if match.step() is not None]
    assert min(speeds) == pytest.approx(-max(speeds) / 2, rel=0.02)


def test_a_late_player_saves_balls_by_dashing(rival):
    def returns_it(dash):
        match = rival(f"reaction = 0, curve = 0, timing = 0, dash = {dash}")
        match.component("right", Position).jump_to(850, 60)
        throw(match, 550, 300, 900, 0)
        return isinstance(play_until(match, PaddleHit | Missed), PaddleHit)

    assert returns_it(dash=1)
    assert not returns_it(dash=0)


def test_a_level_that_dashes_too_early_does_so_for_balls_that_it_could_walk_to(rival):
    keys = "reaction = 0.3, curve = 0, dash = 1"
    hasty = tally(rival(f"{keys}, dash_early = 0.6", left="hard"))
    assert hasty[Dashed] > 2 * tally(rival(keys, left="hard"))[Dashed] + 2


@pytest.mark.parametrize("mode", ["foosball", "volleyball"])
def test_it_kicks_and_spikes(rival, mode):
    seen = tally(rival("lean = 0.5, smash = 1, timing = 0.02", left="hard", mode=mode))
    assert seen[Smashed] > max(3, seen[Whiffed])


@pytest.mark.parametrize("level", ["easy", "normal", "hard", "expert"])
def test_its_serve_in_volleyball_clears_the_net(level):
    mode = load_mode("volleyball")
    for seed in range(20):
        match = Match(mode, seed, {"left": level, "right": level})
        side = play_until(match, Served).x - 400
        while (match.component("ball", Position).x - 400) * side > 0:
            assert not play(match, 1, of=Missed)
