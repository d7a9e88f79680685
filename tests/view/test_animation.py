import pytest
from pytest import approx

from ecs_pong.sim.components.looks import Frame, Motion
from ecs_pong.view.court.animation import Clip, progress

FRAMES = [Frame("a"), Frame("b", duration=0.2), Frame("c")]


@pytest.mark.parametrize(
    ("play", "length", "shown"),
    [
        ("loop", 0.4, "abbcabbca"),
        ("once", 0.4, "abbcccccc"),
        ("reverse", 0.4, "cbbacbbac"),
        ("pingpong", 0.6, "abbcbbabb"),
    ],
)
def test_a_clip_knows_its_length_and_its_frame_at_any_time(play, length, shown):
    clip = Clip(FRAMES, play)
    assert clip.length == approx(length)
    assert "".join(clip.frame_at(tenth / 10).image for tenth in range(9)) == shown


@pytest.mark.parametrize(
    ("play", "expected"),
    [
        ("loop", [0, 0.5, 0, 0.5]),
        ("once", [0, 0.5, 1, 1]),
        ("reverse", [1, 0.5, 1, 0.5]),
        ("pingpong", [0, 0.5, 1, 0.5]),
    ],
)
def test_a_motion_runs_the_same_ways(play, expected):
    assert [progress(Motion(seconds=2, play=play), time) for time in range(4)] == approx(expected)
