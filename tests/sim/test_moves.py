"""The smash and the dash."""

from math import atan2, degrees, hypot

import pytest

from ecs_pong import (
    Collider,
    Command,
    Dashed,
    Match,
    PaddleHit,
    Released,
    Served,
    Smashed,
    Whiffed,
    load_mode,
)
from ecs_pong.scene.builder import SceneBuilder
from tests.support.courts import box, court, motion, place, play, play_until

PRESS = {"left": Command(action=True)}
UP, UP_AND_PRESS = {"left": Command(y=1)}, {"left": Command(y=1, action=True)}
MOVES = """
[entities.left]
smash = { factor = 1.5, again = 1.2, early = 0.1, late = 0.05, freeze = 0.1, recovery = 0.5 }
dash = { distance = 120, seconds = 0.1, recovery = 0.5, slowed = 0.5 }
"""
RIVAL = box(
    "right", 770, 300, 10, 100, 'paddle_control = { seat = "right", axis = "y", speed = 420 }\n'
)
HIT = 30  # The tick on which the ball of `incoming` meets the paddle.


def incoming(*changes, y=300, drift=0):
    return court(MOVES, *changes, ball=(335, y), velocity=(-600, drift))


def press_on(match, tick, commands=PRESS, then=12):
    """The events from the press on."""
    play(match, tick - 1 - match.tick)
    return match.step(commands) + play(match, then)


def moves(events):
    return [type(each) for each in events if isinstance(each, Smashed | Whiffed | Dashed)]


def test_with_no_press_the_ball_comes_back_as_fast_as_it_came():
    match = incoming()
    play_until(match, PaddleHit)
    assert (match.tick, motion(match)) == (HIT, (600, 0))


@pytest.mark.parametrize("ticks_late", range(-9, 7))
def test_a_press_smashes_from_a_little_before_the_hit_until_just_after_it(ticks_late):
    match = incoming()
    happened = press_on(match, HIT + ticks_late, then=16)
    is_in_time = -6 <= ticks_late <= 3
    assert moves(happened) == [Smashed if is_in_time else Whiffed]
    assert motion(match) == pytest.approx((900 if is_in_time else 600, 0))


def test_a_smash_freezes_the_ball_and_the_paddle_whatever_is_pressed():
    match = incoming()
    press_on(match, HIT, then=0)
    before = place(match), place(match, "left")
    assert not play(match, 6, UP_AND_PRESS)
    assert (place(match), place(match, "left")) == before
    assert not play(match, 1, UP, of=Released)
    assert place(match)[0] == pytest.approx(before[0][0] + 15)


def test_holding_the_button_is_one_swing():
    assert moves(play(incoming(), 90, PRESS)) == [Whiffed]


def test_after_a_miss_the_button_does_nothing_for_a_moment():
    match = incoming()
    assert moves(press_on(match, 5)) == [Whiffed]
    assert moves(press_on(match, HIT)) == []
    assert moves(press_on(match, 45)) == [Whiffed]


def test_a_plain_return_takes_the_smash_out_of_the_ball():
    match = incoming(RIVAL)
    press_on(match, HIT)
    play_until(match, PaddleHit)
    assert motion(match) == pytest.approx((-600, 0))


def test_a_ball_that_is_smashed_back_is_faster_still_until_a_plain_return():
    match = incoming(RIVAL + "smash = { factor = 1.5, again = 1.2 }")
    press_on(match, HIT)
    play_until(match, PaddleHit)
    (back,) = play(match, 1, {"right": Command(action=True)}, of=Smashed)
    assert (back.side, back.is_return, back.speed) == ("right", True, pytest.approx(1080))
    play_until(match, PaddleHit)
    assert motion(match) == pytest.approx((600, 0))


def test_a_smash_two_hits_after_the_last_starts_afresh():
    match = incoming(RIVAL)
    press_on(match, HIT)
    play_until(match, PaddleHit)
    play_until(match, PaddleHit)
    (smash,) = play(match, 1, PRESS, of=Smashed)
    assert (smash.is_return, smash.speed) == (False, pytest.approx(900))


def test_no_smash_passes_its_factor_times_the_balls_top_speed():
    limit = "[entities.ball]\nball = { max_speed = 640 }"
    match = incoming(RIVAL + "smash = { factor = 1.5, again = 2 }", limit)
    press_on(match, HIT)
    play_until(match, PaddleHit)
    assert play(match, 1, {"right": Command(action=True)}, of=Smashed)[0].speed == 960


