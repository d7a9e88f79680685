"""What is drawn is what collides, in the window and in frames that need no display."""

import cmath

import numpy as np
import pytest
from pytest import approx

from ecs_pong import Collider, Match, Score, load_mode
from ecs_pong.modes.theme import load_theme
from ecs_pong.scene.result_text import final_score
from ecs_pong.session.session import Session
from ecs_pong.sim.components import Spin
from ecs_pong.sim.physics.geometry import penetration
from ecs_pong.view.flat import ThemedFlatRenderer
from tests.support.courts import GOAL, box, court
from tests.support.desktop import middle_of
from tests.support.sheets import RED, strip
from tests.view.test_render import THEMES, dressed, extent

MIDDLE = 600 + 200j
SHAPES = [
    "width = 150, height = 40, angle = 35",
    "width = 150, height = 90, corner = 30",
    "width = 30, height = 160, corner = 15, angle = -70",
]
HOLLOWS = ["radius = 90", "width = 200, height = 120, corner = 40, angle = 20", SHAPES[0]]


def model(collider, more=""):
    """The ball is put within it if it is hollow."""
    text = (
        f"[entities.model]\nposition = {{ x = 600, y = 200 }}\ncollider = {{ {collider} }}\n{more}"
    )
    if "inside" in collider:
        return court("entities.left = false", text, ball=(600, 200))
    return court(text)


def flat(match):
    return ThemedFlatRenderer(Session(match).scene, load_theme("contrast"), (800, 600)).draw()[::-1]


def depths(match, degrees=0.0):
    """How far within the model's outline each nearby pixel is, by the physics, and where it is."""
    shape = match.component("model", Collider).shape()
    turn = complex(shape.axis_x, shape.axis_y) * cmath.rect(1, np.radians(degrees))
    ys, xs = (each.ravel() for each in np.mgrid[70:330:2, 470:730:2])
    upright = (xs + 0.5 + 1j * (ys + 0.5) - MIDDLE) / turn
    return np.array([penetration(shape, at.real, at.imag, 0.0)[0] for at in upright]), (ys, xs)


def assert_filled(picture, match, degrees=0.0, slack=1.0):
    depth, pixels = depths(match, degrees)
    light = picture.max(axis=2)[pixels]
    assert light[depth > slack].min() > 130
    assert light[depth < -slack].max() < 20


@pytest.mark.parametrize("collider", SHAPES)
def test_a_solid_covers_just_what_collides(viewer, collider):
    match = model(collider)
    assert_filled(flat(match), match, slack=1.6)
    for theme in ("contrast", "retro"):
        assert_filled(viewer(match, theme).picture(), match)


@pytest.mark.parametrize("collider", SHAPES)
def test_neon_lights_a_solid_along_its_outline(viewer, collider):
    match = model(collider)
    depth, pixels = depths(match)
    blue = viewer(match).picture()[..., 2][pixels]
    assert blue[abs(depth) < 0.5].min() > 150
    assert blue[depth < -10].max() < 60


@pytest.mark.parametrize("more", ["", "goal = {}", 'sprite.look = "steel"'])
@pytest.mark.parametrize("collider", HOLLOWS)
def test_a_hollow_thing_is_only_its_rim(viewer, collider, more):
    match = model(f"{collider}, inside = true", more)
    depth, pixels = depths(match)
    is_clear = (abs(depth) > 15) & (abs(pixels[1] + 1j * pixels[0] - MIDDLE) > 14)
    for picture in (flat(match), *(viewer(match, theme).picture() for theme in THEMES)):
        light = picture.max(axis=2)[pixels]
        assert (light[abs(depth) < 1] > 100).mean() > 0.15
        assert light[is_clear].max() < 70


def test_a_theme_with_no_look_for_them_still_outlines_hollows_and_gates(viewer, write):
    theme = write("bare.toml", 'extends = "contrast"\nlooks = { hollow = false, gate = false }')
    for collider in ("radius = 90, inside = true", "radius = 90, meets = []"):
        picture = viewer(model(collider), theme).picture()
        assert (picture[200, 689].max() > 100, picture[200, 650].max()) == (True, 0)


def test_a_turn_is_interpolated_on_top_of_the_colliders_angle(viewer):
    scene = viewer(model(SHAPES[0], "rotor.speed = 1200"), "contrast").tick(2)
    for interpolation, degrees in ((0, 20), (0.25, 25), (1, 40)):
        assert_filled(scene.picture(interpolation), scene.match, degrees)
    assert_filled(flat(scene.match), scene.match, 40, slack=1.6)


def test_own_art_and_its_offset_turn_with_the_thing(viewer, tmp_path, write):
    strip(tmp_path, colors=[RED])
    sprite = '{ sheet = "art.json", parts = [{ width = 20, height = 4, offset.x = 30 }] }'
    picture = viewer(dressed(write, sprite, "{ width = 80, height = 9, angle = 90 }")).picture()
    assert (middle_of(picture, RED), extent(picture, RED)) == (approx((99.5, 129.5)), (4, 20))


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("more", ["", 'paddle_control = { seat = "two", axis = "y", speed = 9 }'])
def test_what_meets_no_ball_is_faint_but_there(viewer, theme, more):
    def light(meets):
        picture = viewer(model(f"width = 20, height = 90{meets}", more), theme).picture()
        return picture[155:245, 590:610].mean() - picture[155:245, 690:710].mean()

    assert 3 < light(", meets = []") < light("") / 2


