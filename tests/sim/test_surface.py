"""What a Python programmer would write in a plug-in or a bot. Both builds run all of this."""

import pickle

import esper
import numpy as np
import pytest

from ecs_pong import (
    TICK,
    Collider,
    Command,
    Match,
    Position,
    Score,
    Velocity,
    load_mode,
    strategy,
    system,
)
from ecs_pong.sim.schedule import SYSTEMS
from tests.support.courts import court, place, play


@pytest.fixture(autouse=True)
def unplug():
    systems = list(SYSTEMS)
    yield
    SYSTEMS[:] = systems


def test_a_plain_processor_is_a_plug_in_and_changes_components_through_esper():
    @system(before="Movement")
    class Lift(esper.Processor):
        def process(self, dt):
            for _, (_, velocity) in esper.get_components(Position, Velocity):
                velocity.y = 1 / dt

    match = court(velocity=(0, 0))
    play(match, 3)
    assert place(match) == (400, pytest.approx(303))


def test_an_entity_from_esper_joins_the_match():
    match = court()
    match.step()
    position = Position(100, 100)
    entity = esper.create_entity(position, Velocity(1 / TICK, 0))
    play(match, 5)
    assert position.x == pytest.approx(105)
    esper.delete_entity(entity)
    match.step()
    assert entity not in match.game


def test_an_absent_entity_has_no_components():
    game = (match := court()).game
    assert game.get(game.find("absent"), Position) is None
    assert game.get(np.int64(game.find("ball")), Position) is match.component("ball", Position)


def test_a_field_takes_any_value_that_means_the_same():
    match = Match(load_mode("ai"), np.int64(1))
    (score,), *_ = match.game.query(Score).values()
    collider = match.component("bottom", Collider)
    score.points, collider.meets = np.int64(3), ["ball"]
    match.step()
    assert (type(score.points), score.points, collider.meets) == (int, 3, ("ball",))
    assert pickle.loads(pickle.dumps(collider)) == collider


@pytest.mark.parametrize("points", ["3", 2.5, None])
def test_a_value_that_means_something_else_is_refused(points):
    match = Match(load_mode("ai"))
    (score,), *_ = match.game.query(Score).values()
    with pytest.raises(TypeError):
        score.points = points


def test_a_strategy_may_pass_a_number_as_a_flag_and_set_attributes_on_its_player():
    commands = []

    @strategy
    def counting(player):
        player.calls = getattr(player, "calls", 0) + 1
        commands.append(player.move_to(0, player.home.y, action=player.calls % 2))
        return commands[-1]

    match = Match(load_mode("ai", ["ai_levels.odd.strategy=counting"]), 1, {"top": "odd"})
    play(match, 4)
    assert all(isinstance(command, Command) for command in commands)
    assert [command.action for command in commands[:2]] == [True, False]
