"""Every kind of rule has the same triggers."""

import pytest

from ecs_pong import Collider, Command, Missed, Scored, Served
from ecs_pong.sim.components import Boost, Identity
from tests.support.courts import box, circle, court, motion, play, play_until, throw

SIDES = """
[entities.left]
score = {}
lives = { count = 5 }

[entities.right]
position = { x = 770, y = 300 }
collider = { width = 10, height = 100 }
paddle_control = { seat = "right", axis = "y", speed = 420 }
score = {}
"""
PRIZES = """
[prefabs.token]
position = { x = 0, y = 0 }

[prefabs.short]
collider = { width = 10, height = 40 }
"""
OWN = 'owner = { side = "left" }\n'
PIT = box("pit", 500, 300, 10, 60, "goal = {}\n")
PRESS = {"left": Command(action=True)}

SOLID = box("it", 500, 300, 10, 60, OWN)
ASIDE = box("it", 500, 100, 10, 60, OWN)
SCENES = {  # In each, the trigger fires once in the first 30 ticks.
    "touch": [SOLID],
    "pass": [SOLID, "entities.it.collider.meets = []"],
    "break": [SOLID + "health = {}"],
    "last_ball": [SOLID + "goal = {}"],
    "start": [ASIDE],
    "timer": [ASIDE],
    "serve": [ASIDE, "[entities.ball]\nvelocity = false\nserve = { speed = 50, delay = 0.2 }"],
    "goal": [ASIDE, PIT],
    "out": [ASIDE, PIT + OWN + "penalty = { amount = 5 }"],
    "action": [ASIDE],
}
RULES = {  # Each with a count of the times that it has fired.
    "points": ('to = "owner"', lambda match: match.scores["left"]),
    "penalty": ('to = "opponents"', lambda match: 9 - match.lives["right"]),
    "spawner": ('prefabs = ["token"]', lambda match: tokens(match)),
    "grant": ('stat = "ball_speed", factor = 1.01', lambda match: boosts(match)),
    "becomes": (
        'entity = "right", prefab = "short"',
        lambda match: int(match.component("right", Collider).height == 40),
    ),
}


def tokens(match):
    return sum(who.name.startswith("token") for _, (who,) in match.query(Identity))


def boosts(match):
    """Those that have ever been made, since a goal ends them at once."""
    made = match.game.next_entity - 1 - len(match.mode.entities) - 1
    assert len(match.query(Boost)) <= made
    return made


def ruled(*changes):
    return court(SIDES, PRIZES, "entities.ball.velocity = { x = 600 }", *changes)


@pytest.mark.parametrize("kind", RULES)
@pytest.mark.parametrize("trigger", SCENES)
def test_each_trigger_fires_each_kind_of_rule_once(trigger, kind):
    settings, count = RULES[kind]
    rule = f'entities.it.{kind} = {{ on = "{trigger}", every = 0.4, {settings} }}'
    match = ruled(*SCENES[trigger], "entities.right.lives.count = 9", rule)
    play(match, 5)
    assert count(match) == (trigger == "start")
    play(match, 25, PRESS)
    assert count(match) == 1


def test_each_rule_of_a_list_has_its_own_trigger():
    rules = """points = [
        { to = "owner" },
        { on = "break", to = "owner", amount = 10 },
        { on = "break", to = "opponents", amount = -3 },
    ]"""
    match = ruled(SOLID + "health = { hits = 2 }\n" + rules)
    play(match, 15)
    assert match.scores == {"left": 1, "right": 0}
    throw(match, 400, 300, 600, 0)
    play(match, 15)
    assert match.scores == {"left": 12, "right": -3}


def test_a_timer_fires_again_and_again():
    match = ruled(ASIDE + 'points = { on = "timer", every = 0.5, to = "owner" }')
    assert [match.tick for _ in range(95) if play(match, 1, of=Scored)] == [30, 60, 90]


@pytest.mark.parametrize(
    ("by", "points"),
    [('"ball"', 1), ('"marble"', 1), ('"left"', 1), ('"right"', 0), ('["roof", "marble"]', 1)],
)
def test_by_names_an_entity_a_prefab_or_the_side_that_last_hit(by, points):
    marble = '[prefabs.marble]\nball = {}\n[entities.ball]\nis = "marble"'
    match = ruled(marble, SOLID + f'points = {{ to = "owner", by = {by} }}')
    throw(match, 100, 300, -900, 0)
    play(match, 45)
    assert match.scores["left"] == points


def test_a_rule_on_a_ball_names_what_it_must_meet():
    match = ruled(SOLID, '[entities.ball]\npoints = { by = "it", amount = 7 }')
    throw(match, 100, 300, -900, 0)
    play(match, 45)
    assert match.scores == {"left": 7, "right": 0}


def test_a_held_button_fires_once_and_a_rivals_not_at_all():
    match = ruled(ASIDE + 'points = { on = "action", to = "owner" }')
    play(match, 20, PRESS)
    play(match, 20, {"right": Command(action=True)})
    assert match.scores["left"] == 1
    play(match, 1, PRESS)
    assert match.scores["left"] == 2


def test_a_thing_with_no_owner_answers_to_anyones_button():
    match = ruled('[entities.buzzer]\npoints = { on = "action" }')
    play(match, 1, {"right": Command(action=True)})
    assert match.scores == {"left": 0, "right": 1}


def test_goal_can_be_limited_to_one_goal():
    rule = 'points = { on = "goal", by = "other", to = "owner" }'
    match = ruled(PIT, box("other", 200, 500, 10, 60, "goal = {}"), ASIDE + rule)
    play_until(match, Missed)
    assert match.scores["left"] == 0
    throw(match, 300, 500, -600, 0)
    play_until(match, Missed)
    assert match.scores["left"] == 1


def test_last_ball_waits_for_the_last():
    second = circle("second", 100, 310, 5, "ball = {}\nvelocity = { x = 600 }")
    match = ruled(second, PIT + OWN + 'penalty = { on = "last_ball" }')
    play_until(match, Missed)
    assert match.lives["left"] == 5
    play_until(match, Missed)
    assert match.lives["left"] == 4


@pytest.mark.parametrize(("one_way", "points"), [("right", 1), ("left", 0)])
def test_a_one_way_gate_counts_only_its_own_way_at_any_speed(one_way, points):
    rules = f'bounce.one_way = "{one_way}"\npoints = {{ on = "pass", to = "owner" }}'
    match = ruled(SOLID + rules, "entities.it.collider.meets = []")
    throw(match, 400, 300, 15_000, 0)
    play(match, 1)
    assert match.scores["left"] == points


@pytest.mark.parametrize("seed", range(6))
def test_whoever_a_goal_with_no_owner_costs_is_served_to(seed):
    rules = """
    entities.right.points = { on = "goal", to = "opponents" }
    entities.ball.serve = { speed = 100, toward = "loser" }
    """
    match = court(SIDES, PIT, rules, velocity=(600, 0), seed=seed)
    play_until(match, Served)
    play(match, 10)
    assert match.scores == {"left": 1, "right": 0}
    assert motion(match)[0] > 0


def test_a_rule_that_rewards_a_side_for_a_goal_does_not_make_it_the_loser():
    rules = 'entities.right.points = { on = "goal", to = "owner" }'
    match = court(SIDES, PIT, rules, velocity=(600, 0))
    play(match, 60)
    assert (match.scores["right"], match.game.progress.loser) == (1, None)
