import gc
import os
import subprocess
import sys
from copy import deepcopy

import esper
import pytest

from ecs_pong import (
    Ball,
    Broken,
    Collider,
    Command,
    Health,
    Match,
    PaddleControl,
    Position,
    Score,
    Served,
    Velocity,
    load_mode,
)
from ecs_pong.session.history import History
from ecs_pong.sim.match import SeatError
from tests.support.courts import place, play, play_until


def test_commands_are_clamped_and_come_in_steps():
    assert Command(x=7, y=-0.5) == (1.0, -64 / 127, False)
    with pytest.raises(ValueError, match="nan"):
        Command(x=float("nan"))


def test_a_human_seat_with_no_command_rests():
    match = Match(load_mode("solo"))
    match.step({"bottom": Command(x=1)})
    play(match, 5)
    assert place(match, "bottom") == (330, 7.5)


def test_queries_list_entities_in_order_of_creation():
    match = Match(load_mode("ai"))
    assert [match.name(entity) for entity, _ in match.query(Position, Velocity)] == [
        "ball",
        "bottom",
        "top",
    ]
    match.query(Score)
    match.game.add(match.game.find("ball"), Score())
    assert [match.name(entity) for entity, _ in match.query(Score)] == ["ball", "bottom", "top"]


def test_mistyped_names_are_met_with_the_nearest():
    mode = load_mode("ai")
    with pytest.raises(SeatError, match="did you mean 'top'"):
        Match(mode, players={"tpo": "human"})
    with pytest.raises(SeatError, match="did you mean 'perfect'"):
        Match(mode, players={"top": "prefect"})
    with pytest.raises(SeatError, match="did you mean 'bottom'"):
        Match(mode).step({"botom": Command()})
    with pytest.raises(KeyError, match="did you mean 'ball'"):
        Match(mode).component("bal", Position)


def test_a_mode_or_a_player_of_the_wrong_type_is_refused_plainly():
    with pytest.raises(TypeError, match="load_mode"):
        Match("ai")
    with pytest.raises(SeatError, match="there is no player None"):
        Match(load_mode("ai"), players={"top": None})


def test_a_bot_takes_a_seat():
    match = Match(load_mode("ai"), players={"top": lambda match, seat: Command(x=-(seat == "top"))})
    play(match, 3)
    assert place(match, "top") == (290, 472.5)


def test_changing_one_match_changes_neither_its_mode_nor_another():
    mode = load_mode("ai")
    Match(mode).component("bottom", PaddleControl).speed = 1
    assert Match(mode).component("bottom", PaddleControl).speed == 600


def test_several_matches_can_be_stepped_in_any_order():
    def fresh():
        return [Match(load_mode(name), 4) for name in ("chaos", "bricks", "chaos")]

    apart, together = fresh(), fresh()
    for match in apart:
        play(match, 600)
    for _ in range(600):
        for match in together:
            match.step()
    assert [each.digest() for each in apart] == [each.digest() for each in together]


def test_a_dropped_match_leaves_no_esper_world():
    gc.collect()
    before = set(esper.list_worlds())
    matches = [Match(load_mode("chaos")) for _ in range(5)]
    assert len(set(esper.list_worlds()) - before) == 5
    del matches
    gc.collect()
    assert set(esper.list_worlds()) <= before


def test_the_digest_covers_the_rules_and_nothing_that_is_only_drawn():
    def digest(*changes, seed=0):
        return Match(load_mode("ai", changes), seed).digest()

    assert digest() == digest("entities.ball.sprite.color=red", "title=Other")
    assert digest() == digest("entities.net.position.y=100", "entities.top_score=false")
    assert len({digest(), digest(seed=1), digest("entities.ball.ball.max_speed=901")}) == 3


