import errno
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from ecs_pong.store.settings import Settings, SettingsFile

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


def opened(path, ai_levels=()):
    notices = []
    file = SettingsFile(path, notices.append)
    file.check_opponent(ai_levels)
    return file, notices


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


BAD_LINES = [
    b"fullscreen = True",
    b'name = "Pl',
    b'name = """Pl',
    b"name = [1,",
    b"theme = retro",
    b"speed: 70",
    b"volume = 5",
    b"[keys.player1",
    "name = \u201cPl\u201d".encode(),
    'name = "Zo\xeb"'.encode("cp1252"),
    b"name = " + b"[" * 5000,
    bytes(9),
    b"keys = 3",
    b'theme = "noen"',
]


@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
@pytest.mark.parametrize("bad", BAD_LINES, ids=lambda line: ascii(line[:20]))
def test_any_one_bad_line_is_named_costs_only_itself_and_is_kept(write, bad, ending):
    lines = [b"volume = 30  # quiet", bad, b"[keys.player2]  # mine", b'up = "x"']
    path = write("settings.toml", ending.join(lines))
    file, (notice,) = opened(path)
    assert "settings.toml:2: " in notice
    assert file.current == Settings(volume=30, keys={"player2": {"up": "x"}})
    file.change(speed=60, keys={"player2": {"up": "x", "down": "c"}, "game": {"mute": "n"}})
    assert opened(path)[0].current == file.current
    assert [line for line in path.read_bytes().split(ending) if line in lines] == lines


def test_a_file_that_is_cut_off_keeps_what_came_before(write):
    file, (notice,) = opened(write("settings.toml", 'volume = 30\nname = "Pl'))
    assert (file.current, "settings.toml:2" in notice) == (Settings(volume=30), True)


def test_a_value_may_span_several_lines(write):
    file, notices = opened(write("settings.toml", 'name = """\nvolume = 3"""'))
    assert (file.current, notices) == (Settings(name="volume = 3"), [])


def test_the_keys_under_a_mistyped_header_still_count(write):
    file, (_,) = opened(write("settings.toml", '[keys.player1]\n[keys.player2\nup = "x"'))
    assert file.current.keys == {"player2": {"up": "x"}}


def test_a_setting_that_has_fallen_into_a_table_is_told_where_it_belongs(write):
    (notice,) = opened(write("settings.toml", "[keys.game]\nvolume = 3"))[1]
    assert "above the first [table]" in notice


@pytest.mark.parametrize(
    "text",
    [
        '# top\nkeys.player1.action = "lshift"  # left hand\nvolume = 3  # quiet\n',
        'volume = 3 # quiet\nkeys = { player1 = { action = "lshift" } } # left hand\n# end',
        'volume = 3\nKeys.Player1 = { Action = "lshift" }  # left hand',
        'volume = 3\n[keys]  # all\nplayer1.action = "lshift"  # left hand\n',
        'volume = 3\n[keys]\nplayer1 = { action = "lshift" }  # left hand\nplayer2 = {}\n',
        'volume = 3\n\n# keys\n[keys.player1]\naction = "lshift"  # left hand\n[keys.player2]\n',
    ],
)
def test_saving_keeps_every_comment_however_the_tables_are_written(write, text):
    path = write("settings.toml", text)
    keys = {"player1": {"action": "e", "up": "t"}, "player2": {"up": "x"}, "game": {"mute": "n"}}
    opened(path)[0].change(volume=7, name="Zoë # 1", keys=keys)
    file, notices = opened(path)
    assert (file.current, notices) == (Settings(volume=7, name="Zoë # 1", keys=keys), [])
    saved = path.read_text("utf-8")
    assert tomllib.loads(saved)["volume"] == 7
    assert all(line[line.index("#") :] in saved for line in text.split("\n") if "#" in line)


def test_an_opponent_is_a_shipped_level_or_one_that_a_mode_defines(write, home):
    path = write("settings.toml", 'volume = 3\nopponent = "Sleepy"')
    file, notices = opened(path)
    file.check_opponent(())
    assert len(notices) == 1 and "settings.toml:2: opponent: there is no AI level" in notices[0]
    assert opened(path, ["sleepy"])[1] == []
    write(home / "modes/broken.toml", "[")
    write(home / "modes/mine.toml", 'extends = "ai"\n[ai_levels.sleepy]\nreaction = 1')
    file, notices = opened(path)
    assert (file.current.opponent, notices) == ("sleepy", [])


def test_the_game_tells_of_an_unknown_opponent(write, home, start):
    write(home / "settings.toml", 'opponent = "exprt"')
    game = start("--mode", "ai")
    game.stop()
    assert "did you mean 'expert'" in game.errors


def test_a_file_that_cannot_be_read_just_now_is_left_where_it_is(write, monkeypatch):
    def in_use(_):
        raise PermissionError(errno.EACCES, "It is in use")

    path = write("settings.toml", "volume = 30")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "read_bytes", in_use)
        file, notices = opened(path)
        file.change(speed=60)
    assert ("It is in use" in notices[0], path.read_text()) == (True, "volume = 30")


def test_a_file_of_nothing_but_comments_is_not_damaged(write):
    assert opened(write("settings.toml", "# volume = 3"))[1] == []


@pytest.mark.parametrize("damage", [b"", bytes(40), "volume = 30\n".encode("utf-16")])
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
    if locked == "folder" and sys.platform == "win32":
        pytest.skip("Windows lets files be written in a folder that is marked read-only")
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
    assert not list(path.parent.glob("*draft*"))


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


def test_a_table_on_several_lines_is_read_and_changed_in_place(tmp_path):
    path, notices = tmp_path / "settings.toml", []
    path.write_text('keys = {\n  player1 = { up = "t", },  # mine\n}\nvolume = 5\n')
    SettingsFile(path, notices.append).change(keys={"player1": {"up": "y"}})
    settings = SettingsFile(path, notices.append).current
    assert (settings.keys, settings.volume, notices) == ({"player1": {"up": "y"}}, 5, [])
    assert "# mine" in path.read_text()
