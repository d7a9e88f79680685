"""Where a paddle may go, and what stops it."""

import pytest
from pytest import approx

from ecs_pong import Bounced, Collider, Command, Position
from tests.support.courts import box, court, motion, place, play

FREE = box("left", 400, 300, 20, 100, 'paddle_control = { axis = "both", speed = 60_000 }')
ASIDE = "entities.ball.position = { x = 100, y = 100 }"
AREA = "entities.left.paddle_control.area = {{ left = {}, right = {}, bottom = {}, top = {} }}"


def pushed(match, x, y):
    match.step({"left": Command(x, y)})
    return place(match, "left")


@pytest.mark.parametrize(
    ("limit", "least", "greatest"),
    [
        ("", (10, 50), (790, 550)),
        (AREA.format(300, 450, 200, 420), (310, 250), (440, 370)),
        ("entities.left.paddle_control.reach = 30", (370, 270), (430, 330)),
    ],
    ids=["court", "area", "reach"],
)
def test_a_paddle_stops_dead_at_each_of_its_limits(limit, least, greatest):
    for x, y in (-1, 0), (1, 0), (0, -1), (0, 1):
        match = court(ASIDE, "entities = { roof = false, floor = false }", FREE, limit)
        end = greatest if x + y > 0 else least
        assert pushed(match, x, y) == approx((end[0] if x else 400, end[1] if y else 300))
        assert motion(match, "left") == (0, 0)


def test_a_paddle_that_outgrows_its_area_stays_in_the_middle_of_it():
    match = court(ASIDE, FREE, AREA.format(380, 440, 230, 390))
    match.component("left", Collider).width = match.component("left", Collider).height = 200
    assert pushed(match, 1, 1) == (410, 310)


def test_a_paddle_keeps_its_speed_along_what_stops_it():
    match = court(ASIDE, FREE, box("wall", 450, 300, 20, 500))
    assert pushed(match, 0.1, 0.1) == approx((430, 400), rel=0.01)
    assert motion(match, "left") == approx((0, 6000), rel=0.03)


@pytest.mark.parametrize(
    "stop", [box("wall", 450, 340, 20, 20), AREA.format(0, 440, 0, 600)], ids=["wall", "area"]
)
def test_a_ball_is_not_hit_by_the_part_of_a_move_that_was_cut_short(stop):
    match = court(FREE, stop, ball=(470, 280))
    assert not play(match, 1, {"left": Command(x=0.1)}, of=Bounced)
    assert place(match, "left") == (430, 300)


@pytest.mark.parametrize(
    ("own", "other", "stops"),
    [
        ("", "paddle", True),
        ("entities.left.collider.meets = []", "paddle", False),
        ("entities.left.collider.meets = []", "wall", True),
        ("entities.it.collider.meets = []", "wall", False),
        ("entities.it.goal = {}", "wall", False),
    ],
)
def test_a_paddle_that_meets_no_ball_passes_through_paddles_but_not_walls(own, other, stops):
    more = 'paddle_control = { seat = "it", axis = "y", speed = 1 }' * (other == "paddle")
    match = court(ASIDE, FREE, box("it", 450, 300, 20, 20, more), own)
    assert (pushed(match, 0.1, 0)[0] == 430) == stops


def test_the_way_out_of_two_solids_does_not_depend_on_which_was_edited_last():
    def freed(*order):
        slopes = [
            box(name, 600, 300, 200, f"20, angle = {angle}")
            for name, angle in (("a", 80), ("b", 110))
        ]
        match = court(ASIDE, FREE, *slopes)
        for name in order:
            match.component(name, Position).jump_to(420, 300)
            match.game.obstacles.update()
        return pushed(match, 0, 0)

    assert freed("a", "b") == freed("b", "a") != (400, 300)
