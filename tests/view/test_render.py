import json
import os
import shutil
import subprocess
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from pytest import approx

from ecs_pong import Collider, Match, Position, load_mode
from ecs_pong.modes import folders
from ecs_pong.sim.match import computers
from ecs_pong.view.gl.geometry import Viewport
from tests.support.courts import box, circle, court, play
from tests.support.desktop import middle_of
from tests.support.sheets import BLUE, GREEN, RED, WHITE, strip

THEMES = [path.stem for path in folders.listed("theme") if folders.is_shipped(path)]
YELLOW = (255, 255, 0)


def extent(picture, color):
    rows, columns = np.nonzero((abs(picture - color) <= 60).all(axis=2))
    return columns.max() - columns.min() + 1, rows.max() - rows.min() + 1


def dressed(write, sprite, shape="{ radius = 40 }"):
    text = f"""
    court = {{ width = 200, height = 200 }}
    entities.ball = {{ position = {{ x = 10, y = 10 }}, collider.radius = 1, ball = {{}} }}
    entities.model = {{ position = {{ x = 100, y = 100 }}, collider = {shape}, sprite = {sprite} }}
    """
    return Match(load_mode(write("mode.toml", text)))


def test_solo_has_a_smooth_white_ball_and_a_yellow_paddle_on_a_dark_court(viewer):
    picture = viewer(Match(load_mode("solo"))).picture()
    assert tuple(picture[400, 60]) == WHITE
    assert extent(picture[:40], YELLOW) == approx((100, 15), abs=1)
    assert picture[240, 150].max() < 40
    assert len({tuple(pixel) for pixel in picture[391:410, 51:70].reshape(-1, 3)}) > 10


def test_the_court_is_letterboxed(viewer):
    picture = viewer(Match(load_mode("solo")), size=(320, 640)).picture()
    assert picture[:200].max() == picture[440:].max() == 0
    assert middle_of(picture[:300], YELLOW) == approx((159.5, 203), abs=1)


def test_a_frame_between_ticks_shows_the_ball_between_places(viewer):
    scene = viewer(court(velocity=(1200, 0)), "contrast").tick()
    assert [
        middle_of(scene.picture(interpolation), WHITE)[0] for interpolation in (0, 0.25, 1)
    ] == approx([399.5, 404.5, 419.5], abs=0.2)


def test_a_wall_that_is_moved_or_resized_is_drawn_so(viewer):
    scene = viewer(
        court(box("wall", 600, 100, 20, 20, 'sprite = { color = "red", look = "square" }'))
    ).tick()
    scene.match.component("wall", Position).y = 400
    scene.match.component("wall", Collider).width = 80
    picture = scene.tick().picture()
    assert (middle_of(picture, RED), extent(picture, RED)) == (approx((599.5, 399.5)), (80, 20))


def test_a_crowd_is_drawn_with_no_point_larger_than_the_driver_allows(viewer, monkeypatch):
    balls = [circle(f"ball{index}", 20 + index * 10, 300, 4, "ball = {}") for index in range(70)]
    usual = viewer(court(*balls), "contrast").picture()
    from pyglet import gl

    monkeypatch.setattr(gl, "glGetFloatv", lambda _, sizes: sizes.__setitem__(1, 4.0))
    monkeypatch.delattr("ecs_pong.view.gl.renderers.PointRenderer.draw")
    # A point's picture may be an eighth of a pixel off each way, which changes an edge this much.
    assert abs(viewer(court(*balls), "contrast").picture() - usual).max() < 255 / 4


def test_a_crowd_is_drawn_whole_right_up_to_the_edge(viewer):
    places = [(x, y) for x in range(0, 801, 100) for y in range(30, 600, 60)]
    balls = [circle(f"ball{index}", x, y, 6, "ball = {}") for index, (x, y) in enumerate(places)]
    picture = viewer(court("entities.left = false", *balls), "contrast").picture()
    assert all(tuple(picture[y, min(x, 799)]) == WHITE for x, y in places)
    assert extent(picture[10:50, 80:120], WHITE) == approx((12, 12), abs=1)


@pytest.mark.parametrize("name", ["chaos", "bricks"])
def test_drawing_changes_no_digest(viewer, name):
    mode = load_mode(name)
    unseen, scene = (
        Match(mode, 3, computers(mode)),
        viewer(Match(mode, 3, computers(mode)), size=(80, 60)),
    )
    for _ in range(60):
        play(unseen, 15)
        scene.tick(15).picture(0.5)
        assert scene.match.digest() == unseen.digest()


