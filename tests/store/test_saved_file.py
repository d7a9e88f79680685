import pytest

from ecs_pong.store.choices import ChoicesFile
from ecs_pong.store.files import exclusive
from ecs_pong.store.progress import StarsFile
from ecs_pong.store.scores import ScoreBook
from ecs_pong.store.settings import SettingsFile

OPENERS = {
    "choices": lambda *given: ChoicesFile(*given).current,
    "stars": StarsFile,
    "scores": lambda *given: ScoreBook(*given).check(),
    "settings": SettingsFile,
}


@pytest.mark.parametrize("kind", OPENERS)
def test_a_damaged_file_is_not_set_aside_while_another_game_saves_it(write, monkeypatch, kind):
    monkeypatch.setattr("ecs_pong.store.files._WAIT_SECONDS", 0)
    path, notices = write("saved", b"\0 damaged"), []
    with exclusive(path):
        OPENERS[kind](path, notices.append)
    assert path.exists() and "will not be saved" in notices[0]
    OPENERS[kind](path, notices.append)
    assert path.with_name("saved.damaged").read_bytes() == b"\0 damaged"
