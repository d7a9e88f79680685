"""A host and its guests over a simulated network. There are no sockets, and time is only a number."""

import heapq
from dataclasses import dataclass
from functools import cache
from itertools import count
from random import Random

from ecs_pong import Command, Match, load_mode
from ecs_pong.net.guest import Guest
from ecs_pong.net.host import Host
from ecs_pong.net.netcode.messages import MOST_TICKS
from ecs_pong.net.netcode.pilot import Pilot
from ecs_pong.net.room import Arrival
from ecs_pong.store.packs.pack import packed

SECRET = "secret"


@dataclass
class Conditions:
    """Of the link between one guest and the host."""

    round_trip: float = 0.0  # seconds
    jitter: float = 0.0  # Up to this is added to each packet, which also reorders them.
    loss: float = 0.0
    duplicates: float = 0.0

    @classmethod
    def drawn(cls, random):
        uniform = random.uniform
        return cls(uniform(0, 0.3), uniform(0, 0.05), uniform(0, 0.2), uniform(0, 0.1))


class End:
    """One computer: its clock, its transport, and all that its room has told it."""

    def __init__(self, party, number, conditions, clock_rate, frame_rate):
        self.party, self.number, self.conditions = party, number, conditions
        self.clock_rate, self.frame_seconds = clock_rate, 1 / frame_rate
        self.clock_start = party.random.uniform(0, 1e5)
        self.next_frame = party.now + party.random.random() * self.frame_seconds
        self.is_running = True
        self.bytes_sent = self.packets_sent = 0
        self.edit_packet = lambda data: data
        self.notices, self.events = [], []
        self._inbox, self._order, self._last_message, self._closed = [], count(), {}, set()

    @property
    def match(self):
        return self.room.match

    @property
    def rollback(self):
        return self.room.match.rollback

    @property
    def confirmed(self):
        return self.room.match.rollback.confirmed

    def enter(self, room, player):
        """`player` makes a seat's source of commands, from the rollback and the seat."""

        def on_start(match):
            self.events = []
            match.rollback.on_confirmed = self.events.extend
            if match.seat:
                match.players[match.seat] = player(match.rollback, match.seat)
            self.on_start(match)

        self.room, self.on_start = room, lambda match: None
        room.on_start, room.on_notice = on_start, self.notices.append
        return self

    def clock(self, time):
        return self.clock_start + time * self.clock_rate

    def deliver(self, time, peer, kind, data=b""):
        heapq.heappush(self._inbox, (self.clock(time), next(self._order), peer, kind, data))

    def poll(self, now):
        arrivals = []
        while self._inbox and self._inbox[0][0] <= now:
            time, _, peer, kind, data = heapq.heappop(self._inbox)
            arrivals.append(Arrival(peer, kind, data, time))
        return arrivals

    def send_message(self, peer, data, kind="message"):
        link = self._link(peer)
        if peer not in self._closed and link.loss < 1:
            resent = link.round_trip * (self.party.random.random() < link.loss)
            due = max(self._last_message.get(peer, 0), self._arrival_time(link) + resent)
            self._last_message[peer] = due
            self.party.ends[peer].deliver(due, self.number, kind, data)

    def send_packet(self, peer, data):
        link, random = self._link(peer), self.party.random.random
        self.bytes_sent, self.packets_sent = self.bytes_sent + len(data), self.packets_sent + 1
        data = self.edit_packet(data)
        for _ in range(1 + (random() < link.duplicates)):
            if data is not None and random() >= link.loss:
                self.party.ends[peer].deliver(self._arrival_time(link), self.number, "packet", data)

    def disconnect(self, peer):
        self.send_message(peer, b"", "closed")
        self._closed.add(peer)

    def close(self):
        for end in self.party.ends[:1] if self.number else self.party.ends[1:]:
            self.disconnect(end.number)

    def _link(self, peer):
        return self.party.ends[peer or self.number].conditions

    def _arrival_time(self, link):
        return self.party.now + link.round_trip / 2 + self.party.random.random() * link.jitter


def computer(rollback, seat):
    return Pilot(rollback, seat, "normal")


def fidget(rollback, seat):
    """It changes its command often and at random, so most guesses about it are wrong."""
    random = Random(seat)
    return lambda: Command(*random.choices([-1, 0, 0.5, 1], k=2), random.random() < 0.3)


@cache
def mode_and_pack(name, *settings):
    mode = load_mode(name, settings)
    return mode, packed(mode)


class Party:
    def __init__(self, mode="versus", *settings, seed=0, player=computer):
        self.random, self.now, self.ends, self._player = Random(seed), 0.0, [], player
        self.seed = seed
        self.host = self._new_end(None)
        self.host.enter(Host(self.host, "Ann", SECRET, *mode_and_pack(mode, *settings)), player)

    def join(
        self, conditions=None, name="Bob", secret=SECRET, spectates=False, player=None, **clock
    ):
        end = self._new_end(conditions or Conditions(), **clock)
        end.enter(Guest(end, name, secret, spectates), player or self._player)
        end.deliver(self.now, 0, "opened")
        self.host.deliver(self.now, end.number, "opened")
        return end

    def start(self, ticks=MOST_TICKS):
        """Once everyone who has joined has the mode."""
        room = self.host.room
        awake = [end.number for end in self.ends[1:] if end.is_running and not end.room.farewell]
        self.run_until(lambda: all(it in room.guests and room.guests[it].is_ready for it in awake))
        room.start(self.seed, ticks)
        self.run_until(lambda: all(self.ends[number].room.is_playing for number in awake))

    def run(self, seconds):
        last = self.now + seconds
        self.run_until(lambda: self.now >= last, seconds + 1)

    def run_until(self, condition, most=600):
        deadline = self.now + most
        while not condition():
            assert self.now < deadline, "it never happened"
            end = min(self.ends, key=lambda each: each.next_frame)
            self.now = end.next_frame
            end.next_frame += end.frame_seconds / end.clock_rate
            if end.is_running:
                end.room.update(end.clock(self.now))

    def finish(self, *ends):
        """Until the match is over for these, or for everyone."""
        self.run_until(lambda: all(it.match and it.match.is_over for it in ends or self.ends), 4000)
        self.run(0.5)

    def offline(self):
        """The same commands, played in an ordinary match."""
        online, commands = self.host.confirmed, self.host.rollback.commands
        match = Match(online.mode, online.seed, online.players)
        for tick in range(online.tick):
            match.step({seat: each[tick] for seat, each in commands.items()})
        return match

    def close(self):
        for end in self.ends:
            end.room.close()

    def _new_end(self, conditions, clock_rate=1.0, frame_rate=60):
        self.ends.append(End(self, len(self.ends), conditions, clock_rate, frame_rate))
        return self.ends[-1]
