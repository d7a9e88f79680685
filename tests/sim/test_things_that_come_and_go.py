from itertools import combinations
from math import hypot

from pytest import approx

from ecs_pong import Ball, Collider, Command, Flight, Position, Velocity
from tests.support.courts import GOAL, box, circle, court, motion, place, play, throw

RETURN = {"ball": (100, 300), "velocity": (-6000, 0)}


def power_up(stat, factor, more="", name="gem", x=200):
    grant = f'grant = {{ stat = "{stat}", factor = {factor}, seconds = 1{more} }}'
    return circle(name, x, 300, 5, f"pickup = {{}}\n{grant}")


def paddle_length(match):
    return 2 * match.component("left", Collider).shape().half_height


def test_power_ups_multiply_and_then_wear_off_leaving_the_base_untouched():
    gems = power_up("paddle_size", 1.1), power_up("paddle_size", 1.3, name="second", x=220)
    match = court(*gems, **RETURN)
    play(match, 4)
    assert paddle_length(match) == approx(143)
    assert match.component("left", Collider).height == 100
    play(match, 60)
    assert paddle_length(match) == 100


def test_a_power_up_does_not_outlive_its_round():
    match = court(
        GOAL, power_up("paddle_speed", 2), power_up("ball_speed", 0.5, name="other"), **RETURN
    )
    play(match, 3)
    match.step({"left": Command(y=1)})
    assert place(match, "left")[1] == approx(314)
    throw(match, 20, 100, -6000, 0)
    match.step()
    match.step({"left": Command(y=1)})
    assert place(match, "left")[1] == approx(321)
    assert match.component("ball", Velocity).tempo == 1


def test_a_power_up_taken_in_the_tick_of_a_goal_ends_with_it():
    match = court(GOAL, power_up("ball_speed", 2, x=50), "entities.left.position.y = 100", **RETURN)
    play(match, 2)
    assert (match.scores["right"], match.component("ball", Velocity).tempo) == (1, 1)


def test_a_paddle_that_grows_beside_a_wall_stays_out_of_it():
    match = court(box("shelf", 30, 360, 16, 20), power_up("paddle_size", 2), **RETURN)
    play(match, 4)
    assert (paddle_length(match), place(match, "left")) == (200, approx((30, 250)))


def test_a_paddle_that_grows_at_the_edge_stays_on_the_court():
    match = court(
        "entities.left.position.y = 550",
        power_up("paddle_size", 2, x=200).replace("y = 300", "y = 550"),
        ball=(100, 550),
        velocity=(-6000, 0),
    )
    play(match, 4)
    assert place(match, "left") == (30, 500)


def test_a_power_up_taken_before_any_touch_goes_to_nobody():
    match = court(power_up("paddle_size", 2, x=450), velocity=(600, 0))
    play(match, 10)
    assert (match.game.find("gem"), paddle_length(match)) == (None, 100)


def test_a_power_up_can_be_for_the_opponents():
    rival = box(
        "right", 770, 100, 10, 100, 'paddle_control = { seat = "right", axis = "y", speed = 1 }'
    )
    match = court(rival, power_up("paddle_size", 0.5, ', to = "opponents"'), **RETURN)
    play(match, 4)
    assert (paddle_length(match), match.component("right", Collider).stretch) == (100, 0.5)


def test_a_shield_lies_across_the_goal_of_whoever_took_it():
    shield = circle(
        "gem", 200, 300, 5, 'pickup = {}\nspawner = { on = "break", prefabs = "bar", at = "goal" }'
    )
    match = court(GOAL, "prefabs.bar.collider = { width = 4, height = 4 }", shield, **RETURN)
    play(match, 3)
    throw(match, 20, 100, -1200, 0)
    match.step()
    assert (place(match), match.scores["right"]) == (approx((18, 100)), 0)


SPARE = "prefabs.spare = { ball = {}, collider.radius = 3, lifetime.seconds = 1 }"


def spawner(settings):
    return f'entities.well = {{ position = {{ x = 400, y = 100 }}, spawner = {{ prefabs = "spare", {settings} }} }}'


def test_a_spawner_can_fill_the_court_before_the_first_tick():
    match = court(SPARE, spawner("count = 50, speed = [100, 200], angle = [0, 90]"))
    velocities = [velocity for _, (_, velocity) in match.query(Flight, Velocity)[1:]]
    assert len({(each.x, each.y) for each in velocities}) == 50
    assert all(
        each.x >= 0 and each.y >= 0 and 100**2 <= each.x**2 + each.y**2 <= 200**2
        for each in velocities
    )
    play(match, 61)
    assert len(match.query(Ball)) == 1


def test_a_timer_spawner_keeps_to_its_limit():
    match = court(SPARE, spawner('on = "timer", every = 0.1, limit = 3'))
    counts = {len(match.step()) + len(match.query(Ball)) for _ in range(200)}
    assert counts == {1, 2, 3, 4}


def test_a_runaway_spawner_stops_at_the_limit():
    match = court(
        'prefabs.spare.spawner = { prefabs = "spare", count = 40 }', spawner("count = 40")
    )
    play(match, 4)
    assert len(match.game) == 50_001


def test_gravity_pulls_and_a_standing_paddle_can_jump():
    jumper = '[entities.left]\ngravity = { y = -1200 }\npaddle_control = { axis = "x", jump = 600 }'
    match = court(jumper)
    play(match, 60)
    heights = [place(match, "left")[1]]
    for _ in range(58):
        match.step({"left": Command(action=True)})
        heights.append(place(match, "left")[1])
    assert heights[0] == 50
    assert max(heights) == approx(200, abs=6), "holding the button must not add a second jump"


def test_drag_slows_a_ball_to_its_least_speed():
    match = court("entities.ball.drag = { rate = 6, min_speed = 20 }", velocity=(100, 0))
    match.step()
    assert motion(match) == approx((90, 0))
    play(match, 60)
    assert motion(match) == approx((20, 0))


def test_a_path_goes_through_its_points_and_back():
    match = court(
        circle(
            "tram", 600, 100, 5, "path = { speed = 60, points = [{ x = 30 }, { x = 30, y = 40 }] }"
        )
    )
    stops = []
    for ticks in (30, 40, 50, 10):
        play(match, ticks)
        stops.append(place(match, "tram"))
    assert stops == [approx(each) for each in [(630, 100), (630, 140), (600, 100), (610, 100)]]


def test_a_heap_of_big_things_takes_memory_by_their_number_and_not_their_area():
    slab = "prefabs.spare = { collider = { width = 300, height = 300 }, pickup = {} }"
    match = court(slab, spawner("count = 2000"))
    match.step()
    assert sum(len(body.cells) for body in match.game.obstacles.by_entity.values()) < 100_000


def test_scattered_pick_ups_land_on_nothing_else_until_there_is_no_room():
    match = court(
        "[prefabs.coin]\ncollider = { radius = 10 }\npickup = {}",
        circle("post", 600, 100, 30),
        circle("hole", 660, 100, 25, 'portal = { to = "post" }'),
        "[entities.mint]\nposition = { x = 630, y = 100 }\n"
        'spawner = { prefabs = ["coin"], count = 500, spread = { x = 90, y = 50 } }',
    )
    discs = [(at, it.radius) for _, (at, it) in match.query(Position, Collider) if it.radius]
    assert 8 < len(discs) < 60
    for (one, radius), (other, other_radius) in combinations(discs, 2):
        assert hypot(one.x - other.x, one.y - other.y) >= radius + other_radius
