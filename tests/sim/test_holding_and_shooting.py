"""Catching, serves that wait on a paddle, and shots."""

from math import hypot

import pytest
from pytest import approx

from ecs_pong import (
    Bounced,
    Broken,
    Command,
    Health,
    Held,
    Missed,
    PaddleHit,
    Position,
    Released,
    Served,
    Shot,
    Velocity,
)
from tests.support.courts import GOAL, box, court, motion, place, play, play_until

PRESS, UP = {"left": Command(action=True)}, {"left": Command(y=1)}
CATCH = 'entities.left.bounce = { kind = "catch", hold = 1, least = 0 }'
HELD = "entities.ball.serve = { held = true, delay = 2, speed = 300 }"
GUN = """
prefabs.bolt = { collider = { radius = 2 }, ball = {}, shot = {} }
entities.left.spawner = { on = "action", prefabs = ["bolt"], speed = 900, limit = 1 }
"""


def caught(*changes):
    match = court(CATCH, *changes, ball=(100, 300), velocity=(-500, 0))
    play_until(match, PaddleHit)
    return match


def test_a_caught_ball_rides_on_the_paddle_and_is_one_hit():
    match = caught("entities.ball.gravity.y = -1")
    x, y = place(match)
    assert not play(match, 10, UP, of=PaddleHit | Bounced)
    assert place(match) == approx((x, y + 70))


def test_the_button_throws_a_caught_ball_at_the_speed_that_it_came():
    match = caught()
    play(match, 20)
    assert play(match, 1, PRESS, of=Released)
    assert motion(match) == approx((500, 0))
    assert not play(match, 20, of=PaddleHit)


def test_a_caught_ball_is_thrown_when_its_time_is_up():
    match = caught()
    caught_at = match.tick
    play_until(match, Released)
    assert match.tick - caught_at == 60


def test_a_ball_is_let_go_when_what_holds_it_has_gone():
    match = caught()
    match.game.delete(match.game.find("left"))
    assert play(match, 1, of=Released)


def test_a_held_serve_follows_the_paddle_and_goes_on_the_button():
    match = court(HELD)
    assert not play(match, 10, UP, of=Served)
    assert place(match) == (41, 370)
    assert play(match, 1, PRESS, of=Served)
    assert (motion(match), match.game.toucher(match.game.find("ball"))) == ((300, 0), "left")


def test_a_held_serve_goes_by_itself_after_its_delay():
    match = court(HELD)
    play_until(match, Served)
    assert match.tick == 120


def test_a_button_that_was_already_down_does_not_serve():
    match = court(HELD, box("pit", 200, 300, 10, 60, "goal = {}"))
    play_until(match, Missed, PRESS)
    assert not play(match, 100, PRESS, of=Served)


@pytest.mark.parametrize("action", ["serves", "throws"])
def test_the_computer_lets_go_well_before_it_must(action):
    slow = "entities.left.bounce.hold = 9", "entities.ball.serve.delay = 9"
    changes = (CATCH, HELD, *slow) if action == "serves" else (CATCH, slow[0])
    velocity = None if action == "serves" else (-500, 0)
    match = court(*changes, ball=(100, 300), velocity=velocity, players={"left": "normal"})
    play_until(match, Served | Released, most=120)
    assert not match.query(Held)


@pytest.mark.parametrize("angle", [0, 35, 90, 180, -120])
def test_a_shot_leaves_the_way_it_was_fired(angle):
    match = court(GUN, f"entities.left.spawner = {{ angle = {angle}, speed = 60 }}")
    play(match, 1, PRESS)
    ((_, (_, position, velocity)),) = match.query(Shot, Position, Velocity)
    fired = velocity.x, velocity.y
    assert not play(match, 10, of=Bounced)
    assert (velocity.x, velocity.y) == fired
    assert hypot(*fired) == approx(60)
    assert (position.x - 30) * fired[1] == approx((position.y - 300) * fired[0], abs=1e-6)


def test_a_shot_damages_one_thing_and_is_gone():
    match = court(GUN, *(box(f"b{x}", x, 300, 10, 60, "health = {}") for x in (200, 210)))
    play(match, 1, PRESS)
    assert len(play(match, 60, of=Broken)) == 1
    assert not match.query(Shot)


@pytest.mark.parametrize(("by", "points"), [("[]", 0), ('"bolt"', 1)])
def test_a_shot_scores_in_a_goal_only_if_it_is_named(by, points):
    rules = f"entities.left.spawner.angle = 180\nentities.left_goal.points.by = {by}"
    match = court(GUN, GOAL, rules)
    play(match, 1, PRESS)
    assert not play(match, 20, of=Missed)
    assert (match.scores["right"], match.query(Shot)) == (points, [])


def test_a_shot_that_leaves_the_court_makes_room_for_the_next():
    match = court(GUN)
    play(match, 1, PRESS)
    play(match, 60)
    assert not match.query(Shot)


def test_a_lobbed_shot_may_go_over_the_top_and_come_back():
    lob = "entities.roof = false\nprefabs.bolt.gravity = {}\nentities.left.spawner.angle = 80"
    match = court(GUN, lob)
    play(match, 1, PRESS)
    assert match.name(play_until(match, Bounced, most=200).entity) == "floor"


def test_a_shot_in_the_air_holds_up_no_serve():
    rules = "entities.left.spawner.speed = 10\nentities.ball.serve = { speed = 600, delay = 0.1 }"
    match = court(GUN, rules, box("pit", 500, 300, 10, 60, "goal = {}"))
    assert len(play(match, 60, PRESS, of=Served)) > 1
    assert match.query(Shot)


def test_with_no_ball_the_computer_goes_and_shoots_what_breaks():
    targets = [box(f"b{y}", 600, y, 10, 30, "health = {}") for y in (80, 250, 520)]
    match = court(GUN, "entities.ball = false", *targets, players={"left": "normal"})
    play(match, 600)
    assert not match.query(Health)


def test_a_ball_stays_where_it_was_caught_and_is_never_carried_into_a_wall():
    match = court(CATCH, box("post", 45, 400, 10, 20), ball=(42, 330), velocity=(-300, 0))
    play(match, 2)
    assert place(match) == approx((40, 330))
    play(match, 8, UP)
    assert place(match) == approx((40, 385))


def test_a_shot_is_spent_at_the_point_that_it_touches():
    post = box("post", 414, 302, "20, corner = 5", 10), "entities.ball.shot = {}"
    match = court(*post, ball=(397, 296), velocity=(600, 0))
    (hit,) = play(match, 1, of=Bounced)
    assert (hit.x, hit.y) == approx((405, 299))
