import numpy as np
import pytest
import soundfile

from ecs_pong.modes import ModeError, folders
from ecs_pong.modes.media.sounds import SoundLoop
from ecs_pong.modes.theme import MusicTrack, load_theme
from ecs_pong.view.audio.mixer import FADE_IN_SECONDS, FADE_OUT_SECONDS, Mixer
from tools import music

FILES = sorted((folders.ASSETS / "music").rglob("*.ogg"))
each_file = pytest.mark.parametrize("path", FILES, ids=lambda it: f"{it.parent.name}-{it.stem}")
each_theme = pytest.mark.parametrize("theme", ["neon", "retro", "contrast"])
RATE = 8000


def rms(samples):
    return np.sqrt(np.mean(np.square(samples)))


@each_file
def test_a_file_is_what_the_script_makes_to_the_sample(path):
    samples, _ = soundfile.read(path)
    made = music.loops(music.SQUARE if path.parent.name == "retro" else music.SMOOTH)[path.stem]
    assert len(samples) == len(made.samples)
    assert rms(samples - made.samples) < 0.25 * rms(samples)  # Vorbis is lossy.


@each_file
def test_the_step_across_the_seam_is_like_those_around_it(path):
    samples, _ = soundfile.read(path)
    steps = abs(np.diff(np.concatenate([samples[-200:], samples[:200]])))
    assert steps[199] <= max(np.delete(steps, 199).max(), 0.003)


@each_file
def test_nearly_all_of_the_sound_is_on_the_notes_of_a_minor(path):
    samples, rate = soundfile.read(path)
    power, hertz = abs(np.fft.rfft(samples)) ** 2, np.fft.rfftfreq(len(samples), 1 / rate)
    pitched = (hertz > 80) & (hertz < 2000)
    semitones = np.round(12 * np.log2(hertz[pitched] / 440)) % 12
    in_key = power[pitched][np.isin(semitones, [0, 2, 3, 5, 7, 8, 10])].sum() / power[pitched].sum()
    assert in_key > 0.93 or path.stem == "drums"


@each_theme
@pytest.mark.parametrize("piece", ["title", "play"])
def test_every_layer_at_once_is_quiet_and_does_not_clip(theme, piece):
    tracks = getattr(load_theme(theme).style.music, piece)
    whole = sum(soundfile.read(track.sound)[0] * track.volume for track in tracks)
    assert abs(whole).max() < 0.6
    assert -28 < 20 * np.log10(rms(whole)) < -20


@pytest.fixture
def track(tmp_path):
    def make(samples, rate=RATE, **keys):
        path = tmp_path / f"{len(list(tmp_path.glob('*.wav')))}.wav"
        soundfile.write(path, samples, rate)
        return MusicTrack(str(path), **keys)

    return make


def heard(mixer, seconds):
    return mixer.read(round(seconds * mixer.rate))[:, 0] / 32767


def test_a_layer_fades_in_at_its_rally_and_out_after_it(track):
    mixer = Mixer((track(np.full(99, 0.25)), track(np.full(99, 0.5), rally=4, volume=0.5)))
    mixer.rally = 3
    assert heard(mixer, 2)[-1] == pytest.approx(0.25, abs=0.001)
    mixer.rally = 4
    rising = heard(mixer, FADE_IN_SECONDS)
    mixer.rally = 0
    falling = heard(mixer, FADE_OUT_SECONDS)
    assert (rising[-1], falling[-1]) == pytest.approx((0.5, 0.25), abs=0.001)
    assert abs(np.diff([0.25, *rising, *falling])).max() < 0.001


def test_a_layer_that_comes_in_late_is_in_step(track):
    wave = np.sin(np.arange(777) / 9) / 2
    mixer = Mixer((track(wave), track(-wave, rally=1)))
    assert rms(heard(mixer, 1.234)) > 0.1
    mixer.rally = 1
    heard(mixer, FADE_IN_SECONDS)
    assert abs(heard(mixer, 1)).max() < 0.001


