import time
import wave

import numpy as np
import pytest
from PIL import Image
from pytest import approx

from ecs_pong import Match, load_mode
from ecs_pong.modes import folders
from tools.make_assets import make


def notes_of(scene, cue):
    from ecs_pong.view.audio.sound import notes_for

    return notes_for(scene.until(cue).session.scene, scene.render.styles)


@pytest.mark.parametrize("theme", ["neon", "retro", "contrast"])
def test_serve_paddle_wall_point_and_end_each_have_their_own_sound(viewer, theme):
    effects = viewer(Match(load_mode("ai")), theme).render.styles.style.effects
    files = [getattr(effects, kind).sound for kind in ("serve", "paddle", "wall", "goal", "end")]
    assert len(set(filter(None, files))) == 5


def test_pitch_rises_with_the_rally_and_pan_follows_the_ball(viewer):
    scene = viewer(Match(load_mode("versus"), 1, {"left": "perfect", "right": "perfect"}))
    notes = [notes_of(scene, "paddle")[0] for _ in range(4)]
    assert [note.pitch for note in notes] == sorted({note.pitch for note in notes})
    assert sorted(round(note.pan, 1) for note in notes) == [-0.7, -0.7, 0.7, 0.7]


@pytest.mark.parametrize(("cue", "hertz"), [("paddle", 491), ("wall", 246), ("goal", 246)])
def test_classic_has_the_tones_of_1972(viewer, cue, hertz):
    note = notes_of(viewer(Match(load_mode("classic"), 1, {"left": "normal"}), "retro"), cue)[0]
    with wave.open(note.file) as file:
        samples = np.frombuffer(file.readframes(file.getnframes()), "<i2")
        loudest = np.abs(np.fft.rfft(samples, file.getframerate())).argmax()
    assert loudest * note.pitch == approx(hertz, abs=2)


def test_voices_are_capped_and_muting_stops_them(viewer):
    scene = viewer(Match(load_mode("ai")))
    from ecs_pong.view.audio.sound import MAX_VOICES, Speaker

    speaker, notes = Speaker(pytest.fail), notes_of(scene, "goal")
    speaker.load(scene.render.styles)
    for tick in range(0, 300, 10):
        speaker.play(notes, tick)
    assert len(speaker.voices) == MAX_VOICES
    speaker.toggle_mute()
    speaker.play(notes, 999)
    assert not speaker.voices


@pytest.fixture
def speaking(viewer):
    """A loaded speaker, a note that it can play, and the notices that it has given."""
    scene, notices = viewer(Match(load_mode("ai"))), []
    from ecs_pong.view.audio.sound import Speaker

    speaker = Speaker(notices.append)
    speaker.load(scene.render.styles)
    yield speaker, notes_of(scene, "goal")[0], notices
    speaker.toggle_mute()


def unplugged(*_):
    raise OSError("the device has gone")


def test_pitch_and_pan_are_in_the_data_where_no_driver_can_reset_them(speaking):
    speaker, note, _ = speaking
    speaker.play([note._replace(pitch=1.0, pan=0.0)], 0)
    speaker.play([note._replace(pitch=1.5, pan=-0.8)], 10)
    plain, high = (voice.source for voice in list(speaker.voices)[-2:])
    assert high.audio_format.sample_rate == plain.audio_format.sample_rate * 1.5
    left, right = abs(np.frombuffer(high._file.getvalue(), np.int16).reshape(-1, 2)).max(axis=0)
    assert left > 4 * right > 0


def test_a_lost_device_is_told_once_and_sound_returns_with_it(speaking, monkeypatch):
    from pyglet.media import get_audio_driver

    speaker, note, notices = speaking
    with monkeypatch.context() as patch:
        patch.setattr(get_audio_driver(), "create_audio_player", unplugged)
        patch.setattr(speaker.voices[0]._audio_player, "stop", unplugged)
        for tick in range(0, 200, 10):
            speaker.play([note], tick)
    assert len(notices) == 1 and "the device has gone" in notices[0]
    speaker.play([note], 300)
    assert speaker.voices[-1]._audio_player is not None


def test_a_driver_may_fail_as_a_sound_ends(speaking, monkeypatch):
    speaker, _, notices = speaking
    monkeypatch.setattr(speaker.voices[0]._audio_player, "clear", unplugged)
    speaker.voices[0].dispatch_event("on_eos")
    assert len(notices) == 1


def test_a_driver_may_fail_on_the_clock_but_other_errors_still_show(speaking):
    import pyglet

    speaker, _, notices = speaking
    pyglet.clock.schedule_once(speaker.voices[0].queue, 0)  # Seconds are nothing to queue.
    time.sleep(0.02)
    pyglet.clock.tick()
    assert len(notices) == 1
    pyglet.clock.schedule_once(unplugged, 0)
    time.sleep(0.02)
    with pytest.raises(OSError, match="has gone"):
        pyglet.clock.tick()


def test_a_driver_may_fail_on_its_own_thread(speaking, monkeypatch):
    import pyglet

    speaker, note, notices = speaking
    monkeypatch.setattr(type(speaker.voices[0]._audio_player), "work", unplugged)
    speaker.play([note], 0)
    speaker.voices[-1]._audio_player.work()
    pyglet.clock.tick()
    assert len(notices) == 1


def test_a_sound_that_goes_missing_costs_only_itself(viewer, write):
    sound = write("own.wav", (folders.ASSETS / "sounds/retro/491.wav").read_bytes())
    mode = load_mode(write("mode.toml", 'extends = "ai"\neffects.goal.sound = "own.wav"'))
    scene, notices = viewer(Match(mode)), []
    from ecs_pong.view.audio.sound import Speaker

    sound.unlink()
    speaker = Speaker(notices.append)
    speaker.load(scene.render.styles)
    speaker.play([*notes_of(scene, "goal"), *notes_of(scene, "serve")], 0)
    assert len(speaker.voices) == 2 and "own.wav" in notices[0]


def test_the_shipped_art_and_sound_are_what_the_script_makes(tmp_path):
    def values(path):
        if path.suffix == ".png":
            return np.asarray(Image.open(path)).astype(int)
        content = path.read_bytes() if path.suffix == ".wav" else path.read_text("utf-8").encode()
        return np.frombuffer(content, "<i2" if path.suffix == ".wav" else "u1").astype(int)

    make(tmp_path)
    for kind in ("sprites", "sounds"):
        made, shipped = (sorted((root / kind).rglob("*.*")) for root in (tmp_path, folders.ASSETS))
        assert [path.name for path in made] == [path.name for path in shipped]
        for one, other in zip(made, shipped, strict=True):
            # Sines differ in the last bit between machines, which can tip a few samples.
            assert (abs(values(one) - values(other)) > 1).mean() < 0.001, other
