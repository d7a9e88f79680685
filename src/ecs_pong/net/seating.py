"""Who is in the host's lobby, and who has each seat."""

from dataclasses import dataclass

from ecs_pong.net.netcode.messages import MOST_PLAYERS
from ecs_pong.sim.components.computer import DEFAULT_LEVEL, HUMAN
from ecs_pong.sim.mode import Mode


@dataclass(eq=False)
class Member:
    peer: int
    name: str
    spectates: bool = False
    is_admitted: bool = True
    pack: bytes = b""  # The last that it was sent.
    is_ready: bool = False  # Whether it has the mode.
    problem: str = ""  # Why it cannot play the mode.

    @property
    def can_play(self) -> bool:
        return self.is_admitted and not (self.spectates or self.problem)


class Seating:
    def __init__(self, mode: Mode) -> None:
        self.levels = {
            name: DEFAULT_LEVEL if seat.player == HUMAN else seat.player
            for name, seat in mode.seats.items()
        }
        """Who plays each seat if no person does."""
        self.people: dict[str, Member] = {}
        self._mode = mode

    def suits(self, mode: Mode) -> bool:
        return mode.seats == self._mode.seats and {*self.levels.values()} <= mode.ai_levels.keys()

    def has_room(self, seat: str, member: Member) -> bool:
        """Whether giving it the seat would keep to the most players."""
        return len(self.people) < MOST_PLAYERS or seat in self.people or bool(self.seat_of(member))

    def seat_of(self, member: Member) -> str | None:
        return next((seat for seat, who in self.people.items() if who is member), None)

    def welcome(self, member: Member) -> None:
        """Give it a free seat, if there is one: opposite the others, and meant for a person."""
        seats = self._mode.seats
        free = [name for name in seats if name not in self.people]
        sides = [seats[name].side for name in self.people]

        def rank(name: str) -> tuple[int, bool]:
            return sides.count(seats[name].side), seats[name].player != HUMAN

        if free and member.can_play and not self.seat_of(member):
            self.give(min(free, key=rank), member)

    def give(self, seat: str, who: Member | str) -> None:
        """To a person, who swaps with whoever had it, or to an AI level."""
        if isinstance(who, str):
            self.people.pop(seat, None)
            self.levels[seat] = who
        elif self.has_room(seat, who):
            before = self.people.pop(seat, None)
            if (left := self.vacate(who)) and before:
                self.people[left] = before
            self.people[seat] = who

    def vacate(self, member: Member) -> str | None:
        if seat := self.seat_of(member):
            del self.people[seat]
        return seat
