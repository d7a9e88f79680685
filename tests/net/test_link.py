"""The rules between the two ends of a match, a packet at a time and with no lobby."""

import zlib

import pytest
from pytest import approx

from ecs_pong import Bounced, Command, Position
from ecs_pong.net.netcode import packets
from ecs_pong.net.netcode.event_filter import EventFilter
from ecs_pong.net.netcode.link import Link
from ecs_pong.net.netcode.messages import Start
from ecs_pong.net.netcode.online_match import DROP_AFTER, OnlineMatch
from ecs_pong.net.netcode.packets import Packet, ProtocolError, Run
from ecs_pong.net.netcode.rollback import DIGEST_EVERY, INPUT_DELAY, PREDICTION_WINDOW, Rollback
from ecs_pong.sim.command import REST
from ecs_pong.sim.units import TICK
from tests.support.courts import box, court

RIGHT = box(
    "right", 770, 300, 10, 100, 'paddle_control = { seat = "right", axis = "y", speed = 420 }'
)
UP, DOWN = Command(y=1), Command(y=-1)


def from_the_right(commands=(), start=INPUT_DELAY, has=INPUT_DELAY, **header):
    runs = [Run(has, []), Run(start, list(commands))]
    return Packet(0, 1, 0, 0, 0, 0, b"", runs)._replace(**header)


def left_end(now=0.0):
    rollback = Rollback(court(RIGHT), 1000)
    return rollback, Link(rollback, ["right"], now)


def confirm(rollback, tick):
    for commands in rollback.commands.values():
        commands += [REST] * (tick - len(commands))
    rollback.skip_to(tick)


def test_commands_are_sent_again_until_they_are_acknowledged():
    rollback, link = left_end()
    rollback.commands["left"] += UP, DOWN, UP
    assert link.packet(0, 0, most=2).runs == [(2, [UP, DOWN]), (2, [])]
    for has in (4, 3):  # The second was overtaken.
        link.take_commands(from_the_right(has=has))
        assert (link.packet(0, 0, most=2).runs[0], link.has_all) == ((4, [UP]), False)
    link.note_delivery(link.packet(0, 0, most=2))
    assert link.has_all


def test_a_repeated_command_counts_once_and_one_after_a_gap_waits():
    rollback, link = left_end()
    for start, commands in (2, [UP, DOWN]), (3, [DOWN, UP]), (2, [UP]), (6, [DOWN]):
        link.take_commands(from_the_right(commands, start))
    assert rollback.commands["right"] == [REST, REST, UP, DOWN, UP]


@pytest.mark.parametrize("sent", [1.0, 65.5])  # The stamps wrap at 65.536 seconds.
def test_the_round_trip_leaves_out_the_other_ends_wait_and_needs_no_common_clock(sent):
    _, here = left_end()
    there = Link(Rollback(court(RIGHT), 1000), ["left"], 500.0)
    there.take_timing(here.packet(0, sent, 0), 500.04)
    assert there.round_trip == 0
    here.take_timing(there.packet(0, 500.3, 0), sent + 0.34)
    assert here.round_trip == approx(0.08)


def test_one_slow_packet_moves_the_round_trip_by_a_tenth():
    _, link = left_end()
    link.take_timing(from_the_right(echo=1000), 1.1)
    link.take_timing(from_the_right(echo=2000), 2.6)
    assert link.round_trip == approx(0.15)


def test_a_round_trip_that_two_clocks_make_negative_is_a_millisecond():
    _, link = left_end()
    link.take_timing(from_the_right(echo=1002), 1.0)
    assert link.round_trip == 0.001


def test_the_lead_is_over_where_the_other_end_was_when_it_sent():
    rollback, link = left_end()
    rollback.tick = 100
    link.packet(0, 10.0, 0)
    for _ in range(200):  # It was sent 3 ticks after this end's, and took 3 more to come.
        link.take_timing(from_the_right(tick=98, echo=10_000), 10.1)
    assert link.lead == approx(5)


@pytest.mark.parametrize("every", [1, 2, 5])
def test_the_loss_is_the_share_of_packets_that_never_came(every):
    here, there = left_end()[1], left_end()[1]
    for count in range(1500):
        packet = there.packet(0, 0, 0)
        if count % every == 0:
            here.take_timing(packet, 0)
    assert here.loss == approx(1 - 1 / every, abs=0.02)


