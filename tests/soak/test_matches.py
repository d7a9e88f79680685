"""Long runs. `nox -s soak` takes about twenty minutes on two cores."""

import gc
import time
import tracemalloc
from itertools import cycle
from random import Random

import esper
import pytest

from ecs_pong import Command, Match, load_mode
from ecs_pong.app.session import Session
from ecs_pong.modes import folders
from ecs_pong.sim.match import computers
from tests.support import probe
from tests.support.desktop import eventually
from tests.support.referee import LONGEST_STALL, Referee

pytestmark = pytest.mark.soak

MODES = folders.defaults().menu_order
PLAYERS = ["random", *load_mode(MODES[0]).ai_levels]
TICKS_EACH = 210_000  # For each mode and player, which comes to over twenty million.
LONGEST_MATCH = 30 * 60 * 60


@pytest.mark.parametrize("player", PLAYERS)
@pytest.mark.parametrize("name", MODES)
def test_nothing_escapes_sticks_stalls_or_counts_twice(name, player):
    mode, played, seed = load_mode(name), 0, 0
    is_crowd = len(Match(mode).game) > 500
    while played < (1 if is_crowd else TICKS_EACH):
        seed += 1
        match = Match(mode, seed, dict.fromkeys(mode.seats, player.replace("random", "human")))
        # Mallets that move at random can dodge a ball that is sent straight at them.
        patience = LONGEST_STALL * (2 if player == "random" else 1)
        referee, random, commands = Referee(match, patience), Random(seed), {}
        while not match.finished and match.tick < LONGEST_MATCH:
            if player == "random" and random.random() < 0.1:
                axes = [-1, 0, 1, random.uniform(-1, 1)]
                commands = {
                    seat: Command(*random.choices(axes, k=2), random.random() < 0.5)
                    for seat in mode.seats
                }
            referee.step(commands)
        assert match.finished or mode.rules.endless or player == "perfect", (
            f"seed {seed} did not end"
        )
        played += match.tick
    print(f"{played} ticks")


def test_a_thousand_matches_leave_nothing_behind():
    modes = cycle([load_mode(name) for name in MODES])

    def memory_after(count):
        for seed, mode in zip(range(count), modes, strict=False):
            session = Session(Match(mode, seed, computers(mode)))
            for _ in range(3 if len(session.match.game) > 500 else 120):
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


@probe.action
def allow_closing(window, allowed: bool) -> None:
    if allowed:
        del window.on_close
    else:
        window.on_close = lambda: None


@probe.action
def fills_the_screen_as_set(window) -> bool:
    return window.fullscreen == window.profile.settings.fullscreen


def test_ten_minutes_of_random_keys_clicks_resizes_and_focus_changes(start):
    other, game, random = start("--size", "80x80"), start(), Random(1)
    game.do(allow_closing, False)  # Or it would soon choose Quit.
    keys = ["Return"] * 4 + ["Up", "Down", "Down", "Down", "Left", "Right"] * 2
    keys += ["Escape", "space", "minus", "BackSpace", *"pmvrwasd5"]
    keys += [f"F{number}" for number in (3, 4, 5, 6, 7, 8, 11)]
    seen, actions, deadline = set(), 0, time.monotonic() + 600
    while time.monotonic() < deadline:
        actions += 1
        roll = random.random()
        if roll < 0.6:
            game.xdotool(random.choice(["key"] * 6 + ["keydown", "keyup"]), random.choice(keys))
        elif roll < 0.9:
            game.point(random.randrange(960), random.randrange(720))
            game.xdotool("click", "--delay", 1, random.choice([1, 1, 1, 1, 3, 4, 5]))
        elif roll < 0.93:
            size = random.choice(
                [(1, 1), (960, 720), (960, 720), (random.randint(2, 1200), random.randint(2, 1000))]
            )
            game.xdotool("windowmove", game.window, 90, 0, "windowsize", game.window, *size)
        elif roll < 0.95:
            other.focus()
            game.focus()
        else:
            time.sleep(random.random())
        # Going full screen makes a new X window, and the next action must not name the old one.
        eventually(lambda: game.do(fills_the_screen_as_set))
        seen.add(game.state.screen)
    game.xdotool("keyup", *keys)
    game.do(allow_closing, True)
    print(f"{actions} actions, over {sorted(seen)}")
    assert len(seen) >= 8