@pytest.mark.parametrize("theme", THEMES)
def test_a_shot_is_a_streak_along_its_course(viewer, theme):
    more = 'ball = {}\nshot = {}\nvelocity.x = 60\nsprite.color = "white"'
    picture = viewer(model("radius = 6", more), theme).tick().picture()
    rows, columns = np.nonzero(picture[150:250, 550:650].max(axis=2) > 200)
    assert np.ptp(columns) > 2 * np.ptp(rows)
    assert columns.mean() < 48, "its tail is behind it"


@pytest.mark.parametrize("theme", THEMES)
def test_a_ball_shows_its_spin_until_that_has_faded(viewer, theme):
    scene = viewer(court("entities.ball.collider.radius = 20"), theme)
    still = scene.tick(30).picture()[260:340, 360:440]
    scene.match.game.add(scene.match.game.find("ball"), Spin(300))
    first, later = (scene.tick(5).picture()[260:340, 360:440] for _ in range(2))
    assert min(abs(first - still).max(), abs(first - later).max()) > 80
    assert abs(scene.tick(300).picture()[260:340, 360:440] - still).max() == 0


def test_a_thing_that_becomes_another_shows_it_and_starts_its_animation(viewer, tmp_path, write):
    strip(tmp_path)
    text = """
    extends = "solo"
    prefabs.lamp = { collider = { width = 30, height = 10 }, sprite.sheet = "art.json" }
    [entities.model]
    position = { x = 500, y = 300 }
    collider.radius = 4
    becomes = { prefab = "lamp", on = "timer", every = 0.25 }
    """
    scene = viewer(Match(load_mode(write("mode.toml", text))), "contrast")
    model = scene.match.game.find("model")
    while scene.match.game.get(model, Collider).radius:
        assert middle_of(scene.picture(), RED) is None
        scene.tick()
    assert extent(scene.picture(), RED) == (30, 10)
    assert extent(scene.tick(3).picture(), RED) == (30, 10)


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("games", [3, 9])
def test_each_game_that_is_won_shows(viewer, theme, games):
    scene = viewer(
        court(GOAL, f"match = {{ first_to = 5, games = {games} }}", velocity=(9, 0)), theme
    )
    pictures = set()
    for won in range(3):
        scene.match.component("left", Score).games = won
        pictures.add(scene.tick().picture()[450:].tobytes())
    assert len(pictures) == 3
    assert final_score(scene.session.scene) == "2 - 0 in games"


def test_a_held_serve_is_counted_down_only_at_its_end(viewer):
    serve = "entities.ball.serve = { held = true, delay = 8, speed = 300 }"
    scene = viewer(court(serve), "contrast")
    assert scene.tick(60).picture()[320:450, 45:].max() == 0
    assert scene.tick(380).picture()[320:450, 45:].max() > 200


@pytest.mark.parametrize("theme", THEMES)
def test_the_score_of_a_side_with_no_paddle_can_be_read_over_its_own_tiles(viewer, theme):
    tile = box("land", 400, 550, 800, 100, 'sprite = { look = "rod", color = "#102040" }')
    owned = f'{tile}\nowner.side = "night"\nscore.points = 888'
    picture = viewer(court("entities.left = false", owned), theme).picture().max(axis=2)
    digits = picture[555:580, 370:430]
    assert digits.max() - digits.min() > 85


def test_long_scores_do_not_run_together(viewer):
    scores = "entities.left.score.points = 88888\nentities.right.score.points = 88888"
    picture = viewer(court(scores), "contrast").picture()[480:590]
    assert picture[:, 385:415].max() == 0 < picture[:, 300:385].max()


def test_a_brick_with_no_colour_of_its_own_takes_its_sides(viewer):
    match = model("width = 30, height = 30", 'health = {}\nowner.side = "left"')
    for picture in (flat(match), viewer(match, "contrast").picture()):
        assert tuple(picture[200, 600]) == tuple(picture[300, 30])


def test_a_score_does_not_hide_the_ball(viewer):
    match = court("entities.left = false", "entities.count.score.points = 8", ball=(400, 567))
    assert tuple(viewer(match, "retro").picture()[567, 400]) == (255, 255, 255)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("size", [(1, 1), (800, 600)])
@pytest.mark.parametrize("more", ["", ", meets = []", ", inside = true"])
def test_the_thinnest_and_longest_shape_is_drawn_at_any_window_size(viewer, size, more):
    thickness = 20 if "inside" in more else 0.01
    match = model(f"width = 9000, height = {thickness}, corner = 0.005, angle = 0.1{more}")
    bare = viewer(court("entities.left = false"), size=size).picture()
    picture = viewer(match, size=size).picture()
    assert size == (1, 1) or abs(picture - bare)[190:215, 700:].max() > 40
