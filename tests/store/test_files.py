from ecs_pong.store.files import write_new


def test_a_new_file_replaces_none(tmp_path):
    paths = [write_new(tmp_path / "gifs", "shot", ".gif", content) for content in (b"1", b"2")]
    assert [(it.name, it.read_bytes()) for it in paths] == [
        ("shot.gif", b"1"),
        ("shot-2.gif", b"2"),
    ]