def test_a_digest_waits_for_its_tick_and_a_later_one_does_not_push_it_aside():
    rollback, link = left_end()
    for tick in DIGEST_EVERY, 2 * DIGEST_EVERY:
        link.take_commands(from_the_right(digest_tick=tick, digest=b"oops"))
        assert link.desync() is None
    confirm(rollback, DIGEST_EVERY + 1)
    assert [link.desync(), link.desync()] == [DIGEST_EVERY, None]


def test_digests_are_taken_at_even_steps_and_at_the_end():
    rollback = Rollback(court(), 2 * DIGEST_EVERY + 5)
    confirm(rollback, 3 * DIGEST_EVERY)
    assert list(rollback.digests) == [0, DIGEST_EVERY, 2 * DIGEST_EVERY, rollback.last_tick]


def test_a_right_guess_is_confirmed_with_no_rollback_and_a_wrong_one_is_played_again():
    rollback, heard = Rollback(court(), 1000), []
    rollback.on_rollback = lambda: heard.append(rollback.confirmed.tick)
    rollback.advance()
    assert rollback.confirmed.tick == 1
    for _ in range(9):
        rollback.advance()
    for late in [REST] * 3, [UP], [UP]:
        rollback.commands["left"] += late
        rollback.correct()
    assert (heard, rollback.rollbacks, rollback.confirmed.tick) == ([6], 1, 7)
    assert rollback.predicted.component("left", Position).y == approx(300 + 5 * 7)


def test_after_a_skip_both_matches_are_at_the_new_tick():
    rollback = Rollback(court(), 1000)
    confirm(rollback, 20)
    assert (rollback.confirmed.tick, rollback.predicted.tick) == (20, 20)


def test_a_datagram_holds_so_many_commands_and_seats_and_no_more():
    def sent(seats, count):
        packet = Packet(1, 2, 3, 4, 5, 6, b"abcd", [Run(7, [Command(-1, 1, True)] * count)] * seats)
        return packets.decode(packets.encode(packet)) == packet

    assert sent(4, packets.MOST_IN_A_DATAGRAM)
    for too_many in (4, packets.MOST_IN_A_DATAGRAM + 1), (5, 0):
        with pytest.raises(ProtocolError):
            sent(*too_many)


def test_a_packet_that_is_cut_short_or_runs_on_is_refused():
    data = packets.encode(from_the_right([UP]))
    deflater = zlib.compressobj(wbits=-9)
    unfinished = deflater.compress(zlib.decompress(data, -9)) + deflater.flush(zlib.Z_SYNC_FLUSH)
    for damaged in unfinished, data + b"x":
        with pytest.raises(ProtocolError):
            packets.decode(damaged)


@pytest.mark.parametrize(("moved_by", "is_new"), [(-10, False), (10, False), (11, True)])
def test_an_event_that_a_correction_moves_a_little_is_the_same_event(moved_by, is_new):
    events, bounce = EventFilter(), [Bounced(1, 0, 0, 2, 0, 1)]
    assert events.new_in_prediction(50, bounce) == bounce
    for tick in range(50 + moved_by):
        events.new_in_confirmation(tick, [])
    assert events.new_in_confirmation(50 + moved_by, bounce) == bounce * is_new


def test_events_that_never_happened_are_forgotten():
    events, bounce = EventFilter(), [Bounced(1, 0, 0, 2, 0, 1)]
    events.new_in_prediction(5, bounce)
    for tick in range(1, 31):
        events.new_in_confirmation(tick, [])
    events.roll_back()
    assert events.new_in_prediction(5, bounce) == bounce


class End:
    """Its one peer has the right seat, or is the host of a spectator."""

    def __init__(self, seat="left", is_host=True, last_tick=1000):
        names = {"left": "Ann", "right": "Bob"}
        start = Start(number=0, seed=0, last_tick=last_tick, levels={}, names=names, seat=seat)
        self.now = 100.0
        self.match = OnlineMatch(court(RIGHT).mode, start, self.now, is_host)
        self.match.connect(1, ["right"] if seat else list(names))
        self.rollback = self.match.rollback
        self.wait(0.5)  # So that no tick is due on the very edge of a frame.

    def hear(self, count=0):
        self.match.receive(1, packets.encode(from_the_right([UP] * count)), self.now)
        return self

    def wait(self, ticks):
        self.now += ticks * TICK
        return self.match.update(self.now)

    def play(self, ticks):
        for _ in range(ticks):
            self.wait(1)
        return self.rollback.tick


