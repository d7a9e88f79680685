"""Damages the project's own files in seeded ways. Each must then work, or get a clear message."""

import json
import shutil
import tomllib
import zlib
from copy import deepcopy
from dataclasses import is_dataclass
from functools import cache
from pathlib import Path
from typing import Literal, get_args, get_origin

import tomli_w

from ecs_pong import Command, Match, ModeError, load_mode
from ecs_pong.ecs.declare import COMPONENTS, Bounds, Text
from ecs_pong.modes import folders
from ecs_pong.modes.reading.describe import hints_of, unwrapped
from ecs_pong.modes.theme import load_theme
from ecs_pong.modes.writing.export import as_toml
from ecs_pong.session.session import Session
from ecs_pong.sim.match import SeatError, computers
from ecs_pong.store.packs.archive import PackError, unzipped, zipped
from ecs_pong.store.packs.install import install
from ecs_pong.store.packs.pack import packed
from ecs_pong.store.recording import container
from ecs_pong.store.recording.container import Chunk, RecordingError
from ecs_pong.store.recording.playback import Playback
from ecs_pong.store.recording.reader import Recording
from ecs_pong.store.recording.verify import first_difference
from ecs_pong.store.recording.writer import Writer
from ecs_pong.store.settings import SettingsFile
from ecs_pong.tour.goals import Tally
from ecs_pong.tour.load import check_tour, load_tour
from tests.support.recordings import format_1, format_2
from tests.support.sheets import strip, tag

FIXTURES = Path(__file__).parents[1] / "fixtures"
MODES = [name for name in folders.defaults().menu_order if name != "swarm"]
ODD = [
    0, -1, 1, 2, 0.01, 1e-300, 0.5, 360, 99_999, -99_999, 1e308, 2**62, float("nan"), float("inf"),
    True, False, "", "ball", "left", "x", "\0", "\x1b[2J", "../..", "é" * 300, [], [1], [[]], ["a", 2], {}, {"x": 1},
]  # fmt: skip


def slots(tree):
    for key in list(tree) if isinstance(tree, dict) else range(len(tree)):
        yield tree, key
        if isinstance(tree[key], dict | list):
            yield from slots(tree[key])


def damaged_tree(tree, random):
    tree = deepcopy(tree)
    for _ in range(random.randint(1, 3)):
        if everywhere := list(slots(tree)):
            (parent, key), (other, other_key) = random.choice(everywhere), random.choice(everywhere)
            if random.random() < 0.15:
                del parent[key]
            else:
                parent[key] = deepcopy(
                    random.choice(ODD) if random.random() < 0.8 else other[other_key]
                )
    return tree


def damaged_bytes(content, random):
    at = random.randrange(len(content))
    return (
        content[:at]
        + random.randbytes(random.randint(0, 2))
        + content[at + random.choice([0, 1, 9, 10**6]) :]
    )


def damaged(tree, dump, random):
    if random.random() < 0.2:
        return damaged_bytes(dump(tree).encode(), random)
    return dump(damaged_tree(tree, random)).encode()


def allowed(hint, names, random):
    """A value that its own declaration accepts, often at the very limit."""
    base, mark = unwrapped(hint)
    if isinstance(mark, Bounds):
        usual = min(max(random.choice([0.3, 1, 5, 40, 300]), mark.low), mark.high)
        return base(
            random.choice(
                [mark.low, min(mark.high, 200) if base is int else mark.high, usual, usual]
            )
        )
    if isinstance(mark, Text):
        return "red" if mark.kind == "color" else random.choice(names)
    if get_origin(base) is Literal:
        return random.choice(get_args(base))
    if get_origin(base) is tuple:
        return [
            allowed(get_args(base)[0], names, random)
            for _ in range(2 if mark else random.randint(1, 2))
        ]
    if is_dataclass(base):
        return {
            key: allowed(each, names, random)
            for key, each in hints_of(base).items()
            if random.random() < 0.4
        }
    return random.random() < 0.5 if base is bool else "text"