def test_steepest_flattens_a_smash():
    match = incoming("[entities.left]\nsmash = { steepest = 10 }", y=100, drift=400)
    press_on(match, HIT)
    x, y = motion(match)
    assert (degrees(atan2(y, x)), hypot(x, y)) == pytest.approx((10, 1.5 * hypot(600, 400)))


def test_a_press_on_the_move_with_the_ball_out_of_reach_lunges_and_then_slows():
    match = incoming(y=580)
    assert moves(press_on(match, 20, UP_AND_PRESS, then=5)) == [Dashed]
    assert place(match, "left")[1] == pytest.approx(420)
    play(match, 30, {"left": Command(y=-1)})
    assert place(match, "left")[1] == pytest.approx(420 - 105)
    play(match, 1, UP)
    assert motion(match, "left") == (0, 420)


@pytest.mark.parametrize(
    ("tick", "move"), [(HIT - 15, Whiffed), (HIT, Smashed), (HIT + 2, Smashed)]
)
def test_a_press_on_the_move_with_the_ball_in_reach_is_a_swing(tick, move):
    assert moves(press_on(incoming(), tick, UP_AND_PRESS)) == [move]


def test_a_dash_stops_at_a_wall():
    match = incoming("[entities.left]\nposition = { y = 500 }")
    press_on(match, 1, UP_AND_PRESS)
    assert place(match, "left")[1] == pytest.approx(550, abs=0.01)


@pytest.mark.parametrize(
    ("trigger", "tick", "commands"),
    [("smash", HIT, PRESS), ("whiff", 1, PRESS), ("dash", 1, UP_AND_PRESS)],
)
@pytest.mark.parametrize("on", ["smash", "whiff", "dash"])
def test_each_move_is_a_trigger(on, trigger, tick, commands):
    match = incoming(f'[entities.left]\nscore = {{}}\npoints = {{ on = "{on}" }}')
    press_on(match, tick, commands)
    assert match.scores["left"] == (on == trigger)


def test_the_press_that_serves_is_no_swing():
    match = court(MOVES, "[entities.ball]\nserve = { held = true, speed = 300 }")
    happened = press_on(match, 5)
    assert any(isinstance(each, Served) for each in happened)
    assert not moves(happened)


def test_a_recovering_paddle_is_drawn_worn_and_each_move_has_a_cue():
    match = incoming()
    builder, cues, wear = SceneBuilder(match), [], []
    for tick in range(60):
        builder.update(match.step(PRESS if tick == 0 else None))
        cues += [cue.kind for cue in builder.scene.cues]
        wear.append(builder.scene.figures[match.game.find("left")].wear > 0)
    assert cues == ["whiff", "paddle"]
    assert wear == [False] * 6 + [True] * 31 + [False] * 23


def test_a_miss_in_a_duel_shrinks_the_paddle_for_a_moment():
    match = Match(load_mode("duel"))
    press_on(match, 1)
    assert match.component("left", Collider).stretch < 1
    play(match, 60)
    assert match.component("left", Collider).stretch == 1


def test_the_men_of_a_seat_miss_as_one():
    assert moves(press_on(Match(load_mode("foosball")), 1)) == [Whiffed]


def test_a_press_on_the_ground_is_a_jump_and_one_in_the_air_a_swing():
    match = Match(load_mode("volleyball"))
    assert moves(press_on(match, 5, then=8)) == []
    assert moves(press_on(match, 15)) == [Whiffed]


@pytest.mark.parametrize(
    ("name", "verbs"),
    [
        ("duel", ("smashes", "dashes")),
        ("foosball", ("kicks",)),
        ("volleyball", ("jumps", "spikes")),
        ("versus", ()),
    ],
)
def test_a_seat_names_its_moves(name, verbs):
    assert load_mode(name).seats["left"].actions == verbs


def test_a_file_may_still_make_a_dummy_of_a_foosball_man(write):
    dummy = '[entities.dummy]\nis = "man"\nposition = { x = 300, y = 40 }\npaddle_control = false'
    match = Match(load_mode(write("dummy.toml", f'extends = "foosball"\n{dummy}')))
    assert moves(press_on(match, 1)) == [Whiffed]
