"""What is kept of a match in the window. These need no window."""

from dataclasses import replace

import pytest

from ecs_pong import load_mode
from ecs_pong.app.match.game_session import GameSession
from ecs_pong.app.match.plan import Plan
from ecs_pong.app.profile import Profile
from ecs_pong.modes.user_code.plugins import load_bot
from ecs_pong.store.recording.playback import Playback
from ecs_pong.store.recording.reader import Recording
from ecs_pong.store.recording.verify import first_difference
from ecs_pong.store.recording.writer import recording_file
from tests.support.sheets import strip

CROWD = ["entities.outer_ring.spawner.count=1500", "entities.bottom.position.y=400"]


@pytest.fixture
def profile():
    return Profile()


def played(profile, seed, ticks=None, mode="ai", changes=(), record=None, **players):
    """For some ticks, or else up to the first point."""
    session = GameSession(
        profile, Plan(load_mode(mode, changes), players=players, seed=seed), record
    )
    while session.match.tick != ticks and (ticks or not any(session.match.scores.values())):
        session.tick({})
    return session


def last_seed(profile):
    return Recording(profile.last_match).header["seed"]


def test_a_match_with_no_point_is_the_last_match_only_if_there_is_no_other(profile):
    for seed, ticks, last in ((1, 11, 1), (2, None, 2), (3, 11, 2), (4, None, 4)):
        played(profile, seed, ticks).end()
        assert last_seed(profile) == last


def test_a_second_game_with_no_point_leaves_the_last_match_alone(profile):
    idle = played(profile, 1, 11)
    played(Profile(), 2).end()
    idle.end()
    assert (last_seed(profile), profile.notices) == (2, {})


def test_swarm_is_the_last_match_and_its_score_is_entered_once(profile):
    played(profile, 1).end()
    session = played(profile, 2, mode="swarm")
    session.end()
    session.end()
    recording = Recording(profile.last_match)
    assert (recording.header["title"], first_difference(recording, int)) == ("Swarm", None)
    ((result,),) = profile.scores.tables().values()
    assert result.points == session.match.scores["bottom"]


def test_a_crowd_is_recorded_only_on_request_and_no_older_match_passes_for_it(profile, tmp_path):
    played(profile, 1).end()
    played(profile, 2, mode="swarm", changes=CROWD).end()
    assert not profile.last_match.exists()
    played(profile, 3, mode="swarm", changes=CROWD, record=recording_file(tmp_path / "it")).end()
    assert last_seed(profile) == 3


def test_the_last_match_is_shown_with_its_own_art_wherever_that_is(profile, tmp_path, write):
    strip(tmp_path / "mine")
    mode = write("mine/mode.toml", 'extends = "solo"\nentities.ball.sprite.sheet = "art.json"')
    played(profile, 1, 11, mode).end()
    figures = Playback(Recording(profile.last_match)).scene.figures.values()
    assert [len(each.sprite.frames) for each in figures if each.role == "ball"] == [3]


def test_each_match_has_a_fresh_bot(profile, write):
    code = "from ecs_pong import *\nn = iter(range(20))\ndef play(*_): return Command(x=next(n))"
    bot = load_bot(f"{write('tiring.py', code)}:play")
    for seed in (1, 2):
        session = played(profile, seed, 20, top=bot)
        session.end()
        assert session.match.tick == 20


def test_a_failure_to_save_is_told_once_and_the_replay_can_still_be_watched(profile, capsys):
    profile.last_match.mkdir(parents=True)
    for seed in (1, 2):
        session = played(profile, seed)
        session.end()
        assert session.recording().ticks == session.match.tick
    assert capsys.readouterr().err.count("cannot be saved") == 1


def test_a_name_with_surrogates_is_saved(profile):
    played(profile, 1, 1).rename("Zo\u00eb \ud83c\udfd3\ud83c")
    assert Profile().settings.name == "Zo\u00eb \U0001f3d3\ufffd"


def test_a_mode_whose_file_name_is_not_utf_8_is_recorded(profile):
    mode = load_mode("ai")
    session = GameSession(profile, Plan(replace(mode, name="caf\udce9")))
    session.tick({})
    session.end()
    assert Recording(profile.last_match).header["name"] == "caf\ufffd"