def try_playing(mode, random, viewer):
    match = Match(mode, 1, {seat: random.choice(["human", *mode.ai_levels]) for seat in mode.seats})
    scene = viewer(match, size=(64, 48))
    for tick in range(600):
        if len(match.game) > 2000:  # A runaway spawner is slow, as it must be. It has its own test.
            break
        scene.session.tick(
            {
                seat: Command(random.uniform(-1, 1), 1 - tick // 30 % 3, tick % 2)
                for seat in list(mode.seats)[:1]
            }
        )
        scene.render.advance()
        if tick % 100 == 0:
            scene.picture()


def fuzz_mode(folder, random, viewer):
    tree = tomllib.loads(as_toml(load_mode(random.choice(MODES))))
    if random.random() < 0.35:
        (folder / "mode.toml").write_bytes(damaged(tree, tomli_w.dumps, random))
    else:
        entities, names = (
            list(tree["entities"].values()),
            [*tree["entities"], *tree.get("prefabs", ())],
        )
        entity = random.choice(entities + list(tree.get("prefabs", {}).values()))
        key = random.choice(
            list(COMPONENTS)
            if random.random() < 0.5
            else [each for each in entity if each in COMPONENTS] or ["goal"]
        )
        old, new = entity.get(key) or {}, allowed(COMPONENTS[key], names, random)
        entity[key] = [*old[:-1], old[-1] | new] if isinstance(old, list) else old | new
        (folder / "mode.toml").write_text(tomli_w.dumps(tree), "utf-8")
    try_playing(load_mode(folder / "mode.toml"), random, viewer)


def fuzz_setting(folder, random, viewer):
    name = random.choice(MODES)
    tree, key = load_mode(name).document, []
    while isinstance(tree, dict) and tree and (not key or random.random() < 0.85):
        key.append(random.choice(list(tree)))
        tree = tree[key[-1]]
    setting = f"{'.'.join(key)}={json.dumps(random.choice(ODD)).lower()}".encode()
    setting = damaged_bytes(setting, random) if random.random() < 0.2 else setting
    try_playing(load_mode(name, [setting.decode(errors="surrogateescape")]), random, viewer)


def fuzz_theme(folder, random, viewer):
    tree = tomllib.loads(
        folders.find("theme", random.choice(["neon", "contrast"])).read_text("utf-8")
    )
    (folder / "theme.toml").write_bytes(damaged(tree, tomli_w.dumps, random))
    load_theme(folder / "theme.toml")
    scene = viewer(Match(load_mode("chaos"), 1), folder / "theme.toml", (64, 48))
    for _ in range(6):
        scene.tick(50).picture()


def fuzz_sheet(folder, random, viewer):
    key = {"frame": 0, "bounds": {"x": 1, "y": 1, "w": 4, "h": 4}, "pivot": {"x": 1, "y": 1}}
    sheet = strip(
        folder,
        frameTags=tag(0, 2, direction="pingpong", repeat="2"),
        slices=[{"name": "Bit", "keys": [key]}],
    )
    if random.random() < 0.2:
        image = sheet.with_suffix(".png")
        image.write_bytes(damaged_bytes(image.read_bytes(), random))
    else:
        sheet.write_bytes(damaged(json.loads(sheet.read_text()), json.dumps, random))
    clip = random.choice(["", ', clip = "Spin"', ', clip = "Bit"'])
    (folder / "mode.toml").write_text(
        f'extends = "solo"\nentities.ball.sprite = {{ sheet = "art.json"{clip} }}'
    )
    viewer(Match(load_mode(folder / "mode.toml")), size=(64, 48)).tick(20).picture()


def fuzz_settings(folder, random, viewer):
    path = folder / "settings.toml"
    path.write_bytes(
        damaged(
            tomllib.loads((FIXTURES / "settings-1.toml").read_text("utf-8")), tomli_w.dumps, random
        )
    )
    notices = []
    SettingsFile(path, notices.append).change(volume=20, keys={"player3": {"up": "t"}})
    again = SettingsFile(path, notices.append).current
    assert (again.volume, again.bindings()["player3"]["up"]) == (
        20,
        "t",
    ) or "newer version" in notices[0]


def fuzz_recording(folder, random, viewer):
    """The checksums are made right again, or they would catch everything."""
    blocks = container.read_blocks((FIXTURES / "recording-1.pong").read_bytes().partition(b"\n")[2])
    index = random.choice([0, 1])
    lines = zlib.decompress(blocks[index]).split(b"\n")
    at = random.choice([0, random.choice([at for at, line in enumerate(lines) if line])])
    lines[at] = damaged(json.loads(lines[at]), json.dumps, random)
    blocks[index] = zlib.compress(b"\n".join(lines))
    chunks = [Chunk(container.HEADER, 0, blocks[0]), Chunk(container.BLOCK, 600, blocks[1])]
    if random.random() < 0.2:
        chunks.insert(random.randint(0, 2), Chunk(bytes([random.choice(b"HLTBME?")]), 9, blocks[1]))
    (folder / "it.pong").write_bytes(random.choice([format_1(blocks), format_2(chunks)]))
    try_watching(folder / "it.pong", viewer)


@cache
def sample_recording(name):
    """Its chunks, with each one's data unpacked."""
    mode, writer = load_mode(name), Writer(print)
    session = Session(Match(mode, 1, computers(mode)), writer)
    for _ in range(620):
        session.tick({})
    session.end()
    chunks = []
    for kind, ticks, data in container.read_chunks(
        container.split_signature(bytes(writer.content))[1]
    ):
        if kind == container.BLOCK:
            stream = zlib.decompressobj()
        is_streamed = kind in (container.BLOCK, container.MORE)
        chunks.append(
            (kind, ticks, stream.decompress(data) if is_streamed else container.unpack(data))
        )
    return chunks


def fuzz_recording_2(folder, random, viewer):
    """A line, a count of ticks or the order of the chunks is damaged, and then the file may be."""
    chunks, roll = list(sample_recording(random.choice(MODES))), random.random()
    index = random.choice([0, 1, random.randrange(len(chunks) - 1)])
    kind, ticks, data = chunks[index]
    lines = data.split(b"\n")
    if roll < 0.75 and any(lines):
        at = random.choice([at for at, line in enumerate(lines) if line])
        lines[at] = damaged(json.loads(lines[at]), json.dumps, random)
        chunks[index] = kind, ticks, b"\n".join(lines)
    elif roll < 0.82:
        chunks[index] = kind, random.choice([0, 1, 61, 10**5]), data
    elif roll < 0.9:
        chunks.insert(random.randrange(len(chunks)), chunks.pop(index))
    writer = Writer(print)
    for kind, ticks, data in chunks:
        writer.add_chunk(kind, ticks, data.decode(errors="replace"))
    content = bytes(writer.content)
    (folder / "it.pong").write_bytes(damaged_bytes(content, random) if roll >= 0.9 else content)
    try_watching(folder / "it.pong", viewer)


def try_watching(path, viewer):
    playback = Playback(Recording(path))
    scene = viewer(Match(load_mode("solo")), size=(64, 48)).showing(playback.scene)
    for tick in range(620):
        playback.step()
        scene.render.advance()
        if tick % 100 == 0:
            scene.picture()
    first_difference(playback.recording, int)


def damaged_tour(random):
    """One stage and one daily challenge of the shipped tour, with their rivals."""
    tour = tomllib.loads(folders.shipped("tour")[0].read_text("utf-8"))
    for key in ("stages", "daily", "prizes"):
        usable = [it for it in tour[key].items() if ".toml" not in it[1].get("mode", "")]
        tour[key] = dict([random.choice(usable)])
    tour["daily_rivals"] = [random.choice(tour["daily_rivals"])]
    named = {it.get("rival") for key in ("stages", "daily") for it in tour[key].values()}
    named |= {*tour["daily_rivals"]}
    tour["rivals"] = {name: it for name, it in tour["rivals"].items() if name in named}
    return damaged(tour, tomli_w.dumps, random)


def fuzz_tour(folder, random, viewer):
    (folder / "tour.toml").write_bytes(damaged_tour(random))
    check_tour(folder / "tour.toml")
    tour = load_tour(folder / "tour.toml")
    for name, stage in tour.file.stages.items():
        setup = tour.set_up(stage, ("stages", name))
        match = Match(setup.mode, 1, setup.players)
        tally = Tally(match, setup.side)
        for _ in range(300):
            tally.take_in(match.step())
        assert tally.stars(stage.stars) <= {1, 2, 3}


def fuzz_pack(folder, random, viewer):
    """One that is refused must leave nothing behind."""
    strip(folder / "mine")
    theme = {"extends": "neon", "colors": {"text": "#ffffff"}}
    ball = {"sprite": {"sheet": "art.json"}}
    mode = {"extends": "ai", "theme": "dusk.toml", "entities": {"ball": ball}}
    for name, tree in (("dusk", theme), ("mine", mode)):
        (folder / "mine" / f"{name}.toml").write_text(tomli_w.dumps(tree), "utf-8")
    files = {
        str(k): v for k, v in unzipped(packed(load_mode(folder / "mine/mine.toml"))).files.items()
    }
    name, roll = random.choice(list(files)), random.random()
    if roll < 0.25:
        odd = random.choice([each for each in ODD if isinstance(each, str)])
        files[
            random.choice([odd, f"{odd}/{name}", f"{name}/{odd}", f"mine/{odd}.toml", name.upper()])
        ] = files[name]
    if roll < 0.15:
        del files[name]
    elif 0.25 <= roll < 0.6 and name.endswith(".toml"):
        files[name] = damaged(tomllib.loads(files[name].decode()), tomli_w.dumps, random)
    elif 0.25 <= roll < 0.6 and name.endswith(".json"):
        files[name] = damaged(json.loads(files[name]), json.dumps, random)
    elif 0.25 <= roll < 0.6:
        files[name] = damaged_bytes(files[name], random)
    content = bytearray(zipped(files))
    if roll >= 0.9:
        content = damaged_bytes(content, random)
    elif roll >= 0.6:  # The list of entries is at the end.
        content[random.randrange(content.index(b"PK\1\2"), len(content))] = random.choice(
            [0, 1, 128, 255]
        )
    (folder / "mine.zip").write_bytes(content)
    home = folders.data_folder() / "modes"
    shutil.rmtree(home, ignore_errors=True)
    try:
        installed = install(folder / "mine.zip")
    except PackError:
        assert not list(home.glob("*"))
        raise
    mode = load_mode(installed.name)
    viewer(Match(mode), mode.theme or "neon", (64, 48)).tick(20).picture()


TARGETS = [fuzz_mode, fuzz_setting, fuzz_theme, fuzz_sheet, fuzz_settings, fuzz_recording]
TARGETS += [fuzz_recording_2, fuzz_tour, fuzz_pack]


def works(target, folder, random, viewer):
    """True if it worked, and False if it was refused with a message that is fit to print."""
    try:
        target(folder, random, viewer)
    except (ModeError, PackError, RecordingError, SeatError) as error:
        assert str(error)
        assert not isinstance(error, ModeError) or str(error).replace("\n", "").isprintable()
        return False
    return True
