import zlib
from pathlib import Path
from random import Random

import pytest
from pytest import approx

from ecs_pong import Command, Match, Velocity, load_mode
from ecs_pong.app.session import Session
from ecs_pong.sim.systems import movement
from ecs_pong.store.recording import container
from ecs_pong.store.recording.container import RecordingError
from ecs_pong.store.recording.playback import Playback
from ecs_pong.store.recording.reader import Recording
from ecs_pong.store.recording.verify import first_difference
from tests.support.sheets import strip

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "recording-1.pong"


def seen(scene):
    figures = {
        entity: (each.role, each.shape, each.side, each.wear, each.sprite, each.label)
        for entity, each in scene.figures.items()
    }
    cues = [(cue.kind, cue.entity, cue.rally, cue.figure is None) for cue in scene.cues]
    places = [
        value
        for _, each in sorted(scene.figures.items())
        for value in (each.position.x, each.position.y)
    ]
    return (scene.tick, figures, scene.board), cues, places


def record(path, mode, ticks, changes=(), each_tick=lambda session: None):
    """A person who wiggles a stick plays the first seat."""
    session = Session(Match(load_mode(mode, changes), 7), must_record=True)
    random, seat = Random(1), next(iter(session.match.players))
    for _ in range(ticks):
        session.tick({seat: Command(random.uniform(-1, 1), random.uniform(-1, 1))})
        each_tick(session)
    session.save(path)
    return Recording(path)


@pytest.mark.parametrize("mode", ["chaos", "bricks", "quad"])
def test_a_recording_shows_what_the_match_showed_and_verifies(tmp_path, mode):
    frames = []
    recording = record(
        tmp_path / "it.pong", mode, 1500, each_tick=lambda it: frames.append(seen(it.scene))
    )
    playback = Playback(recording)
    for state, cues, places in frames[: recording.ticks]:
        playback.step()
        assert seen(playback.scene) == (state, cues, approx(places, abs=1 / 31))
    for tick in (700, 600, 5, 601, recording.ticks):
        playback.seek(tick)
        state, _, places = frames[min(tick, recording.ticks) - 1]
        assert seen(playback.scene) == (state, [], approx(places, abs=1 / 31))
    assert first_difference(recording, int) is None


def test_five_minutes_of_ai_take_under_200_kilobytes(tmp_path):
    recording = record(tmp_path / "it.pong", "ai", 18_000, ["match.first_to=999"])
    assert recording.ticks == 18_000
    assert recording.path.stat().st_size < 200_000


def test_verifying_names_the_first_second_that_differs(tmp_path):
    def meddle(session):
        if session.match.tick == 150:
            session.match.component("ball", Velocity).x += 1

    assert first_difference(record(tmp_path / "it.pong", "ai", 300, each_tick=meddle), int) == 3


def test_format_1_plays_whole_even_when_the_physics_has_changed(monkeypatch):
    monkeypatch.setattr(movement, "TICK", 0.5)
    playback, cues = Playback(Recording(FORMAT_1)), set()
    while not playback.at_end:
        playback.step()
        cues |= {cue.kind for cue in playback.scene.cues}
    scene = playback.scene
    assert cues >= {"serve", "paddle", "wall", "goal", "pickup", "end"}
    assert (scene.stage.title, scene.board.ending, max(scene.board.scores.values())) == (
        "Chaos",
        "points",
        3,
    )
    assert {figure.sprite.look for figure in scene.figures.values() if figure.sprite} >= {
        "net",
        "bumper",
    }
    assert first_difference(playback.recording, int) == 1


def test_custom_art_is_found_beside_the_recording_or_left_to_the_theme(tmp_path, write):
    strip(tmp_path / "mine")
    mode = write("mine/mode.toml", 'extends = "solo"\nentities.ball.sprite.sheet = "art.json"')
    for folder, frames in ((tmp_path / "mine", 3), (tmp_path, 0)):
        recording = record(folder / "it.pong", mode, 70)
        assert len(Playback(recording).scene.figures[2].sprite.frames) == frames
        assert str(tmp_path) not in str(recording.header)
        assert first_difference(recording, int) is None


def test_a_crowd_is_recorded_only_on_request():
    match = Match(load_mode("swarm"))
    assert (Session(match).recorder, Session(match, must_record=True).recorder is None) == (
        None,
        False,
    )


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda content: content[:-1], "cut off or has been altered"),
        (lambda content: content[:900] + b"!" + content[901:], "cut off or has been altered"),
        (lambda content: b"", "not an ecs-pong recording"),
        (lambda content: content.replace(b"recording 1", b"recording 2"), "newer version"),
        (lambda content: container.pack([zlib.compress(b"{}")]), "it is damaged: ticks"),
        (lambda content: container.pack([zlib.compress(bytes(65_000_000), 1)]), "over the limit"),
    ],
)
def test_a_damaged_recording_gets_a_clear_message(write, damage, message):
    with pytest.raises(RecordingError, match=message):
        Recording(write("it.pong", damage(FORMAT_1.read_bytes())))


def test_an_oversized_file_is_refused_unread(tmp_path):
    with (tmp_path / "it.pong").open("wb") as file:
        file.truncate(container.MAX_FILE_BYTES + 1)
    with pytest.raises(RecordingError, match="over the limit"):
        Recording(tmp_path / "it.pong")
