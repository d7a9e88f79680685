import json
import ntpath
import re
import shutil
import stat
import subprocess
import sys
import zipfile
import zlib
from dataclasses import fields, is_dataclass
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
import soundfile
from PIL import Image

from ecs_pong import Match, load_mode
from ecs_pong.modes import folders
from ecs_pong.modes.theme import load_theme
from ecs_pong.store.packs import archive
from ecs_pong.store.recording.playback import Playback
from ecs_pong.store.recording.reader import Recording
from tests.support.courts import play

MODE = 'extends = "ai"\ntitle = "Hoops"\n'
THEME = 'extends = "neon"\ncolors.background = "#123456"\n'


def png(color, size=(8, 8)):
    Image.new("RGB", size, color).save(buffer := BytesIO(), "PNG")
    return buffer.getvalue()


def contents(value):
    """The same data, with the bytes of each image and sound in place of its path."""
    if is_dataclass(value):
        names = (each.name for each in fields(value) if each.name != "sheet")
        return {name: contents(getattr(value, name)) for name in names if name != "extends"}
    if isinstance(value, dict):
        return {key: contents(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [contents(item) for item in value]
    return Path(value).read_bytes() if isinstance(value, str) and Path(value).is_file() else value


def everything(mode):
    match = Match(mode, 3)
    play(match, 300)
    return match.digest(), contents(mode.entities), contents(load_theme(mode.theme).style)


def tree(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def scattered(write, tmp_path):
    """A mode whose parents, themes, art and sound are all over the author's disk."""
    root = tmp_path / "author"
    frame = '"same": {"frame": {"x": %d, "y": 0, "w": 8, "h": 8}, "duration": 50}'
    meta = json.dumps({"image": "C:\\Users\\author\\strip.png", "app": "Aseprite"})
    write("author/old/art/s.json", f'{{"frames": {{{frame % 0}, {frame % 8}}}, "meta": {meta}}}')
    write("author/old/art/strip.png", png("red", (16, 8)))
    write("author/old/ball.png", png("green"))
    write(
        "author/old/hoops.toml",
        'extends = "versus"\n[entities.ball]\nSprite = { Sheet = "art/s.json" }\n'
        '[[entities.left.sprite.parts]]\nsheet = "ball.png"\n',
    )
    write("author/dark.toml", THEME)
    write("author/new/Ball.png", png("blue"))
    write("author/new/aux_.png", png("gold"))
    soundfile.write(root / "new/hit.wav", np.full(200, 0.5), 8000)
    write(
        "author/new/gym.toml",
        'extends = "../dark.toml"\nlooks.hoop.sheet = "aux_.png"\neffects.paddle.sound = "hit.wav"',
    )
    return write(
        "author/new/hoops.toml",
        "# Art by the author. 1 /2 speed on the A/D keys\n"
        f'extends = "{(root / "old/hoops.toml").as_posix()}"\ntheme = "gym.toml"\n'
        'entities.right.sprite.sheet = "Ball.png"\nentities.net.sprite.look = "hoop"\n',
    )


@pytest.fixture
def zip_of(tmp_path):
    def make(files, name="pack.zip", method=zipfile.ZIP_DEFLATED):
        with zipfile.ZipFile(tmp_path / name, "w", method) as file:
            for entry, content in files.items():
                file.writestr(entry, content)
        return tmp_path / name

    return make


@pytest.mark.parametrize("file", ["gym/gym.toml", "gym/mode.toml", "Stuff/gym.toml"])
def test_a_mode_in_a_folder_of_its_own_is_listed_and_found_by_name(cli, home, write, file):
    path = write(home / "modes" / file, 'extends = "base"\ntheme = "Look.toml"')
    write(path.with_name("base.toml"), MODE)
    write(path.with_name("Look.toml"), THEME)
    assert folders.names("mode")[len(folders.shipped("mode")) :] == ["gym"]
    assert "\ngym " in cli("modes")[1]
    mode = load_mode("GYM")
    assert (mode.name, load_theme(mode.theme).style.colors.background) == ("gym", "#123456")


def test_a_modes_theme_stays_in_its_folder_and_is_shown_without_it(cli, write):
    write("gym.toml", THEME)
    assert 'theme = "gym.toml"' in cli("show", write("a.toml", MODE + 'theme = "gym"'))[1]
    status, _, errors = cli("check", write("in/b.toml", MODE + 'theme = "../gym.toml"'))
    assert status == 1 and "b.toml:3: theme: '../gym.toml' is outside" in errors


def test_check_works_on_a_theme(cli, write):
    assert cli("check", "retro", write("gym.toml", THEME))[0] == 0
    bad = write("gym.toml", THEME + "trial = 1")
    for file in (bad, write("hoops.toml", MODE + 'theme = "gym.toml"')):
        status, _, errors = cli("check", file)
        assert status == 1 and "gym.toml:3: trial: unknown key; did you mean 'trail'?" in errors


def test_an_installed_pack_is_the_same_mode_with_none_of_the_originals(cli, scattered, tmp_path):
    original = everything(load_mode(scattered))
    assert cli("pack", scattered, tmp_path / "out.zip")[0] == 0
    shutil.rmtree(tmp_path / "author")
    assert cli("install", tmp_path / "out.zip")[0] == 0
    assert everything(load_mode("hoops")) == original
    assert folders.names("mode")[len(folders.shipped("mode")) :] == ["hoops"]


def test_a_pack_has_comments_as_written_and_no_path_that_its_author_did_not_type_in_one(
    cli, scattered, tmp_path
):
    cli("pack", scattered, tmp_path / "out.zip")
    with zipfile.ZipFile(tmp_path / "out.zip") as file:
        text = b"".join(map(file.read, file.namelist()))
    assert b"# Art by the author. 1 /2 speed on the A/D keys\n" in text
    assert text.count(b"author") == 1 and tmp_path.name.encode() not in text


def test_a_pack_of_a_plain_mode_toml_does_not_name_its_folder(cli, write, tmp_path):
    cli("pack", write("ann/mode.toml", MODE), tmp_path / "hoops.zip")
    assert zipfile.ZipFile(tmp_path / "hoops.zip").namelist() == ["mode.toml"]
    assert "'hoops'" in cli("install", tmp_path / "hoops.zip")[1]


def art_of(recording):
    playback = Playback(recording)
    layout = playback.scene.layout
    frames = [frame for look in layout.looks for frame in getattr(look, "frames", ())]
    frames += [
        frame for look in layout.looks for it in getattr(look, "parts", ()) for frame in it.frames
    ]
    background = layout.theme and load_theme(layout.theme).style.colors.background
    return {Path(frame.image).read_bytes() for frame in frames}, background, playback.missing_art


def test_a_shared_recording_names_no_folder_and_finds_its_art_in_the_installed_pack(
    cli, scattered, tmp_path, home
):
    file, whole = tmp_path / "shared/match.pong", {png("blue"), png("green"), png("red", (16, 8))}
    file.parent.mkdir()
    cli("simulate", "--mode", scattered, "--ticks", 5, "--record", file)
    cli("pack", scattered, tmp_path / "out.zip")
    recording = Recording(file)
    assert not re.search(r"author|\b(old|new|art)/|\.\./", str(recording.header))
    assert art_of(recording) == (whole, "#123456", "")
    shutil.rmtree(tmp_path / "author")
    shutil.rmtree(home)
    art, background, notice = art_of(recording)
    assert (art, background) == (set(), None)
    assert all(name in notice for name in ("s.json", "Ball", "Install the mode's pack"))
    cli("install", tmp_path / "out.zip")
    assert art_of(recording) == (whole, "#123456", "")


def test_a_recording_finds_the_art_of_a_folder_that_was_zipped_by_hand(cli, write, zip_of, home):
    files = {"a/ball.png": png("red"), "b/ball.png": png("blue")}
    files["hoops.toml"] = (
        MODE + 'entities = { top.sprite.sheet = "a/ball.png", ball.sprite.sheet = "b/ball.png" }'
    )
    folder = [write(f"ann/{name}", content) for name, content in files.items()][-1].parent
    cli(
        "simulate",
        "--mode",
        folder / "hoops.toml",
        "--ticks",
        5,
        "--record",
        home.parent.parent / "it.pong",
    )
    shutil.rmtree(folder)
    cli("install", zip_of(files))
    assert art_of(Recording(home.parent.parent / "it.pong"))[0] == {png("red"), png("blue")}


def test_render_names_the_art_that_a_recording_lacks(display, cli, write, tmp_path):
    art, mode = (
        write("ann/comet.png", png("red")),
        write("ann/a.toml", MODE + 'entities.ball.sprite.sheet = "comet.png"'),
    )
    cli("simulate", "--mode", mode, "--ticks", 5, "--record", tmp_path / "it.pong")
    art.write_bytes(b"")
    status, _, errors = cli("render", "--replay", tmp_path / "it.pong", tmp_path / "it.png")
    assert status == 0 and "needs comet.png" in errors


@pytest.mark.parametrize("mode", ["hoops", "harder"])
def test_a_recording_replays_with_its_modes_own_art_and_theme(
    cli, scattered, tmp_path, home, write, mode
):
    cli("pack", scattered, tmp_path / "out.zip")
    cli("install", tmp_path / "out.zip")
    write(home / "modes/harder/harder.toml", 'extends = "hoops"')
    file = tmp_path / "match.pong"
    assert cli("simulate", "--mode", mode, "--ticks", 5, "--record", file)[0] == 0
    recording = Recording(file)
    assert tmp_path.name not in str(recording.header)
    layout = Playback(recording).scene.layout
    assert load_theme(layout.theme).style.colors.background == "#123456"
    frames = [frame for look in layout.looks for frame in getattr(look, "frames", ())]
    assert {Path(frame.image).read_bytes() for frame in frames} >= {png("blue")}
    shutil.rmtree(home / "modes/hoops")
    assert Playback(recording).scene.layout.theme is None


def test_pack_replaces_only_an_untouched_pack_unless_forced(cli, write, tmp_path):
    mode, out = write("hoops.toml", MODE), tmp_path / "out.zip"
    assert [cli("pack", mode, out)[0] for _ in range(2)] == [0, 0]
    with zipfile.ZipFile(out, "a") as file:
        file.writestr("notes.txt", "mine")
    assert "--force" in cli("pack", mode, out)[2]
    assert "notes.txt" in zipfile.ZipFile(BytesIO(out.read_bytes())).namelist()
    assert cli("pack", mode, out, "--force")[0] == 0


@pytest.mark.parametrize("mine", ["Hoops.toml", "hoops/hoops.toml", "stuff/hoops.toml"])
def test_install_replaces_a_mode_only_if_forced_and_keeps_it(cli, home, write, zip_of, mine):
    write(home / "modes" / mine, 'extends = "solo"\ntitle = "Mine"')
    pack, before = zip_of({"hoops.toml": MODE}), tree(home)
    status, _, errors = cli("install", pack)
    assert (status, "--force" in errors, tree(home)) == (2, True, before)
    assert cli("install", pack, "--force")[0] == 0
    assert load_mode("hoops").title == "Hoops"
    assert list(tree(home / "replaced").values()) == list(before.values())


def test_a_folder_that_is_not_that_mode_is_never_replaced(cli, home, write, zip_of):
    art = write(home / "modes/hoops/ball.png", png("red"))
    assert "is in its way" in cli("install", zip_of({"hoops.toml": MODE}), "--force")[2]
    assert art.exists()


def test_the_old_mode_is_put_back_if_the_new_cannot_take_its_place(
    cli, home, write, zip_of, monkeypatch
):
    write(home / "modes/hoops/hoops.toml", 'extends = "solo"')
    before, rename = tree(home), Path.rename

    def failing(path, target):
        if target == home / "modes/hoops":
            raise OSError(28, "No space left on device")
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", failing)
    assert "No space" in cli("install", zip_of({"hoops.toml": MODE}), "--force")[2]
    assert tree(home) == before


def test_a_mode_with_a_shipped_name_is_installed_under_another(cli, zip_of):
    status, output, _ = cli("install", zip_of({"solo/solo.toml": MODE}))
    assert status == 0 and "'solo-2'" in output and "shipped" in output
    assert (load_mode("solo-2").title, load_mode("solo").title != "Hoops") == ("Hoops", True)


WITH_ART = MODE + 'theme = "gym.toml"\nentities.ball.sprite.sheet = "art/é.png"'


@pytest.mark.parametrize(
    ("outer", "main", "slash"),
    [
        ("", "hoops.toml", "/"),
        ("", "mode.toml", "/"),
        ("./", "hoops.toml", "/"),
        ("hoops/", "mode.toml", "/"),
        ("gym/", "hoops.toml", "/"),
        ("Downloads/hoops copy/", "hoops.toml", "/"),
        ("hoops\\", "hoops.toml", "\\"),
    ],
)
def test_a_zip_as_people_make_one_installs(cli, home, zip_of, outer, main, slash):
    files = {main: WITH_ART, "gym.toml": THEME, f"art{slash}e\u0301.png": png("red")}
    files |= {"README.txt": "Hello", "run.py": "raise SystemExit", f"empty{slash}": ""}
    files |= dict.fromkeys([".DS_Store", "._hoops.toml", "Thumbs.db", "desktop.ini"], b"\0\5")
    files = {outer + name: each for name, each in files.items()} | {"__MACOSX/._a.toml": b"\0"}
    assert cli("install", zip_of(files, "hoops.zip"))[0] == 0
    kept = {path.relative_to(home / "modes/hoops").as_posix() for path in tree(home)}
    assert kept == {"hoops.toml", "gym.toml", "art/é.png", "README.txt"}
    assert load_mode("hoops").title == "Hoops"


def needing(file):
    return MODE + f'entities.ball.sprite.sheet = "{file}"'


@pytest.mark.parametrize("where", ["pack", "folder"])
def test_names_that_windows_or_macos_takes_for_one_are_one(cli, write, zip_of, where):
    files = {"hoops.toml": 'extends = "Base/First.TOML"\ntheme = "GYM.toml"', "gym.toml": THEME}
    files |= {"base/first.toml": needing("Art/\u00c9.png"), "base/art/e\u0301.PNG": png("red")}
    if where == "pack":
        assert cli("install", zip_of(files | {"BASE/notes.txt": ""}))[0] == 0
    first, *_ = (write(*each) for each in files.items())
    mode = load_mode("hoops" if where == "pack" else first)
    assert Path(mode.files[-1]).read_bytes() == png("red")


def in_code_page(zip_of, name, states_unicode, text):
    """As Windows has long written a name: in the local code page, without saying which."""
    raw = name.encode("cp1251")
    entry = zipfile.ZipInfo(stand_in := "Z" * len(raw))
    if states_unicode:
        field = b"\1" + zlib.crc32(raw).to_bytes(4, "little") + name.encode()
        entry.extra = b"up" + len(field).to_bytes(2, "little") + field
    pack = zip_of({"hoops.toml": text, entry: png("red")})
    pack.write_bytes(pack.read_bytes().replace(stand_in.encode(), raw))
    return pack


def test_a_name_is_read_from_the_zips_unicode_field(cli, zip_of):
    assert cli("install", in_code_page(zip_of, "шар.png", True, needing("шар.png")))[0] == 0


def test_a_name_in_an_unstated_code_page_is_not_guessed_at(cli, zip_of):
    status, _, errors = cli("install", in_code_page(zip_of, "шар.png", False, needing("шар.png")))
    assert status == 2 and "does not say what letters" in errors and "`pack`" in errors


def test_a_file_that_the_mode_does_not_need_never_stops_a_pack(cli, zip_of):
    assert cli("install", in_code_page(zip_of, "шар.png", False, MODE))[0] == 0
    odd = {"nul.png": "", "what?.txt": "", "a.png": "1", "A.png": "2", "art": "", "art/b.png": ""}
    assert cli("install", zip_of({"hoops.toml": MODE} | odd), "--force")[0] == 0


def test_a_note_beside_the_outer_folder_is_installed_too(cli, home, zip_of):
    files = {"README.txt": "Outer", "hoops/README.txt": "Inner", "hoops/hoops.toml": MODE}
    cli("install", zip_of(files))
    notes = {path.name: text for path, text in tree(home).items() if path.suffix == ".txt"}
    assert notes == {"README.txt": b"Inner", "README-2.txt": b"Outer"}


def test_art_that_is_too_much_to_draw_is_refused_by_check_and_by_install(cli, write, zip_of):
    frames = [f'{{ image = "a.png", canvas = [{at}, 0, 4096, 4096] }}' for at in range(8)]
    files = {"a.png": png("red"), "hoops.toml": MODE}
    for side, some in (("top", frames[:4]), ("bottom", frames[4:])):
        files["hoops.toml"] += f"entities.{side}.sprite.frames = [{', '.join(some)}]\n"
    mode = [write(*each) for each in files.items()][-1]
    for command in (("check", mode), ("install", zip_of(files))):
        status, _, errors = cli(*command)
        assert status and "over the limit of 128,000,000 pixels" in errors


def link(name):
    entry = zipfile.ZipInfo(name)
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"../stray.txt": ""}, "leads outside"),
        ({"a\\..\\..\\stray.txt": ""}, "leads outside"),
        ({"TMP/stray.txt": ""}, "leads outside"),
        ({"C:stray.txt": ""}, "leads outside"),
        ({link("art"): "TMP"}, "is a link"),
        ({"HOOPS.toml": MODE + "#"}, "twice"),
        ({"hoops.toml": needing("a.png"), "a.png": png("red"), "A.png": png("blue")}, "twice"),
        ({"hoops.toml": needing("art"), "art": png("red"), "art/b.png": ""}, "twice"),
        ({"hoops.toml": needing("nul.png"), "nul.png": png("red")}, "every system"),
        ({"hoops.toml": needing("ab:c.png"), "ab:c.png": png("red")}, "every system"),
        ({"hoops.toml": 'extends = "TMP/mine.toml"'}, "neither in the pack nor"),
        ({"hoops.toml": 'extends = "../../own.toml"'}, "neither in the pack nor"),
        ({"hoops.toml": MODE.replace('"ai"', '"own"')}, "neither in the pack nor"),
        ({"hoops.toml": MODE + 'theme = "own"'}, "neither in the pack nor"),
        ({"hoops.toml": MODE + 'theme = "TMP/mine.toml"'}, "outside"),
        (
            {"hoops.toml": MODE + 'theme = "t.toml"', "t.toml": 'extends = "TMP/mine.toml"'},
            "neither in the pack nor",
        ),
        ({"hoops.toml": MODE + 'entities.ball.sprite.sheet = "TMP/mine.png"'}, "outside"),
        ({"hoops.toml": MODE + 'effects.goal.sound = "../../../mine.wav"'}, "outside"),
        ({"hoops.toml": MODE + 'plugins = ["gusts"]', "gusts.py": ""}, "needs the plug-in 'gusts'"),
        ({"hoops.toml": MODE + "court.widht = 3"}, "\nhoops.toml:3: court.widht"),
        ({"other.toml": MODE}, "several modes"),
        ({"hoops.toml": THEME}, "a theme, but no mode"),
        ({f"{n}.txt": "" for n in range(archive.MAX_ENTRIES)}, "limit of 2,000 files"),
        ({"big.json": " " * archive.MAX_TEXT_BYTES}, "limit of 8,000,000 bytes"),
    ],
)
def test_a_bad_pack_is_refused_and_changes_nothing(
    cli, home, write, zip_of, tmp_path, files, message
):
    for path, content in (("mine.toml", MODE), ("mine.png", png("red"))):
        write(path, content)
    write(home / "modes/own.toml", MODE)
    write(home / "themes/own.toml", THEME)

    def here(text):
        return text.replace("TMP", tmp_path.as_posix()) if isinstance(text, str) else text

    pack = zip_of({"hoops.toml": MODE} | {here(name): here(each) for name, each in files.items()})
    before = tree(tmp_path)
    status, _, errors = cli("install", pack)
    assert (status, tree(tmp_path)) == (2, before)
    assert message in errors and "draft" not in errors


