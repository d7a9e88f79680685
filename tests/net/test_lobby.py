"""Who gets in, what a guest checks, and what becomes of a peer that sends nonsense."""

import shutil
import zlib
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from ecs_pong import Command, Match, System, load_mode
from ecs_pong.net.connect import pack_of
from ecs_pong.net.netcode import messages, packets
from ecs_pong.net.netcode.messages import (
    MOST_PEOPLE,
    Goodbye,
    Hello,
    Lobby,
    Offer,
    Ready,
    Start,
    Stop,
)
from ecs_pong.net.netcode.online_match import DROP_AFTER
from ecs_pong.net.netcode.packets import Packet, ProtocolError, Run
from ecs_pong.net.options import OnlineError
from ecs_pong.net.tickets import Ticket, new_secret, read_ticket
from ecs_pong.session.session import Session
from ecs_pong.sim.command import REST
from ecs_pong.sim.components import Sprite
from ecs_pong.store.packs.archive import unzipped, zipped
from ecs_pong.store.recording.playback import Playback
from ecs_pong.store.recording.reader import Recording
from ecs_pong.store.recording.writer import Writer
from tests.support.network import Conditions, Party, fidget, mode_and_pack
from tests.support.sheets import strip

TICKET = Ticket("endpoint" + "abc234" * 17, new_secret())


def seats(game):
    game.run(0.5)
    assert all(end.room.lobby == game.host.room.lobby for end in game.ends if end.room.mode)
    return dict(game.host.room.lobby.seats)


@pytest.mark.parametrize(
    "text",
    ["{}", " {}\r\n", 'Join me: "{}". See you!', "`{}`", "\ufeff{}\u200b", "ecs-pong join {}"],
)
def test_a_ticket_is_found_however_it_was_sent(text):
    wrapped = f"{str(TICKET)[:70]}\n> {str(TICKET)[70:]}"
    for written in (TICKET, wrapped, str(TICKET).upper(), str(TICKET).capitalize()):
        assert read_ticket(text.format(written)) == TICKET


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "not a ticket"), ("hi", "not a ticket"), (str(TICKET)[:-1], "cut short")],
)
def test_what_is_not_a_whole_ticket_is_named(text, cause):
    with pytest.raises(OnlineError, match=cause):
        read_ticket(text)


@pytest.mark.parametrize("secret", ["wrong", "", "sécret"])
def test_nobody_gets_in_without_the_ticket(party, secret):
    game = party()
    stranger = game.join(secret=secret)
    game.run(1)
    assert "without the right ticket" in stranger.room.farewell
    assert (stranger.room.mode, game.host.room.guests, game.host.notices) == (None, {}, [])


def test_someone_from_the_local_network_learns_nothing_until_the_host_accepts(party):
    game = party()
    game.host.room.takes_requests = True
    bob, cat = game.join(secret=""), game.join(name="Cat", secret="")
    game.run(1)
    assert (bob.room.mode, bob.room.lobby, bob.room.farewell) == (None, Lobby(), "")
    game.host.room.admit(game.host.room.guests[bob.number])
    game.host.room.remove(game.host.room.guests[cat.number])
    assert list(seats(game).values()) == ["Ann", "Bob"]
    assert (cat.room.mode, cat.room.farewell) == (
        None,
        "The host says that this player was sent away.",
    )


def test_four_play_the_rest_watch_and_the_ninth_is_told_why_not(party):
    game = party("doubles")
    guests = [game.join() for _ in range(MOST_PEOPLE)]
    given = seats(game)
    assert sorted(given.values()) == ["Ann", "Bob", "Bob 2", "Bob 3"]
    sides = {name: game.host.room.mode.seats[seat].side for seat, name in given.items()}
    assert sides["Ann"] != sides["Bob"]
    assert [status for _, status in game.host.room.lobby.people] == ["plays"] * 4 + ["watches"] * 4
    assert "8 people already" in guests[-1].room.farewell


def test_the_host_can_swap_seats_and_give_its_own_to_the_computer(party):
    game = party(player=fidget)
    guest = game.join(Conditions(0.1))
    room, (first, second) = game.host.room, seats(game)
    room.seating.give(first, room.guests[guest.number])
    assert seats(game) == {first: "Bob", second: "Ann"}
    room.seating.give(second, "hard")
    game.start(200)
    game.finish()
    assert guest.confirmed.players == {first: "human", second: "hard"}
    assert guest.confirmed.digest() == game.offline().digest()
    room.seating.give(first, "easy")
    assert room.obstacle == "A person must have a seat."