def test_play_starts_once_everyone_is_heard_and_stalls_at_the_end_of_the_window():
    end = End()
    assert (end.play(5), end.match.stalls, end.match.interpolation) == (0, 0, 1)
    assert (end.hear().play(5), end.match.interpolation) == (5, approx(0.5))
    assert len(end.rollback.commands["left"]) == 5 + INPUT_DELAY
    assert end.play(25) == INPUT_DELAY + PREDICTION_WINDOW
    assert (end.match.stalls, end.match.awaited) == (4, ["right"])
    assert (end.match.silence, end.match.held_up_for) == approx((30 * TICK, 35 * TICK))


def test_a_packet_goes_out_only_when_a_tick_is_due():
    end = End()
    assert [len(end.wait(0.3)) for _ in range(3)] == [0, 1, 0]


def test_a_packet_of_another_match_or_an_unknown_peer_is_ignored():
    end = End()
    end.match.receive(1, packets.encode(from_the_right([UP], match=1)), end.now)
    end.match.receive(2, packets.encode(from_the_right([UP])), end.now)
    assert end.rollback.commands["right"] == [REST] * INPUT_DELAY


@pytest.mark.parametrize(
    ("is_host", "lead", "speed"),
    [
        (False, 1, 0.96),
        (False, -1, 1.04),
        (False, 50, 0.9),
        (False, -50, 1.1),
        (True, -50, 1),
        (True, 2, 1),
        (True, 3, 0.96),
    ],
)
def test_a_guest_keeps_level_with_the_host_who_slows_only_if_well_ahead(is_host, lead, speed):
    end = End(is_host=is_host).hear(70)
    end.match.links[1].lead = lead
    assert end.play(50) == round(50 * speed)


@pytest.mark.parametrize(("known", "skipped_to"), [(50, 1), (70, 64), (500, 120)])
def test_a_spectator_who_is_far_behind_skips_to_just_short_of_the_latest(known, skipped_to):
    end = End(seat=None, is_host=False)
    runs = [Run(INPUT_DELAY, [UP] * (known - INPUT_DELAY))] * 2
    end.match.receive(1, packets.encode(from_the_right(runs=runs)), None)
    assert end.play(1) == skipped_to


def test_a_spectator_never_guesses_and_slows_down_when_it_has_little_in_hand():
    end = End(seat=None, is_host=False)
    assert end.play(5) == INPUT_DELAY
    for _ in range(100):
        for commands in end.rollback.commands.values():
            commands.append(REST)
        end.play(1)
    assert end.rollback.known - end.rollback.tick == approx(5, abs=1)


def test_a_peer_is_lost_after_a_long_silence_but_not_just_after_this_end_has_slept():
    end = End().hear()
    end.play(1)
    end.wait((DROP_AFTER + 1) / TICK)
    assert not end.match.is_lost(1)
    end.play(35)
    assert end.match.is_lost(1, patience=60)
    assert not end.hear().match.is_lost(1, patience=60)
    assert end.match.is_lost(1)  # It answers, but with no commands.


def test_the_computer_takes_over_from_the_last_command_and_rewrites_none():
    end = End().hear(1)
    end.play(10)
    end.match.take_over("right")
    assert end.rollback.commands["right"] == [REST] * INPUT_DELAY + [UP] * 10
    assert (end.play(40), end.rollback.rollbacks, end.match.stalls) == (50, 0, 0)


def test_with_no_more_to_come_the_known_commands_are_played_and_the_first_reason_stands():
    end, shown = End().hear(8), []
    end.play(20)
    end.match.on_tick = lambda: shown.append(end.match.is_over)
    end.match.play_out("Bob left.")
    end.match.stop_at(500, "Ann stopped the match.")
    end.play(5)
    assert (end.rollback.confirmed.tick, end.match.failure, shown) == (10, "Bob left.", [True])


def test_a_backlog_has_all_that_a_peer_lacks():
    end = End()
    end.rollback.commands["left"] += [UP] * 200
    (data,) = end.match.backlog(1)
    assert packets.decode(data, 200).runs[0] == (INPUT_DELAY, [UP] * 200)


def test_late_commands_correct_the_prediction_even_while_play_is_stalled():
    end = End().hear()
    end.play(40)
    end.hear(1).play(1)
    assert end.rollback.predicted.component("right", Position).y == approx(300 + 7 * 25)


def test_nobody_is_awaited_while_it_is_this_ends_own_commands_that_are_behind():
    end = End().hear(20)
    end.play(5)
    assert end.match.awaited == []


def test_the_computer_takes_over_at_the_default_level(monkeypatch):
    monkeypatch.setattr(
        "ecs_pong.net.netcode.online_match.Pilot", lambda rollback, seat, level: level
    )
    end = End()
    end.match.take_over("right")
    assert end.match.players["right"] == "normal"
