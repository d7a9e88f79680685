import pytest

from ecs_pong import (
    Broken,
    Damaged,
    Goal,
    LevelStarted,
    LifeLost,
    Lives,
    MatchEnded,
    Missed,
    PaddleHit,
    Score,
    Scored,
    Served,
)
from tests.support.courts import GOAL, box, circle, court, motion, place, play, play_until, throw

SERVE = "entities.ball.serve = { speed = 300, delay = 0.5 }"
RETURN = {"ball": (100, 300), "velocity": (-6000, 0)}
MISS = {"ball": (20, 100), "velocity": (-6000, 0)}


def test_a_miss_is_one_point_and_then_a_serve():
    match = court(GOAL, SERVE, ball=(15, 300), velocity=(-120, 0))
    events = play(match, 36, of=Scored | Served)
    assert [type(event) for event in events] == [Scored, Served]
    assert (events[0].side, events[0].points) == ("right", 1)
    assert match.scores == {"left": 0, "right": 1}


def test_a_ball_is_parked_for_the_whole_countdown():
    match = court(SERVE)
    assert play(match, 29) == []
    assert (place(match), motion(match)) == ((400, 300), (0, 0))
    assert len(play(match, 1, of=Served)) == 1
    assert place(match) == (405, 300)


def test_a_parked_ball_that_is_given_a_velocity_is_in_play():
    match = court(SERVE)
    throw(match, 100, 300, -6000, 0)
    assert len(play(match, 1, of=PaddleHit)) == 1


def test_a_paddle_can_score_for_each_hit_but_once_only():
    match = court(GOAL, 'entities.left.points = { to = "owner", amount = 3 }', **RETURN)
    play(match, 3)
    assert match.scores == {"left": 3, "right": 0}


def test_a_touch_scores_for_whoever_hit_the_ball_last():
    match = court(GOAL, box("target", 300, 300, 10, 50, "points = { amount = 5 }"), **RETURN)
    play(match, 4)
    assert match.scores == {"left": 5, "right": 0}


def test_a_touch_scores_for_nobody_before_any_hit():
    match = court(GOAL, box("target", 450, 300, 10, 50, "points = {}"), velocity=(600, 0))
    play(match, 10)
    assert match.scores == {"left": 0, "right": 0}


def test_an_unowned_trap_scores_for_the_opponents_of_the_toucher():
    match = court(GOAL, box("trap", 300, 300, 10, 50, 'points.to = "opponents"'), **RETURN)
    play(match, 4)
    assert match.scores == {"left": 0, "right": 1}


@pytest.mark.parametrize(("owner", "points"), [("left", 0), ("right", 1)])
def test_the_toucher_gets_nothing_for_an_own_goal(owner, points):
    goal = box("net", 300, 300, 10, 50, f'goal = {{}}\npoints = {{}}\nowner.side = "{owner}"')
    match = court(GOAL, goal, **RETURN)
    play(match, 4)
    assert match.scores == {"left": points, "right": 0}


def test_a_brick_takes_its_hits_and_scores_once_when_it_breaks():
    brick = box(
        "brick", 300, 300, 10, 50, 'health.hits = 2\npoints = { on = "break", amount = 10 }'
    )
    match = court(GOAL, brick, ball=(100, 300), velocity=(-1200, 0))
    events = play(match, 45, of=Damaged | Broken | Scored)
    assert [type(event) for event in events] == [Damaged, Broken, Scored]
    assert match.scores["left"] == 10
    assert match.game.find("brick") is None


def test_two_balls_cannot_break_one_brick_twice():
    twin = circle("twin", 400, 310, 5, "ball = {}\nvelocity.x = 600")
    match = court(twin, box("brick", 450, 300, 10, 50, "health = {}"), velocity=(600, 0))
    assert len(play(match, 10, of=Broken)) == 1


@pytest.mark.parametrize("on", ["touch", "break"])
def test_a_pickup_scores_once(on):
    gem = circle("gem", 200, 300, 5, f'pickup = {{}}\npoints.on = "{on}"')
    match = court(GOAL, gem, **RETURN)
    play(match, 4)
    assert match.scores == {"left": 1, "right": 0}


def test_a_portal_can_score_as_it_is_entered():
    portal = circle("here", 200, 300, 15, 'portal.to = "there"\npoints = {}')
    match = court(GOAL, portal, "entities.there.position = { x = 500, y = 100 }", **RETURN)
    play(match, 3)
    assert match.scores == {"left": 1, "right": 0}


