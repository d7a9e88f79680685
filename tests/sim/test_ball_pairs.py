"""Balls that strike each other."""

from math import dist
from random import Random

import pytest
from pytest import approx

from ecs_pong import Ball, Bounced, Flight, Passed, Velocity
from tests.support.courts import box, circle, court, motion, place, play

TABLE = 'entities = { left = false, ball = false, west.edge = "left", east.edge = "right" }'


def ball(name, at, velocity=(0, 0), more="", radius=10):
    moving = f"velocity = {{ x = {velocity[0]}, y = {velocity[1]} }}"
    return circle(name, *at, radius, f"ball.collides = true\n{moving}\n{more}")


def test_a_glancing_blow_passes_on_only_the_motion_along_the_line_of_centres():
    cue, heavy = ball("cue", (378, 284), (1200, 0)), ball("heavy", (400, 300), more="ball.mass = 3")
    match = court(TABLE, cue, heavy)
    (hit,) = play(match, 1, of=Bounced)
    assert (hit.x, hit.y) == approx((394, 292))
    assert (motion(match, "cue"), motion(match, "heavy")) == (
        approx((552, -864)),
        approx((216, 288)),
    )
    assert place(match, "heavy") == approx((401.8, 302.4))


@pytest.mark.parametrize("seed", range(2))
def test_one_fast_tick_ends_as_many_slow_ones_do(seed):
    def played(ticks):
        random, names = Random(seed), [f"ball{n}" for n in range(4)]
        balls = [
            ball(
                name,
                (200 + n % 2 * 400, 150 + n // 2 * 300),
                (random.uniform(-3e4, 3e4), random.uniform(-3e4, 3e4)),
                f"ball.mass = {random.uniform(1, 2)}",
                radius=70,
            )
            for n, name in enumerate(names)
        ]
        gate = box("gate", 400, 300, 10, 600), "entities.gate.collider.meets = []"
        match = court(TABLE, *balls, *gate)
        for name in names:
            match.component(name, Velocity).tempo = 2 / ticks
        events = play(match, ticks)
        assert len(events) > 12 and any(isinstance(event, Passed) for event in events)
        ends = [each for name in names for each in place(match, name)]
        return ends + sorted(event.x + event.y for event in events)

    assert played(1) == approx(played(20))


def test_a_blow_takes_no_ball_past_its_top_speed_and_keeps_its_direction():
    slow = ball("slow", (400, 300), more="ball.max_speed = 100")
    match = court(TABLE, ball("cue", (385, 280), (360, 480)), slow)
    match.step()
    assert motion(match, "slow") == approx((60, 80))


@pytest.mark.parametrize("fussy", ["cue", "other"])
def test_two_balls_collide_only_if_each_meets_the_other(fussy):
    balls = ball("cue", (370, 300), (600, 0)), ball("other", (400, 300))
    match = court(TABLE, *balls, f'entities.{fussy}.collider.meets = ["{fussy}"]')
    assert not play(match, 6)


def test_a_ball_that_is_struck_counts_as_touched_by_whoever_hit_the_cue():
    match = court(TABLE, ball("cue", (375, 300), (600, 0)), ball("other", (400, 300)))
    match.component("cue", Flight).toucher, match.component("cue", Flight).touched_at = "left", 1
    match.step()
    assert match.component("other", Flight).toucher == "left"


@pytest.mark.parametrize(("speed", "heard"), [(20, 1), (600, 2)])
def test_a_second_touch_of_one_pair_in_a_tick_is_heard_only_if_it_is_hard(speed, heard):
    balls = ball("cue", (30.02, 300), (-speed, 0)), ball("other", (10.01, 300))
    match = court(TABLE, *balls)
    events = play(match, 1, of=Bounced)
    assert sum(match.name(event.entity) != "west" for event in events) == heard
    assert motion(match, "cue") == approx((speed, 0))


@pytest.mark.parametrize(
    ("closing", "parting", "heard"), [(1, 3.75, 0), (60, 60, 0), (120, 120, 1)]
)
def test_under_gravity_a_gentle_touch_is_silent_and_parts_with_a_least_speed(
    closing, parting, heard
):
    cue = ball("cue", (380, 300), (closing, 0), "gravity.y = -900")
    match = court(TABLE, cue, ball("other", (400, 300), more="gravity.y = -900"))
    assert len(play(match, 1, of=Bounced)) == heard
    assert motion(match, "other")[0] - motion(match, "cue")[0] == approx(parting)


@pytest.mark.parametrize(("other", "moves"), [((406, 308), [5, 2.5]), ((400, 300), [10, 5])])
def test_each_of_two_overlapping_balls_backs_off_by_half_of_what_is_left(other, moves):
    match = court(TABLE, ball("one", (400, 300)), ball("other", other))
    match.step()
    ends = place(match, "one"), place(match, "other")
    assert [dist(ends[0], (400, 300)), dist(ends[1], other)] == approx(moves)
    assert dist(*ends) == approx(dist((400, 300), other) + sum(moves))


def test_a_colliding_ball_slides_along_a_gap_of_its_own_width():
    match = court(TABLE, box("lid", 400, 30, 600, 20), ball("cue", (200, 10), (600, 60)))
    play(match, 2)
    assert place(match, "cue") == approx((220, 10))


def test_a_ball_whose_target_is_knocked_away_flies_on_to_the_cushion():
    cue, target = ball("cue", (600, 300), (18_000, 0)), ball("target", (760, 300))
    match = court(
        TABLE,
        cue,
        target,
        ball("first", (760, 279), (0, 12_000)),
        box("stop", 760, 400, 9, 9, "goal = {}"),
    )
    match.component("first", Ball).mass = 1000
    match.step()
    assert place(match, "cue") == approx((680, 300))


def test_a_ball_that_has_gone_into_a_goal_is_not_struck_there():
    goal = box("goal", 500, 300, 20, 20, "goal = {}")
    balls = ball("sunk", (479, 300), (120, 0)), ball("cue", (470, 270), (0, 900))
    assert not play(court(TABLE, goal, *balls), 1, of=Bounced)
