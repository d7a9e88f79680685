"""Things that turn into prefabs, and back."""

import pickle

import pytest

from ecs_pong import (
    Bounce,
    Bounced,
    Collider,
    Command,
    Health,
    LevelStarted,
    Match,
    Missed,
    PaddleControl,
    PaddleHit,
    Rotation,
    Spawner,
)
from tests.support.courts import GOAL, box, court, motion, place, play, play_until, throw

PREFABS = """
[prefabs]
short = { collider = { width = 10, height = 40 } }
long = { collider = { width = 10, height = 200 } }
sticky = { bounce = { kind = "catch" } }
ghost = { collider = { width = 10, height = 100, meets = [] } }
frozen = { paddle_control = false }
"""


def changing(*rules, more=""):
    """Each rule turns `left` into a prefab once: (when, prefab, for how many seconds)."""
    clocks = [
        f"""[entities.clock{number}]
        lifetime.seconds = {when + 0.05}
        becomes = {{ on = "timer", every = {when}, entity = "left", prefab = "{prefab}"
        {f", seconds = {seconds}" if seconds else ""} }}""".replace('"\n        ', '"')
        for number, (when, prefab, seconds) in enumerate(rules)
    ]
    return court(PREFABS, *clocks, more)


def height(match, name="left"):
    return match.component(name, Collider).height


def each_second(match, look, seconds):
    """What it sees half way through each."""
    play(match, 30)
    return [(look(match), play(match, 60))[0] for _ in range(seconds)]


@pytest.mark.parametrize(
    ("rules", "heights"),
    [
        pytest.param([(1, "short", 0)], [100, 40, 40, 40, 40, 40], id="for good"),
        pytest.param([(1, "short", 2)], [100, 40, 40, 100, 100, 100], id="for a time"),
        pytest.param([(1, "short", 4), (2, "long", 1)], [100, 40, 200, 40, 40, 100], id="nested"),
        pytest.param([(1, "short", 2), (2, "long", 2)], [100, 40, 200, 200, 100, 100], id="lapped"),
        pytest.param([(1, "short", 2), (2, "short", 2)], [100, 40, 40, 40, 100, 100], id="renewed"),
        pytest.param([(1, "short", 4), (2, "short", 1)], [100, 40, 40, 100, 100, 100], id="afresh"),
        pytest.param([(1, "short", 2), (2, "long", 0)], [100, 40, 200, 200, 200, 200], id="kept"),
        pytest.param([(1, "short", 0), (2, "long", 1)], [100, 40, 200, 40, 40, 40], id="on top"),
    ],
)
def test_changes_to_one_component(rules, heights):
    assert each_second(changing(*rules), height, 6) == heights


def test_changes_to_different_components_are_in_force_together():
    def look(match):
        return height(match), match.game.get(match.game.find("left"), Bounce) is not None

    assert each_second(changing((1, "short", 2), (2, "sticky", 2)), look, 5) == [
        (100, False),
        (40, False),
        (40, True),
        (100, True),
        (100, False),
    ]


def test_a_restore_at_any_moment_gives_the_same_digests():
    match = changing((0.2, "short", 0.5), (0.4, "long", 0.6), (0.5, "sticky", 0.2))
    history = [(match.snapshot(), match.digest(), match.step()) for _ in range(80)]
    digests = [digest for _, digest, _ in history]
    for start in range(0, 80, 7):
        for target in (match, Match(match.mode)):
            target.restore(pickle.loads(pickle.dumps(history[start][0])))
            assert [(target.digest(), target.step())[0] for _ in digests[start:]] == digests[start:]


def test_the_digest_knows_when_a_thing_will_turn_back():
    sooner, later = changing((0.1, "short", 1)), changing((0.1, "short", 2))
    play(sooner, 30), play(later, 30)
    assert sooner.digest() != later.digest()


@pytest.mark.parametrize(("outlasts", "after"), [("false", 100), ("true", 40)])
def test_a_goal_ends_a_timed_change_unless_it_outlasts_one(outlasts, after):
    rule = f'on = "start", prefab = "short", seconds = 9, outlasts_goal = {outlasts}'
    match = court(PREFABS, GOAL, f"entities.left.becomes = {{ {rule} }}", velocity=(-600, 300))
    play_until(match, Missed)
    play(match, 2)
    assert height(match) == after


def test_a_new_level_ends_a_timed_change():
    level = """
    prefabs.brick = { collider = { width = 20, height = 20 }, health = {} }
    entities.left.becomes = { on = "start", prefab = "short", seconds = 9 }
    [grids.wall]
    position = { x = 500, y = 300 }
    cell = { width = 20, height = 20 }
    key = { b = "brick" }
    levels = ["b"]
    """
    match = court(PREFABS, level, velocity=(600, 0))
    play(match, 2)
    assert height(match) == 40
    play_until(match, LevelStarted)
    assert height(match) == 100


def test_a_power_up_that_ends_during_a_change_stays_ended():
    gift = 'entities.left.grant = { on = "start", stat = "paddle_size", factor = 2, seconds = 2 }'
    match = changing((1, "short", 2), more=gift)
    lengths = each_second(match, lambda it: it.component("left", Collider).shape().extent()[1], 4)
    assert lengths == [100, 40, 20, 50]


