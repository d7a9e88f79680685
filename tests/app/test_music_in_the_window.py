from tests.support import probe
from tests.support.desktop import eventually


def test_music_follows_the_screens_the_mute_key_and_its_setting(start, home):
    def hears(wanted):
        eventually(lambda: game.do(probe.music_playing) == wanted)

    game = start("--mode", "ai", "--set", "entities.ball.serve.delay=600")
    hears([4, 0.56])
    game.press("m")
    hears(None)
    game.press("m", "Escape")
    hears([4, 0.168])
    game.choose("Settings")
    game.go_to("Music")
    game.press("Left", "Left")
    hears([4, 0.12])
    assert "music = 50" in (home / "settings.toml").read_text("utf-8")
    game.press("Escape")
    game.choose("Quit")
    game.expect("Title")
    hears([1, 0.4])
