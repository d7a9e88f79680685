"""How rule lists, names, `becomes` and tracks are read from files and written back."""

import tomllib

import jsonschema
import pytest

from ecs_pong import Match, ModeError, load_mode
from ecs_pong.modes.writing.export import as_toml
from ecs_pong.modes.writing.schema import json_schema
from ecs_pong.sim.components import Becomes, Bounce, Points, Tags
from tests.support.courts import play

GATES = """\
extends = "versus"

[prefabs.post]
position = { x = 400, y = 400 }
collider = { radius = 30, meets = ["Ball"] }
bounce = { kick = 300 }

[prefabs.gold]
is = "post"
bounce = false
tags = { names = "shiny" }

[entities.gate]
is = "post"
becomes = [{ prefab = "gold", seconds = 1 }, { on = "timer", prefab = "gold", entity = "post" }]

[[entities.gate.points]]
amount = 2

[[entities.gate.points]]
on = "pass"
by = ["left", "shiny"]
amount = 3

[entities.left]
track = { around = { x = 200 }, arc = [-40, 40] }
"""


def amounts(mode):
    return [rule.amount for rule in mode.entities["gate"][Points].all()]


def digest(mode):
    match = Match(mode, 1, {"left": "hard", "right": "hard"})
    play(match, 700)
    return match.digest()


@pytest.fixture
def gates(write):
    return write("gates.toml", GATES)


def test_rules_may_be_listed_inline_or_as_tables(gates):
    mode = load_mode(gates)
    assert amounts(mode) == [2, 3]
    assert [rule.on for rule in mode.entities["gate"][Becomes].all()] == ["touch", "timer"]


@pytest.mark.parametrize(
    ("change", "expected"),
    [("[{ amount = 7 }, { amount = 8 }, { amount = 9 }]", [7, 8, 9]), ("{ amount = 7 }", [7])],
)
def test_a_list_of_rules_is_replaced_whole(gates, write, change, expected):
    child = write("child.toml", f'extends = "gates"\nentities.gate.points = {change}')
    assert amounts(load_mode(child)) == expected
    assert amounts(load_mode(gates, [f"entities.gate.points={change}"])) == expected


def test_false_removes_a_list_of_rules(gates):
    assert Points not in load_mode(gates, ["entities.gate.points=false"]).entities["gate"]


def test_what_a_prefab_has_as_false_is_lost_by_becoming_it(gates):
    assert load_mode(gates).takes_away["gold"] == (Bounce,)


def test_a_prefab_that_is_named_becomes_a_tag_of_all_that_build_on_it(gates):
    mode = load_mode(gates)
    assert mode.entities["gate"][Tags].names == ("post",)
    assert mode.prefabs["gold"][Tags].names == ("shiny", "post")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("amount = 2", "amuont = 2", ":18: entities.gate.points[0].amuont: unknown key; did you"),
        ("amount = 3", 'amount = "x"', ":23: entities.gate.points[1].amount: expected a whole"),
        ('"pass"', '"past"', ":21: entities.gate.points[1].on: expected one of"),
        ('"shiny"]', '"shinny"]', ":22: entities.gate.points[1].by: there is no entity, prefab or"),
        ('["Ball"]', '["bal"]', ":5: prefabs.post.collider.meets: there is no entity, prefab or"),
        ('entity = "post"', 'entity = "pots"', ":15: entities.gate.becomes[1].entity: there is no"),
        ('entity = "post"', 'entity = "ball", who = "owner"', "becomes[1].who: needs owner"),
        ('"gold", seconds', '"glod", seconds', "becomes[0].prefab: there is no prefab 'glod'; did"),
        ('on = "pass"', 'on = "break"', ":21: entities.gate.points[1].on: needs pickup or health"),
        ("becomes = [{", "becomes = [3, {", ":15: entities.gate.becomes[0]: expected a table"),
        ("around = { x = 200 }, ", "", ":26: entities.left.track: expected either points or"),
        ("[entities.left]", "[entities.top_wall]", "track needs paddle_control"),
        ("bounce = { kick = 300 }", "bounce = [{}, {}]", ":6: prefabs.post.bounce: expected a"),
    ],
)
def test_a_mistake_is_reported_at_its_own_line(write, old, new, message):
    with pytest.raises(ModeError) as raised:
        load_mode(write("gates.toml", GATES.replace(old, new)))
    assert message in str(raised.value)


def test_one_rule_of_a_list_cannot_be_set_by_its_number(gates):
    with pytest.raises(ModeError, match="a list is replaced whole"):
        load_mode(gates, ["entities.gate.points.1.amount=5"])


def test_what_is_shown_loads_again_and_plays_the_same(gates, write):
    mode = load_mode(gates)
    again = load_mode(write("again.toml", as_toml(mode)))
    assert (as_toml(again), digest(again)) == (as_toml(mode), digest(mode))


def test_a_new_file_made_from_it_plays_the_same(gates, cli, tmp_path):
    assert cli("new", tmp_path / "more" / "next.toml", "--from", gates)[0] == 0
    assert digest(load_mode(tmp_path / "more" / "next.toml")) == digest(load_mode(gates))


def test_the_schema_takes_lists_of_rules_and_of_nothing_else():
    jsonschema.validate(tomllib.loads(GATES), json_schema())
    for wrong in ({"points": []}, {"points": [{"on": "never"}]}, {"bounce": [{}]}):
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate({"entities": {"gate": wrong}}, json_schema())
