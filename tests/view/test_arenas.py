from pathlib import Path

import numpy as np
import pytest
from PIL import ImageColor

from ecs_pong.modes import ModeError, folders, load_mode
from ecs_pong.modes.theme import load_theme
from ecs_pong.modes.writing.export import without_looks
from ecs_pong.scene.builder import SceneBuilder
from ecs_pong.sim.components import Sprite
from ecs_pong.sim.match import Match
from ecs_pong.store.recording.playback import Playback
from ecs_pong.store.recording.reader import Recording
from ecs_pong.view.court.styles import StyleResolver
from tools.art.arenas import ARENAS

BILLIARDS = Path(__file__).parents[2] / "examples" / "billiards.toml"
SPORTS = [it for it in (*folders.shipped("mode"), BILLIARDS) if "\nbackdrop" in it.read_text()]
each_sport = pytest.mark.parametrize("path", SPORTS, ids=lambda path: path.stem)

BARE_THEME = """
sheet = "sprites/contrast.json"
mode_colors = false
looks = { ball = { clip = "disc" }, box = { clip = "fill" }, circle = { clip = "disc" } }
[colors]
background = "white"
border = "gray"
text = "black"
quiet = "gray"
accent = "red"
ball = "black"
paddles = ["red"]
solid = "blue"
item = ["green"]
marking = "gray"
"""


def luminance(color):
    """As WCAG defines it."""
    part = np.asarray(color) / 255
    linear = np.where(part <= 0.04045, part / 12.92, ((part + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722]


def empty_court(viewer, mode, theme):
    view = viewer(Match(mode), theme)
    scene = view.session.scene
    scene.figures.clear()
    scene.board = scene.board._replace(scores={}, lives={})
    scene.layout = type(scene.layout)(mode.title, mode.court, (), backdrop=mode.backdrop)
    return view.showing(scene).picture()


@each_sport
@pytest.mark.parametrize("theme", ["neon", "retro"])
def test_the_ball_stands_out_from_every_pixel_of_its_arena(viewer, path, theme):
    mode = load_mode(path)
    arena = luminance(empty_court(viewer, mode, theme))
    own = mode.entities["ball"].get(Sprite, Sprite()).color if theme == "neon" else ()
    ball = ImageColor.getrgb(own[0] if own else "white")
    assert arena.std() > 0
    assert (luminance(ball) + 0.05) / (arena.max() + 0.05) >= 4.5


@each_sport
def test_contrast_has_nothing_behind_the_play(viewer, path):
    assert not empty_court(viewer, load_mode(path), "contrast").any()


@each_sport
def test_an_arena_is_drawn_for_the_size_of_its_court(path):
    mode, sizes = load_mode(path), {draw.__name__: size for draw, size in ARENAS.items()}
    assert sizes[mode.backdrop] == (mode.court.width, mode.court.height)


@each_sport
def test_a_theme_with_only_the_needed_looks_shows_every_ball_and_paddle(viewer, write, path):
    view = viewer(Match(load_mode(path)), write("bare.toml", BARE_THEME)).tick(5)
    picture = view.picture()
    for figure in view.session.scene.figures.values():
        if figure.role in ("ball", "paddle") and figure.meets != "none":
            assert picture[int(figure.position.y), int(figure.position.x)].min() < 250


def test_a_backdrop_is_no_part_of_the_rules():
    with_one, without = load_mode("hockey"), load_mode("hockey", ["backdrop=false"])
    assert (with_one.backdrop, without.backdrop) == ("rink", None)
    assert without_looks(with_one.document) == without_looks(without.document)


def test_a_recording_keeps_its_backdrop(cli, tmp_path):
    path = tmp_path / "match.pong"
    assert cli("simulate", "--mode", "hockey", "--ticks", 30, "--record", path)[0] == 0
    assert Playback(Recording(path)).scene.layout.backdrop == "rink"


def test_a_misspelt_backdrop_is_an_error():
    with pytest.raises(ModeError, match=r"no look 'rinc'.*rink"):
        load_mode("ai", ["backdrop=rinc"])


@pytest.mark.parametrize(
    ("mode", "files"),
    [("ai", set()), ("hockey", {"rink.png"}), ("volleyball", {"beach.png", "props.png"})],
)
def test_a_mode_reads_only_its_own_scenery(mode, files):
    styles = StyleResolver(load_theme("neon"), SceneBuilder(Match(load_mode(mode))).scene.layout)
    read = {frame.image.replace("\\", "/").rpartition("/")[2] for frame in styles.all_frames()}
    assert read - {"neon.png"} == files


@pytest.mark.parametrize(("reduced_motion", "is_round"), [(False, False), (True, True)])
def test_a_face_squashes_when_it_hits_unless_motion_is_reduced(viewer, reduced_motion, is_round):
    mode = load_mode("volleyball")
    match = Match(mode, players=dict.fromkeys(mode.seats, "normal"), seed=1)
    view = viewer(match, "contrast", reduced_motion=reduced_motion).until("paddle")
    player = next(cue.figure for cue in view.session.scene.cues if cue.kind == "paddle")
    picture = view.tick(6).picture()
    ys, xs = np.nonzero((picture == view.render.styles.side_color(player.side)).all(axis=2))
    reach = np.hypot(xs - player.position.x, ys - player.position.y)
    is_own = (reach < 60) & (ys <= player.position.y)  # Above it is a trail of that colour.
    assert (reach[is_own].max() < player.shape.radius + 2) == is_round