@pytest.mark.parametrize("theme", THEMES)
def test_the_ball_is_the_brightest_thing_in_every_mode(viewer, theme):
    for path in folders.listed("mode"):
        mode = load_mode(path)
        scene = viewer(Match(mode, 1, computers(mode)), theme).tick(130)
        picture, figures = scene.picture(), scene.session.scene.figures
        entity, ball = next(each for each in figures.items() if each[1].role == "ball")
        shown = picture[int(ball.position.y), int(ball.position.x)]
        if (color := scene.render.styles.color(ball, entity)) != WHITE:  # The mode's own choice.
            assert tuple(shown) == color, path.stem
        elif len(figures) < 200:
            assert shown.sum() == picture.sum(axis=2).max(), path.stem


def test_every_colour_of_the_contrast_theme_stands_at_seven_to_one(viewer):
    def luminance(color):
        parts = [part / 255 for part in bytes.fromhex(color[1:])]
        linear = [
            part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts
        ]
        return np.dot(linear, [0.2126, 0.7152, 0.0722]) + 0.05

    colors = viewer(court(), "contrast").render.styles.style.colors
    for color in (
        colors.text,
        colors.quiet,
        colors.accent,
        colors.ball,
        colors.solid,
        colors.marking,
        *colors.paddles,
        *colors.item,
    ):
        assert luminance(color) / luminance(colors.background) >= 7, color


def test_a_goal_explodes_and_the_explosion_removes_itself(viewer):
    scene = viewer(Match(load_mode("ai", ["entities.ball.serve.delay=3"]))).until("goal").tick(8)
    assert [burst.clip is not None for burst in scene.render.effects.bursts if burst.shake] == [
        True
    ]
    assert (scene.picture() == scene.picture()).all(), "with no tick, effects must stand still"
    assert not scene.tick(40).render.effects.bursts


def test_reduced_motion_has_no_shake_and_no_flash(viewer):
    def corner_after_a_goal(reduced_motion):
        scene = viewer(Match(load_mode("ai")), reduced_motion=reduced_motion)
        calm = scene.picture()[300:400, 500:]
        return abs(scene.until("goal").tick(2).picture()[300:400, 500:] - calm).max()

    assert corner_after_a_goal(reduced_motion=False) > 10
    assert corner_after_a_goal(reduced_motion=True) == 0


def test_nothing_flashes_more_than_three_times_a_second(viewer):
    frantic = ["match.first_to=999", "entities.ball.serve={delay=0,speed=9000}"]
    scene = viewer(Match(load_mode("ai", frantic), players={"top": "human"}), size=(160, 120))
    light = [scene.tick().picture().mean() for _ in range(180)]
    flashes = [tick for tick, (dim, bright) in enumerate(pairwise(light)) if bright - dim > 4]
    assert sum(scene.match.scores.values()) > 20
    assert flashes
    assert min(later - earlier for earlier, later in pairwise(flashes)) >= 20


def test_an_event_shows_the_clip_that_the_mode_names_at_its_scale(viewer, tmp_path, write):
    strip(tmp_path)
    mode = write(
        "mode.toml", 'extends = "solo"\neffects.serve = { sheet = "art.json", scale = 10 }'
    )
    scene = viewer(Match(load_mode(mode)), "contrast").until("serve")
    assert extent(scene.picture(), RED) == (80, 80)
    assert middle_of(scene.tick(40).picture(), BLUE) is None


def test_a_sheet_plays_all_its_frames_for_their_own_times(viewer, tmp_path, write):
    strip(tmp_path)
    scene = viewer(dressed(write, '{ sheet = "art.json" }'))
    shown = [tuple(scene.tick(ticks).picture()[100, 100]) for ticks in (3, 6, 6, 6, 12, 6)]
    assert shown == [RED, GREEN, GREEN, BLUE, BLUE, RED]


@pytest.mark.parametrize(("tint", "shown"), [("false", WHITE), ("true", YELLOW)])
def test_own_art_takes_the_entitys_colour_only_if_asked(viewer, tmp_path, write, tint, shown):
    strip(tmp_path, colors=[WHITE])
    scene = viewer(dressed(write, f'{{ sheet = "art.json", color = "yellow", tint = {tint} }}'))
    assert tuple(scene.picture()[100, 100]) == shown


