"""Balls that strike each other. They share one clock, so contacts are taken in order of time."""

from heapq import heappop, heappush
from math import floor
from typing import Final

from ecs_pong.sim.collision.ball_sweep import BallSweep
from ecs_pong.sim.collision.bounce import MOST_CONTACTS, meet, travel
from ecs_pong.sim.collision.crushing import slide_along
from ecs_pong.sim.events import Bounced
from ecs_pong.sim.physics.body import Body, Contact
from ecs_pong.sim.physics.geometry import INSIDE
from ecs_pong.sim.physics.space import Space
from ecs_pong.sim.units import TICK, Vector, capped, direction, dot, length, unit

_CLOSING: Final = 1e-6  # Units a second. Balls that close more slowly than this do not touch.
_AUDIBLE: Final = 30.0  # Nor is a slower touch an event, if the two have touched in this tick.
# Speeds, as multiples of what gravity adds in one tick.
_LEANING: Final = 6.0  # A slower touch is one ball leaning on another, which is no event.
_LEAST_PARTING: Final = 0.25
_GOLDEN_ANGLE: Final = 137.5  # Degrees. Its multiples spread evenly round a circle.


class _BallBody(Body):
    """A ball as the others see it: on the straight line of its present velocity, all tick long."""

    def __init__(self, sweep: BallSweep) -> None:
        super().__init__(sweep.entity, sweep.collider.shape(), sweep.x, sweep.y, moves=True)
        self.sweep = sweep
        self.meets = sweep.collider.meets
        self.course = 0  # Rises whenever it changes course, which voids what was planned for it.
        self.next: Contact | None = None
        self.other_course = 0  # That of the ball in `next`, when that was planned.


