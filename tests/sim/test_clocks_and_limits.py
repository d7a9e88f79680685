"""Timers, limits and paths do what the file says, however long the match goes on."""

from collections import Counter
from math import hypot

import pytest
from pytest import approx

from ecs_pong import Ball, Flight, Lifetime, Nudged, Scored, Served, SpedUp
from tests.support.courts import GOAL, box, circle, court, motion, place, play

BLINKING = """
prefabs.lit.becomes = { on = "timer", every = 0.5, prefab = "dark" }
prefabs.dark.becomes = { on = "timer", every = 0.5, prefab = "lit" }
"""


def ticks_of_points(match, ticks):
    return [match.tick for _ in range(ticks) for _ in play(match, 1, of=Scored)]


def lamp(more):
    return circle("lamp", 600, 500, 10, f'owner.side = "left"\n{more}')


def made(match):
    names = (match.name(entity).partition(" #") for entity in match.game.entities())
    return Counter(prefab for prefab, mark, _ in names if mark)


def test_a_rule_that_becomes_does_not_replace_keeps_its_own_clock():
    rule = 'is = "lit"\npoints = { on = "timer", every = 1.25, to = "owner" }'
    assert ticks_of_points(court(GOAL, BLINKING, lamp(rule)), 240) == [75, 150, 225]


def test_a_rule_that_comes_back_has_kept_its_clock_and_does_not_start_again():
    rules = """
    points = [{ on = "timer", every = 1, to = "owner" }, { on = "start", to = "owner" }]
    becomes = { on = "timer", every = 0.75, prefab = "other", seconds = 0.5 }
    """
    other = (
        'prefabs.other = { becomes = false, points = { on = "timer", every = 0.4, to = "owner" } }'
    )
    assert ticks_of_points(court(GOAL, other, lamp(rules)), 89) == [1, 69]
    slow = lamp(rules.replace("every = 0.75", "every = 1.25"))
    assert ticks_of_points(court(GOAL, other, slow), 149) == [1, 60, 99, 120]


@pytest.mark.parametrize(("every", "count"), [(0.11, 90), (0.025, 400), (0.01, 1000)])
def test_a_timer_that_is_no_whole_number_of_ticks_does_not_drift(every, count):
    match = court(GOAL, lamp(f'points = {{ on = "timer", every = {every}, to = "owner" }}'))
    assert len(play(match, 600, of=Scored)) == count


def test_nor_does_a_speed_up_by_the_clock():
    match = court(
        "entities.ball.difficulty = { every_seconds = 0.11, factor = 1.001 }", velocity=(0, 9)
    )
    assert len(play(match, 600, of=SpedUp)) == 90


def test_each_spawner_of_a_list_has_its_own_limit():
    rules = """spawner = [
        { on = "timer", every = 0.1, prefabs = ["dot"], limit = 4 },
        { on = "timer", every = 1, prefabs = ["dash"], limit = 2 },
        { on = "timer", every = 1, prefabs = ["dot"], limit = 3 },
    ]"""
    match = court("prefabs = { dot = {}, dash = {} }", lamp(rules))
    play(match, 600)
    assert made(match) == {"dot": 7, "dash": 2}


def test_a_limit_holds_when_becomes_gives_the_same_spawner_again():
    forms = BLINKING + 'prefabs.lit.spawner = { prefabs = ["dot"], limit = 2 }\nprefabs.dot = {}'
    match = court(forms, lamp('is = "lit"'))
    play(match, 600)
    assert made(match) == {"dot": 2}


@pytest.mark.parametrize("speed", [170, 1234, 50_000])
def test_a_path_keeps_its_speed_round_its_corners(speed):
    path = f"path = {{ points = [{{ x = 30 }}, {{ x = 30, y = 40 }}], speed = {speed} }}"
    match = court(circle("mover", 600, 100, 5, path))
    play(match, 1000)
    along = speed * 1000 / 60 % 120
    back = (120 - along) / 50
    shift = (along, 0) if along < 30 else (30, along - 30) if along < 70 else (30 * back, 40 * back)
    assert place(match, "mover") == approx((600 + shift[0], 100 + shift[1]), abs=1e-4)


@pytest.mark.parametrize("points", ["[]", "[{}]", "[{ x = 1e-8 }]"])
def test_a_path_that_goes_nowhere_stands_still(points):
    match = court(circle("mover", 600, 100, 5, f"path = {{ points = {points}, speed = 900 }}"))
    play(match, 3)
    assert place(match, "mover") == (600, 100)


@pytest.mark.parametrize(
    "change",
    [
        "entities = { floor = false, ball.gravity = { x = 70_000, y = -90_000 } }",
        "entities.ball.velocity = { x = 100_000, y = 100_000 }",
        'entities.ball = { velocity.y = 90_000, grant = { on = "start", stat = "ball_speed", factor = 2 } }',
    ],
)
def test_nothing_goes_faster_than_the_limit(change):
    match = court(change)
    play(match, 200)
    tempo = 2 if match.query(Lifetime) else 1
    assert hypot(*motion(match)) * tempo == approx(100_000)


@pytest.mark.parametrize(
    "wall",
    ['bounce = { kind = "segments", segments = [900] }', "bounce.grip = 1\nvelocity.y = 900"],
)
def test_no_bounce_takes_a_ball_past_its_own_top_speed(wall):
    match = court(
        "entities.ball.ball.max_speed = 350",
        box("wall", 420, 300, 20, 200, wall),
        velocity=(300, 0),
    )
    play(match, 2)
    assert motion(match)[0] < 0
    assert hypot(*motion(match)) == approx(350)


@pytest.mark.parametrize(("speed", "is_dead"), [(10, True), (40, False)])
def test_a_ball_that_stays_in_one_place_is_dead_and_is_served_again(speed, is_dead):
    match = court(
        f"entities.ball = {{ serve = {{ speed = {speed}, delay = 0 }}, nudge.dead_after = 1 }}"
    )
    events = play(match, 100, of=Served | Nudged)
    assert [type(each) for each in events] == [Served, *[Nudged, Served] * is_dead]


def test_a_ball_that_cannot_be_served_is_never_dead():
    match = court("entities.ball.nudge.dead_after = 1")
    play(match, 100)
    assert match.query(Ball, Flight)
