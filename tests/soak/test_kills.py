"""Kills the real game 200 times, as it plays and as it saves, and looks at what is left."""

import os
import sqlite3
import time
from contextlib import closing
from itertools import count
from pathlib import Path
from random import Random

import pytest

from ecs_pong import load_mode
from ecs_pong.app.match.plan import Plan
from ecs_pong.app.profile import Profile
from ecs_pong.store.files import DRAFT_PREFIX
from ecs_pong.store.packs.install import install
from ecs_pong.store.recording.playback import Playback
from ecs_pong.store.recording.reader import Recording
from ecs_pong.store.scores import Result, ScoreTable
from tests.support import probe
from tests.support.desktop import Game, eventually
from tests.support.sheets import strip

pytestmark = pytest.mark.soak

KILLS = 25  # In each of the eight tests.
MOST_TICKS_LOST = 5 * 60
SAVED = "Saved."
COMMENT = "# A comment of mine"


# In the game, `save` is called with 1, 2, 3 and so on. Afterwards, `kept` counts what it left.
class Settings:
    def save(self, window, number):
        window.change_settings(name=str(number))

    def kept(self, profile, home):
        assert COMMENT in (home / "settings.toml").read_text("utf-8")
        return [int(profile.settings.name)]


class Choices:
    def save(self, window, number):
        window.profile.choices.change(tally=(number, 0))

    def kept(self, profile, home):
        return [profile.choices.current.tally[0]]


class Stars:
    def save(self, window, number):
        window.profile.progress.add("mine", str(number), {1, 3})

    def kept(self, profile, home):
        stars = profile.progress.stars("mine")
        assert stars == {str(number): {1, 3} for number in range(1, len(stars) + 1)}
        return [len(stars)]


class Scores:
    def save(self, window, number):
        window.profile.scores.add(ScoreTable("a", "b", "c"), Result("Me", number, None, 1, "today"))

    def kept(self, profile, home):
        if not profile.scores.tables():
            return [0]
        with closing(sqlite3.connect(home / "scores.sqlite")) as database:
            points = [row[0] for row in database.execute("SELECT points FROM scores ORDER BY id")]
        assert points == list(range(1, len(points) + 1))
        return [len(points)]


class EndsOfMatches(Scores):
    """Each saves a score, the tally, the last match and a replay."""

    def save(self, window, number):
        lead = f"entities.left.score.points={number}"
        navigator = window.current_view.navigator
        navigator.play(
            Plan(load_mode("versus", ["match.first_to=false", "match.time_limit=1", lead]))
        )
        while not navigator.playing.match.finished:
            navigator.playing.tick()
        navigator.end_match()
        navigator.session.save_replay()

    def kept(self, profile, home):
        replays = [Recording(path) for path in home.glob("recordings/*.pong")]
        assert not any(replay.is_cut_short for replay in replays)
        assert not replays or Recording(profile.last_match)
        return [*super().kept(profile, home), profile.choices.current.tally[0], len(replays)]


class Packs:
    """Each replaces the one before, which is kept."""

    def save(self, window, number):
        install(Path("mine.zip"), replace=True)

    def kept(self, profile, home):
        copies = [*home.glob("modes/mine/"), *home.glob("replaced/*/")]
        assert len({frozenset(it.name for it in copy.rglob("*")) for copy in copies}) <= 1
        assert all(load_mode(it).title == "Mine" for it in home.glob("modes/mine/mine.toml"))
        return [len(copies)]


SAVERS = {it.__name__: it() for it in (Settings, Choices, Stars, Scores, EndsOfMatches, Packs)}


@probe.action
def keep_saving(window, name: str, first: int) -> None:
    import pyglet

    def save_for_ever(_):
        for number in count(first):
            SAVERS[name].save(window, number)
            os.write(1, f"{SAVED}\n".encode())

    pyglet.clock.schedule_once(save_for_ever, 0)


@probe.action
def skip_ahead(window, ticks: int) -> None:
    """And on until a point is scored, which makes it the last match."""
    screen = window.current_view
    while screen.match.tick < ticks or not screen.session.is_worth_keeping:
        screen.tick()


@pytest.fixture
def launch(desktop, tmp_path):
    """It gets no keys, so it cannot go online."""
    games = []

    def launch_game(*arguments):
        games.append(Game(desktop, "--size", "64x48", *arguments, cwd=tmp_path, left_alone=True))
        return games[-1]

    yield launch_game
    for game in games:
        kill(game)


def kill(game):
    game.process.kill()
    game.process.wait()
    assert "Traceback" not in game.errors


def age_the_litter(folder):
    """Each kill may leave a draft or two. A day later, the next save there clears them away."""
    drafts = list(folder.rglob(f"{DRAFT_PREFIX}*"))
    assert len(drafts) <= 3, drafts
    for draft in drafts:
        os.utime(draft, (time.time() - 86_400,) * 2)
    others = {it.name for it in folder.rglob(".*") if it not in drafts and it.suffix != ".lock"}
    assert others <= {".scores.sqlite.new", ".scores.sqlite.new-journal"}
    return len(drafts)


@pytest.mark.parametrize("name", SAVERS)
def test_a_kill_loses_at_most_the_save_under_way(name, launch, home, cli, write, tmp_path):
    strip(tmp_path)
    mode = 'extends = "ai"\ntitle = "Mine"\nentities.ball.sprite.sheet = "art.json"'
    assert cli("pack", write("mine.toml", mode), tmp_path / "mine.zip")[0] == 0
    write(home / "settings.toml", f'{COMMENT}\nname = "0"\n')
    saver, random, drafts = SAVERS[name], Random(name), 0
    before = saver.kept(Profile(), home)
    for _ in range(KILLS):
        game = launch("--mode", "versus")
        game.do(keep_saving, name, before[0] + 1)
        eventually(lambda game=game: SAVED in game.errors)
        time.sleep(random.uniform(0, 0.2))
        kill(game)
        profile, saves = Profile(), game.errors.count(SAVED)
        after = saver.kept(profile, home)
        assert all(saves <= new - old <= saves + 1 for old, new in zip(before, after, strict=True))
        assert not profile.notices
        before, drafts = after, drafts + age_the_litter(tmp_path)
    print(f"{before[0]} saves were kept, and {drafts} drafts came and went")


@pytest.mark.parametrize("path", ["home/ecs-pong/last-match.pong", "named.pong"])
def test_a_kill_in_play_costs_the_recording_five_seconds_at_most(path, launch, tmp_path):
    random, most_lost = Random(path), 0
    record = ["--record", path] if path == "named.pong" else []
    for seed in range(KILLS):
        game = launch("--mode", "ai", "--seed", seed, "--set", "match.first_to=false", *record)
        game.do(skip_ahead, random.randrange(600, 1800))
        game.let_ticks_pass(random.randrange(30, 130))
        tick = game.state.match.tick
        kill(game)
        playback = Playback(Recording(tmp_path / path))
        while not playback.at_end:
            playback.step()
        most_lost = max(most_lost, tick - playback.played)
        assert playback.recording.header["seed"] == seed
        assert most_lost <= MOST_TICKS_LOST
        age_the_litter(tmp_path)
    print(f"{most_lost} ticks were lost at most")