def test_a_version_that_differs_is_named_to_both(party, monkeypatch):
    game = party()
    with monkeypatch.context() as patch:
        patch.setattr("ecs_pong.net.guest.game_version", lambda: "9.1")
        guest = game.join()
    game.run(1)
    for text in (guest.room.farewell, game.host.notices[-1]):
        assert " cannot play with version 9.1, since the host has version 3." in text


def test_the_hosts_own_mode_and_settings_travel_and_leave_nothing_behind(party, write, home):
    path = write("mine.toml", 'extends = "versus"\ntitle = "Mine"\n[match]\nfirst_to = 2')
    game = party(str(path), "match.win_by=3")
    guest = game.join()
    game.start(60)
    game.finish()
    mode = guest.confirmed.mode
    assert (mode.name, mode.title, mode.rules.first_to, mode.rules.win_by) == ("mine", "Mine", 2, 3)
    assert guest.confirmed.digest() == game.host.confirmed.digest()
    guest.room.close()
    assert not Path(mode.files[0]).exists()
    assert not home.exists()


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"../escape.toml": b""}, "leads outside the pack's folder"),
        ({"m/m.toml": b'extends = "/etc/passwd"'}, "faults"),
        ({"m/m.toml": b'extends = "versus"\nplugins = ["gusts"]'}, "the plug-in 'gusts'"),
    ],
)
def test_the_hosts_mode_gets_the_checks_of_any_pack(party, files, cause):
    game = party()
    guest = game.join()
    game.host.room.offer(game.host.room.mode, zipped(files))
    assert "Bob" not in seats(game).values()
    assert cause in guest.room.problem
    assert cause in game.host.notices[-1]


def test_a_plugin_that_only_one_end_has_is_named(party, monkeypatch):
    wind = type("WindSystem", (System,), {"is_plugin": True, "__module__": "wind"})
    with monkeypatch.context() as patch:
        patch.setattr("ecs_pong.net.room.SYSTEMS", [wind])
        game = party()
    guest = game.join()
    game.run(1)
    assert guest.room.problem == "it needs the plug-in 'wind'; load it with --plugin wind"
    game.host.room.offer(*mode_and_pack("versus"))
    monkeypatch.setattr("ecs_pong.net.room.SYSTEMS", [wind])
    game.run(1)
    assert "the plug-in 'wind' would change it" in guest.room.problem


def test_a_plugin_with_a_long_name_is_the_same_at_both_ends(party, monkeypatch):
    wind = type("WindSystem", (System,), {"is_plugin": True, "__module__": "very_" * 9 + "windy"})
    monkeypatch.setattr("ecs_pong.net.room.SYSTEMS", [wind])
    game = party()
    game.join()
    assert "Bob" in seats(game).values()


def test_a_pack_is_sent_and_unpacked_once_however_often_its_settings_change(party):
    game = party()
    guest, sizes, send = game.join(), [], game.host.send_message
    game.run(1)
    file = guest.room.mode.files[0]
    game.host.send_message = lambda peer, data, *kind: (
        sizes.append(len(data.partition(b"\n")[2])) or send(peer, data, *kind)
    )
    game.host.room.offer(*mode_and_pack("versus", "match.first_to=3"))
    game.run(1)
    assert (guest.room.mode.rules.first_to, guest.room.mode.files[0], max(sizes)) == (3, file, 0)
    game.host.room.offer(*mode_and_pack("hockey"))
    game.run(1)
    assert guest.room.mode.name == "hockey" and not Path(file).exists()


def test_a_refused_pack_stays_refused_and_a_good_one_gives_the_seat_back(party):
    game = party()
    guest = game.join()
    for _ in range(2):
        game.host.room.offer(game.host.room.mode, zipped({"../escape.toml": b""}))
        assert "Bob" not in seats(game).values()
        assert "leads outside" in guest.room.problem
    game.host.room.offer(*mode_and_pack("versus"))
    assert "Bob" in seats(game).values()


def test_one_who_comes_back_before_being_missed_has_the_seat_in_the_rematch(party):
    game = party(player=fidget)
    first = game.join()
    game.start()
    first.conditions.loss = 1
    game.join(name="Cat", spectates=True)
    game.join()
    game.run(DROP_AFTER + 1)
    assert [who for _, who in game.host.room.lobby.seats] == ["Ann", "Bob 2"]


def test_a_level_that_the_next_mode_lacks_is_not_kept(party, write):
    game = party(str(write("mine.toml", 'extends = "versus"\n[ai_levels.mine]\nreaction = 0.1')))
    room = game.host.room
    room.seating.give("right", "mine")
    room.offer(*mode_and_pack("versus"))
    game.start(10)
    assert game.host.confirmed.players["right"] == "normal"


