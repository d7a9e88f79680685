import os
import shutil
import threading
import zlib
from cmath import phase
from math import degrees
from pathlib import Path
from random import Random

import pytest
from pytest import approx

from ecs_pong import (
    Bounced,
    Collider,
    Command,
    Match,
    Nudged,
    Position,
    Rotor,
    Score,
    Velocity,
    load_mode,
)
from ecs_pong.session.session import Session
from ecs_pong.store.recording import container
from ecs_pong.store.recording.container import Chunk, RecordingError
from ecs_pong.store.recording.playback import Playback
from ecs_pong.store.recording.reader import Recording
from ecs_pong.store.recording.verify import first_difference
from ecs_pong.store.recording.writer import Writer, recording_file
from tests.support.recordings import format_1, format_2
from tests.support.sheets import strip

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "recording-1.pong"


def seen(scene):
    figures = {
        entity: (each.role, each.shape, each.side, each.wear, each.sprite, each.label, each.meets)
        for entity, each in scene.figures.items()
    }
    cues = [(cue.kind, cue.entity, cue.rally, cue.figure is None) for cue in scene.cues]
    places = [
        value
        for _, each in sorted(scene.figures.items())
        for value in (each.position.x, each.position.y)
    ]
    return (scene.tick, figures, scene.board), cues, places


def recorded(path, mode="ai", changes=(), notify=pytest.fail, in_background=False, seed=7):
    writer = Writer(notify, in_background)
    session = Session(Match(load_mode(mode, changes), seed), writer)
    writer.add_file(recording_file(path))
    return session


def play(session, ticks):
    for _ in range(ticks):
        session.tick({})


def record(path, mode, ticks, changes=(), each_tick=lambda session: None):
    """A person who wiggles a stick plays the first seat."""
    session = recorded(path, mode, changes)
    random, seat = Random(1), next(iter(session.match.players))
    for _ in range(ticks):
        session.tick({seat: Command(random.uniform(-1, 1), random.uniform(-1, 1))})
        each_tick(session)
    session.end()
    return Recording(path)


@pytest.mark.parametrize("mode", ["chaos", "bricks", "quad", "handball", "tabletennis"])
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


@pytest.mark.parametrize(
    ("entity", "kind", "name"),
    [
        ("ball", Velocity, "x"),
        ("bottom", Position, "x"),
        ("top", Collider, "width"),
        ("top", Score, "points"),
    ],
)
def test_verifying_names_the_first_second_that_differs(tmp_path, entity, kind, name):
    def meddle(session):
        if session.match.tick == 150:
            part = session.match.component(entity, kind)
            setattr(part, name, getattr(part, name) + 1)

    assert first_difference(record(tmp_path / "it.pong", "ai", 300, each_tick=meddle), int) == 3


def test_verifying_notices_a_cue_that_the_rules_did_not_give(tmp_path):
    session = recorded(tmp_path / "it.pong")
    play(session, 70)
    session.follow([*session.match.step(), Nudged(session.match.game.find("ball"), 1.0, 2.0)])
    session.end()
    assert first_difference(Recording(tmp_path / "it.pong"), int) == 2


def test_format_1_verifies_by_what_was_seen():
    """The rules of `ai` are as they were in the one, and those of `chaos` differ from the other."""
    assert first_difference(Recording(FORMAT_1.with_name("played-by-keys-1.pong")), int) is None
    assert first_difference(Recording(FORMAT_1), int) is not None


def test_format_1_plays_whole_with_no_simulation(monkeypatch):
    monkeypatch.setattr(Match, "__init__", None)
    playback, cues = Playback(Recording(FORMAT_1)), set()
    while not playback.at_end:
        playback.step()
        cues |= {cue.kind for cue in playback.scene.cues}
    scene = playback.scene
    assert cues >= {"serve", "paddle", "wall", "goal", "pickup", "end"}
    assert (scene.layout.title, scene.board.ending, max(scene.board.scores.values())) == (
        "Chaos",
        "points",
        3,
    )
    assert {figure.sprite.look for figure in scene.figures.values() if figure.sprite} >= {
        "net",
        "bumper",
    }
    assert not playback.recording.is_cut_short


