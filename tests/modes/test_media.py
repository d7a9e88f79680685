import struct
import zlib

import numpy as np
import pytest
import soundfile
from PIL import Image, ImageCms
from pytest import approx

from ecs_pong import ModeError, load_mode
from ecs_pong.modes import folders
from ecs_pong.modes.media.images import image_info, read_pages
from ecs_pong.modes.media.sounds import read_sound
from tests.support.sheets import BLUE, GREEN, RED

ORANGE = (200, 100, 40)


def pixels(path):
    ((image, _),) = read_pages(str(path))
    return np.asarray(image).astype(int)


def png(depth, color_type, row, width, transparent):
    """Pillow cannot write every kind of PNG that it reads."""
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", width, 1, depth, color_type, 0, 0, 0),
        b"tRNS": struct.pack(f">{len(transparent)}H", *transparent),
        b"IDAT": zlib.compress(b"\0" + row),
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in chunks.items()
    )


@pytest.mark.parametrize(
    ("name", "mode"),
    [
        *((f"a.{kind}", "RGB") for kind in ("jpg", "gif", "bmp", "webp", "tga", "ppm", "ico")),
        ("a.jpg", "CMYK"),
        ("a.jpg", "YCbCr"),
        ("a.tif", "CMYK"),
        ("a.tif", "LAB"),
        ("a.png", "P"),
    ],
)
def test_a_picture_keeps_its_colour_however_it_was_saved(tmp_path, name, mode):
    image = Image.new("RGB", (16, 16), ORANGE)
    (image.quantize() if mode == "P" else image.convert(mode)).save(tmp_path / name)
    assert pixels(tmp_path / name)[8, 8] == approx([*ORANGE, 255], abs=3)


@pytest.mark.parametrize(
    ("name", "sample"),
    [
        ("a.png", np.uint16(0x4040)),
        ("a.tif", np.uint16(0x4040)),
        ("a.pgm", np.int32(0x4040)),
        ("a.tif", np.float32(0.25)),
    ],
)
def test_deep_gray_is_scaled_and_not_clipped(tmp_path, name, sample):
    Image.fromarray(np.full((2, 2), sample)).save(tmp_path / name)
    assert pixels(tmp_path / name)[0, 0].tolist() == [64, 64, 64, 255]


@pytest.mark.parametrize(
    ("depth", "color_type", "row", "transparent", "other"),
    [
        (1, 0, b"\x80", [1], 0),
        (2, 0, b"\x90", [2], 85),
        (4, 0, b"\x72", [7], 34),
        (8, 0, b"\x07\x09", [7], 9),
        (16, 0, b"\x12\x34\x12\x35", [0x1234], 18),
        (16, 2, b"\x12\x34" * 3 + b"\x34\x00" * 3, [0x1234] * 3, 0x34),
    ],
)
def test_a_pngs_transparent_colour_is_clear_at_every_depth(
    write, depth, color_type, row, transparent, other
):
    clear, solid = pixels(write("a.png", png(depth, color_type, row, 2, transparent)))[0]
    assert (clear[3], solid.tolist()) == (0, [other] * 3 + [255])


def test_a_colour_profile_is_applied_and_leaves_transparency_alone(tmp_path):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = profile.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    Image.new("RGBA", (1, 1), (*RED, 90)).save(tmp_path / "a.png", icc_profile=swapped)
    assert pixels(tmp_path / "a.png")[0, 0] == approx([*BLUE, 90], abs=3)


@pytest.mark.parametrize("kind", ["jpg", "png", "webp", "tif"])
def test_a_photograph_is_turned_the_way_its_camera_says(tmp_path, kind):
    image, exif, path = Image.new("RGB", (64, 32), RED), Image.Exif(), tmp_path / f"a.{kind}"
    image.paste(BLUE, (32, 0, 64, 32))
    exif[0x0112] = 6
    image.save(path, exif=exif)
    assert image_info(str(path))[:2] == (32, 64)
    assert pixels(path)[[8, 56], 16, :3] == approx(np.array([RED, BLUE]), abs=6)


@pytest.mark.parametrize("kind", ["gif", "png", "webp"])
def test_an_animated_image_has_its_frames_and_their_times(tmp_path, kind):
    first, *rest = (Image.new("RGB", (8, 8), color) for color in (RED, GREEN, BLUE))
    path = tmp_path / f"a.{kind}"
    first.save(path, save_all=True, append_images=rest, duration=[50, 200, 300], lossless=True)
    shown = [(page.getpixel((4, 4))[:3], seconds) for page, seconds in read_pages(str(path))]
    assert shown == [(RED, 0.05), (GREEN, 0.2), (BLUE, 0.3)]


