import shutil
from pathlib import Path

import pytest

from ecs_pong.store.progress import StarsFile


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data" / "progress.json"


def test_format_1_opens_whole(tmp_path):
    kept = shutil.copy(Path(__file__).parents[1] / "fixtures/progress-1.json", tmp_path)
    progress = StarsFile(Path(kept), pytest.fail)
    assert progress.latest == "tour"
    assert progress.stars("tour") == {"first_steps": {1, 3}, "smash": {1}}
    assert progress.stars("tour/daily") == {"2027-01-03": {1, 2}}


def test_two_games_at_once_keep_each_others_stars(path):
    one, other = StarsFile(path, pytest.fail), StarsFile(path, pytest.fail)
    one.add("tour", "étape", {1, 2})
    other.add("tour", "étape", {1, 3})
    one.add("daily", "today", {1}, is_latest=False)
    later = StarsFile(path, pytest.fail)
    assert (later.stars("tour"), later.latest) == ({"étape": {1, 2, 3}}, "tour")


@pytest.mark.parametrize(
    "content",
    [b"", b"\xff\x00{", b"[]", b'{"version": 1, "latest": "", "tours": {"a": {"b": ["x"]}}}'],
)
def test_a_damaged_file_is_kept_beside_a_new_one(write, content):
    path, told = write("progress.json", content), []
    StarsFile(path, told.append).add("tour", "a", {1})
    assert path.with_name("progress.json.damaged").read_bytes() == content
    assert len(told) == 1
    assert StarsFile(path, pytest.fail).stars("tour") == {"a": {1}}


def test_a_newer_file_is_left_alone_and_stars_still_count_for_now(write):
    path, told = write("progress.json", '{"version": 2}'), []
    progress = StarsFile(path, told.append)
    progress.add("tour", "a", {1})
    assert path.read_text() == '{"version": 2}'
    assert "newer version" in told[0]
    assert progress.stars("tour") == {"a": {1}}


def test_stars_that_could_not_be_saved_are_saved_with_the_next(path):
    told = []
    progress = StarsFile(path, told.append)
    path.parent.write_text("a file where the folder should be")
    progress.add("tour", "a", {1})
    assert "will not be saved" in told[0]
    path.parent.unlink()
    progress.add("tour", "b", {1})
    assert StarsFile(path, pytest.fail).stars("tour") == {"a": {1}, "b": {1}}
