import wave

import numpy as np
import pytest
from PIL import Image
from pytest import approx

from ecs_pong import Match, load_mode
from ecs_pong.modes import folders
from tools.make_assets import make


def notes_of(scene, cue):
    from ecs_pong.view.sound import notes_for

    return notes_for(scene.until(cue).session.scene, scene.render.wardrobe)


@pytest.mark.parametrize("theme", ["neon", "retro", "contrast"])
def test_serve_paddle_wall_point_and_end_each_have_their_own_sound(studio, theme):
    effects = studio(Match(load_mode("ai")), theme).render.wardrobe.style.effects
    files = [getattr(effects, kind).sound for kind in ("serve", "paddle", "wall", "goal", "end")]
    assert len(set(filter(None, files))) == 5


def test_pitch_rises_with_the_rally_and_pan_follows_the_ball(studio):
    scene = studio(Match(load_mode("versus"), 1, {"left": "perfect", "right": "perfect"}))
    notes = [notes_of(scene, "paddle")[0] for _ in range(4)]
    assert [note.pitch for note in notes] == sorted({note.pitch for note in notes})
    assert sorted(round(note.pan, 1) for note in notes) == [-0.7, -0.7, 0.7, 0.7]


@pytest.mark.parametrize(("cue", "hertz"), [("paddle", 491), ("wall", 246), ("goal", 246)])
def test_classic_has_the_tones_of_1972(studio, cue, hertz):
    note = notes_of(studio(Match(load_mode("classic"), 1, {"left": "normal"}), "retro"), cue)[0]
    with wave.open(note.file) as file:
        samples = np.frombuffer(file.readframes(file.getnframes()), "<i2")
        loudest = np.abs(np.fft.rfft(samples, file.getframerate())).argmax()
    assert loudest * note.pitch == approx(hertz, abs=2)


def test_voices_are_capped_and_muting_stops_them(studio):
    scene = studio(Match(load_mode("ai")))
    from ecs_pong.view.sound import MOST_VOICES, Speaker

    speaker, notes = Speaker(), notes_of(scene, "goal")
    speaker.load(scene.render.wardrobe)
    for tick in range(0, 300, 10):
        speaker.play(notes, tick)
    assert len(speaker.voices) == MOST_VOICES
    speaker.toggle_mute()
    speaker.play(notes, 999)
    assert not speaker.voices


def test_the_shipped_art_and_sound_are_what_the_script_makes(tmp_path):
    def values(path):
        if path.suffix == ".png":
            return np.asarray(Image.open(path)).astype(int)
        return np.frombuffer(path.read_bytes(), "<i2" if path.suffix == ".wav" else "u1").astype(
            int
        )

    make(tmp_path)
    for kind in ("sprites", "sounds"):
        made, shipped = (sorted((root / kind).rglob("*.*")) for root in (tmp_path, folders.ASSETS))
        assert [path.name for path in made] == [path.name for path in shipped]
        for one, other in zip(made, shipped, strict=True):
            # Sines differ in the last bit between machines, which can tip a few samples.
            assert (abs(values(one) - values(other)) > 1).mean() < 0.001, other