def test_a_trimmed_and_rotated_frame_is_drawn_as_the_artist_drew_it(viewer, tmp_path, write):
    drawing = Image.new("RGBA", (20, 10), RED)
    drawing.paste(GREEN, (10, 0, 20, 10))
    drawing.rotate(-90, expand=True).save(tmp_path / "art.png")
    frame = {
        "frame": {"x": 0, "y": 0, "w": 20, "h": 10},
        "rotated": True,
        "spriteSourceSize": {"x": 20, "y": 0, "w": 20, "h": 10},
        "sourceSize": {"w": 40, "h": 40},
    }
    write("art.json", json.dumps({"frames": {"one": frame}}))
    picture = viewer(dressed(write, '{ sheet = "art.json" }')).picture()
    assert middle_of(picture, RED) == approx((109.5, 129.5), abs=1)
    assert middle_of(picture, GREEN) == approx((129.5, 129.5), abs=1)


def test_a_frame_can_be_its_own_file_with_its_own_pivot(viewer, tmp_path, write):
    Image.new("RGB", (4, 4), BLUE).save(tmp_path / "one.png")
    sprite = '{ frames = [{ image = "one.png", pivot = { x = 0, y = 1 } }], scale = 0.5 }'
    picture = viewer(dressed(write, sprite)).picture()
    assert (middle_of(picture, BLUE), extent(picture, BLUE)) == (approx((119.5, 119.5)), (40, 40))


def test_parts_move_turn_and_scale_with_no_extra_frames(viewer, tmp_path, write):
    strip(tmp_path, colors=[RED])
    motion = '{ seconds = 1, play = "once", move.x = 50, turn = 90, scale = 2 }'
    part = f"{{ width = 20, height = 4, offset.y = 30, motion = {motion} }}"
    scene = viewer(dressed(write, f'{{ sheet = "art.json", parts = [{part}] }}'))
    for ticks, middle, size in ((0, (99.5, 129.5), (20, 4)), (90, (149.5, 129.5), (8, 40))):
        picture = scene.tick(ticks).picture()
        assert (middle_of(picture, RED), extent(picture, RED)) == (approx(middle), size)


@pytest.mark.parametrize("size", [(40, 12), (180, 12), (12, 90)])
def test_a_paddle_of_two_caps_and_a_body_stretches_to_any_length(viewer, write, size):
    shape = f"{{ width = {size[0]}, height = {size[1]} }}"
    picture = viewer(dressed(write, '{ look = "paddle_box", color = "yellow" }', shape)).picture()
    assert extent(picture, YELLOW) == approx(size, abs=1)


def lettered(viewer, text):
    match = court(f'entities.sign = {{ position = {{ x = 400, y = 100 }}, label.text = "{text}" }}')
    rgba = viewer(match, "contrast").picture()[70:130, 100:700].max(axis=2) > 128
    return rgba[:, rgba.any(axis=0).argmax() :][:, :50]


def test_a_letter_that_the_font_lacks_leaves_the_others_in_their_font(viewer):
    assert (lettered(viewer, "Иван 日本") == lettered(viewer, "Иван")).all()


def test_a_letter_that_the_font_lacks_is_set_in_one_that_has_it(viewer):
    asking = ["fc-list", ":charset=65e5 672c"]
    installed = shutil.which("fc-list") and subprocess.check_output(asking)
    if not (installed or any(Path(os.environ.get("WINDIR", ""), "Fonts").glob("msyh.ttc"))):
        pytest.skip("this needs the Debian packages fontconfig and fonts-droid-fallback")
    assert (lettered(viewer, "日") != lettered(viewer, "本")).any()


@pytest.mark.parametrize("room", range(150, 290, 20))
def test_small_words_keep_within_their_room(viewer, room):
    scene = viewer(court(), "contrast", size=(400, 300))
    graphics = scene.render.painter._graphics

    def write(*_, **__):
        with graphics.canvas.layer(Viewport(0, 0, 400, 300), 400, 300):
            words = "mode.toml:49: prefabs.bumper.kcik: did you mean 'kick'?"
            graphics.text_renderer.write(words, 250j, 17, (255, 0, 0, 255), "plain", "left", room)

    scene.render.process = write
    picture = scene.picture()
    columns = np.nonzero(picture[..., 0] > picture[..., 1] + 40)[1]
    assert room * 0.7 < columns.max() <= room + 1


@pytest.mark.parametrize(
    "art", ["", ', look = "bumper"', ', parts = [{ clip = "fill" }]', ', clip = "fill"']
)
def test_a_sprites_scale_counts_whatever_its_art_is(viewer, art):
    def width(scale):
        sprite = f"sprite = {{ scale = {scale}{art} }}"
        pictures = [
            viewer(court(*things), "contrast").picture()
            for things in ([], [box("it", 600, 200, 60, 60, sprite)])
        ]
        return (pictures[0] != pictures[1]).any(axis=(0, 2)).sum()

    assert (width(0), width(2)) == (0, pytest.approx(2 * width(1), abs=3))
