import os

from ecs_pong.store.files import DRAFT_PREFIX, write_atomically, write_new


def test_a_new_file_replaces_none(tmp_path):
    paths = [write_new(tmp_path / "gifs", "shot", ".gif", content) for content in (b"1", b"2")]
    assert [(it.name, it.read_bytes()) for it in paths] == [
        ("shot.gif", b"1"),
        ("shot-2.gif", b"2"),
    ]


def test_saving_clears_away_the_old_drafts_of_killed_games_and_nothing_else(write, tmp_path):
    fresh, mine = write(f"{DRAFT_PREFIX}1", ""), write(".mine.tmp", "")
    for old in (mine, write(f"{DRAFT_PREFIX}2", ""), write(f"{DRAFT_PREFIX}3/a.toml", "").parent):
        os.utime(old, (0, 0))
    write_atomically(tmp_path / "new", b"")
    assert set(tmp_path.iterdir()) == {fresh, mine, tmp_path / "new"}