def test_turning_back_does_not_start_old_rules_again():
    rules = """
    prefabs.idle.points = { on = "serve" }
    entities.left = { score = {}, points = { on = "start", to = "owner" } }
    """
    match = changing((1, "idle", 1), more=rules)
    play(match, 200)
    assert match.scores == {"left": 1}


def test_a_paddle_keeps_its_seat_and_score():
    slow = """
    entities.left.score.points = 4
    prefabs.slow = { score = {}, paddle_control = { seat = "any", axis = "y", speed = 60 } }
    """
    match = changing((0.1, "slow", 0), more=slow)
    play(match, 10)
    play(match, 60, {"left": Command(y=1)})
    assert (place(match, "left"), match.scores) == ((30, 360), {"left": 4})


def test_a_paddle_that_loses_its_control_stops_until_it_has_it_back():
    match = changing((0.1, "frozen", 1))
    play(match, 60, {"left": Command(y=1)})
    assert place(match, "left")[1] == 300 + 6 * 7
    play(match, 10, {"left": Command(y=1)})
    assert match.component("left", PaddleControl).seat == "left"
    assert place(match, "left")[1] == 300 + 10 * 7


def test_balls_and_paddles_pass_through_a_paddle_that_meets_nothing():
    other = box(
        "other", 30, 450, 10, 100, 'paddle_control = { seat = "b", axis = "y", speed = 60 }'
    )
    match = changing((0.1, "ghost", 0), more=other)
    throw(match, 200, 300, -600, 0)
    assert not play(match, 18, of=PaddleHit)
    play(match, 30, {"left": Command(y=1)})
    play(match, 10, {"b": Command(y=1)})
    assert (place(match, "left")[1], place(match, "other")[1]) == (510, 460)


def test_entity_changes_all_that_are_made_from_a_prefab_but_not_the_broken_one():
    post = """
    [prefabs.post]
    health = {}
    becomes = { on = "break", entity = "post", prefab = "short" }
    """
    posts = [box(name, 500, y, 10, 60, 'is = "post"') for name, y in (("a", 300), ("b", 100))]
    match = court(PREFABS, post, *posts, velocity=(600, 0))
    play(match, 15)
    assert (match.game.find("a"), height(match, "b")) == (None, 40)


def test_a_thing_that_changes_as_it_breaks_comes_back_whole():
    rules = 'health.hits = 2\nbecomes = { on = "break", prefab = "ghost", seconds = 1 }'
    match = court(PREFABS, box("it", 500, 300, 10, 60, rules))
    bounces = []
    for _ in range(3):
        throw(match, 450, 300, 600, 0)
        bounces.append(len(play(match, 8, of=Bounced)))
    play(match, 60)
    assert (bounces, match.component("it", Health).damage) == ([1, 1, 0], 0)


def test_a_thing_that_changes_at_each_touch_still_breaks():
    rules = 'health.hits = 2\nbecomes = { prefab = "long", seconds = 0.05 }'
    match = court(PREFABS, box("it", 500, 300, 10, 60, rules))
    for _ in range(2):
        throw(match, 450, 300, 600, 0)
        play(match, 15)
    assert match.game.find("it") is None


def test_the_ball_can_change_and_flies_on():
    gate = 'becomes = { on = "pass", who = "ball", prefab = "big" }'
    changes = box("it", 500, 300, 10, 60, gate), "entities.it.collider.meets = []"
    match = court("prefabs.big.collider.radius = 20", *changes, velocity=(600, 0))
    play(match, 15)
    assert (match.component("ball", Collider).radius, motion(match)) == (20, (600, 0))


def test_false_in_the_prefab_takes_a_component_away_for_the_time():
    rules = """
    prefabs.token.position = { x = 0, y = 0 }
    prefabs.unarmed.spawner = false
    entities.left.spawner = { on = "action", prefabs = ["token"] }
    """
    match = changing((1, "unarmed", 1), more=rules)
    assert each_second(match, lambda it: len(it.query(Spawner)), 3) == [1, 0, 1]


def test_a_thing_that_loses_its_rotor_stands_still_at_the_angle_that_it_had():
    vane = 'rotor = { speed = 90 }\nbecomes = { on = "timer", every = 0.5, prefab = "still" }'
    match = court("[prefabs.still]\nrotor = false", box("vane", 600, 100, 80, 10, vane))
    play(match, 40)
    turn = match.component("vane", Rotation)
    assert (turn.from_x, turn.from_y) == (turn.x, turn.y) == pytest.approx((0.5**0.5, 0.5**0.5))


def test_a_thing_loses_what_cannot_be_beside_its_new_components_and_gets_it_back():
    pebble = "prefabs.pebble = { ball = {}, collider = { radius = 4 } }"
    rule = 'entities.left.becomes = { on = "start", prefab = "pebble", seconds = 0.5 }'
    match = court(pebble, rule)
    play(match, 2)
    assert not match.query(PaddleControl)
    play(match, 40)
    assert len(match.query(PaddleControl)) == 1
