import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from ecs_pong.store.settings import Settings, SettingsFile

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


def opened(path):
    notices = []
    return SettingsFile(path, notices.append), notices


def test_settings_come_back_as_they_were_saved(path):
    changes = {"volume": 30, "name": 'Zoë "李" \\', "keys": {"player1": {"up": "t"}}}
    opened(path)[0].change(**changes)
    file, notices = opened(path)
    assert (file.current, notices) == (Settings(**changes), [])
    assert path.read_text("utf-8").startswith("version = 1\n")


def test_format_1_still_opens(write):
    file, notices = opened(write("settings.toml", (FIXTURES / "settings-1.toml").read_bytes()))
    assert notices == []
    assert file.current == Settings(
        "retro", 30, True, True, 70, "hard", "Иван", {"player2": {"action": "rshift"}}
    )


def test_a_file_edited_by_hand_is_understood_and_keeps_its_comments(write):
    path = write("settings.toml", '\ufeff# mine\r\nVolume = "40"\r\n')
    file, notices = opened(path)
    assert (file.current.volume, notices) == (40, [])
    file.change(volume=50)
    assert opened(path)[0].current.volume == 50
    assert "# mine" in path.read_text("utf-8")


def test_one_bad_setting_costs_only_itself(write):
    text = 'volume = 900\nspeed = 70\nthme = "retro"\n[keys.player1]\nup = "spce"\ndown = "x"'
    file, notices = opened(write("settings.toml", text))
    assert file.current == Settings(speed=70, keys={"player1": {"down": "x"}})
    assert [notice.split(": ")[1:3] for notice in notices] == [
        ["settings.toml:1", "volume"],
        ["settings.toml:3", "thme"],
        ["settings.toml:5", "keys.player1.up"],
    ]


@pytest.mark.parametrize(
    "text",
    [
        'keys.player1.up = "z"\nkeys.player1.down = true\nvolume = 3',
        'volume = 3\n[keys.player1]\nup = "Z"  # mine\ndown = true',
    ],
)
def test_rebinding_one_key_keeps_everything_else(write, text):
    path = write("settings.toml", text)
    file, _ = opened(path)
    keys = {"player1": {"up": "z"}, "player2": {"up": "x"}}
    file.change(keys=keys)
    assert opened(path)[0].current == Settings(volume=3, keys=keys)
    assert "down = true" in path.read_text()


def test_a_file_of_nothing_but_comments_is_not_damaged(write):
    assert opened(write("settings.toml", "# volume = 3"))[1] == []


@pytest.mark.parametrize("damage", [b"", b'volume = 30\nname = "Pl', b"\xff\xfe\0\0"])
def test_a_damaged_file_is_kept_aside_and_reported(path, damage):
    for kept in ("settings.toml.damaged", "settings.toml.damaged-2"):
        path.write_bytes(damage)
        file, (notice,) = opened(path)
        assert (file.current, path.with_name(kept).read_bytes()) == (Settings(), damage)
        assert kept in notice


def test_a_file_from_a_newer_version_is_left_untouched(write):
    path = write("settings.toml", "version = 2\nvolume = 'loud'")
    file, notices = opened(path)
    file.change(volume=10)
    assert (file.current.volume, path.read_text()) == (10, "version = 2\nvolume = 'loud'")
    assert "newer version" in notices[0]


@pytest.mark.parametrize("locked", ["file", "folder"])
def test_what_is_read_only_is_read_and_not_saved(write, locked):
    path = write("config/settings.toml", "volume = 30")
    (path if locked == "file" else path.parent).chmod(0o555)
    file, notices = opened(path)
    assert file.current.volume == 30
    assert "will not be saved" in notices[0]
    file.change(volume=10)
    assert (file.current.volume, path.read_text()) == (10, "volume = 30")


def test_a_full_disk_loses_nothing(write, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = write("settings.toml", "volume = 30")
    file, notices = opened(path)
    monkeypatch.setattr(os, "fsync", full)
    file.change(volume=10)
    assert path.read_text() == "volume = 30"
    assert "No space left" in notices[0]
    assert not list(path.parent.glob("*.tmp"))


def changer(path, code):
    start = f"import os, pathlib\nfrom ecs_pong.store.settings import SettingsFile\nfile = SettingsFile(pathlib.Path({str(path)!r}), print)\n"
    return subprocess.Popen([sys.executable, "-c", start + code])


def test_being_killed_during_a_save_loses_nothing(write):
    path = write("settings.toml", "volume = 30")
    assert changer(path, "os.fsync = lambda _: os._exit(9)\nfile.change(volume=10)").wait() == 9
    file, notices = opened(path)
    file.change(speed=60)
    assert (opened(path)[0].current, notices) == (Settings(volume=30, speed=60), [])


def test_two_games_at_once_keep_each_others_changes(path):
    games = [
        changer(path, f"for value in range(50, 91): file.change({key}=value)")
        for key in ("volume", "speed")
    ]
    assert [game.wait() for game in games] == [0, 0]
    assert opened(path)[0].current == Settings(volume=90, speed=90)
