"""What people's own pictures look like on the court."""

import numpy as np
import pytest
from PIL import Image
from pytest import approx

from ecs_pong import Match, load_mode
from ecs_pong.modes.theme import load_theme
from ecs_pong.sim.components import Sprite
from ecs_pong.store.packs.names import PackNames
from ecs_pong.store.recording.looks import LookReader, to_table
from ecs_pong.store.recording.own_art import ArtFinder
from tests.support.desktop import middle_of
from tests.support.sheets import BLUE, GREEN, RED, WHITE, strip, tag

COURT = """
court = { width = 200, height = 200 }
entities.ball = { position = { x = 10, y = 10 }, collider.radius = 1, ball = {} }
entities.model.position = { x = 100, y = 100 }
entities.model.collider = { width = 80, height = 80 }
"""


@pytest.fixture(autouse=True)
def art(tmp_path):
    """Four pixels: red and green over blue and white. And three sheets, two with the same tag."""
    Image.fromarray(np.array([[RED, GREEN], [BLUE, WHITE]], np.uint8)).save(tmp_path / "four.png")
    Image.new("RGB", (8, 8), GREEN).save(tmp_path / "green.png")
    strip(tmp_path, "old", [RED, RED], frameTags=tag(1, 1))
    strip(tmp_path, "repainted", [RED, GREEN], frameTags=tag(1, 1))
    strip(tmp_path, "untagged", [GREEN])


def model(write, sprite):
    return Match(load_mode(write("mode.toml", f"{COURT}entities.model.sprite = {sprite}")))


def quarters(picture):
    """Top left, top right, bottom left and bottom right, each right beside the middle."""
    return [tuple(picture[y, x]) for y in (100, 99) for x in (99, 100)]


@pytest.mark.parametrize(
    ("keys", "shown"),
    [
        ("", [RED, GREEN, BLUE, WHITE]),
        (', flip = "x"', [GREEN, RED, WHITE, BLUE]),
        (', flip = "y"', [BLUE, WHITE, RED, GREEN]),
        (', parts = [{ flip = "both" }]', [WHITE, BLUE, GREEN, RED]),
        (', flip = "x", parts = [{ flip = "x" }]', [RED, GREEN, BLUE, WHITE]),
    ],
)
def test_pixelated_art_is_sharp_and_can_be_mirrored(viewer, write, keys, shown):
    match = model(write, f'{{ sheet = "four.png", pixelated = true{keys} }}')
    assert quarters(viewer(match).picture()) == shown


def test_other_art_is_smooth(viewer, write):
    assert RED not in quarters(viewer(model(write, '{ sheet = "four.png" }')).picture())


def test_a_mirrored_sprite_has_its_parts_on_the_other_side(viewer, write):
    part = "{ width = 10, height = 10, offset = { x = 30, y = 20 } }"
    picture = viewer(
        model(write, f'{{ sheet = "green.png", flip = "x", parts = [{part}] }}')
    ).picture()
    assert middle_of(picture, GREEN) == approx((69.5, 119.5))


def test_an_effect_takes_the_same_keys(viewer, write):
    effect = '{ sheet = "four.png", scale = 40, pixelated = true, flip = "x" }'
    mode = load_mode(write("mode.toml", f'extends = "solo"\neffects.serve = {effect}'))
    picture = viewer(Match(mode), "contrast").until("serve").picture()
    assert np.subtract(middle_of(picture, RED), middle_of(picture, BLUE)) == approx((0, 40), abs=3)
    assert middle_of(picture, RED)[0] > middle_of(picture, GREEN)[0]


@pytest.mark.parametrize(
    "sprite",
    ['{ sheet = "moving.gif" }', '{ sheet = "four.png", grid = { width = 1, height = 1 } }'],
)
def test_an_animated_image_and_a_grid_play_as_clips(viewer, tmp_path, write, sprite):
    first, *rest = (Image.new("RGB", (8, 8), color) for color in (RED, GREEN, BLUE))
    first.save(tmp_path / "moving.gif", save_all=True, append_images=rest, duration=100)
    scene = viewer(model(write, sprite))
    assert [tuple(scene.tick(ticks).picture()[100, 100]) for ticks in (3, 6, 6)] == [
        RED,
        GREEN,
        BLUE,
    ]