def test_what_unpacks_past_the_limit_is_refused(cli, zip_of, monkeypatch):
    monkeypatch.setattr(archive, "MAX_BYTES", 5000)
    assert "when unpacked" in cli("install", zip_of({"a.toml": MODE, "a.png": bytes(5000)}))[2]


def test_a_file_that_is_no_usable_zip_gets_its_cause(cli, write, zip_of):
    whole = zip_of({"hoops.toml": MODE}).read_bytes()
    for pack, message in (
        (write("cut.zip", whole[:-30]), "cut short"),
        (write("flipped.zip", whole[:45] + b"\xff\xff" + whole[47:]), "damaged"),
        (write("hoops.toml", MODE), "not a zip file"),
        (zip_of({"a.png": ""}, "art.zip"), "holds no mode"),
        (zip_of({"a/a.toml": MODE, "b/b.toml": MODE}, "two.zip"), "separate folders"),
        (zip_of({"a.toml": MODE}, "odd.zip", zipfile.ZIP_BZIP2), "Deflate"),
    ):
        status, _, errors = cli("install", pack)
        assert status == 2 and message in errors


DROPPING = """
import sys
from ecs_pong import load_mode
from ecs_pong.app.navigator import ScreenStack
from ecs_pong.app.profile import Profile
from ecs_pong.app.window import GameWindow

window = GameWindow(Profile(), (320, 240))
ScreenStack(window).title()
for step in sys.argv[1:]:
    if step.endswith(".zip"):
        window.dispatch_event("on_file_drop", 0, 0, [step])
        window.dispatch_events()
    else:
        window.showing.on_intent(step)
    window.showing.on_draw()
    print(window.showing.heading, load_mode("hoops").title, sep=": ")
"""


