"""Balls that rest, jam or start inside something."""

import pytest

from ecs_pong import Bounced, Command, Missed, Scored
from tests.support.courts import box, court, motion, place, play
from tests.support.referee import Referee

SCORING = 'owner = { side = "left" }\npoints = { to = "owner" }\n'


@pytest.mark.parametrize("shape", ["angle = 0", "angle = 4", "corner = 6"])
def test_a_ball_that_lies_or_rolls_on_a_shelf_scores_once(shape):
    shelf = box("shelf", 400, 280, 700, 12, SCORING + "bounce.restitution = 0")
    changes = (
        "entities.left.score = {}\nentities.ball.gravity = {}",
        f"entities.shelf.collider.{shape}",
    )
    match = court(shelf, *changes)
    play(match, 150)
    assert (match.scores, place(match)[1] > 260) == ({"left": 1}, True)


def test_a_ball_that_bounces_to_rest_then_scores_no_more():
    shelf = box("shelf", 400, 200, 300, 12, SCORING + "bounce.restitution = 0.6")
    match = court(shelf, "entities.left.score = {}\nentities.ball.gravity = {}")
    assert 3 <= len(play(match, 240, of=Scored)) <= 12
    assert not play(match, 240, of=Scored | Bounced)


@pytest.mark.parametrize("bounce", ["mirror", "aimed"])
@pytest.mark.parametrize("off_centre", [0, 3])
def test_a_ball_jammed_between_two_paddles_scores_little_and_gets_free(bounce, off_centre):
    jaws = [
        box(name, x, 300, 60, 20)
        + f"""paddle_control = {{ seat = "{name}", axis = "x", speed = 300 }}
        bounce.kind = "{bounce}"
        points.to = "owner"
        score = {{}}"""
        for name, x in (("left", 362), ("right", 438))
    ]
    match = court(*jaws, ball=(400, 300 + off_centre), velocity=(200, 0))
    play(match, 90, {"left": Command(x=1), "right": Command(x=-1)})
    assert sum(match.scores.values()) <= 6
    assert abs(place(match)[1] - 300) > 15


@pytest.mark.parametrize("bounce", ["mirror", "aimed"])
@pytest.mark.parametrize("speed", [200, 600, 3000])
def test_a_ball_that_a_paddle_pins_to_a_wall_scores_no_more(bounce, speed):
    paddle = f"""paddle_control = {{ axis = "x", speed = 300 }}
    bounce.kind = "{bounce}"
    score = {{}}"""
    parts = box("left", 700, 300, 60, 20, paddle), box("wall", 790, 300, 20, 600, SCORING)
    match = court(*parts, ball=(755, 300), velocity=(speed, 0))
    assert 1 <= len(play(match, 10, {"left": Command(x=1)}, of=Scored)) <= 3
    assert not play(match, 120, {"left": Command(x=1)}, of=Scored)


@pytest.mark.parametrize("start", [(100, 12), (400, 8), (790, 500), (130, 300)])
def test_freeing_a_ball_never_takes_it_out_of_a_closed_court(start):
    tiles = """
    entities.left = false
    entities.west.edge = "left"
    entities.east.edge = "right"
    prefabs.tile = { collider = { width = 100, height = 100 }, health.hits = 3 }
    [grids.tiles]
    position = { x = 400, y = 550 }
    cell = { width = 100, height = 100 }
    key = { t = "tile" }
    rows = "tttttttt\\ntttttttt\\ntttttttt\\ntttttttt\\ntttttttt\\ntttttttt"
    """
    match = court(tiles, ball=start, velocity=(-350, -240))
    for _ in range(240):
        match.step()
        x, y = place(match)
        assert 5 - 1e-6 <= x <= 795 + 1e-6
        assert 5 - 1e-6 <= y <= 595 + 1e-6


@pytest.mark.parametrize(("one_way", "goals"), [("right", 0), ("left", 1)])
def test_a_ball_passes_through_a_goal_that_is_one_way_its_way(one_way, goals):
    goal = box("goal", 500, 300, 8, 80, f'goal = {{}}\nbounce.one_way = "{one_way}"')
    match = court(goal, velocity=(700, 0))
    assert len(play(match, 20, of=Missed)) == goals
    assert motion(match) == ((0, 0) if goals else (700, 0))


@pytest.mark.parametrize("form", ["", 'becomes = { on = "start", prefab = "spun" }'])
@pytest.mark.parametrize("shape", ["radius = 120", "width = 240, height = 200, corner = 30"])
def test_a_hollow_paddle_moves_as_any_does_and_keeps_its_ball_even_if_it_turns(shape, form):
    cup = f"""
    prefabs.spun.rotor.speed = 200
    entities.left = false
    [entities.cup]
    position = {{ x = 400, y = 300 }}
    collider = {{ {shape}, inside = true }}
    paddle_control = {{ seat = "cup", axis = "x", speed = 60 }}
    {form}"""
    match = court(cup, velocity=(300, 40))
    referee = Referee(match)
    for _ in range(120):
        referee.step({"cup": Command(x=1)})
    assert place(match, "cup") == (pytest.approx(520, abs=10), 300)
