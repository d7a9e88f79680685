"""What makes handball, basketball, table tennis, bricks, and day and night what they are."""

from collections import Counter
from math import atan2, degrees
from pathlib import Path

import pytest

from ecs_pong import (
    AIControl,
    Broken,
    Collected,
    Collider,
    Command,
    Flight,
    Health,
    Held,
    LevelStarted,
    Match,
    MatchEnded,
    Missed,
    Owner,
    PaddleHit,
    Passed,
    Position,
    Scored,
    Served,
    Shot,
    Velocity,
    load_mode,
)
from ecs_pong.rl.seat import command_for
from tests.support.courts import motion, place, play, play_until, throw

PEOPLE = {"left": "human", "right": "human"}
PRESS = {"bottom": Command(action=True)}


def finished(name, seed, left, right):
    match = Match(load_mode(name), seed, {"left": left, "right": right})
    while not match.finished:
        match.step()
        assert match.tick < 36_000
    return match


@pytest.mark.parametrize("name", ["handball", "basketball", "tabletennis"])
@pytest.mark.parametrize(("weaker", "stronger"), [("human", "normal"), ("easy", "expert")])
def test_the_stronger_player_is_ahead_after_a_match_in_each_seat(name, weaker, stronger):
    one, other = finished(name, 1, weaker, stronger), finished(name, 2, stronger, weaker)
    first, second = one.games or one.scores, other.games or other.scores
    assert first["right"] + second["left"] > first["left"] + second["right"]


def who_is_up(match):
    return [seat for seat in PEOPLE if match.component(seat, Collider).meets is None]


@pytest.mark.parametrize("axis", ["x", "both"])
def test_in_handball_one_player_is_up_and_they_hit_by_turns(axis):
    free = [f'entities.{seat}.paddle_control.axis="{axis}"' for seat in PEOPLE]
    match = Match(load_mode("handball", free), 3, dict.fromkeys(PEOPLE, "hard"))
    last, hits = None, 0
    for _ in range(4000):
        assert len(who_is_up(match)) == 1
        for event in match.step():
            if isinstance(event, Passed):
                side = match.game.toucher(event.ball)
                assert side != last
                last, hits = side, hits + 1
            elif isinstance(event, Missed):
                last = None
    assert hits > 3 * sum(match.scores.values()) > 0


def test_in_handball_the_ball_passes_through_whoever_waits_and_the_other_loses_the_point():
    match = Match(load_mode("handball"), players=PEOPLE)
    throw(match, place(match, "right")[0], 60, 0, -300)
    assert not play(match, 20, of=PaddleHit)
    assert match.scores == {"left": 0, "right": 1}
    assert match.query(Held)[0][1][0].by == match.game.find("right")  # The winner serves.


def test_in_handball_a_hit_that_does_not_go_back_loses_the_point():
    match = Match(load_mode("handball"), players=PEOPLE)
    throw(match, 180, 36, 400, -60)
    play_until(match, PaddleHit)
    play_until(match, Missed)
    assert match.scores == {"left": 0, "right": 1}


@pytest.mark.parametrize(("x", "scorer"), [(50, "right"), (750, "left")])
def test_a_basket_from_above_scores_two_and_the_ball_plays_on(x, scorer):
    match = Match(load_mode("basketball"), players=PEOPLE)
    throw(match, x, 320, 0, -100)
    assert [(it.side, it.points) for it in play(match, 300, of=Scored)] == [(scorer, 2)]
    assert match.query(Flight)
    assert place(match)[1] < 230


@pytest.mark.parametrize("x", range(16, 130, 8))
@pytest.mark.parametrize("speed_x", [-200, 0, 200])
def test_no_ball_goes_up_through_a_basket(x, speed_x):
    match = Match(load_mode("basketball"), players=PEOPLE)
    throw(match, x, 200, speed_x, 800)
    for _ in range(12):
        _, below = place(match)
        match.step()
        across, above = place(match)
        assert not (below < 238 <= above and across < 104)


def test_a_player_who_lands_on_the_ball_springs_off_and_can_get_away():
    match = Match(load_mode("basketball"), players=PEOPLE)
    match.component("right", Position).jump_to(321, 60)
    throw(match, 289, 16, 300, 0)
    hits = play(match, 10, of=PaddleHit) + play(match, 30, {"right": Command(x=1)}, of=PaddleHit)
    assert place(match, "right")[0] > 480
    assert len(hits) < 8


def test_a_player_who_presses_the_ball_into_a_corner_overhead_still_comes_down():
    match = Match(load_mode("basketball"), players=PEOPLE)
    match.component("right", Position).jump_to(48, 176)
    throw(match, 16, 217, 300, -50)
    play(match, 90, {"right": Command(x=-1)})
    assert place(match, "right")[1] < 100


