"""Checks, tick by tick, what must hold in any match. Its geometry is its own, not the game's."""

from cmath import rect
from collections import defaultdict, deque
from math import hypot, radians

from ecs_pong import (
    Ball,
    Bounce,
    Bounced,
    Broken,
    Collider,
    Damaged,
    Flight,
    GameWon,
    Goal,
    Missed,
    PaddleControl,
    PaddleHit,
    Pickup,
    Points,
    Portal,
    Position,
    Rotation,
    Scored,
    Served,
)

TOLERANCE = 1e-6
LONGEST_STALL = 20 * 60  # ticks
MOST_TOUCHES = 12  # In a second, of one ball on one thing that gives points.


def gap(ball_position, ball_radius, position, collider, rotation=None):
    """From a ball's edge to a solid's. Negative if they overlap."""
    shape, x, y = collider.shape(), ball_position.x - position.x, ball_position.y - position.y
    if collider.angle or rotation:
        turn = complex(rotation.x, rotation.y) if rotation else 1
        local = complex(x, y) / rect(1, radians(collider.angle)) / turn
        x, y = local.real, local.imag
    x, y = abs(x) - shape.half_width, abs(y) - shape.half_height
    outside = (hypot(x, y) if x > 0 and y > 0 else x if x > y else y) - shape.radius
    return (-outside if collider.inside else outside) - ball_radius


def hard_solids(match):
    game = match.game
    soft = {entity for kind in (Ball, Goal, Portal, Pickup) for entity in game.query(kind)}
    soft |= {entity for entity, (bounce,) in game.query(Bounce).items() if bounce.one_way}
    return {
        entity: (*row, game.get(entity, Rotation))
        for entity, row in game.query(Position, Collider).items()
        if entity not in soft
    }


class Referee:
    def __init__(self, match, patience=LONGEST_STALL):
        self.match = match
        self._patience = patience
        self._scores = match.scores
        self._progress_at = 0
        self._touches = defaultdict(lambda: deque(maxlen=MOST_TOUCHES + 1))
        self._balls = match.game.query(Flight, Position, Collider)
        self._solids = hard_solids(match)
        self._changed = match.game.changes.watch()

    def step(self, commands=None, closely=True):
        """Looking `closely` at where each ball is takes most of the time."""
        match = self.match
        events = match.step(commands)
        balls = self._balls if closely else {}
        width, height = match.mode.court.width, match.mode.court.height
        for _, position, _ in balls.values():
            assert 0 <= position.x <= width, f"a ball escaped {self.where}"
            assert 0 <= position.y <= height, f"a ball escaped {self.where}"
        if self._changed:  # What has only just appeared may be on a ball.
            self._changed.clear()
            self._solids = None
        elif balls:
            self._check_overlaps()
        if events:
            self._check_points(events)
            self._check_touches(events)
        assert match.tick - self._progress_at <= self._patience, f"play has stalled {self.where}"
        return events

    @property
    def where(self):
        return f"in {self.match.mode.name} with seed {self.match.seed} at tick {self.match.tick}"

    def _check_overlaps(self):
        match = self.match
        self._solids = self._solids or hard_solids(match)
        for ball, (_, centre, size) in self._balls.items():
            radius = size.radius
            for solid, (position, collider, rotation) in self._solids.items():
                if (depth := -gap(centre, radius, position, collider, rotation)) < TOLERANCE:
                    continue
                meets = collider.meets is None or match.game.is_any_of(ball, collider.meets)
                assert not meets, f"a ball is {depth} inside {match.name(solid)} {self.where}"

    def _check_points(self, events):
        missed = [event.ball for event in events if isinstance(event, Missed)]
        assert len(missed) == len(set(missed)), f"a ball was missed twice {self.where}"
        assert self.match.game.query(Flight).keys().isdisjoint(missed), (
            f"a missed ball plays on {self.where}"
        )
        for event in events:
            if isinstance(event, Scored):
                self._scores[event.side] += event.points
            elif isinstance(event, GameWon):
                self._scores = dict.fromkeys(self._scores, 0)
            elif isinstance(event, PaddleHit | Missed | Served | Damaged | Broken):
                self._progress_at = self.match.tick
        assert self._scores == self.match.scores, f"points came from nowhere {self.where}"

    def _check_touches(self, events):
        game, now = self.match.game, self.match.tick
        for event in events:
            kind = PaddleHit if game.get(event.entity, PaddleControl) else Bounced
            points = isinstance(event, kind) and game.get(event.entity, Points)
            if points and any(rule.on == "touch" for rule in points.all()):
                ticks = self._touches[event.ball, event.entity]
                ticks.append(now)
                assert len(ticks) <= MOST_TOUCHES or now - ticks[0] >= 60, (
                    f"a ball scores again and again on {self.match.name(event.entity)} {self.where}"
                )
