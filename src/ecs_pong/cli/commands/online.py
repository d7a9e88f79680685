"""The `host` and `join` commands."""

import json
from argparse import Namespace
from contextlib import ExitStack
from time import perf_counter, sleep

from ecs_pong.app.profile import Profile
from ecs_pong.cli import interrupts
from ecs_pong.cli.matches import chosen_link, chosen_mode, named_players
from ecs_pong.cli.saving import chosen_recording
from ecs_pong.cli.terminal import CommandError, complain, say
from ecs_pong.modes import folders, load_mode
from ecs_pong.net import connect
from ecs_pong.net.guest import Guest
from ecs_pong.net.host import Host
from ecs_pong.net.netcode.messages import MOST_TICKS
from ecs_pong.net.netcode.online_match import OnlineMatch
from ecs_pong.net.netcode.pilot import Pilot
from ecs_pong.net.options import OnlineError
from ecs_pong.net.room import Room
from ecs_pong.net.tickets import read_ticket
from ecs_pong.session.session import Session
from ecs_pong.sim.components.computer import DEFAULT_LEVEL, HUMAN
from ecs_pong.sim.match import Bot, seated
from ecs_pong.sim.mode import Mode
from ecs_pong.sim.units import clock
from ecs_pong.store.recording.writer import Writer, dated_recording


def host(options: Namespace) -> int:
    players, mode = _checked_players(options), chosen_mode(options)
    seated(mode, players)
    if options.headless and not mode.seats:
        raise CommandError("this mode has no seats")
    own = [seat for seat, who in players.items() if who == HUMAN or callable(who)]
    if len(own) > 1:
        raise CommandError(f"online you have one seat, not {' and '.join(own)}")
    try:
        room, invitation = connect.host(chosen_link(options), Profile().settings.name, mode)
        print(invitation.ticket(), flush=True)
    except OnlineError as error:
        complain(str(error))
        return 1
    if options.relay != "off" and not invitation.transport.has_relay:
        complain("No relay has answered yet. Until one does, only your own network can join.")
        invitation.transport.on_late_relay = lambda: complain(
            f"A relay has answered, and the ticket is now {invitation.ticket()}"
        )
    for seat, who in players.items():
        if seat in own:
            room.seating.give(seat, room.me)
        else:
            room.seating.levels[seat] = str(who)
    if options.headless:
        return _play_unattended(room, options, players)
    return _play_in_a_window(room, options, players, invitation)


def join(options: Namespace) -> int:
    players = _checked_players(options)
    try:
        ticket = read_ticket(" ".join(options.ticket))
        room = connect.join(chosen_link(options), Profile().settings.name, ticket, options.spectate)
    except OnlineError as error:
        raise CommandError(str(error)) from None
    room.check_mode = lambda mode: _check_guests_players(mode, players)
    room.plays_once = options.headless
    if options.headless:
        return _play_unattended(room, options, players)
    return _play_in_a_window(room, options, players)


def _checked_players(options: Namespace) -> dict[str, str | Bot]:
    """Every mistake in the options is found before anything is opened."""
    if options.json and not options.headless:
        raise CommandError("--json needs --headless")
    chosen_recording(options)
    return named_players(options)


def _check_guests_players(mode: Mode, players: dict[str, str | Bot]) -> None:
    """Raises SeatError."""
    for seat, who in players.items():
        seated(mode, {seat: who} if len(players) > 1 else dict.fromkeys(mode.seats, who))


def _seat_pilot(match: OnlineMatch, players: dict[str, str | Bot], usual: str) -> None:
    """A guest cannot know its seat beforehand, so a lone `--player` is for whichever it gets."""
    if match.seat:
        only = next(iter(players.values())) if len(players) == 1 and not match.is_host else usual
        who = players.get(match.seat, only)
        if callable(who) or who in match.rollback.confirmed.mode.ai_levels:
            match.players[match.seat] = Pilot(match.rollback, match.seat, who)


def _play_in_a_window(
    room: Room,
    options: Namespace,
    players: dict[str, str | Bot],
    invitation: connect.Invitation | None = None,
) -> int:
    from ecs_pong.cli.commands import windows

    mode = room.mode or load_mode(folders.defaults().play_mode)
    try:
        window = windows.open_window(options, mode.court)
        from ecs_pong.app.match.demo import Demo
        from ecs_pong.app.navigator import ScreenStack
        from ecs_pong.app.online.lobby import GuestLobbyScreen, HostLobbyScreen, LobbyScreen

        navigator = ScreenStack(window, chosen_recording(options), link=chosen_link(options))
        lobby: LobbyScreen
        if isinstance(room, Host) and invitation:
            lobby = HostLobbyScreen(navigator, Demo(window, mode), room, invitation)
        else:
            lobby = GuestLobbyScreen(navigator, Demo(window, mode), room)
        lobby.driver.seed, lobby.driver.last_tick = options.seed, options.ticks or MOST_TICKS
        lobby.driver.on_start = lambda match: _seat_pilot(match, players, HUMAN)
        navigator.show_alone(lobby)
        windows.run(navigator)
    finally:
        room.close()
    return 0


def _start_when_ready(room: Host, options: Namespace) -> None:
    if not (room.match or room.obstacle) and any(it.is_ready for it in room.guests.values()):
        room.start(options.seed, options.ticks or MOST_TICKS)


def _play_unattended(room: Room, options: Namespace, players: dict[str, str | Bot]) -> int:
    writer, record = Writer(complain, in_background=True), chosen_recording(options)
    with interrupts.deferred(), ExitStack() as ending:
        sessions = ending.enter_context(ExitStack())
        ending.callback(connect.leave, room)

        def on_start(match: OnlineMatch) -> None:
            session = Session(match.rollback.confirmed, writer)
            sessions.callback(session.end)
            match.rollback.on_confirmed = session.follow
            if record:
                writer.add_file(record)
            _seat_pilot(match, players, DEFAULT_LEVEL)

        room.on_start, room.on_notice = on_start, complain
        while not _is_done(room):
            interrupts.check()
            room.update(perf_counter())
            if isinstance(room, Host):
                _start_when_ready(room, options)
            sleep(connect.POLL_SECONDS)
    if not room.match:
        assert isinstance(room, Guest)
        if not room.problem:  # That has been told.
            complain(room.farewell)
        return 1
    _report(room.match, options.json)
    if not room.match.failure:
        return 1 if record and not writer.is_saved(record) else 0
    complain(room.match.failure)
    if not record:
        record = dated_recording(folders.recordings(), room.match.rollback.confirmed.mode.name)
        writer.add_file(record)
    if writer.is_saved(record):
        complain(f"The recording is {record.path}")
    return 1


def _is_done(room: Room) -> bool:
    """The host may still need a guest's commands, until it says that the match has stopped."""
    if room.match:
        return room.match.is_over and not room.match.links
    return isinstance(room, Guest) and bool(room.farewell or room.problem)


def _report(online: OnlineMatch, as_json: bool) -> None:
    match, rollbacks = online.rollback.confirmed, online.rollback.rollbacks
    if as_json:
        ending = {"ticks": match.tick, "finished": match.finished, "winner": match.winner}
        state = {"scores": match.scores, "digest": match.digest(), "rollbacks": rollbacks}
        print(json.dumps({**ending, **state}))
    else:
        scores = ", ".join(f"{side} {points}" for side, points in match.scores.items())
        verdict = (
            f"{match.winner} won" if match.winner else "Nobody won" if match.finished else "Stopped"
        )
        say(f"{verdict} after {clock(match.tick)}: {scores}. There were {rollbacks:,} rollbacks.")
