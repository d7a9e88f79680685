"""The one rule for replacing a file."""

import os
import sys
import threading
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from ecs_pong.store.files import write_atomically
from ecs_pong.store.picture_mark import is_marked, marked
from ecs_pong.store.recording.reader import Recording
from tests.support.programs import posix_only

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "recording-1.pong"
SMALL = "--tick", 5, "--size", "64x48", "--seconds", 1


def picture(kind, color="red"):
    content = BytesIO()
    Image.new("RGB", (4, 4), color).save(content, kind)
    return content.getvalue()


@pytest.mark.parametrize("command", [["simulate"], ["bench"], ["render", "out.png"], []])
def test_no_command_records_over_a_file_of_the_users(cli, write, command):
    notes = write("notes.pong", "my notes")
    status, _, errors = cli(*command, "--record", notes)
    assert (status, notes.read_text()) == (2, "my notes") and "--force" in errors


@pytest.mark.parametrize(
    ("before", "options"),
    [(FORMAT_1.read_bytes(), []), (b"", []), (b"my notes", ["--force"])],
    ids=["a recording", "an empty file", "by force"],
)
def test_what_a_recording_may_replace(cli, write, before, options):
    path = write("it.pong", before)
    assert cli("simulate", "--ticks", 70, "--record", path, *options)[0] == 0
    assert Recording(path).ticks == 70


def test_every_file_of_a_batch_is_checked_before_any_match_is_played(cli, write, tmp_path):
    write("it-2.pong", "my notes")
    assert cli("simulate", "--matches", 3, "--record", tmp_path / "it.pong")[0] == 2
    assert [each.name for each in tmp_path.glob("it*")] == ["it-2.pong"]


def test_a_read_only_file_is_never_replaced(cli, write):
    path = write("it.pong", FORMAT_1.read_bytes())
    path.chmod(0o444)
    status, _, errors = cli("simulate", "--record", path, "--force")
    assert (status, path.read_bytes()) == (2, FORMAT_1.read_bytes()) and "read-only" in errors


@posix_only
def test_a_pipe_is_never_replaced(cli, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert "not an ordinary file" in cli("simulate", "--record", tmp_path / "pipe", "--force")[2]


@pytest.mark.parametrize("kind", ["png", "gif"])
def test_render_replaces_its_own_picture_and_others_only_by_force(display, cli, write, kind):
    path = write(f"holiday.{kind}", picture(kind))
    assert (cli("render", *SMALL, path)[0], path.read_bytes()) == (2, picture(kind))
    assert cli("render", *SMALL, path, "--force")[0] == 0
    assert cli("render", *SMALL, path)[0] == 0
    assert cli("simulate", "--record", path)[0] == 2


@pytest.mark.parametrize("kind", ["png", "gif"])
def test_a_marked_picture_looks_the_same_and_is_the_users_once_edited(write, kind):
    content = marked(picture(kind))
    assert is_marked(write("it", content))
    with Image.open(BytesIO(content)) as opened:
        assert opened.convert("RGB").getpixel((3, 3)) == (255, 0, 0)
    assert not is_marked(write("it", content[:20] + b"!" + content[21:]))


def test_a_save_waits_for_a_reader_to_close_the_file(write, monkeypatch):
    path, replace = write("settings.toml", "old"), Path.replace
    with path.open() as reader:

        def as_on_windows(self, target):
            if not reader.closed:
                raise PermissionError
            return replace(self, target)

        if sys.platform != "win32":
            monkeypatch.setattr(Path, "replace", as_on_windows)
        threading.Timer(0.05, reader.close).start()
        write_atomically(path, b"new")
    assert path.read_text() == "new"
