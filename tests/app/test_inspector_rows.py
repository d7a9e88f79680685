"""What the inspector lists and picks."""

import pytest

from ecs_pong import Match, load_mode
from ecs_pong.app.inspector.debugger import Debugger
from ecs_pong.session.session import Session
from ecs_pong.sim.components import Sprite
from tests.store.test_recordings import TURNING

pytestmark = pytest.mark.usefixtures("display")  # Its modules import Arcade.


def probing(write, ticks, more=""):
    debugger = Debugger(Session(Match(load_mode(write("mode.toml", TURNING + more)))), dict, int)
    for _ in range(ticks):
        debugger.run_tick()
    return debugger


def rows(debugger, name):
    from ecs_pong.app.inspector.lists import component_lines

    lines = component_lines(debugger, debugger.match.game.find(name), print, None, "")
    return [(line.text.strip(), line.value) for line in lines]


def test_a_click_picks_a_turned_thing_where_it_is_and_a_hollow_one_by_its_rim(write):
    from ecs_pong.app.inspector.overlay import entity_at

    debugger = probing(write, 50)  # The mill now stands upright.
    find = debugger.match.game.find
    assert entity_at(debugger, 120 + 280j, slack=1) == find("mill")
    assert entity_at(debugger, 156 + 257j, slack=1) is None
    assert entity_at(debugger, 918 + 240j, slack=4) == find("rim")


def test_a_thing_that_will_turn_back_lists_what_it_is_now(write):
    shown = rows(probing(write, 200), "mill")
    assert {("meets", "[]"), ("radius", "30"), ("Rotation", ""), ("Form", "")} <= set(shown)


def test_each_rule_of_a_list_has_its_own_rows(write):
    shown = rows(probing(write, 1, "points = [{ amount = 7 }, { amount = 8 }]"), "flipper")
    assert (
        shown.index(("amount", "7")) < shown.index(("Points 2", "")) < shown.index(("amount", "8"))
    )


def test_a_type_of_component_is_shown_by_its_name():
    from ecs_pong.app.inspector.lists import brief

    assert brief((Sprite, 1.5)) == "[Sprite, 1.5]"
