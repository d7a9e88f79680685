import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from ecs_pong import load_mode
from ecs_pong.app.match.plan import Plan
from ecs_pong.app.match.score_tables import table_for
from ecs_pong.modes.user_code.plugins import load_bot
from ecs_pong.store.scores import Result, ScoreBook, ScoreTable

FIXTURES = Path(__file__).parents[1] / "fixtures"
RULES = ScoreTable("ai", "abc", "Versus computer")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "scores.sqlite"


def opened(path):
    notices = []
    book = ScoreBook(path, notices.append)
    book.check()
    return book, notices


def result(name="Player", points=11, conceded=3, rally=9):
    return Result(name, points, conceded, rally, "2027-01-02")


def test_results_rank_by_margin_then_rally_then_age(path):
    book, _ = opened(path)
    entered = [
        result("a"),
        result("b", conceded=0),
        result("c", rally=20),
        result("d"),
        result("e", 5, 11),
    ]
    assert [book.add(RULES, each).rank for each in entered] == [1, 1, 2, 4, 5]
    assert [each.name for each in book.tables()[RULES]] == list("bcade")


@pytest.mark.parametrize("name", ["Иван 李 🏓", "'); DROP TABLE scores; --", " 007 "])
def test_a_name_is_stored_as_typed(path, name):
    book, _ = opened(path)
    book.rename(book.add(RULES, result()), name)
    assert opened(path)[0].tables() == {RULES: [result(name)]}


def test_text_with_surrogates_is_stored_as_well_as_it_can_be(path):
    book, notices = opened(path)
    rules = ScoreTable("caf\udce9", "abc", "Caf\udce9")
    book.add(rules, result("half \ud83c"))
    book.rename(book.add(rules, result()), "pair \ud83c\udfd3")
    ((stored, results),) = book.tables().items()
    assert [each.name for each in results] == ["half \ufffd", "pair 🏓"]
    assert (stored.title, notices) == ("Caf\ufffd", [])


@pytest.mark.parametrize(
    ("mode", "changes", "opponent", "speed", "fingerprint"),
    [
        ("solo", (), "normal", 100, "5724eccdfbcf093f"),
        ("ai", (), "normal", 100, "857913e15f64b10f"),
        ("ai", ("match.first_to=5",), "hard", 80, "b839e198f04561a6"),
        ("versus", (), "normal", 100, "36f491f0f8f680ac"),
        ("rally", (), "normal", 100, "5bb9fb5bfb991040"),
        ("classic", (), "normal", 100, "cf8eb82e726f35ad"),
    ],
)
def test_new_results_join_the_tables_of_release_1(mode, changes, opponent, speed, fingerprint):
    plan = Plan(load_mode(mode, changes))
    assert table_for(plan.mode, plan.seating(opponent), speed).fingerprint == fingerprint


def test_each_bot_has_its_own_table_whatever_it_is_called(write):
    def table(file, code="def play(match, seat): pass"):
        bot = load_bot(f"{write(file, code)}:play")
        return table_for(load_mode("ai"), {"bottom": "human", "top": bot}, 100)

    assert table("a/mine/bot.py") == table("a/mine/../mine/bot.py")
    tables = table("a/mine/bot.py"), table("b/mine/bot.py"), table("a/mine/bot.py", "play = max")
    assert len({each.fingerprint for each in tables}) == 3
    assert "with mine/bot.py:play" in tables[0].title


def test_a_changed_mode_a_slowed_game_or_another_opponent_has_its_own_table():
    def table(*changes, speed=100, top="normal"):
        return table_for(load_mode("ai", changes), {"bottom": "human", "top": top}, speed)

    others = (
        table("prefabs.paddle.collider.width=300"),
        table("ai_levels.normal.error=1"),
        table(speed=50),
        table(top="easy"),
    )
    assert len({each.fingerprint for each in (table(), *others)}) == 5
    assert len({each.title for each in (table(), *others)}) == 5
    assert table("entities.ball.sprite.color=red").fingerprint == table().fingerprint


def test_format_1_still_opens(write):
    book, notices = opened(write("scores.sqlite", (FIXTURES / "scores-1.sqlite").read_bytes()))
    assert list(book.tables().values()) == [[result("李", 42, None, 42)], [result("Иван")]]
    assert (book.add(RULES, result()).rank, notices) == (2, [])


@pytest.mark.parametrize("keep", [0, 50, 5000])
def test_a_damaged_database_is_kept_aside_and_reported(path, keep):
    damage = (FIXTURES / "scores-1.sqlite").read_bytes()[:keep]
    path.write_bytes(damage)
    book, (notice,) = opened(path)
    assert "scores.sqlite.damaged" in notice
    assert path.with_name("scores.sqlite.damaged").read_bytes() == damage
    assert book.add(RULES, result()).rank == 1


def test_a_database_from_a_newer_version_is_left_untouched(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 2")
    before = path.read_bytes()
    book, notices = opened(path)
    assert (book.add(RULES, result()), book.tables(), path.read_bytes()) == (None, {}, before)
    assert "newer version" in notices[0]


@pytest.mark.skipif(sys.platform == "win32", reason="a folder cannot be read-only on Windows")
def test_a_read_only_folder_means_no_saving(write):
    path = write("data/scores.sqlite", (FIXTURES / "scores-1.sqlite").read_bytes())
    path.parent.chmod(0o555)
    book, notices = opened(path)
    assert "will not be saved" in notices[0]
    assert book.add(RULES, result()) is None
    assert len(book.tables()[RULES]) == 1


def adder(path, code):
    start = (
        "import pathlib, signal\nfrom ecs_pong.store.scores import *\n"
        f"book = ScoreBook(pathlib.Path({str(path)!r}), print)\nrules, result = {RULES!r}, {result()!r}\n"
    )
    return subprocess.Popen([sys.executable, "-c", start + code], stdout=subprocess.PIPE, text=True)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on file size to set")
@pytest.mark.parametrize(("reaction", "said"), [("SIG_IGN", "will not be saved"), ("SIG_DFL", "")])
def test_a_full_disk_or_a_kill_in_the_middle_of_a_save_loses_nothing(path, reaction, said):
    """Writing past a limit on file size fails or, unless its signal is ignored, kills."""
    opened(path)[0].add(RULES, result("first"))
    limit = f"import resource\nsignal.signal(signal.SIGXFSZ, signal.{reaction})\nresource.setrlimit(resource.RLIMIT_CORE, (0, 0))\nresource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))\n"
    game = adder(path, limit + "book.add(rules, result._replace(name='x' * 99_000))")
    assert said in game.communicate()[0]
    assert (game.returncode == 0) == bool(said)
    book, notices = opened(path)
    assert (book.tables(), notices) == ({RULES: [result("first")]}, [])


def test_two_games_at_once_lose_no_score(path):
    games = [adder(path, "for _ in range(20): book.add(rules, result)") for _ in range(2)]
    assert [game.communicate()[0] for game in games] == ["", ""]
    assert opened(path)[0].add(RULES, result()).rank == 41


def test_a_title_from_release_1_is_shown_in_words():
    assert ScoreTable("mine", "", "e=mc2").caption == "e=mc2"
    assert (
        ScoreTable("ai", "", "Pong (with hard, first to=7)").caption
        == "Pong (with hard, first to 7)"
    )
