"""Systems and entities that a plug-in adds, and esper's part in running them."""

from copy import copy

import esper
import pytest
from pytest import approx

from ecs_pong import (
    TICK,
    Collider,
    Command,
    Drag,
    Flight,
    Gravity,
    Match,
    ModeError,
    PaddleControl,
    PaddleHit,
    Position,
    System,
    Velocity,
    component,
    load_mode,
    setting,
    state,
    system,
)
from ecs_pong.ecs.declare import COMPONENTS
from ecs_pong.session.session import Session
from ecs_pong.sim.ai.forecast import Forecaster
from ecs_pong.sim.schedule import SYSTEMS
from ecs_pong.sim.systems.gravity import GravitySystem
from ecs_pong.sim.systems.movement import MovementSystem
from tests.support.courts import box, circle, court, motion, place, play, play_until

EXACT = "[ai_levels.exact]\nreaction = 0.25"


@pytest.fixture(autouse=True)
def unplug():
    systems, components = list(SYSTEMS), dict(COMPONENTS)
    yield
    SYSTEMS[:] = systems
    COMPONENTS.clear()
    COMPONENTS.update(components)


def test_esper_runs_the_tick_with_only_the_systems_that_are_needed(monkeypatch):
    session = Session(match := court(velocity=(60, 0)))
    session.tick({})
    assert esper.get_processor(MovementSystem) and not esper.get_processor(GravitySystem)
    monkeypatch.setattr(esper, "process", lambda: None)
    session.tick({})
    assert place(match) == (401, 300)


def test_a_component_that_is_added_between_ticks_brings_its_system():
    match = court()
    match.step()
    match.game.add(match.game.find("ball"), Gravity(y=-60))
    match.step()
    assert motion(match) == (0, -1)


@pytest.mark.parametrize(("where", "speed"), [("Input", -2), ("Movement", -1)])
def test_a_component_that_a_plug_in_adds_counts_from_the_next_system(where, speed):
    ticks = []

    @system(before=where)
    class Dropper(System):
        def process(self):
            ticks.append(self.game.progress.tick)
            if ticks[-1] == 2:
                self.game.add(self.game.find("ball"), Gravity(y=-60))

    match = court()
    play(match, 3)
    assert (motion(match), ticks) == ((0, speed), [1, 2, 3])


def test_a_plug_in_is_skipped_without_what_it_needs_or_events_to_react_to():
    ticks = []

    @system(after="Rally")
    class Listener(System):
        needs, reacts = Drag, True

        def process(self):
            ticks.append(self.game.progress.tick)

    match = court("entities.ball.drag.rate = 0", ball=(400, 580), velocity=(0, 600))
    play(match, 5)
    match.game.remove(match.game.find("ball"), Drag)
    assert play(match, 80)
    assert ticks == [2]


def test_a_resized_collider_counts_from_the_next_system():
    @system(after="Movement")
    class Grower(System):
        def process(self):
            self.game.get(self.game.find("wall"), Collider).width = 20 * self.game.progress.tick

    match = court(box("wall", 440, 300, 1, 100), velocity=(600, 0))
    play(match, 2)
    assert motion(match) == (-600, 0)


@pytest.mark.parametrize("at_once", [True, False])
def test_a_paddle_that_a_plug_in_makes_is_whole(at_once):
    match = court(ball=(650, 500), velocity=(30, 0))
    parts = PaddleControl("left", "y", 600), Collider(width=10, height=100), Position(700, 300)
    paddle = match.game.create(*parts[: 3 if at_once else 1])
    for part in () if at_once else parts[1:]:
        match.game.add(paddle, part)
    match.game.delete(match.game.find("roof"))
    hit = play_until(match, PaddleHit, {"left": Command(y=1)}, most=200)
    assert (hit.entity, hit.side, place(match, match.name(paddle))) == (paddle, "left", (700, 550))