def test_the_computer_backs_off_from_a_ball_that_it_has_pinned_in_a_corner():
    match = Match(load_mode("basketball"), players={"left": "easy", "right": "human"})
    match.component("left", Position).jump_to(54, 48)
    memory = match.component("left", AIControl)
    memory.ball, memory.target_x, memory.target_y = match.game.find("ball"), 0, 36
    throw(match, 16, 15, -400, 440)
    assert any(place(match)[1] > 100 for _ in range(180) if match.step() is not None)


@pytest.mark.parametrize("level", ["follow", "dozy"])
def test_so_do_two_that_only_follow_the_ball(level):
    match = Match(load_mode("basketball"), players={"left": level, "right": level})
    match.component("left", Position).jump_to(63, 36)
    match.component("right", Position).jump_to(135, 36)
    throw(match, 16, 16, -400, 440)
    assert any(place(match)[1] > 100 for _ in range(180) if match.step() is not None)


def test_the_computer_sinks_most_open_shots():
    baskets = 0
    for x in range(250, 550, 30):
        match = Match(load_mode("basketball"), x, {"left": "human", "right": "expert"})
        match.component("left", Position).jump_to(40, 36)
        throw(match, x, 400, 0, 50)
        play_until(match, PaddleHit)
        play_until(match, Scored | PaddleHit)
        baskets += match.scores["right"] == 2
    assert baskets >= 7


def test_in_table_tennis_a_moving_bat_bends_the_ball_by_more_than_a_bat():
    match = Match(load_mode("tabletennis"), players=PEOPLE)
    throw(match, 70, 255, -740, 0)
    play_until(match, PaddleHit, {"left": Command(y=1)})
    (_, y), (_, speed_y) = place(match), motion(match)
    play(match, 45)
    assert y + speed_y * 0.75 - place(match)[1] > match.component("left", Collider).height


def test_in_bricks_the_ball_waits_on_the_paddle_for_the_button_or_eight_seconds():
    match = Match(load_mode("bricks"))
    play(match, 20, {"bottom": Command(x=1)})
    assert place(match)[0] == place(match, "bottom")[0] > 400
    assert play(match, 1, PRESS, of=Served)
    idle = Match(load_mode("bricks"))
    play_until(idle, Served)
    assert idle.tick == 8 * 60


def give(match, prefab):
    match.game.build("gift", match.mode.prefabs[prefab], Position(*place(match, "bottom")))
    play_until(match, Collected, most=2)


@pytest.mark.parametrize("order", [1, -1])
def test_in_bricks_catch_laser_and_a_wider_paddle_work_together(order):
    match = Match(load_mode("bricks"))
    throw(match, 100, 200, 0, 1)
    for prefab in ("catch_drop", "wider", "laser_drop")[::order]:
        give(match, prefab)
    throw(match, 320 + 60, 60, 0, -300)  # Past the end of a paddle of the usual size.
    play(match, 20)
    assert match.query(Held)
    play(match, 1, PRESS)
    assert (len(match.query(Shot)), match.query(Held)) == (1, [])
    play_until(match, Broken, most=30)


def test_in_bricks_losing_the_ball_loses_the_laser():
    match = Match(load_mode("bricks"))
    give(match, "laser_drop")
    throw(match, 100, 60, 0, -300)
    play_until(match, Missed)
    play(match, 2, PRESS)
    assert not match.query(Shot)


def test_bricks_has_twelve_different_levels_and_each_can_be_cleared():
    match = Match(load_mode("bricks"), 1, {"bottom": "perfect"})
    drawings = match.mode.document["grids"]["wall"]["levels"]
    assert len(set(drawings)) == 12
    for _ in range(11):
        play_until(match, LevelStarted, most=5 * 60 * 60)
    play_until(match, MatchEnded, most=5 * 60 * 60)
    assert (match.winner, [it for _, (it,) in match.query(Health) if it.clears]) == ("bottom", [])


def test_in_bricks_the_ball_never_crosses_almost_level():
    match = Match(load_mode("bricks"))
    throw(match, 100, 150, 400, 3)
    play(match, 2)
    assert degrees(atan2(*reversed(motion(match)))) == pytest.approx(18)


def test_the_first_actions_of_bricks_are_those_of_solo():
    bricks, solo = Match(load_mode("bricks")), Match(load_mode("solo"))
    for action in range(3):
        assert command_for(bricks, "bottom", action) == command_for(solo, "bottom", action)


@pytest.mark.parametrize("seed", range(3))
def test_day_and_night_always_count_their_tiles_and_keep_their_balls_moving(seed):
    match = Match(load_mode(Path(__file__).parents[2] / "examples" / "daynight.toml"), seed)
    turned = Counter()
    for _ in range(3600):
        turned.update(match.name(it.by) for it in match.step() if isinstance(it, Broken))
        assert Counter(owner.side for _, (owner, _) in match.query(Owner, Health)) == match.scores
        for _, (position, _) in match.query(Position, Velocity):
            assert 0 < position.x < 480
            assert 0 < position.y < 360
    assert min(turned["sun"], turned["moon"]) > 40