def test_a_side_with_two_scores_keeps_only_one():
    match = court(GOAL, 'entities.spare = { score = {}, owner.side = "right" }', **MISS)
    assert len(play(match, 1, of=Scored)) == match.scores["right"] == 1


def test_a_life_can_be_lost_only_with_the_last_ball():
    rules = '[entities]\nleft.lives.count = 3\nleft_goal.penalty.on = "last_ball"'
    twins = [circle(f"twin{y}", 200, y, 5, "ball = {}\nvelocity.x = -600") for y in (150, 200)]
    match = court(GOAL, rules, *twins, **MISS)
    play(match, 5)
    assert match.lives == {"left": 3}
    (lost,) = play(match, 30, of=LifeLost)
    assert (lost.lost, lost.lives_left, match.lives) == (1, 2, {"left": 2})


def test_lives_stop_at_none_and_only_the_owner_pays():
    rules = "[entities]\nleft.lives.count = 2\nright.lives.count = 2\nleft_goal.penalty.amount = 5"
    twin = circle("twin", 200, 100, 5, "ball = {}\nvelocity.x = -600")
    match = court(GOAL, rules, twin, **MISS)
    (lost,) = play(match, 30, of=LifeLost)
    assert (lost.lost, match.lives) == (2, {"left": 0, "right": 2})


def test_a_side_that_is_out_becomes_a_wall():
    rules = """
    prefabs.wall = {}
    entities.left = { lives.count = 1, when_out = {} }
    entities.left_goal = { penalty = {}, when_out.becomes = "wall" }
    """
    match = court(GOAL, rules, **MISS)
    match.step()
    assert match.query(Goal) == []
    throw(match, 100, 300, -6000, 0)
    assert play(match, 1, of=Missed | PaddleHit) == []
    assert motion(match) == (6000, 0)
    assert match.scores == {"left": 0, "right": 1}


@pytest.mark.parametrize(
    ("left", "right", "winner"), [(9, 10, "right"), (10, 10, None), (0, 9, None), (14, 15, "right")]
)
def test_first_to_eleven_must_win_by_two(left, right, winner):
    match = court(GOAL, "match = { first_to = 11, win_by = 2 }", **MISS)
    match.component("left", Score).points, match.component("right", Score).points = left, right
    match.step()
    assert (match.finished, match.winner) == (winner is not None, winner)


def test_at_the_time_limit_the_leader_wins_or_it_is_a_draw():
    for start, winner in ((MISS, "right"), ({}, None)):
        match = court(GOAL, "match.time_limit = 1", **start)
        assert play_until(match, MatchEnded).winner == winner
        assert match.tick == 60


def test_at_the_time_limit_lives_break_a_tie_on_points():
    lives = "entities.left.lives.count = 2\nentities.right.lives.count = 1"
    assert play_until(court(GOAL, lives, "match.time_limit = 1"), MatchEnded).winner == "left"


def test_at_the_time_limit_a_side_that_is_out_cannot_win():
    sides = "[entities]\nleft = { score.points = 9, lives = {} }\nright.score = {}"
    match = court(sides, "match.time_limit = 1")
    match.component("left", Lives).count = 0
    assert play_until(match, MatchEnded).winner == "right"


@pytest.mark.parametrize(
    ("rules", "winner"),
    [("last_standing = true", "left"), ("", None), ("last_standing = true\nfirst_to = 3", None)],
)
def test_a_lone_side_wins_at_the_time_limit_if_it_only_had_to_last(rules, winner):
    side = "entities.left = { score = {}, lives = {} }"
    match = court(side, f"[match]\ntime_limit = 1\n{rules}", velocity=(0, 9))
    assert play_until(match, MatchEnded).winner == winner


def test_a_finished_match_stays_as_it_is():
    match = court(GOAL, SERVE, "match.first_to = 1", **MISS)
    match.step()
    before = match.digest()
    assert play(match, 100) == []
    assert (match.tick, match.digest()) == (1, before)


def test_clearing_a_level_lays_the_next_and_clearing_the_last_wins():
    levels = """
    match.levels_cleared = true
    prefabs.brick = { collider = { width = 10, height = 10 }, health = {} }
    prefabs.steel = { collider = { width = 10, height = 10 } }
    [grids.wall]
    position = { x = 500, y = 300 }
    cell = { width = 20, height = 50 }
    key = { b = "brick", B = "steel" }
    levels = ["b\\nB", "b"]
    """
    match = court(SERVE, levels)
    assert place(match, "wall 2,1") == (500, 250)
    assert play_until(match, LevelStarted).level == 2
    assert match.game.find("wall 2,1") is None
    assert motion(match) == (0, 0)
    assert play_until(match, MatchEnded).winner == "left"