def test_a_plug_ins_component_declares_what_it_requires_and_brings():
    @component(requires=[Collider], brings=[Velocity])
    class Drifting:
        pass

    match = court(box("raft", 100, 100, 9, 9, "drifting = {}"))
    assert motion(match, "raft") == (0, 0)
    with pytest.raises(ModeError, match="drifting needs collider on the same entity"):
        court("entities.raft = { position = { x = 1, y = 1 }, drifting = {} }")


def test_a_plug_ins_list_is_restored_and_never_shared():
    @component
    class Log:
        lines: list[int] = state([])

    match = court("entities.ball.log = {}")
    saved = match.snapshot()
    for _ in range(2):
        match.component("ball", Log).lines.append(1)
        match.restore(saved)
        assert match.component("ball", Log).lines == []


def blow(on):
    @component
    class Gust:
        strength: float = setting("Units a second, each second.", 300.0)

    @system(before="Movement")
    class GustSystem(System):
        needs = Gust

        def process(self):
            way = 1 if self.game.progress.tick // 40 % 2 else -1
            for (gust,) in self.game.query(Gust).values():
                for _, velocity in self.game.query(Flight, Velocity).values():
                    velocity.y += way * gust.strength * TICK

    return f"entities.{on}.gust = {{}}"


@pytest.mark.parametrize(
    "rules",
    [
        lambda: "",
        lambda: "entities.ball.gravity.y = -400",
        lambda: "entities.ball.drag = { rate = 0.4, min_speed = 250 }",
        lambda: box("ramp", 500, 560, 200, 10, 'bounce.kind = "aimed"'),
        lambda: (
            circle("way", 470, 500, 30, 'portal.to = "exit"')
            + "\n[entities.exit]\nposition = { x = 200, y = 300 }"
        ),
        lambda: blow("ball"),
        lambda: blow("roof"),
    ],
    ids=["plain", "gravity", "drag", "aimed", "portal", "wind on the ball", "wind elsewhere"],
)
def test_a_forecast_is_what_then_happens(rules):
    match = court(rules(), velocity=(120, 400))
    digest = match.digest()
    match.game.progress.tick += 1  # As the computer sees it, in the tick that is about to be moved.
    legs = list(Forecaster(match.game).path(match.game.find("ball")))
    match.game.progress.tick -= 1
    assert match.digest() == digest
    for ticks in (50, 150):
        play(match, ticks - match.tick)
        leg = next(leg for leg in legs if leg.starts + leg.lasts >= ticks * TICK - 1e-9)
        share = (ticks * TICK - leg.starts) / leg.lasts
        assert place(match) == approx((leg.x + leg.dx * share, leg.y + leg.dy * share), abs=1e-6)


def test_the_computer_allows_for_a_plug_ins_wind():
    match = court(
        EXACT, blow("ball"), ball=(640, 450), velocity=(-300, 0), players={"left": "exact"}
    )
    hit = play_until(match, PaddleHit, most=200)
    assert place(match, "left")[1] == approx(hit.y, abs=1)


def test_a_plug_in_that_only_applies_rules_runs_once_a_tick():
    ticks = []

    @system(after="Scoring")
    class Counter(System):
        def process(self):
            ticks.append(self.game.progress.tick)

    play(Match(load_mode("volleyball")), 200)
    assert ticks == list(range(1, 201))


def test_a_forecast_owes_nothing_to_those_before_it():
    def ball(name, x, force):
        moving = "ball = {}\nvelocity = { x = 90, y = 200 }\n"
        return circle(name, x, 200, 5, moving + force)

    match = court(ball("falling", 200, "gravity = {}"), ball("slowing", 600, "drag.rate = 0.5"))
    game, used = match.game, Forecaster(match.game)

    def check(name):
        twin = copy(match)
        paths = [it.path(game.find(name), horizon=1.0) for it in (used, Forecaster(twin.game))]
        ours, fresh = ([(leg.x, leg.y) for leg in path] for path in paths)
        assert ours == fresh

    for name in ("falling", "falling", "slowing", "falling"):
        check(name)
        play(match, 7)
    game.add(game.find("falling"), Drag(2.0))
    game.remove(game.find("falling"), Gravity)
    check("falling")