@pytest.mark.parametrize(
    "sprite",
    [
        '{ sheet = "four.png", flip = "x", pixelated = true, grid = { width = 1, height = 2, cells = 1 } }',
        '{ sheet = "old.json", parts = [{ pixelated = false, flip = "y" }, { frames.image = "green.png" }] }',
    ],
)
def test_a_recording_keeps_every_key_of_a_look(tmp_path, write, sprite):
    match = model(write, sprite)
    look, reader = match.component("model", Sprite), LookReader(ArtFinder(tmp_path / "it", "", ""))
    assert reader.read("sprite", to_table(look, PackNames(match.mode))) == look


OLD = [
    '{ sheet = "old.json", clip = "Spin" }',
    '{ sheet = "old.png", grid = { width = 8, height = 8, cells = 1 } }',
    '{ frames = [{ image = "old.png" }] }',
    '{ clip = "disc" }',
    '{ parts = [{ clip = "halo" }, { clip = "disc" }] }',
    '{ parts = [{ sheet = "old.json" }] }',
]
NEW = ['{ sheet = "green.png" }', '{ sheet = "untagged.json" }', '{ frames.image = "green.png" }']


def inheriting(write, through, old, new):
    if through == "prefab":
        return model(write, f'{new}\nentities.model.is = "old"\nprefabs.old.sprite = {old}')
    write("parent.toml", f"{COURT}entities.model.sprite = {old}")
    text = f'extends = "parent.toml"\nentities.model.sprite = {new}'
    return Match(load_mode(write("child.toml", text)))


@pytest.mark.parametrize("through", ["file", "prefab"])
@pytest.mark.parametrize("old", OLD)
@pytest.mark.parametrize("new", [*NEW, '{ look = "ring" }'])
def test_new_art_replaces_what_is_inherited(write, through, old, new):
    fresh = model(write, new).component("model", Sprite)
    assert inheriting(write, through, old, new).component("model", Sprite) == fresh


@pytest.mark.parametrize("old", [*OLD[1:], '{ sheet = "green.png" }'])
@pytest.mark.parametrize("new", ['{ clip = "ring" }', '{ parts = [{ clip = "ring" }] }'])
def test_a_themes_clip_replaces_inherited_art(write, old, new):
    sprite = inheriting(write, "file", old, new).component("model", Sprite)
    assert [(art.clip, art.frames) for art in sprite.parts or [sprite]] == [("ring", ())]


@pytest.mark.parametrize(
    "old", ['{ sheet = "old.json", clip = "Spin" }', '{ sheet = "old.json", parts.clip = "spin" }']
)
def test_a_new_sheet_with_the_same_clips_only_repaints(viewer, write, old):
    match = inheriting(write, "file", old, '{ sheet = "repainted.json" }')
    assert tuple(viewer(match).picture()[100, 100]) == GREEN


def test_removing_the_old_art_by_hand_still_works(write):
    match = inheriting(write, "file", OLD[0], '{ sheet = "green.png", clip = false }')
    assert len(match.component("model", Sprite).frames) == 1


@pytest.mark.parametrize("new", NEW)
def test_a_theme_replaces_the_looks_and_effects_of_its_parent(viewer, write, new):
    path = write("own.toml", f'extends = "neon"\nlooks.box = {new}\neffects.goal = {new}')
    assert tuple(viewer(model(write, "{}"), path).picture()[100, 100]) == GREEN
    goal = load_theme(path).style.effects.goal
    assert (goal.clip, len(goal.frames), goal.sparks) == (None, 1, 60)


def test_a_mode_replaces_the_clip_of_an_inherited_effect(write):
    write("parent.toml", f"{COURT}effects.goal = {OLD[0]}")
    mode = load_mode(write("child.toml", f'extends = "parent.toml"\neffects.goal = {NEW[0]}'))
    assert mode.effects.goal.frames[0].image.endswith("green.png")