def test_the_second_time_round_is_the_same_as_the_third():
    (title,) = load_theme("neon").style.music.title
    mixer, (samples, _) = Mixer((title,)), soundfile.read(title.sound)
    stream = np.concatenate([mixer.read(5000)[:, 0] for _ in range(3 * len(samples) // 5000 + 1)])
    assert abs(stream[len(samples) : 3 * len(samples)] / 32767 - np.tile(samples, 2)).max() < 1e-4


def test_music_that_cannot_play_is_an_error_in_its_theme(track, write):
    track(np.zeros(9)), track(np.zeros(9), rate=44100), track(np.zeros(0))
    write("junk.ogg", "not a sound")
    files = ("0.wav", "1.wav", "2.wav", "junk.ogg", "gone.ogg")
    tracks = ", ".join(f'{{ sound = "{name}" }}' for name in files)
    with pytest.raises(ModeError) as error:
        load_theme(write("mine.toml", f'extends = "neon"\nmusic.play = [{tracks}]'))
    assert len(error.value.problems) == 4
    for cause in ("44100 Hz", "2.wav is empty", "junk.ogg is damaged", "gone.ogg"):
        assert cause in str(error.value)


@pytest.fixture
def playing(display):
    """A music player, a function that runs it, and the notices that it has given."""
    from ecs_pong.view.audio.sound import Speaker

    notices = []
    speaker = Speaker(notices.append)

    def run(frames, piece, volume=0.5, rally=0, ducked=False):
        for _ in range(frames):
            speaker.music.update(1 / 60, piece, volume, rally, ducked)

    yield speaker.music, run, notices
    speaker.music.stop()


def test_nothing_is_opened_in_the_first_frames_or_at_no_volume(playing):
    player, run, _ = playing
    title = load_theme("neon").style.music.title
    run(20, title)
    assert player.mixer is None
    run(60, title)
    assert player.voice.volume == 0.5
    run(1, title, volume=0)
    assert player.voice is None


def test_one_piece_fades_out_before_the_next_and_a_pause_ducks_it(playing):
    player, run, notices = playing
    pieces = load_theme("neon").style.music
    run(60, pieces.title)
    first = player.voice
    run(12, pieces.play)
    assert player.voice is first and 0 < first.volume < 0.5
    run(60, pieces.play, rally=7, ducked=True)
    assert player.voice is not first and player.mixer.rally == 7
    assert player.voice.volume == pytest.approx(0.15)
    run(60, ())
    assert player.voice is None and not notices


def test_music_that_has_gone_missing_is_told_once(playing):
    player, run, notices = playing
    run(200, (MusicTrack("gone.ogg"),))
    assert len(notices) == 1 and "gone.ogg" in notices[0]
    run(60, load_theme("neon").style.music.title)
    assert player.voice.volume == 0.5


def read_in_blocks(path, count):
    loop = SoundLoop(str(path))
    return np.concatenate([loop.read(1000) for _ in range(count // 1000)])[:, 0]


def test_a_variable_bitrate_mp3_gives_the_samples_of_the_whole_file(tmp_path):
    loud = np.random.default_rng(1).uniform(-0.5, 0.5, 60_000) * (np.arange(60_000) // 5000 % 2)
    path = tmp_path / "it.mp3"
    soundfile.write(path, loud, 44_100, bitrate_mode="VARIABLE", compression_level=0.7)
    whole = soundfile.read(path, dtype="float32")[0]
    assert read_in_blocks(path, 100_000) == pytest.approx(np.tile(whole, 2)[:100_000], abs=1e-5)


def tagged_flac(path, samples, tags):
    """libsndfile writes no such tags, so they take the place of some that it does write."""
    with soundfile.SoundFile(path, "w", RATE, 1) as file:
        stand_ins = [
            f"{key}=".ljust(len(tag), "x")
            for key, tag in zip(("title", "album"), tags, strict=False)
        ]
        for each in stand_ins:
            setattr(file, *each.split("="))
        file.write(samples)
    content = path.read_bytes()
    for stand_in, tag in zip(stand_ins, tags, strict=True):
        content = content.replace(stand_in.encode(), tag.encode())
    path.write_bytes(content)
    return path


@pytest.mark.parametrize(
    ("tags", "end"),
    [
        (["LOOPSTART=700", "LOOPLENGTH=1500"], 2200),
        (["loopstart=700", "LoopEnd=1900"], 1900),
        (["LOOPSTART=700"], 3000),
    ],
)
def test_an_intro_plays_once_and_the_tagged_loop_repeats(tmp_path, tags, end):
    ramp = np.arange(3000) / 4096
    path = tagged_flac(tmp_path / "it.flac", ramp, tags)
    expected = np.concatenate([ramp[:700], *[ramp[700:end]] * 9])[:9000]
    assert read_in_blocks(path, 9000) == pytest.approx(expected)


@pytest.mark.parametrize("tag", ["LOOPSTART=9000", "LOOPSTART=0:01"])
def test_a_loop_that_makes_no_sense_is_refused(tmp_path, tag):
    with pytest.raises(ValueError, match=r"loop .*it\.flac"):
        SoundLoop(str(tagged_flac(tmp_path / "it.flac", np.zeros(3000), [tag])))