def test_custom_art_is_found_beside_the_recording_or_left_to_the_theme(tmp_path, write, home):
    strip(tmp_path / "mine")
    mode = write("mine/mode.toml", 'extends = "solo"\nentities.ball.sprite.sheet = "art.json"')
    record(tmp_path / "mine/it.pong", mode, 70)
    shutil.rmtree(home)  # With it goes the note of where the art was.
    (tmp_path / "far/off").mkdir(parents=True)
    shutil.copy(tmp_path / "mine/it.pong", tmp_path / "far/off")
    for folder, frames in (("mine", 3), ("far/off", 0)):
        recording = Recording(tmp_path / folder / "it.pong")
        assert len(Playback(recording).scene.figures[2].sprite.frames) == frames
        assert str(tmp_path) not in str(recording.header)
        assert first_difference(recording, int) is None


def test_the_file_is_never_more_than_a_second_behind_the_match(tmp_path):
    session = recorded(tmp_path / "it.pong", "chaos")
    for _ in range(30):
        play(session, 47)
        so_far = Recording(tmp_path / "it.pong")
        assert so_far.is_cut_short and 0 <= session.match.tick - so_far.ticks < 60
    assert first_difference(so_far, int) is None
    session.end()
    whole = Recording(tmp_path / "it.pong")
    assert (whole.ticks, whole.is_cut_short) == (1410, False)


@pytest.mark.parametrize("padding", [b"", bytes(500)], ids=["killed", "power cut"])
def test_a_recording_that_is_cut_anywhere_opens_up_to_there(tmp_path, padding):
    content = record(tmp_path / "it.pong", "ai", 200).path.read_bytes()
    lengths = []
    for size in range(len(container.SIGNATURE), len(content) - 4):
        try:
            recording = Recording(tmp_path / "it.pong", content[:size] + padding)
        except RecordingError as error:
            assert "before its first tick" in str(error) and not lengths
        else:
            assert recording.is_cut_short
            lengths.append(recording.ticks)
    assert lengths == sorted(lengths) and set(lengths) == {0, 60, 120, 180, 200}


def test_a_changed_byte_anywhere_is_reported_as_damage(tmp_path):
    content = record(tmp_path / "it.pong", "ai", 200).path.read_bytes()
    for at in range(len(container.SIGNATURE), len(content) - 4):
        changed = content[:at] + bytes([content[at] ^ 0x41]) + content[at + 1 :]
        with pytest.raises(RecordingError, match="it is damaged"):
            Recording(tmp_path / "it.pong", changed)


def test_in_the_background_the_callers_thread_neither_compresses_nor_writes(tmp_path, monkeypatch):
    threads = set()

    def noting(function):
        return lambda *arguments: threads.add(threading.current_thread()) or function(*arguments)

    monkeypatch.setattr("os.fstat", noting(os.fstat))
    monkeypatch.setattr(zlib, "compress", noting(zlib.compress))
    session = recorded(tmp_path / "it.pong", in_background=True)
    threads.clear()
    play(session, 700)
    assert threading.current_thread() not in threads
    session.end()
    assert threads and Recording(tmp_path / "it.pong").ticks == 700


def test_two_games_that_write_to_one_file_leave_one_good_recording(tmp_path):
    games = {seed: recorded(tmp_path / "it.pong", seed=seed) for seed in (1, 2)}
    for seed in (1, 2, 2, 1, 2, 1):
        play(games[seed], 60)
        recording = Recording(tmp_path / "it.pong")
        assert (recording.header["seed"], first_difference(recording, int)) == (seed, None)


def test_a_folder_that_goes_is_reported_once_and_all_is_saved_at_the_end(tmp_path):
    notices, path = [], tmp_path / "stick" / "it.pong"
    session = recorded(path, notify=notices.append)
    play(session, 100)
    path.unlink()
    path.parent.rmdir()
    play(session, 300)
    session.end()
    assert len(notices) == 1 and "cannot be saved" in notices[0]
    assert Recording(path).ticks == 400