def test_another_process_with_another_hash_seed_gets_the_same_digests():
    script = (
        "from ecs_pong import *\n"
        "m = Match(load_mode('chaos'), 9, {'left': 'hard'})\n"
        "for _ in range(1500): m.step(); print(m.digest())"
    )
    match = Match(load_mode("chaos"), 9, {"left": "hard"})
    here = [match.digest() for _ in range(1500) if match.step() is not None]
    there = subprocess.check_output(
        [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": "123"}, text=True
    )
    assert there.split() == here


def test_a_tick_taken_a_system_at_a_time_is_the_same_tick():
    whole, parted = (Match(load_mode("chaos"), 1) for _ in range(2))
    play(whole, 400)
    for _ in range(400):
        titles = [system.title() for system in parted.step_slowly()]
    assert titles[:4] == ["Boosting", "AI", "Input", "Serve"]
    assert whole.digest() == parted.digest()


def test_components_stay_live_across_a_restore():
    match = Match(load_mode("ai"))
    saved, ball = match.snapshot(), match.component("ball", Ball)
    ball.max_speed = 1
    match.restore(saved)
    assert ball is match.component("ball", Ball)
    assert ball.max_speed == 900


def test_a_copy_of_a_match_goes_its_own_way():
    match = Match(load_mode("ai"), 3)
    play(match, 150)
    before, twin = match.digest(), deepcopy(match)
    play(twin, 50)
    assert match.digest() == before
    play(match, 50)
    assert match.digest() == twin.digest()


def test_a_paddle_that_is_left_inside_a_wall_is_restored_exactly():
    post = "entities.post={position={x=330,y=97},collider={width=60,height=200}}"
    match = Match(load_mode("solo", [post]))
    play(match, 8, {"bottom": Command(x=1)})
    twin = deepcopy(match)
    assert play(match, 2) == play(twin, 2)
    assert match.digest() == twin.digest()


def test_a_new_limit_on_a_resting_paddle_counts_from_the_next_tick():
    match = Match(load_mode("solo"))
    play(match, 10, {"bottom": Command(x=1)})
    play(match, 2)
    match.component("bottom", PaddleControl).reach = 10
    match.step()
    assert place(match, "bottom")[0] == 330


def test_a_command_that_is_given_beats_the_computer():
    match = Match(load_mode("ai"))
    match.step({"top": Command()._replace(x=5)})
    assert place(match, "top")[0] == 330


def test_a_snapshot_of_another_mode_is_refused():
    with pytest.raises(ValueError, match="another mode"):
        Match(load_mode("ai")).restore(Match(load_mode("solo")).snapshot())


def test_history_goes_back_through_the_last_ten_seconds_and_no_further_than_it_must():
    match = Match(load_mode("chaos"), 2)
    history, digests = History(match), {}
    for tick in range(1, 1500):
        match.step({"left": Command(y=(tick // 40 % 3) - 1)})
        history.note_tick()
        digests[tick] = match.digest()
    for tick in (1498, 1497, 1200, 899):
        history.rewind(tick)
        assert (match.tick, match.digest()) == (tick, digests[tick])
    history.rewind(0)
    assert match.tick == 600


def test_a_restore_touches_only_what_differs():
    match = Match(load_mode("bricks"), 1, {"bottom": "perfect"})
    play_until(match, Served)
    saved, digest = match.snapshot(), match.digest()
    broken = play_until(match, Broken).entity
    changed = match.game.changes.watch()
    match.restore(saved)
    bricks = {entity for entity, _ in match.query(Health)}
    assert (changed & bricks, match.digest()) == ({broken}, digest)
    assert match.game.find(match.name(broken)) == broken


def test_a_restore_tells_apart_two_entities_that_have_had_the_same_number():
    match = Match(load_mode("solo"))
    before = match.snapshot()
    first = match.game.build("post", {Position: Position(1, 2), Collider: Collider(radius=3)})
    with_post = match.snapshot()
    match.restore(before)
    assert match.game.build("flag", {Position: Position(4, 5), Score: Score()}) == first
    match.restore(with_post)
    assert (match.game.find("flag"), place(match, "post")) == (None, (1, 2))
    assert (match.game.get(first, Score), match.component(first, Collider).radius) == (None, 3)


def test_a_whole_number_or_a_negative_zero_does_not_change_the_digest():
    one, other = Match(load_mode("solo")), Match(load_mode("solo"))
    one.component("ball", Position).x, other.component("ball", Position).x = 100, 100.0
    one.component("ball", Velocity).x = -0.0
    assert one.digest() == other.digest()


@pytest.mark.parametrize("ahead", [deepcopy, lambda match: match], ids=["copy", "in place"])
def test_bots_that_look_ahead_can_play_each_other_and_disturb_no_other_bot(ahead):
    asked = []

    def bot(match, seat):
        asked.append(seat)
        saved, future = match.snapshot(), ahead(match)
        play(future, 3, {seat: Command()})
        match.restore(saved)
        return Command(x=1)

    match = Match(load_mode("ai"), players={"bottom": bot, "top": bot})
    play(match, 5)
    assert (asked, match.tick) == (["bottom", "top"] * 5, 5)
    assert place(match, "top")[0] == place(match, "bottom")[0] == 370


def test_a_copy_that_no_bot_made_keeps_its_bots():
    match = Match(load_mode("ai"), players={"top": lambda match, seat: Command(x=match.tick % 2)})
    twin = deepcopy(match)
    assert play(match, 9) == play(twin, 9)
    assert place(twin, "top") == (360, 472.5)
