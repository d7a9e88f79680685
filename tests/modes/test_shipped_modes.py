"""What must hold for every file in assets/modes."""

import json
import re
import tomllib
from collections import Counter
from pathlib import Path
from random import Random

import jsonschema
import pytest

import ecs_pong
from ecs_pong import Ball, Command, Match, Missed, PaddleHit, load_mode
from ecs_pong.modes import folders
from ecs_pong.modes.writing.export import as_toml
from ecs_pong.modes.writing.schema import json_schema
from ecs_pong.sim.match import computers
from tests.support.courts import play, play_until, throw
from tests.support.referee import Referee

NAMES = sorted(path.stem for path in (folders.ASSETS / "modes").glob("*.toml"))
DIGESTS = json.loads((Path(__file__).parents[1] / "fixtures" / "digests.json").read_text())

every_mode = pytest.mark.parametrize("name", NAMES)


def unattended(name, seed):
    mode = load_mode(name)
    return Match(mode, seed, computers(mode))


def is_crowd(match):
    return len(match.query(Ball)) > 100


@every_mode
def test_computer_matches_keep_every_ball_in_never_stall_and_end(name):
    match = unattended(name, seed=1)
    referee, every = Referee(match), 100 if is_crowd(match) else 1
    while not match.finished and match.tick < 36_000:
        referee.step(closely=match.tick % every == 0)
    assert match.finished != match.mode.rules.endless
    assert match.digest() == DIGESTS[name], "if the rules changed on purpose: nox -s generate"


@every_mode
def test_random_commands_break_nothing(name):
    mode, random = load_mode(name), Random(1)
    referee = Referee(Match(mode, 2, dict.fromkeys(mode.seats, "human")))
    for _ in range(4 if is_crowd(referee.match) else 100):
        commands = {
            seat: Command(random.randint(-1, 1), random.randint(-1, 1), random.random() < 0.5)
            for seat in mode.seats
        }
        for _ in range(15):
            referee.step(commands)


@every_mode
def test_a_restored_match_has_the_same_digest_on_every_later_tick(name):
    match = unattended(name, seed=3)
    lead, length = (20, 4) if is_crowd(match) else (700, 250)
    play(match, lead)
    saved = match.snapshot()
    expected = [match.digest() for _ in range(length) if match.step() is not None]
    for target in (match, match, Match(match.mode, seed=99)):
        target.restore(saved)
        assert [target.digest() for _ in range(length) if target.step() is not None] == expected


@every_mode
@pytest.mark.parametrize("level", ["normal", "perfect"])
def test_a_tick_depends_on_the_snapshot_alone_and_on_no_cache(name, level):
    mode = load_mode(name)
    match = Match(mode, 4, dict.fromkeys(mode.seats, level))
    for _ in range(1 if is_crowd(match) else 40):
        play(match, 13)
        fresh = Match(mode)
        fresh.restore(match.snapshot())
        assert (fresh.step(), fresh.digest()) == (match.step(), match.digest())


@every_mode
@pytest.mark.parametrize("way", [(300, 0), (0, 300)])
def test_a_ball_that_runs_parallel_to_the_paddles_is_back_in_play_within_twenty_seconds(name, way):
    match = Match(load_mode(name), 1)
    court = match.mode.court
    throw(match, court.width * 0.46, court.height * 0.44, *way)
    play_until(match, PaddleHit | Missed, most=20 * 60)


@every_mode
def test_names_follow_the_conventions(name):
    mode = load_mode(name)
    match = Match(mode)
    assert match.name(match.query(Ball)[0][0]) == "ball"
    assert set(mode.seats) <= {"bottom", "top", "left", "right"}
    assert all(seat.paddle == each for each, seat in mode.seats.items())
    assert mode.description
    assert len(computers(mode)) == (2 if name == folders.defaults().two_player_mode else 1)


@every_mode
def test_show_gives_a_file_that_plays_the_same(name, write):
    copy = Match(load_mode(write("elsewhere/copy.toml", as_toml(load_mode(name)))), 5)
    original = Match(load_mode(name), 5)
    assert play(copy, 120) == play(original, 120)
    assert copy.digest() == original.digest()


@every_mode
def test_the_file_fits_the_schema(name):
    jsonschema.validate(tomllib.loads(folders.find("mode", name).read_text("utf-8")), json_schema())


@pytest.mark.parametrize(
    "name", ["ai", "versus", "doubles", "hockey", "foosball", "volleyball", "chaos", "quad"]
)
def test_a_symmetric_mode_favours_no_side(name):
    """Each goal takes its share of 120 misses, give or take three standard deviations."""
    mode, misses = load_mode(name), Counter()
    for seed in range(120):
        match = Match(mode, seed, computers(mode))
        misses[match.game.owner(play_until(match, Missed).entity)] += 1
    share = 1 / len(match.mode.sides)
    assert len(misses) == len(match.mode.sides)
    assert all(
        abs(count - 120 * share) <= 3 * (120 * share * (1 - share)) ** 0.5
        for count in misses.values()
    )


def test_no_code_names_a_mode():
    words = re.compile("|".join(f"[\"']{name}[\"']" for name in set(NAMES) - {"rally"}))
    for file in Path(ecs_pong.__file__).parent.rglob("*.py"):
        code = re.sub(r'""".*?"""', "", file.read_text("utf-8"), flags=re.DOTALL)
        assert not words.search(code), file
