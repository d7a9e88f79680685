"""What must hold in any mode that passes `check`, tried on modes that are made at random."""

from random import Random

import pytest
import tomli_w

from ecs_pong import Ball, Command, Flight, Match, ModeError, Position, Scored
from ecs_pong.modes.load import load
from ecs_pong.scene.builder import SceneBuilder
from tests.support.random_modes import HEIGHT, SIDES, WIDTH, RandomMode

MOST_ENTITIES = 150  # Spawners can breed, and a crowd is only slower.
PLAYERS = ["human", "human", "normal", "expert", "perfect"]


def checked_mode(seed, path):
    """The first of the seed's modes that passes."""
    maker = RandomMode(seed)
    while True:
        path.write_text(tomli_w.dumps(maker.document()))
        try:
            return load(path, warnings=[])
        except ModeError:
            continue


def balls_on_court(match):
    """By entity, for those in play. One that a thing makes off the court has not escaped."""
    flying = match.game.query(Ball, Flight, Position).items()
    return {it: 0 <= at.x <= WIDTH and 0 <= at.y <= HEIGHT for it, (_, _, at) in flying}


def witness_points_due(mode, tick):
    """From the file alone: 1,000 at the start, and 2 each time that the clock comes round."""
    every = mode.document["entities"]["witness"]["points"][0]["every"]
    return 1000 + 2 * int((tick + 0.5) / (every * 60))


def try_mode(seed, path, ticks):
    mode, random = checked_mode(seed, path), Random(seed)
    players = {side: random.choice(PLAYERS) for side in SIDES}
    match, commands = Match(mode, seed, players), {}
    people = [side for side in SIDES if players[side] == "human"]
    scene, witness, points = SceneBuilder(match), match.game.find("witness"), 0
    saved_at, saved, later = random.randrange(ticks // 2), None, []
    while match.tick < ticks and len(match.game) < MOST_ENTITIES:
        if random.random() < 0.1:
            axes = [-1, 0, 1, random.uniform(-1, 1)]
            commands = {
                it: Command(*random.choices(axes, k=2), random.random() < 0.4) for it in people
            }
        saved = match.snapshot() if match.tick == saved_at else saved
        before, events = balls_on_court(match), match.step(commands)
        scene.update(events)
        where = f"in mode {seed} at tick {match.tick}"
        for ball, is_on_court in balls_on_court(match).items():
            assert is_on_court or not before.get(ball), f"{match.name(ball)} escaped {where}"
        points += sum(it.points for it in events if isinstance(it, Scored) and it.points > 1)
        if witness in match.game:
            assert points == witness_points_due(mode, match.tick), f"a rule misfired {where}"
        if saved and len(later) < 90:
            later.append((commands, events, match.digest()))
    for target in (match, Match(mode, seed + 1, players)) if saved else ():
        target.restore(saved)
        for commands, events, digest in later:
            is_same = (target.step(commands), target.digest()) == (events, digest)
            assert is_same, f"a restore differs in mode {seed} at tick {target.tick}"


@pytest.mark.parametrize("seed", range(40))
def test_play_raises_nothing_keeps_balls_in_keeps_clocks_and_repeats(seed, tmp_path):
    try_mode(seed, tmp_path / "random.toml", ticks=300)


def test_showing_a_shot_that_has_a_rotor_does_not_change_the_match(tmp_path):
    mode = checked_mode(1046, tmp_path / "random.toml")
    shown, unseen = Match(mode, 1046), Match(mode, 1046)
    scene = SceneBuilder(shown)
    for _ in range(10):
        scene.update(shown.step())
        unseen.step()
    assert shown.digest() == unseen.digest()


@pytest.mark.soak
@pytest.mark.parametrize("first", range(1000, 5000, 100))
def test_so_it_does_in_four_thousand_modes(first, tmp_path):
    for seed in range(first, first + 100):
        try_mode(seed, tmp_path / "random.toml", ticks=900)