def test_the_still_before_an_animation_and_the_pages_after_a_still_are_left_out(tmp_path):
    first, *rest = (Image.new("RGB", (8, 8), color) for color in (RED, GREEN, BLUE))
    first.save(tmp_path / "a.png", save_all=True, append_images=rest, default_image=True)
    first.save(tmp_path / "a.tif", save_all=True, append_images=rest)
    for name, colors in (("a.png", [GREEN, BLUE]), ("a.tif", [RED])):
        assert [it.getpixel((0, 0))[:3] for it, _ in read_pages(str(tmp_path / name))] == colors


def test_a_picture_that_is_a_program_is_refused_under_any_name(tmp_path):
    Image.new("RGB", (4, 4)).save(tmp_path / "a.png", "EPS")
    with pytest.raises(ValueError, match=r"a\.png is not an image that can be read"):
        image_info(str(tmp_path / "a.png"))


@pytest.mark.parametrize("kind", ["png", "jpg", "gif", "webp", "bmp"])
def test_a_picture_that_is_cut_off_is_refused_before_play(tmp_path, write, kind):
    path = tmp_path / f"a.{kind}"
    Image.effect_noise((64, 64), 80).save(path)
    path.write_bytes(path.read_bytes()[:-300])
    with pytest.raises(ModeError, match=f"a.{kind} is damaged or cut off"):
        load_mode(write("mode.toml", f'extends = "solo"\nentities.ball.sprite.sheet = "a.{kind}"'))


def test_an_animation_that_would_fill_the_memory_is_refused(tmp_path):
    first, *rest = (Image.new("L", (1, 1), shade) for shade in range(9))
    first.save(path := tmp_path / "a.gif", save_all=True, append_images=rest)
    path.write_bytes(b"GIF89a" + struct.pack("<HH", 4096, 4096) + path.read_bytes()[10:])
    with pytest.raises(ValueError, match="limit of 128,000,000 pixels"):
        image_info(str(path))


def tone(rate=48_000, seconds=0.5):
    return 0.5 * np.sin(2 * np.pi * 440 * np.arange(int(rate * seconds)) / rate)


@pytest.mark.parametrize(
    ("name", "how", "channels"),
    [
        *(
            ("a.wav", {"subtype": each}, 1)
            for each in ("PCM_U8", "PCM_24", "PCM_32", "FLOAT", "ULAW")
        ),
        ("a.wav", {"format": "WAVEX", "subtype": "PCM_24"}, 6),
        ("a.ogg", {}, 2),
        ("a.ogg", {"subtype": "OPUS"}, 1),
        ("a.mp3", {}, 2),
        ("a.flac", {}, 8),
        ("ä 音.aiff", {}, 1),
    ],
)
def test_a_sound_keeps_its_pitch_and_loudness_however_it_was_saved(tmp_path, name, how, channels):
    samples = np.zeros((len(tone()), channels))
    samples[:, -1] = tone()
    soundfile.write(tmp_path / name, samples, 48_000, **how)
    read, rate = read_sound(str(tmp_path / name))
    assert read.shape[1] == (2 if channels == 2 else 1)
    assert abs(np.fft.rfft(read[:, -1], rate)).argmax() == 440
    assert read[:, -1].std() == approx(tone().std(), rel=0.05)


def test_samples_past_full_scale_are_turned_down_and_not_wrapped(tmp_path):
    soundfile.write(tmp_path / "a.wav", [4.0, -2.0, np.nan], 8000, "FLOAT")
    assert read_sound(str(tmp_path / "a.wav")).samples[:, 0].tolist() == [1, -0.5, 0]


@pytest.mark.parametrize(
    ("seconds", "message"), [(31, "over the limit of 30 seconds"), (0, "empty"), (None, "damaged")]
)
def test_a_faulty_sound_is_refused_before_play(write, seconds, message):
    path = write("a.wav", "not a sound")
    if seconds is not None:
        soundfile.write(path, tone(8000, seconds), 8000)
    with pytest.raises(ModeError, match=rf"effects\.goal\.sound: a\.wav is {message}"):
        load_mode(write("mode.toml", 'extends = "solo"\neffects.goal.sound = "a.wav"'))


def test_every_shipped_sound_can_be_read():
    paths = list((folders.ASSETS / "sounds").rglob("*.wav"))
    assert paths and all(read_sound(str(path)).samples.any() for path in paths)
