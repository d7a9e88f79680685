"""Whole matches of every mode and every stage, with a referee who checks each tick."""

import gc
import tracemalloc
from itertools import count, cycle
from random import Random

import esper
import pytest

from ecs_pong import Command, Match, load_mode
from ecs_pong.modes import folders
from ecs_pong.session.session import Session
from ecs_pong.sim.match import computers, human_seats
from ecs_pong.tour.load import load_tour
from tests.support.referee import LONGEST_STALL, Referee

pytestmark = pytest.mark.soak

MODES = folders.defaults().menu_order
PLAYERS = ["random", *load_mode(MODES[0]).ai_levels]
TOUR = load_tour(folders.shipped("tour")[0])
TICKS_EACH = 140_000  # For each mode and player. A crowd's ticks are dear, so it plays one match.
LONGEST_MATCH = 30 * 60 * 60


def is_crowd(match):
    return len(match.game) > 500


def play_out(match, most=LONGEST_MATCH):
    """The people's seats are played at random."""
    seats, random, commands = human_seats(match), Random(match.seed), {}
    # Mallets that move at random can dodge a ball that is sent straight at them.
    referee = Referee(match, LONGEST_STALL * (2 if seats else 1))
    while not match.finished and match.tick < most:
        if seats and random.random() < 0.1:
            axes = [-1, 0, 1, random.uniform(-1, 1)]
            commands = {
                seat: Command(*random.choices(axes, k=2), random.random() < 0.5) for seat in seats
            }
        referee.step(commands)


def test_the_modes_come_to_over_twenty_million_ticks():
    plain = [name for name in MODES if not is_crowd(Match(load_mode(name)))]
    assert len(plain) * len(PLAYERS) * TICKS_EACH > 20_000_000


@pytest.mark.parametrize("player", PLAYERS)
@pytest.mark.parametrize("name", MODES)
def test_nothing_escapes_sticks_stalls_or_counts_twice(name, player):
    mode, played = load_mode(name), 0
    may_go_on = mode.rules.endless or player == "perfect"
    for seed in count(1):
        match = Match(mode, seed, dict.fromkeys(mode.seats, player.replace("random", "human")))
        play_out(match, min(LONGEST_MATCH, TICKS_EACH - played) if may_go_on else LONGEST_MATCH)
        assert match.finished or may_go_on, f"seed {seed} did not end"
        played += match.tick
        if played >= TICKS_EACH or is_crowd(match):
            break
    print(f"{played} ticks in {seed} matches")


@pytest.mark.parametrize("player", ["random", "hard"])
@pytest.mark.parametrize("name", TOUR.file.stages)
def test_nor_in_a_stage_of_the_tour(name, player):
    setup = TOUR.set_up(TOUR.file.stages[name], ("stages", name))
    players = setup.players | {setup.seat: player.replace("random", "human")}
    match, is_endless = Match(setup.mode, 1, players), setup.mode.rules.endless
    play_out(match, LONGEST_MATCH // 10 if is_endless else LONGEST_MATCH)
    assert match.finished or is_endless
    print(f"{match.tick} ticks")


def test_a_thousand_matches_leave_nothing_behind():
    modes = cycle([load_mode(name) for name in MODES])

    def memory_after(matches):
        for seed, mode in zip(range(matches), modes, strict=False):
            session = Session(Match(mode, seed, computers(mode)))
            for _ in range(3 if is_crowd(session.match) else 120):
                session.tick({})
        del session
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    gc.collect()
    worlds = set(esper.list_worlds())
    tracemalloc.start()
    growth = -memory_after(100) + memory_after(1000)
    tracemalloc.stop()
    print(f"memory grew by {growth} bytes")
    assert growth < 200_000
    assert set(esper.list_worlds()) <= worlds
