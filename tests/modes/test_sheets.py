import json

import pytest
from PIL import Image

from ecs_pong import ModeError, load_mode
from ecs_pong.modes.media import art
from ecs_pong.modes.media.sheets import read_sheet
from ecs_pong.sim.components import Point, Sprite
from tests.support.sheets import rewrite, strip, tag


def order(sequence):
    return [frame.rect[0] // 8 for frame in sequence.frames], sequence.play


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ({}, ([0, 1, 2], "loop")),
        ({"direction": "reverse"}, ([2, 1, 0], "loop")),
        ({"direction": "pingpong"}, ([0, 1, 2], "pingpong")),
        ({"direction": "pingpong_reverse"}, ([2, 1, 0], "pingpong")),
        ({"direction": " Reverse", "repeat": None}, ([2, 1, 0], "loop")),
        ({"repeat": "2"}, ([0, 1, 2, 0, 1, 2], "once")),
        ({"direction": "pingpong", "repeat": "3"}, ([0, 1, 2, 1, 0, 1, 2], "once")),
    ],
)
def test_tags_are_inclusive_and_run_their_own_way(tmp_path, more, expected):
    sheet = read_sheet(strip(tmp_path, frameTags=tag(0, 2, **more)), tmp_path)
    assert order(sheet.clip("spin")) == expected


def test_frames_may_be_an_object_and_keep_the_order_of_the_file(tmp_path):
    path = strip(tmp_path)
    rewrite(path, lambda sheet: sheet.update(frames=dict(zip("zam", sheet["frames"], strict=True))))
    sequence = read_sheet(path, tmp_path).everything
    assert order(sequence) == ([0, 1, 2], "loop")
    assert [frame.duration for frame in sequence.frames] == [0.1, 0.2, 0.3]


@pytest.mark.parametrize(
    "image", ["", "examples/art.png", "G:\\Projects\\art.png", "/home/artist/art.png"]
)
def test_the_image_is_found_beside_the_sheet_whatever_path_the_artist_had(tmp_path, image):
    sheet = read_sheet(strip(tmp_path, image=image), tmp_path)
    assert sheet.everything.frames[0].image == str(tmp_path / "art.png")


def test_a_slice_is_a_clip_and_its_pivot_counts_from_its_corner(tmp_path):
    key = {"frame": 1, "bounds": {"x": 2, "y": 4, "w": 4, "h": 4}, "pivot": {"x": 1, "y": 4}}
    sheet = read_sheet(strip(tmp_path, slices=[{"name": "Feet", "keys": [key]}]), tmp_path)
    assert [(frame.canvas, frame.pivot) for frame in sheet.clip("Feet").frames] == [
        ((-2, -4, 4, 4), Point(0.25, 1))
    ] * 2
    assert [frame.pivot for frame in sheet.everything.frames[:2]] == [
        Point(0.5, 0.5),
        Point(3 / 8, 1),
    ]


def test_texturepacker_has_animations_and_anchors_but_no_durations(tmp_path):
    def repack(sheet):
        sheet["animations"] = {"walk": ["frame 2", "frame 0"]}
        for frame in sheet["frames"]:
            del frame["duration"]
            frame["anchor"] = {"x": 0, "y": 1}

    path = strip(tmp_path)
    rewrite(path, repack)
    sequence = read_sheet(path, tmp_path).clip("walk")
    assert order(sequence) == ([2, 0], "loop")
    assert {(frame.duration, frame.pivot) for frame in sequence.frames} == {(0.1, Point(0, 1))}


def cut_off(path):
    path.write_bytes(path.read_bytes()[:-30])


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (
            lambda sheet: sheet.with_suffix(".png").unlink(),
            "art.json: its image 'art.png' is missing",
        ),
        (lambda sheet: cut_off(sheet.with_suffix(".png")), "art.json: art.png is damaged"),
        (
            lambda sheet: Image.new("1", (5000, 8)).save(sheet.with_suffix(".png")),
            "limit of 4096 pixels",
        ),
        (cut_off, "art.json: not an Aseprite or TexturePacker export"),
        (
            lambda sheet: rewrite(sheet, lambda it: it["frames"][2]["frame"].update(x=17)),
            "art.json: the rectangle of frame 2",
        ),
        (
            lambda sheet: rewrite(sheet, lambda it: it["meta"].update(frameTags=tag(1, 3))),
            "art.json: the tag 'Spin' runs from frame 1 to 3, but the last frame is 2",
        ),
        (
            lambda sheet: rewrite(sheet, lambda it: it["meta"]["frameTags"][0].update(name="Spun")),
            "art.json has no clip 'Spin'; did you mean 'Spun'",
        ),
    ],
)
def test_a_faulty_sheet_gets_a_message_with_the_file_and_the_cause(
    tmp_path, write, damage, message
):
    damage(strip(tmp_path / "art", frameTags=tag(0, 1)))
    mode = write(
        "mode.toml",
        'extends = "solo"\nentities.ball.sprite = { sheet = "art/art.json", clip = "Spin" }',
    )
    with pytest.raises(ModeError, match=r"mode\.toml:2: entities\.ball\.sprite") as raised:
        load_mode(mode)
    assert message in str(raised.value)


