from datetime import date, timedelta

import pytest

from ecs_pong import Match, load_mode
from ecs_pong.sim.events import MatchEnded, Scored
from ecs_pong.store.progress import StarsFile
from ecs_pong.tour import daily, standing
from ecs_pong.tour.goals import StarGoal, Tally
from ecs_pong.tour.load import listed, load_tour
from tests.support import probe
from tools.simulate_tour import attempt

MINE = """title = "Mine"
[rivals.sam]
title = "Sam"
like = "easy"
level = { reaction = 0.9 }
[stages.one]
title = "One"
mode = "versus"
set = ["match.first_to=2"]
rival = "sam"
stars = [{ goal = "win" }, { goal = "rally", count = 3 }, { goal = "concede", count = 0 }]
"""


@pytest.fixture
def tour():
    return load_tour(listed()[0])


def test_the_shipped_tour_checks(cli):
    assert cli("check", "tour")[:2] == (0, "tour: ok\n")


@pytest.mark.parametrize(
    ("right", "wrong", "line", "message"),
    [
        ('"versus"', '"versos"', 8, "did you mean 'versus'?"),
        ("first_to=2", "frist_to=2", 9, "did you mean 'first_to'?"),
        ("first_to=2", "first_to=false", 11, "never ends"),
        ('rival = "sam"', 'rival = "sma"', 10, "there is no rival"),
        ('rival = "sam"', "", 8, "nobody plays the seat 'right'"),
        ('"easy"', '"esay"', 4, "there is no AI level"),
        ("reaction", "reacton", 5, "unknown key"),
        ('"rally"', '"smashes"', 11, "nothing in this mode has smash"),
        (", count = 3", "", 11, "rally needs a count"),
        ('{ goal = "win" }, ', "", 6, "expected 3 stars, not 2"),
        ('"One"', f'"{"o" * 121}"', 6, "limit of 120"),
    ],
)
def test_a_fault_is_named_with_its_line(cli, write, right, wrong, line, message):
    status, _, errors = cli("check", write("mine.toml", MINE.replace(right, wrong)))
    assert status == 1
    assert f"mine.toml:{line}: " in errors
    assert message in errors


def test_a_rival_is_its_level_with_its_own_changes(write):
    mine = load_tour(write("mine.toml", MINE))
    setup = mine.set_up(mine.file.stages["one"], ("stages", "one"))
    levels = setup.mode.ai_levels
    assert setup.players == {"left": "human", "right": "sam"}
    assert (levels["sam"].reaction, levels["sam"].error) == (0.9, levels["easy"].error)


def test_the_users_tours_are_listed_without_the_modes_beside_them(write):
    write("home/ecs-pong/tours/mine.toml", MINE)
    write("home/ecs-pong/tours/boss.toml", 'extends = "duel"')
    assert [path.stem for path in listed()] == ["tour", "mine"]


def test_no_star_is_earned_without_the_first_nor_a_limit_before_the_end():
    goals = StarGoal("streak", 2), StarGoal("win"), StarGoal("concede", 1)
    tally = Tally(Match(load_mode("versus")), "left")
    tally.take_in([Scored(0, 0, 0, side, 1) for side in ("left", "right", "left")])
    tally.take_in([MatchEnded(0, 0, 0, "left")])
    assert tally.stars(goals) == set()
    tally.take_in([Scored(0, 0, 0, "left", 1)])
    assert tally.holds(goals[2])
    assert tally.stars(goals) == {1, 2}


@pytest.mark.parametrize("name", ["first_steps", "smash", "curve", "dash"])
def test_a_lesson_ends_when_its_move_is_learned(tour, name):
    stars, seconds = attempt(tour.stage(name), "expert", 1)
    assert 1 in stars
    assert seconds < 300


def test_adding_or_removing_a_stage_locks_none_and_loses_no_star(tour):
    stars = {"first_steps": {1, 2}, "curve": {1}, "taken_out": {1, 3}}
    assert standing.open_stages(tour.file, stars) == ["first_steps", "smash", "curve", "dash"]
    assert standing.next_stage(tour.file, stars) == "smash"
    assert list(standing.unlocked(tour.file, standing.total(stars))) == ["trail_ember"]


def test_the_date_alone_decides_the_daily_challenge(tour):
    days = [date(2027, 2, 27) + timedelta(n) for n in range(4)]
    challenges = [daily.challenge_on(day, tour.file) for day in days]
    assert challenges == [daily.challenge_on(day, load_tour(listed()[0]).file) for day in days]
    assert len({it.name for it in challenges}) == len({it.seed for it in challenges}) == 4


@pytest.mark.parametrize(("today", "days"), [(1, 3), (2, 3), (3, 0)])
def test_a_streak_lasts_until_a_whole_day_is_missed(today, days):
    stars = {day: {1} for day in ("2026-12-28", "2026-12-30", "2026-12-31", "2027-01-01")}
    assert daily.streak(stars, date(2027, 1, today)) == days


def test_a_stage_waits_is_played_and_is_there_to_continue(start, write):
    easy_win = MINE.replace('"match.first_to=2"', '"match.first_to=1", "match.win_by=1"')
    write("home/ecs-pong/tours/mine.toml", easy_win)
    game = start()
    game.choose("Tour")
    game.expect("Tour")
    game.choose("Tour")
    game.choose("One")
    game.expect("Stage")
    assert "Give away no points" in game.do(probe.text_drawn)
    assert game.state.match.tick == 0
    game.press("w")
    game.until(lambda state: state.match.tick > 0)
    game.do(probe.set_points, "left", 1)
    game.expect("StageResults")
    assert "Champion!" in game.do(probe.text_drawn)
    assert game.stop() == 0

    game = start()
    game.choose("Continue")
    game.expect("Tour")
    game.go_to("Back")
    assert "2 of 3 stars" in game.do(probe.text_drawn)


@pytest.mark.parametrize("ends_by_itself", [True, False])
def test_stars_are_saved_when_a_lesson_ends_or_the_game_is_closed(
    start, write, home, ends_by_itself
):
    text = MINE.replace('{ goal = "win" }', '{ goal = "survive", count = 1 }')
    text = text.replace("first_to=2", f"first_to={'false' if ends_by_itself else 99}")
    write("home/ecs-pong/tours/mine.toml", text)
    game = start()
    game.choose("Tour")
    game.expect("Tour")
    game.choose("Tour")
    game.choose("One")
    game.expect("Stage")
    game.press("w")
    game.until(lambda state: state.match.tick > 60)
    game.expect("StageResults" if ends_by_itself else "Stage")
    assert game.stop() == 0
    stars = StarsFile(home / "progress.json", pytest.fail).stars("own/mine")
    assert stars == {"one": {1, 3} if ends_by_itself else {1}}
    assert not (home / "scores.sqlite").exists()


def test_a_goal_is_put_into_words():
    goals = (
        StarGoal("win"),
        StarGoal("points", 1),
        StarGoal("returns", 1200),
        StarGoal("concede", 0),
    )
    assert [goal.text for goal in goals] == [
        "Win",
        "Score 1 point",
        "Hit the ball 1,200 times",
        "Give away no points",
    ]
    with pytest.raises(ValueError, match="at least 1"):
        StarGoal("seconds", 0)