class _Group:
    def __init__(self, sweeps: list[BallSweep]) -> None:
        reach = 0.0
        for sweep in sweeps:
            reach += 2 * (2 * sweep.radius + length(sweep.dx, sweep.dy)) / len(sweeps)
        self._space: Space[_BallBody] = Space(reach)
        self._obstacles = sweeps[0].obstacles
        self._balls = [_BallBody(sweep) for sweep in sweeps]
        self._by_entity = {ball.entity: ball for ball in self._balls}
        self._queue: list[tuple[float, int, int]] = []  # When, which ball, and its course.
        self._reported: set[tuple[int, int]] = set()
        self._overlapping: dict[tuple[int, int], None] = {}  # Each pair, both ways round.

    def run(self) -> None:
        self._leave_out_buried()
        for ball in self._balls:
            sweep = ball.sweep
            ball.place(sweep.x, sweep.y, sweep.x + sweep.dx, sweep.y + sweep.dy)
            self._space.add(ball)
        for ball in self._balls:
            self._plan(ball)
        while self._queue:
            now, entity, course = heappop(self._queue)
            ball = self._by_entity[entity]
            if course == ball.course and ball.next is not None:
                self._act(ball, ball.next, now)
        for ball in self._balls:
            ball.sweep.go(1.0)
        for one, other in self._overlapping:
            self._ease_apart(self._by_entity[one].sweep, self._by_entity[other].sweep)

    def _leave_out_buried(self) -> None:
        """Of the balls that start in one square as wide as their radius, only the oldest strikes.

        The rest fly alone and are eased off it, so a heap at one point costs no more for each ball.
        """
        oldest: dict[tuple[float, int, int], _BallBody] = {}
        exposed = []
        for ball in self._balls:
            radius = ball.sweep.radius
            top = oldest.setdefault((radius, floor(ball.x / radius), floor(ball.y / radius)), ball)
            if top is not ball and _meets(ball, top) and _meets(top, ball):
                travel(ball.sweep)
                self._overlapping[top.entity, ball.entity] = None
                self._overlapping[ball.entity, top.entity] = None
            else:
                exposed.append(ball)
        self._balls = exposed

    def _ease_apart(self, one: BallSweep, other: BallSweep) -> None:
        """For balls that were put on each other, or pressed together. No speed changes."""
        x, y = one.position.x - other.position.x, one.position.y - other.position.y
        depth = one.radius + other.radius - length(x, y)
        if depth > 0:
            way_x, way_y = unit(x, y) if length(x, y) else direction(one.entity * _GOLDEN_ANGLE)
            one.x, one.y, one.elapsed = one.position.x, one.position.y, 1.0
            one.dx, one.dy = way_x * depth / 2, way_y * depth / 2
            contact = self._obstacles.first_contact(one)
            one.advance(contact.time if contact else 1.0)
            one.position.x, one.position.y = one.x, one.y

    def _plan(self, ball: _BallBody) -> None:
        sweep, radius = ball.sweep, ball.sweep.radius
        first = self._obstacles.first_contact(sweep)
        near = self._space.near(
            sweep.x, sweep.y, sweep.x + sweep.dx, sweep.y + sweep.dy, radius, radius
        )
        for other in sorted(near, key=lambda each: each.entity):
            impact = other.impact(sweep) if other is not ball else None
            if impact is None or not (_meets(ball, other) and _meets(other, ball)):
                continue
            if impact[0] == INSIDE:
                self._overlapping[ball.entity, other.entity] = None
            if first is not None and max(impact[0], 0.0) >= first.time:
                continue
            if _closing(sweep, other.sweep, (impact[1], impact[2])) > _CLOSING:
                first, ball.other_course = Contact(other, impact), other.course
        ball.next = first
        if first is not None:
            when = sweep.elapsed + (1 - sweep.elapsed) * max(first.time, 0.0)
            heappush(self._queue, (when, ball.entity, ball.course))

    def _act(self, ball: _BallBody, contact: Contact, now: float) -> None:
        other = contact.body
        if not isinstance(other, _BallBody):
            self._change_course(ball, contact, goes_on=meet(ball.sweep, contact))
            if ball.course < MOST_CONTACTS:
                self._plan(ball)
            return
        _catch_up(ball.sweep, now)
        if other.course != ball.other_course:  # It is no longer where this expected it.
            self._plan(ball)
            return
        _catch_up(other.sweep, now)
        self._strike(ball.sweep, other.sweep, (contact.normal_x, contact.normal_y))
        self._change_course(ball, contact, goes_on=True)
        self._change_course(other, contact, goes_on=True)
        for each in (ball, other):
            if each.course < MOST_CONTACTS:
                self._plan(each)

    def _change_course(self, ball: _BallBody, contact: Contact, goes_on: bool) -> None:
        sweep, velocity = ball.sweep, ball.sweep.velocity
        ball.course += 1
        if goes_on and ball.course < MOST_CONTACTS:
            gone = sweep.elapsed * velocity.tempo * TICK
            from_x, from_y = sweep.x - velocity.x * gone, sweep.y - velocity.y * gone
            self._space.move(ball, from_x, from_y, sweep.x + sweep.dx, sweep.y + sweep.dy)
            return
        if goes_on:
            slide_along(sweep, contact)
            sweep.dx = sweep.dy = 0.0
        ball.course = MOST_CONTACTS
        self._space.remove(ball)

    def _strike(self, one: BallSweep, other: BallSweep, normal: Vector) -> None:
        """Elastic: it keeps momentum and energy. The normal points from `other` to `one`."""
        closing, total = _closing(one, other, normal), one.ball.mass + other.ball.mass
        # In a heap they part with a least speed, or they would trade ever smaller blows for ever.
        fall = _fall_in_a_tick(one)
        change = closing + max(closing, fall * _LEAST_PARTING)
        _push(one, normal, change * other.ball.mass / total)
        _push(other, normal, -change * one.ball.mass / total)
        # The later hit is behind both balls from here on, as a cue is behind all that it scatters.
        earlier, later = sorted([one.flight, other.flight], key=lambda flight: flight.touched_at)
        if later.toucher:
            earlier.toucher, earlier.touched_at = later.toucher, later.touched_at
        pair = min(one.entity, other.entity), max(one.entity, other.entity)
        if (closing > _AUDIBLE or pair not in self._reported) and closing > fall * _LEANING:
            self._reported.add(pair)
            x, y = one.x - normal[0] * one.radius, one.y - normal[1] * one.radius
            one.events.append(Bounced(other.entity, x, y, one.entity, normal[0], normal[1]))


def sweep_together(sweeps: list[BallSweep]) -> None:
    _Group(sweeps).run()


def _meets(ball: _BallBody, other: _BallBody) -> bool:
    return ball.meets is None or ball.sweep.game.is_any_of(other.entity, ball.meets)


def _closing(one: BallSweep, other: BallSweep, normal: Vector) -> float:
    return dot((other.velocity.x - one.velocity.x, other.velocity.y - one.velocity.y), normal)


def _fall_in_a_tick(sweep: BallSweep) -> float:
    return length(sweep.gravity.x, sweep.gravity.y) * TICK if sweep.gravity else 0.0


def _catch_up(sweep: BallSweep, now: float) -> None:
    if now > sweep.elapsed:
        sweep.go((now - sweep.elapsed) / (1 - sweep.elapsed))


def _push(sweep: BallSweep, normal: Vector, speed: float) -> None:
    velocity = sweep.velocity
    limit = max(sweep.ball.max_speed, length(velocity.x, velocity.y))
    x, y = velocity.x + normal[0] * speed, velocity.y + normal[1] * speed
    velocity.x, velocity.y = capped((x, y), limit)
    sweep.follow_velocity()
    sweep.position.x, sweep.position.y = sweep.x + sweep.dx, sweep.y + sweep.dy