def test_a_mode_with_no_computer_players_waits_for_people(party, write):
    game = party(str(write("mine.toml", 'extends = "versus"\nai_levels = false')), player=fidget)
    assert "a person must have every seat" in game.host.room.obstacle
    game.join()
    game.run(1)
    assert not game.host.room.obstacle


def test_a_fifth_seat_is_the_computers(party, write):
    fifth = """extends = "quad"
    [entities.fifth]
    is = "flat"
    position = { x = 320, y = 200 }
    paddle_control = { seat = "fifth" }"""
    game = party(str(write("five.toml", fifth)), player=fidget)
    last = [game.join() for _ in range(4)][-1]
    (free,) = (seat for seat, who in seats(game).items() if who.startswith("CPU"))
    assert not game.host.room.seating.has_room(free, game.host.room.guests[last.number])
    game.start(60)
    game.finish()
    assert (last.match.seat, last.confirmed.digest()) == (None, game.offline().digest())


def test_a_name_is_only_text(party):
    game = party()
    guest = game.join()
    guest.room._hello = Hello.model_construct(
        **dict(guest.room._hello) | {"name": "\x1b[2J\n" * 99}
    )
    game.run(1)
    name = game.host.room.lobby.people[1][0]
    assert name.isprintable() and name.startswith(r"\x1b[2J") and len(name) <= 24


def test_one_who_never_says_hello_is_dropped(party):
    game = party()
    stranger = game.join()
    stranger.send_message = lambda *_: None
    game.run(DROP_AFTER + 1)
    assert "never said hello" in stranger.room.farewell


def edited(change):
    return lambda data: packets.encode(change(packets.decode(data)))


def for_every_seat(packet):
    return packet._replace(runs=[Run(run.start, [Command(1, 1)] * 5) for run in packet.runs])


BAD_PACKETS = {
    "a damaged packet": lambda data: b"\xff" + data,
    "a packet of the wrong size": lambda data: data + b"x",
    "a packet with the wrong number of seats": edited(lambda it: it._replace(runs=it.runs[1:])),
    "commands for somebody else's seat": edited(for_every_seat),
    "an answer to commands that were never sent": edited(
        lambda it: it._replace(runs=[Run(1 << 31, [])] * len(it.runs))
    ),
}


@pytest.mark.parametrize("fault", [*BAD_PACKETS, "a message out of turn", "a damaged message"])
def test_a_bad_peer_is_dropped_and_the_game_goes_on(party, fault):
    game = party("doubles", player=lambda *_: lambda: REST)
    good, bad = game.join(), game.join(name="Eve")
    game.start(120)
    game.run(0.5)
    if fault in BAD_PACKETS:
        bad.edit_packet = BAD_PACKETS[fault]
    else:
        bad.send_message(0, messages.encode(Stop(tick=1)) if "turn" in fault else b"{")
    game.finish()
    assert good.notices[-1].startswith(f"Eve sent {fault}.")
    assert (good.confirmed.tick, good.confirmed.digest()) == (120, game.offline().digest())
    for end in (game.host, good):
        assert set(game.host.rollback.commands[end.match.seat]) == {REST}


def test_a_peer_that_answers_but_sends_no_commands_is_dropped(party):
    game = party()
    guest = game.join()
    game.start()
    game.run(1)
    guest.edit_packet = edited(lambda it: it._replace(runs=[Run(run.start, []) for run in it.runs]))
    game.run(DROP_AFTER + 1)
    assert game.host.match.failure == "Bob stopped answering."


def test_a_guest_leaves_a_host_that_gives_out_seats_that_are_not_there(party):
    game = party()
    guest = game.join()
    game.run(1)
    start = Start(number=0, seed=0, last_tick=9, levels={}, names={"moon": "Bob"}, seat="moon")
    game.host.send_message(guest.number, messages.encode(start))
    game.run(1)
    assert guest.room.farewell == "The host sent seats that the mode does not have."


def test_a_full_packet_fits_a_datagram_and_holds_every_command_exactly():
    random = Random(1)
    commands = [
        [
            Command(random.uniform(-1, 1), random.uniform(-1, 1), random.random() < 0.5)
            for _ in range(80)
        ]
        for _ in range(4)
    ]
    packet = Packet(1, 2, 3, 4, 5, 6, b"abcd", [Run(7, each) for each in commands])
    assert len(packets.encode(packet)) <= 1100
    assert packets.decode(packets.encode(packet)) == packet