def test_a_recording_that_reaches_its_limit_stops_there_and_opens(tmp_path, monkeypatch):
    monkeypatch.setattr("ecs_pong.store.recording.writer.MAX_TICKS", 130)
    notices = []
    session = recorded(tmp_path / "it.pong", notify=notices.append)
    play(session, 400)
    session.end()
    recording = Recording(tmp_path / "it.pong")
    assert (recording.ticks, recording.is_cut_short, len(notices)) == (120, True, 1)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda content: content[:-1], "cut off or has been altered"),
        (lambda content: content[:900] + b"!" + content[901:], "cut off or has been altered"),
        (lambda content: b"", "not an ecs-pong recording"),
        (lambda content: content.replace(b"recording 1", b"recording 3"), "newer version"),
        (lambda content: format_1([zlib.compress(b"{}")]), "it is damaged: ticks"),
        (lambda content: format_1([zlib.compress(bytes(65_000_000), 1)]), "over the limit"),
        (lambda content: format_2([Chunk(b"H", 0, zlib.compress(b"{}"))]), "it is damaged: title"),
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


TURNING = """
extends = "ai"
match = { first_to = 1, games = 9 }
prefabs.dart = { collider.radius = 2, ball = {}, shot = {}, gravity = {} }
prefabs.door = { collider = { radius = 30, meets = [] }, sprite.color = "red" }

[entities]
ball.ball.curve = 1
top.bounce.grip = 1
rim = { position = { x = 320, y = 240 }, collider = { radius = 600, inside = true } }

[entities.mill]
position = { x = 120, y = 240 }
collider = { width = 90, height = 12, corner = 6, angle = 25 }
rotor.speed = -137
becomes = { prefab = "door", on = "timer", every = 3, seconds = 1 }

[entities.flipper]
position = { x = 520, y = 240 }
collider = { width = 70, height = 10 }
paddle_control = { seat = "bottom", axis = "x", speed = 200 }
track = { around = { x = 35 }, arc = [-50, 50] }
spawner = { prefabs = ["dart"], on = "timer", every = 1, speed = 300, angle = 120 }
"""


def turns(scene):
    rotations = (each.rotation for _, each in sorted(scene.figures.items()) if each.rotation)
    return [complex(each.x, each.y) for each in rotations]


def test_shapes_turns_and_games_are_recorded_and_restored_by_seeking(tmp_path, write):
    frames = []

    def keep(session):
        frames.append((seen(session.scene)[0], turns(session.scene)))

    recording = record(tmp_path / "it.pong", write("mode.toml", TURNING), 1500, each_tick=keep)
    playback = Playback(recording)
    assert len(recording.block_starts) > 1
    assert any(frames[-1][0][2].games.values())
    for tick in (*range(1, 1501), 1234, 77, recording.block_starts[1], 1499):
        playback.seek(tick)
        state, rotations = frames[tick - 1]
        assert (seen(playback.scene)[0], turns(playback.scene)) == (
            state,
            approx(rotations, abs=1e-4),
        )
    assert playback.scene.layout.games == 9
    assert first_difference(recording, int) is None


def test_a_replayed_turn_can_be_interpolated(tmp_path, write):
    playback = Playback(record(tmp_path / "it.pong", write("mode.toml", TURNING), 100))
    playback.seek(90)
    mill = next(it.rotation for it in playback.scene.figures.values() if it.shape.axis_y)
    step = complex(mill.x, mill.y) / complex(mill.from_x, mill.from_y)
    assert degrees(phase(step)) == approx(-137 / 60, abs=0.01)


def test_verifying_notices_a_turn_that_the_rules_did_not_give(tmp_path, write):
    def meddle(session):
        if session.match.tick == 70:
            session.match.component("mill", Rotor).speed += 1

    recording = record(tmp_path / "it.pong", write("mode.toml", TURNING), 100, each_tick=meddle)
    assert first_difference(recording, int) == 2


def test_the_computers_commands_are_recorded_so_it_may_play_otherwise_later(tmp_path):
    recording = record(tmp_path / "it.pong", "ai", 600)
    playback, pushes = Playback(recording), set()
    while not playback.at_end:
        playback.step()
        pushes.add(playback.commands["top"].x)
    assert min(pushes) < 0 < max(pushes)
    recording.header["players"]["top"] = "easy"
    assert first_difference(recording, int) is None


def test_verifying_leaves_wall_cues_to_the_places(tmp_path):
    session = recorded(tmp_path / "it.pong")
    play(session, 70)
    ball = session.match.game.find("ball")
    session.follow([*session.match.step(), Bounced(ball, 1.0, 2.0, ball, 0.0, 1.0)])
    assert "wall" in [cue.kind for cue in session.scene.cues]
    session.end()
    assert first_difference(Recording(tmp_path / "it.pong"), int) is None
