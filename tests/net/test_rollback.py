"""Whole matches over a simulated network, and the faults that rollback games are known for."""

from random import Random

import pytest

from ecs_pong import Ball, Command, Match, PaddleHit, Position, Velocity, load_mode
from ecs_pong.modes import folders
from ecs_pong.net.netcode.online_match import DROP_AFTER
from ecs_pong.net.netcode.rollback import DIGEST_EVERY, INPUT_DELAY, PREDICTION_WINDOW, Rollback
from ecs_pong.sim.command import REST
from tests.support.courts import court
from tests.support.network import Conditions, computer, fidget, mode_and_pack

MODES = folders.defaults().menu_order
FAR = 0.15  # A round trip, in seconds.


def is_crowd(mode):
    return len(Match(mode).query(Ball)) > 100


def assert_all_agree(game, *ends):
    offline = game.offline()
    for end in ends or game.ends:
        assert (end.confirmed.tick, end.confirmed.digest()) == (offline.tick, offline.digest())


def play_over_bad_links(party, name, seed, ticks):
    game, random = party(name, seed=seed), Random(f"{name} {seed}")
    mode = game.host.room.mode
    for rate in (1.01, 0.99, 1.0)[: max(1, len(mode.seats) - 1)]:
        conditions = Conditions.drawn(random)
        conditions.round_trip = max(conditions.round_trip, 0.1 * (rate == 1.01))
        game.join(conditions, clock_rate=rate, frame_rate=random.choice([30, 60, 60, 144]))
    game.start(ticks // 5 if is_crowd(mode) else ticks)
    if len(mode.seats) == 1:  # The guest watches, so there is nothing to guess.
        assert not game.ends[1].match.seat
    game.finish()
    assert_all_agree(game)
    assert not any(end.match.failure for end in game.ends)
    assert sum(isinstance(event, PaddleHit) for event in game.host.events) >= 2
    assert all(end.rollback.rollbacks for end in game.ends) == (len(mode.seats) > 1)
    return game


@pytest.mark.parametrize("name", MODES)
def test_everyone_ends_as_an_offline_match_would(party, name):
    play_over_bad_links(party, name, seed=1, ticks=700)


@pytest.mark.soak
@pytest.mark.parametrize("name", MODES)
def test_long_matches_over_bad_links_end_as_offline_ones_would(party, name):
    games = [play_over_bad_links(party, name, seed, ticks=5000) for seed in range(2, 5)]
    ticks = sum(game.host.confirmed.tick for game in games)
    print(f"{ticks} ticks, {sum(it.rollback.rollbacks for g in games for it in g.ends)} rollbacks")


@pytest.mark.parametrize("name", MODES)
def test_a_rollback_on_every_tick_changes_nothing(name):
    """The first seat's commands come late and always differ. The computer has the other seats."""
    mode = load_mode(name)
    seat, random, late = next(iter(mode.seats)), Random(1), 3
    players = dict.fromkeys(mode.seats, "hard") | {seat: "human"}
    rollback, plain = Rollback(Match(mode, 1, players), 10_000), Match(mode, 1, players)
    commands = rollback.commands[seat]
    for tick in range(40 if is_crowd(mode) else 400):
        if tick >= INPUT_DELAY + late:
            sway = random.uniform(0.1, 1) * (-1) ** tick
            commands.append(Command(sway, sway, random.random() < 0.5))
        rollback.correct()
        rollback.advance()
        if tick % 20 == 19:
            while plain.tick < rollback.confirmed.tick:
                plain.step({seat: commands[plain.tick]})
            ahead = plain.__copy__()
            while ahead.tick < rollback.tick and not ahead.finished:
                ahead.step({seat: commands[-1]})
            assert rollback.confirmed.digest() == plain.digest()
            assert rollback.predicted.digest() == ahead.digest()
    assert rollback.rollbacks >= rollback.confirmed.tick - INPUT_DELAY > 0


def test_your_own_paddle_moves_two_ticks_after_your_command(party):
    pressed, places = [], []
    game = party(player=lambda *_: lambda: Command(1, 1) if pressed else REST)
    game.join(Conditions(0.3), player=lambda *_: lambda: REST)
    game.start()
    game.run(2)
    match = game.host.rollback.predicted
    paddle = match.component(match.mode.seats[game.host.match.seat].paddle, Position)
    game.host.match.on_tick = lambda: places.append((paddle.x, paddle.y))
    before = paddle.x, paddle.y
    pressed.append(True)
    game.run(0.2)
    assert [place != before for place in places[:3]] == [False, False, True]


def test_a_rollback_is_not_lost_while_the_window_is_full():
    rollback = Rollback(court(), 1000)
    for _ in range(INPUT_DELAY + PREDICTION_WINDOW):
        rollback.correct()
        rollback.advance()
    rollback.commands["left"].append(Command(y=1))
    rollback.correct()  # With no tick after it, as in a stall.
    rollback.correct()
    assert rollback.rollbacks == 1
    assert rollback.predicted.component("left", Position).y == pytest.approx(300 + 7 * 24)


def test_play_waits_at_the_end_of_the_window_and_goes_on_after_an_outage(party):
    game = party(player=fidget)
    guest = game.join(Conditions(FAR))
    game.start(600)
    game.run(2)
    guest.conditions.loss = 0.999999
    game.run(3)
    assert game.host.rollback.tick == game.host.rollback.known + PREDICTION_WINDOW
    assert game.host.match.silence > 2
    assert game.host.match.awaited == [guest.match.seat]
    guest.conditions.loss = 0
    game.finish()
    assert game.host.confirmed.tick == 600
    assert_all_agree(game)


def test_wrong_guesses_are_never_taken_for_a_desync(party):
    game = party(player=fidget)
    guest = game.join(Conditions(0.3, loss=0.2))
    game.start(20 * DIGEST_EVERY)
    game.finish()
    assert guest.rollback.rollbacks > 200
    assert guest.rollback.digests == game.host.rollback.digests
    assert not (guest.match.failure or game.host.match.failure)


@pytest.mark.parametrize("moment", [2.0, 2.1, 2.2, 2.3, 2.4])
@pytest.mark.parametrize("who", [0, 1])
def test_a_desync_is_noticed_by_both_within_a_second(party, who, moment):
    game = party()
    game.join(Conditions(FAR, loss=0.05))
    game.start()
    game.run(moment)
    game.ends[who].confirmed.component("ball", Velocity).x += 1e-9
    game.run(1)
    assert all("Desync" in end.match.failure and end.match.is_over for end in game.ends)


def test_a_desync_in_the_last_ticks_is_noticed(party):
    game = party()
    guest = game.join(Conditions(FAR))
    game.start(4 * DIGEST_EVERY + 20)
    game.run_until(lambda: guest.confirmed.tick > 4 * DIGEST_EVERY)
    guest.confirmed.component("ball", Velocity).x += 1
    game.finish()
    assert all("Desync" in end.match.failure for end in game.ends)


def test_a_rollback_can_undo_a_spawn_and_make_it_again():
    gun = """
    [prefabs.pellet]
    collider = { radius = 2 }
    ball = {}
    velocity = { x = 100 }
    [entities.left]
    spawner = { prefabs = ["pellet"], on = "action" }
    """
    rollback, fire = Rollback(court(gun), 1000), Command(action=True)
    commands = rollback.commands["left"]

    def balls_after(*more):
        commands.extend(more)
        rollback.correct()
        return len(rollback.predicted.query(Ball))

    for _ in range(20):
        rollback.advance()
    assert balls_after() == 1
    assert balls_after(REST, fire) == 2
    assert balls_after(REST, REST, fire, REST) == 3
    assert balls_after(*[REST] * 12) == 3
    assert rollback.predicted.digest() == rollback.confirmed.digest()


@pytest.mark.parametrize("clock_rate", [0.99, 1.0, 1.01])
def test_neither_side_gets_all_the_rollbacks(party, clock_rate):
    game = party("versus", "match.first_to=99", player=fidget)
    guest = game.join(Conditions(0.1), clock_rate=clock_rate)
    game.start()
    game.run(1)
    guest.is_running = False  # A hitch puts the host well ahead.
    game.run(0.3)
    guest.is_running = True
    game.run(15)
    depths = [[], []]
    for end, found in zip(game.ends, depths, strict=True):
        it = end.rollback
        it.on_rollback = lambda it=it, found=found: found.append(it.tick - it.confirmed.tick)
    game.run(5)
    host_depth, guest_depth = (sum(each) / 300 for each in depths)
    assert abs(host_depth - guest_depth) < 1
    assert min(map(len, depths)) > 100


def test_a_good_link_plays_at_full_speed_and_never_stalls(party):
    game = party("quad")
    for _ in range(3):
        game.join(Conditions(FAR, 0.01, 0.05))
    game.start()
    game.run(3)
    before = [end.rollback.tick for end in game.ends]
    game.run(10)
    assert all(end.rollback.tick - tick >= 598 for end, tick in zip(game.ends, before, strict=True))
    assert [end.match.stalls for end in game.ends] == [0] * 4
    assert game.ends[1].match.round_trip == pytest.approx(FAR + 0.01, abs=0.01)
    assert game.ends[1].match.loss == pytest.approx(0.05, abs=0.04)


def test_a_late_spectator_catches_up_from_thousands_of_ticks_behind(party):
    """Its lead is then far more than a byte could hold."""
    game = party("versus", "match.first_to=99", player=fidget)
    game.join()
    game.start(2400)
    game.run(35)
    late = game.join(Conditions(FAR, loss=0.1), "Cat", spectates=True)
    game.run(2)
    assert 0 < game.host.rollback.tick - late.rollback.tick < 60
    game.finish()
    assert_all_agree(game)
    assert (late.rollback.rollbacks, game.host.match.stalls) == (0, 0)


def test_a_spectator_who_is_still_catching_up_at_the_end_does_not_blame_the_host(
    party, monkeypatch
):
    monkeypatch.setattr("ecs_pong.net.netcode.online_match._MOST_SKIPPED", 1)  # A slow computer.
    game = party("versus", "match.first_to=99", player=fidget)
    game.join()
    game.start(720)
    game.run(11)
    late = game.join(name="Cat", spectates=True)
    game.finish()
    assert (late.room.farewell, late.match.failure) == ("", "")
    assert_all_agree(game)


def test_a_guest_who_never_got_a_packet_still_ends_when_the_host_does(party):
    game = party(player=fidget)
    guest = game.join(Conditions(FAR))
    game.host.edit_packet = lambda data: None
    game.start()
    game.host.room.stop()
    game.run(1)
    assert guest.match.is_over and not guest.room.farewell


@pytest.mark.parametrize("plays_once", [False, True])
def test_a_rematch_may_start_before_a_guest_has_seen_the_end(party, plays_once):
    game = party(player=fidget)
    guest = game.join(Conditions(FAR), spectates=True)
    guest.room.plays_once = plays_once
    game.start(120)
    game.run_until(lambda: game.host.match.is_over)
    first = game.host.confirmed.digest()
    game.host.room.start(1, 60)
    game.run(3)
    assert guest.match.is_over and not (guest.match.failure or guest.match.links)
    assert guest.confirmed.digest() == (first if plays_once else game.host.confirmed.digest())
    assert guest.room.is_open != plays_once


def test_a_spectator_who_comes_first_waits_and_one_who_goes_silent_holds_nobody_up(party):
    game = party("versus", "match.first_to=99", player=fidget)
    first = game.join(name="Cat", spectates=True)
    silent = game.join(name="Dan", spectates=True)
    guest = game.join(Conditions(0.3))
    game.start(round((DROP_AFTER + 5) * 60))
    assert (first.match.seat, first.rollback.tick) == (None, INPUT_DELAY)
    game.run(1)
    silent.is_running = False
    game.finish(game.host, guest, first)
    assert_all_agree(game, game.host, guest, first)
    assert game.host.match.stalls == 0
    assert "Dan stopped answering." in guest.notices


@pytest.mark.parametrize("how", ["leaves", "goes silent"])
def test_when_one_of_four_drops_the_rest_agree_on_the_tick_and_the_computer_plays_on(party, how):
    game = party("doubles")
    rest = [
        game.host,
        game.join(Conditions(0.02), "Bob"),
        game.join(Conditions(0.3, loss=0.2), "Cat"),
    ]
    dropper = game.join(Conditions(FAR, loss=0.2), "Dan")
    game.start(900)
    game.run(3)
    if how == "leaves":
        dropper.room.close()
    dropper.is_running = False
    game.finish(*rest)
    assert_all_agree(game, *rest)
    (news,) = {end.notices[-1] for end in rest}
    tick = int(news.removesuffix(".").rpartition(" ")[2])
    assert news.startswith("Dan left" if how == "leaves" else "Dan stopped answering")
    assert 150 < tick < 200
    assert len(set(game.host.rollback.commands[dropper.match.seat][tick + 30 :])) > 1
    assert game.host.confirmed.tick == 900


def test_when_one_of_two_drops_the_match_is_cut_short_for_the_host_and_spectators(party):
    game = party(player=fidget)
    guest, spectator = game.join(Conditions(FAR)), game.join(Conditions(0.3), "Cat", spectates=True)
    game.start()
    game.run(2)
    guest.conditions.loss = 1
    game.run(DROP_AFTER - 0.5)
    assert game.host.room.is_playing
    game.run(1.5)
    assert game.host.match.failure == spectator.match.failure == "Bob stopped answering."
    assert guest.match.failure == "The host stopped answering."
    assert_all_agree(game, game.host, spectator)


def test_when_the_host_stops_everyone_ends_on_the_same_tick(party):
    game = party("quad", player=fidget)
    for round_trip in (0, FAR, 0.3):
        game.join(Conditions(round_trip, loss=0.1))
    game.start()
    game.run(2)
    game.host.room.stop()
    game.finish()
    assert_all_agree(game)
    assert {end.match.failure for end in game.ends} == {"Ann stopped the match."}


def test_a_computer_that_has_slept_does_not_blame_the_other_before_it_has_listened(party):
    game = party(player=fidget)
    guest = game.join(Conditions(FAR))
    game.start()
    game.run(1)
    guest.is_running = game.host.is_running = False
    game.run(2 * DROP_AFTER)
    guest.is_running = game.host.is_running = True
    game.run(2)
    assert guest.room.is_playing and game.host.room.is_playing


def test_a_rematch_and_another_mode_need_no_new_ticket_and_late_packets_do_not_count(party):
    game = party("versus", "match.first_to=1", player=fidget)
    game.join(Conditions(FAR, jitter=0.4, duplicates=0.5))
    for _ in range(2):
        game.start()
        game.run_until(lambda: game.host.match.is_over)
        assert game.host.confirmed.finished
    game.host.room.offer(*mode_and_pack("hockey"))
    game.start(200)
    game.finish()
    assert game.ends[1].confirmed.mode.name == "hockey"
    assert_all_agree(game)


def test_the_computer_plays_as_well_through_the_input_delay(party):
    game = party("versus", player=computer)
    game.join(Conditions(FAR))
    game.start(1500)
    game.finish()
    assert sum(isinstance(event, PaddleHit) for event in game.host.events) >= 10