def test_a_packet_that_inflates_hugely_is_refused():
    with pytest.raises(ProtocolError):
        packets.decode(zlib.compress(bytes(1_000_000), wbits=-9))


def damaged(data, random):
    data = bytearray(data)
    for _ in range(random.choice([1, 1, 2, 5])):
        at = random.randrange(len(data) + 1)
        new = random.choice([b"", b"\xff", b"\0", b"9", b"-", b'"', b"1e999", random.randbytes(2)])
        data[at : at + random.choice([0, 1, 1, len(new), 9])] = new
    return bytes(data)


def damaged_packet(data, random):
    """Damage to compressed bytes seldom gets past zlib, so most is done inside."""
    if random.random() < 0.2:
        return damaged(data, random)
    return zlib.compress(damaged(zlib.decompress(data, -9), random), wbits=-9)


@pytest.mark.parametrize("count", [2000, pytest.param(300_000, marks=pytest.mark.soak)])
def test_damaged_bytes_are_either_read_or_refused(count):
    random, read = Random(1), 0
    packet = packets.encode(
        Packet(1, 2, 3, 4, 5, 6, b"abcd", [Run(2, [Command(1)] * 9), Run(5, [])])
    )
    samples = [
        Hello(version="1", name="Bob"),
        Goodbye(desync=30),
        Offer(number=1, settings=["a=1"], plugins=["wind"]),
        Ready(number=1),
        Lobby(people=[("Ann", "plays")]),
        Start(number=0, seed=0, last_tick=9, levels={"a": "easy"}, names={"b": "Bob"}),
    ]
    for _ in range(count):
        with suppress(ProtocolError):
            runs = packets.decode(damaged_packet(packet, random)).runs
            assert all(-1 <= axis <= 1 for run in runs for each in run.commands for axis in each)
            read += 1
        with suppress(ProtocolError):
            messages.decode(damaged(messages.encode(random.choice(samples)), random))
            read += 1
    assert count / 20 < read < count


@pytest.mark.parametrize("count", [12, pytest.param(400, marks=pytest.mark.soak)])
def test_whatever_one_peer_sends_nobody_crashes_and_the_others_agree(party, count):
    for seed in range(count):
        game, random = party("doubles", seed=seed, player=fidget), Random(seed)
        good, other = game.join(Conditions(0.05)), game.join(Conditions(0.05), "Eve")
        bad = other if seed % 2 else game.host
        send = bad.send_message

        def send_damaged(peer, data, kind="message", send=send, random=random, good=good):
            is_hit = kind == "message" and peer != good.number and random.random() < 0.15
            line, gap, rest = data.partition(b"\n")
            send(peer, damaged(line, random) + gap + rest if is_hit else data, kind)

        def send_packet(peer, data, send=bad.send_packet, random=random, good=good):
            is_hit = peer != good.number and random.random() < 0.05
            send(peer, damaged_packet(data, random) if is_hit else data)

        bad.send_message, bad.send_packet = send_damaged, send_packet
        game.run(1)
        if game.host.room.obstacle:
            game.host.room.remove(game.host.room.guests[other.number])
        game.host.room.start(seed, 90)
        game.finish(game.host, good)
        assert (good.confirmed.tick, good.confirmed.digest()) == (90, game.offline().digest())
        game.close()


def test_a_guest_gets_the_art_of_a_setting_and_no_comment_or_folder_and_keeps_it_for_replays(
    write, tmp_path
):
    strip(tmp_path / "ann")
    path = write("ann/mine.toml", '# secret\nextends = "versus"  # secret\ntitle = "#1"')
    mode = load_mode(path, [f"entities.ball.sprite.sheet={(tmp_path / 'ann/art.json').as_posix()}"])
    party = Party()
    guest, sent = party.join(), []
    send = party.host.send_message
    party.host.send_message = lambda peer, data, *more: (sent.append(data), send(peer, data, *more))
    party.host.room.offer(mode, pack := pack_of(mode))
    party.run(1)
    theirs = guest.room.mode
    assert (theirs.title, len(theirs.entities["ball"][Sprite].frames)) == ("#1", 3)
    text = b"".join([*sent, *unzipped(pack).files.values()])
    assert b"secret" not in text and tmp_path.name.encode() not in text
    session = Session(Match(theirs), writer := Writer(pytest.fail))
    session.end()
    guest.room.close()
    shutil.rmtree(tmp_path / "ann")
    playback = Playback(Recording(tmp_path / "it.pong", bytes(writer.content)))
    assert (len(playback.scene.figures[2].sprite.frames), playback.missing_art) == (3, "")