def test_a_dropped_pack_is_installed_but_replaces_nothing_unasked(display, zip_of, write):
    first, second = (zip_of({"hoops.toml": MODE.replace("Hoops", it)}, f"{it}.zip") for it in "AB")
    steps = first, second, "select", second, "down", "select", write("bad.zip", "?")
    result = subprocess.run(
        [sys.executable, "-c", DROPPING, *steps], capture_output=True, text=True, check=True
    )
    assert result.stdout.splitlines() == [
        *("Installed: A", "Replace it?: A", "Installed: A", "Replace it?: A", "Replace it?: A"),
        *("Installed: B", "Not installed: B"),
    ]


DRAGGING = """
from pyglet.libs.x11 import xlib
from ecs_pong.view.platform.file_drops import DropWindow

window = DropWindow(64, 64, antialiasing=False)
atoms = window._xdnd_atoms
for kind in (atoms["XdndAware"], atoms["text/uri-list"]):  # Something else, and then files.
    for message in ("XdndEnter", "XdndDrop"):
        event = xlib.XEvent()
        event.xclient.display = window._x_display
        event.xclient.message_type = atoms[message]
        event.xclient.data.l[:3] = window._window, 5 << 24, kind
        window._event_clientmessage(event)
    print(window._xdnd_format == kind)
"""


def test_on_x11_a_drag_in_few_formats_is_taken_only_if_it_is_of_files(desktop):
    result = subprocess.run([sys.executable, "-c", DRAGGING], capture_output=True, text=True)
    assert (result.stdout.split(), result.stderr) == (["False", "True"], "")


def test_art_on_another_drive_is_named_without_its_folders(monkeypatch, tmp_path):
    monkeypatch.setattr("os.path.relpath", lambda *_, real=ntpath.relpath: real("D:/a", "C:/b"))
    assert folders.reference_to("/art/a.png", tmp_path) == "a.png"


def test_a_pack_that_is_given_as_a_mode_is_sent_to_install(cli, tmp_path):
    assert cli("pack", "ai", tmp_path / "ai.zip")[0] == 0
    status, _, errors = cli("simulate", "--mode", tmp_path / "ai.zip")
    assert status == 2 and "if it is a pack, `install` it" in errors