def test_a_sheet_is_read_once_from_beside_the_file_that_names_it(tmp_path, write, monkeypatch):
    strip(tmp_path / "parent")
    sprites = "".join(f'entities.{name}.sprite.sheet = "art.json"\n' for name in ("ball", "bottom"))
    write("parent/parent.toml", f'extends = "solo"\n{sprites}')
    read = []
    monkeypatch.setattr(
        art, "read_sheet", lambda *place: read.append(place[0]) or read_sheet(*place)
    )
    load_mode(write("child.toml", 'extends = "parent/parent.toml"'))
    assert read == [tmp_path / "parent" / "art.json"]


def ball_of(write, sprite):
    mode = load_mode(write("mode.toml", f'extends = "solo"\nentities.ball.sprite = {sprite}'))
    return mode.entities["ball"][Sprite]


def test_frames_that_share_a_name_all_play(tmp_path):
    path = strip(tmp_path)
    frames = [{"frame": each["frame"]} for each in json.loads(path.read_bytes())["frames"]]
    pairs = ", ".join(f'"{name}": {json.dumps(it)}' for name, it in zip("aba", frames, strict=True))
    path.write_text('{"frames": {' + pairs + "}}", "utf-8")
    sheet = read_sheet(path, tmp_path)
    assert (order(sheet.everything)[0], order(sheet.clip("a"))[0]) == ([0, 1, 2], [0, 2])


def test_a_list_of_textures_may_spread_over_several_images(tmp_path, write):
    frames = json.loads(strip(tmp_path, "one").read_bytes())["frames"]
    strip(tmp_path, "two")
    textures = [
        {"image": "one.png", "frames": frames[:1]},
        {"image": "two.png", "frames": frames[1:]},
    ]
    write("atlas.json", json.dumps({"textures": textures}))
    (frame,) = ball_of(write, '{ sheet = "atlas.json", clip = "frame 2" }').frames
    assert (frame.image, frame.rect) == (str(tmp_path / "two.png"), (16, 0, 8, 8))


def test_only_using_a_clip_whose_frames_were_not_exported_is_an_error(tmp_path, write):
    path = strip(tmp_path, frameTags=[*tag(0, 1), *tag(2, 7, name="Pop"), *tag(-2, 0, name="In")])
    rewrite(path, lambda sheet: sheet.update(animations={"walk": ["frame 0", "elsewhere"]}))
    assert len(ball_of(write, '{ sheet = "art.json", clip = "Spin" }').frames) == 2
    for clip, cause in (("Pop", "2 to 7"), ("In", "-2 to 0"), ("walk", "'elsewhere'")):
        with pytest.raises(ModeError, match=cause):
            ball_of(write, f'{{ sheet = "art.json", clip = "{clip}" }}')


@pytest.mark.parametrize(
    ("app", "sharp"),
    [
        ("https://github.com/piskelapp/piskel/", True),
        ("LibreSprite", True),
        ("TexturePacker", False),
    ],
)
def test_what_a_pixel_art_tool_exports_is_sharp(tmp_path, app, sharp):
    assert read_sheet(strip(tmp_path, app=app), tmp_path).everything.frames[0].pixelated == sharp


@pytest.mark.parametrize(
    ("more", "corners"),
    [
        ("", [(0, 0), (10, 0), (20, 0), (0, 8), (10, 8), (20, 8)]),
        (", cells = [4, 0, 4]", [(10, 8), (0, 0), (10, 8)]),
        (", margin = 1, spacing = 2", [(1, 1), (13, 1), (1, 11), (13, 11)]),
    ],
)
def test_a_grid_cuts_a_plain_image_along_its_rows(tmp_path, write, more, corners):
    Image.new("RGB", (30, 20)).save(tmp_path / "grid.png")
    sprite = ball_of(write, f'{{ sheet = "grid.png", grid = {{ width = 10, height = 8{more} }} }}')
    assert [frame.rect for frame in sprite.frames] == [(*corner, 10, 8) for corner in corners]


@pytest.mark.parametrize(
    ("sheet", "grid", "message"),
    [
        ('sheet = "art.png",', "width = 8, height = 9", "no cell of this size fits"),
        (
            'sheet = "art.png",',
            "width = 8, height = 8, cells = 3",
            "no cell 3; they run from 0 to 2",
        ),
        ('sheet = "art.json",', "width = 8, height = 8", "lists its own frames"),
        ("", "width = 8, height = 8", "needs a sheet"),
    ],
)
def test_a_grid_that_does_not_fit_says_why(tmp_path, write, sheet, grid, message):
    strip(tmp_path)
    with pytest.raises(ModeError, match=rf"sprite\.grid: .*{message}"):
        ball_of(write, f"{{ {sheet} grid = {{ {grid} }} }}")


def test_an_image_that_has_been_exported_again_is_read_again(tmp_path, write):
    for width in (8, 800):
        Image.new("RGB", (width, 8)).save(tmp_path / "grid.png")
        sprite = ball_of(write, '{ sheet = "grid.png", grid = { width = 8, height = 8 } }')
        assert len(sprite.frames) == width // 8
