"""The host lets guests in, hands out the mode and the seats, and passes every command on."""

from hmac import compare_digest
from itertools import count
from secrets import randbelow

from ecs_pong.net.netcode.messages import (
    MOST_PEOPLE,
    MOST_TICKS,
    Commands,
    Goodbye,
    Hello,
    Lobby,
    Message,
    Notice,
    Offer,
    Ready,
    Start,
    Stop,
)
from ecs_pong.net.netcode.online_match import DROP_AFTER, OnlineMatch
from ecs_pong.net.netcode.packets import ProtocolError
from ecs_pong.net.netcode.rollback import INPUT_DELAY
from ecs_pong.net.room import Room, Transport, game_version, plugins_at_work
from ecs_pong.net.seating import Member, Seating
from ecs_pong.sim.mode import Mode
from ecs_pong.store.packs.pack import packed_settings

_MOST_ASKING = 3
_LOBBY_GAP = 0.1  # Seconds. However busy one guest is, the others hear of it no more often.


class Host(Room):
    mode: Mode

    def __init__(
        self, transport: Transport, name: str, secret: str, mode: Mode, pack: bytes
    ) -> None:
        super().__init__(transport)
        self.me = Member(-1, name, is_ready=True)
        self.guests: dict[int, Member] = {}
        self.takes_requests = False
        """Whether someone with no ticket may ask to be let in."""
        self._secret = secret
        self._strangers: dict[int, float] = {}  # When each came that has not said hello.
        self._offers, self._matches = count(), count()
        self._lobby_due = 0.0
        self.seating = Seating(mode)
        self.seating.welcome(self.me)
        self.offer(mode, pack)

    @property
    def members(self) -> list[Member]:
        return [self.me, *(each for each in self.guests.values() if each.is_admitted)]

    @property
    def asking(self) -> list[Member]:
        """Those from the local network who wait to be let in."""
        return [each for each in self.guests.values() if not each.is_admitted]

    @property
    def obstacle(self) -> str:
        """Why a match cannot start yet, or nothing."""
        waiting = [each.name for each in self.seating.people.values() if not each.is_ready]
        if waiting:
            return f"The mode is on its way to {' and '.join(waiting)}."
        if not self.mode.ai_levels and len(self.seating.people) < len(self.mode.seats):
            return "This mode has no computer players, so a person must have every seat."
        return "" if self.seating.people else "A person must have a seat."

    def offer(self, mode: Mode, pack: bytes) -> None:
        """Choose the mode of the next match."""
        self.mode, self._pack = mode, pack
        plugins, settings = plugins_at_work(mode), packed_settings(mode)
        self._offer = Offer(number=next(self._offers), settings=settings, plugins=plugins)
        newcomers = [member for member in self.members if member.problem]
        if not self.seating.suits(mode):
            self.seating, newcomers = Seating(mode), self.members
        for member in self.members[1:]:
            self._send_offer(member)
        for member in newcomers:
            self.seating.welcome(member)

    def admit(self, member: Member) -> None:
        if len(self.members) >= MOST_PEOPLE:
            self.remove(member, f"cannot come in, since there are {MOST_PEOPLE} people already")
            return
        taken = [each.name for each in self.members]
        names = (member.name if n == 1 else f"{member.name[:21]} {n}" for n in count(1))
        member.name = next(name for name in names if name not in taken)
        member.is_admitted = True
        self._send_offer(member)
        self._send(member.peer, self.lobby)
        self.seating.welcome(member)
        self.on_notice(f"{member.name} has joined.")

    def remove(self, member: Member, reason: str = "was sent away") -> None:
        self._drop(member.peer, Goodbye(reason=reason))

    def start(self, seed: int | None, last_tick: int = MOST_TICKS) -> None:
        """Only while there is no `obstacle`, and no match is being played."""
        people = self.seating.people
        start = Start(
            number=next(self._matches) % 0x10000,
            seed=randbelow(1 << 32) if seed is None else seed,
            last_tick=last_tick,
            levels={seat: it for seat, it in self.seating.levels.items() if seat not in people},
            names={seat: member.name for seat, member in people.items()},
            seat=self.seating.seat_of(self.me),
        )
        match = self._begin(self.mode, start, is_host=True)
        for member in self.guests.values():
            if member.is_ready:
                self._bring_in(member, match, self.seating.seat_of(member))

    def stop(self) -> None:
        """End the match on a tick that nobody can have passed, as it needs the host's command."""
        if self.match:
            tick = self.match.rollback.tick + INPUT_DELAY
            self.match.stop_at(tick, f"{self.me.name} stopped the match.")

    def update(self, now: float) -> None:
        super().update(now)
        for peer, since in list(self._strangers.items()):
            if now - since > DROP_AFTER:
                self._drop(peer, Goodbye(reason="never said hello"))
        if now >= self._lobby_due and (lobby := self._lobby()) != self.lobby:
            self.lobby, self._lobby_due = lobby, now + _LOBBY_GAP
            self._tell_all(lobby)

    def close(self) -> None:
        self._tell_all(Goodbye())
        super().close()

    def _on_opened(self, peer: int) -> None:
        self._strangers[peer] = self._now

    def _on_message(self, peer: int, message: Message, attachment: bytes) -> None:
        member = self.guests.get(peer)
        if isinstance(message, Hello) and self._strangers.pop(peer, None) is not None:
            self._greet(peer, message)
        elif isinstance(message, Ready) and member and member.is_admitted:
            if message.number == self._offer.number and not (member.is_ready or member.problem):
                self._on_ready(member, message.problem)
        elif member or peer in self._strangers:
            raise ProtocolError("a message out of turn")

    def _greet(self, peer: int, hello: Hello) -> None:
        member = Member(peer, hello.name or "Guest", hello.spectates, is_admitted=False)
        may_ask = self.takes_requests and not hello.secret and len(self.asking) < _MOST_ASKING
        has_ticket = compare_digest(hello.secret.encode(), self._secret.encode())
        if not (has_ticket or may_ask):
            self.remove(member, "cannot come in without the right ticket")
            return
        self.guests[peer] = member
        if hello.version != game_version():
            versions = f"version {hello.version}, since the host has version {game_version()}"
            self.remove(member, f"cannot play with {versions}")
        elif has_ticket:
            self.admit(member)
        else:
            self.on_notice(f"{member.name}, on the local network, asks to join.")

    def _send_offer(self, member: Member) -> None:
        member.is_ready, member.problem = False, ""
        self._send(member.peer, self._offer, b"" if member.pack == self._pack else self._pack)
        member.pack = self._pack

    def _on_ready(self, member: Member, problem: str) -> None:
        member.is_ready, member.problem = not problem, problem
        if problem:
            self._pass_seat_on(member)
            self.on_notice(f"{member.name} cannot play this mode: {problem}")
        elif self.match and self.is_playing and self.match.rollback.confirmed.mode is self.mode:
            self._bring_in(member, self.match, None)

    def _pass_seat_on(self, member: Member) -> str | None:
        """From the next match, to the first guest who is waiting for one."""
        seat = self.seating.vacate(member)
        waiting = [
            it for it in self.guests.values() if it.can_play and not self.seating.seat_of(it)
        ]
        if seat and waiting:
            self.seating.give(seat, waiting[0])
        return seat

    def _bring_in(self, member: Member, match: OnlineMatch, seat: str | None) -> None:
        self._send(member.peer, match.start.model_copy(update={"seat": seat}))
        match.connect(member.peer, [seat] if seat else [])
        for packet in match.backlog(member.peer):
            self._send(member.peer, Commands(), packet)

    def _on_gone(self, peer: int, goodbye: Goodbye, is_own_verdict: bool) -> None:
        self._strangers.pop(peer, None)
        if not (member := self.guests.pop(peer, None)):
            return
        had_seat = self._pass_seat_on(member)
        news = f"{member.name} {goodbye.reason if is_own_verdict else 'left'}."
        if (tick := goodbye.desync) is not None:
            news = f"Desync: {member.name} was dropped, since by tick {tick} the matches differed."
        link = self.match.links.pop(peer, None) if self.match else None
        if self.match and link and link.seats and self.is_playing:
            news = self._play_on_without(self.match, next(iter(link.seats)), news)
        elif self.match and tick is not None and had_seat and not self.is_playing:
            self.match.failure = news  # It was found in the last ticks.
        if news:
            self.on_notice(news)
        if news and member.is_admitted:
            self._tell_all(Notice(text=news))

    def _play_on_without(self, match: OnlineMatch, seat: str, news: str) -> str:
        """Returns what is left to tell. The match ends unless two people still play it."""
        if bool(match.seat) + sum(bool(link.seats) for link in match.links.values()) < 2:
            match.play_out(news)
            return ""
        tick = len(match.rollback.commands[seat])
        match.take_over(seat)
        return f"{news} The computer has that seat from tick {tick}."

    def _after_ticks(self, match: OnlineMatch) -> None:
        if match.rollback.is_over:
            stop = Stop(tick=match.rollback.confirmed.tick, reason=match.failure)
            for peer in match.links:
                *earlier, last = match.backlog(peer)
                for packet in earlier:
                    self._send(peer, Commands(), packet)
                self._send(peer, stop, last)
            match.links.clear()

    def _tell_all(self, message: Message) -> None:
        for member in self.members[1:]:
            self._send(member.peer, message)

    def _lobby(self) -> Lobby:
        people, levels = self.seating.people, self.seating.levels
        seats = [(it, people[it].name if it in people else f"CPU {levels[it]}") for it in levels]
        return Lobby(people=[(it.name, self._status(it)) for it in self.members], seats=seats[:64])

    def _status(self, member: Member) -> str:
        if not member.is_ready:
            return "cannot play" if member.problem else "is loading"
        return "plays" if self.seating.seat_of(member) else "watches"
