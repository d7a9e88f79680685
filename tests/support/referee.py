"""Checks, tick by tick, what must hold in any match. Its geometry is its own, not the game's."""

from cmath import rect
from dataclasses import astuple
from math import hypot, radians

from ecs_pong import (
    Ball,
    Bounce,
    Broken,
    Collider,
    Damaged,
    Flight,
    GameWon,
    Goal,
    Missed,
    PaddleHit,
    Pickup,
    Portal,
    Position,
    Rotation,
    Scored,
    Served,
)

TOLERANCE = 1e-6
LONGEST_STALL = 20 * 60  # ticks


def gap(ball_position, ball_radius, position, collider, rotation=None):
    """From a ball's edge to a solid's. Negative if they overlap."""
    half_width, half_height, radius = astuple(collider.shape())[:3]
    turn = rect(1, radians(collider.angle)) * (complex(rotation.x, rotation.y) if rotation else 1)
    local = complex(ball_position.x - position.x, ball_position.y - position.y) / turn
    x, y = abs(local.real) - half_width, abs(local.imag) - half_height
    outside = hypot(max(x, 0), max(y, 0)) + min(max(x, y), 0) - radius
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
        self.longest_stall = 0
        self._scores = match.scores
        self._progress_at = 0
        self._solids = hard_solids(match)
        self._changed = match.game.changes.watch()

    def step(self, commands=None, closely=True):
        """Looking `closely` at where each ball is takes most of the time."""
        match, game = self.match, self.match.game
        events = match.step(commands)
        balls = game.query(Flight, Position, Collider) if closely else {}
        where = f"in {match.mode.name} with seed {match.seed} at tick {match.tick}"
        for _, position, _ in balls.values():
            assert 0 <= position.x <= match.mode.court.width, f"a ball escaped {where}"
            assert 0 <= position.y <= match.mode.court.height, f"a ball escaped {where}"
        if self._changed:  # What has only just appeared may be on a ball.
            self._changed.clear()
            self._solids = None
        elif balls:
            self._solids = self._solids or hard_solids(match)
            for solid, row in self._solids.items():
                for ball, (_, position, collider) in balls.items():
                    if row[1].meets is not None and not game.is_any_of(ball, row[1].meets):
                        continue
                    depth = -gap(position, collider.radius, *row)
                    assert depth < TOLERANCE, (
                        f"a ball is {depth} inside {match.name(solid)} {where}"
                    )
        if events:
            self._check_points(events, where)
        stall = match.tick - self._progress_at
        self.longest_stall = max(self.longest_stall, stall)
        assert stall <= self._patience, f"play has stalled {where}"
        return events

    def _check_points(self, events, where):
        missed = [event.ball for event in events if isinstance(event, Missed)]
        assert len(missed) == len(set(missed)), f"a ball was missed twice {where}"
        assert self.match.game.query(Flight).keys().isdisjoint(missed), (
            f"a missed ball plays on {where}"
        )
        for event in events:
            if isinstance(event, Scored):
                self._scores[event.side] += event.points
            elif isinstance(event, GameWon):
                self._scores = dict.fromkeys(self._scores, 0)
            elif isinstance(event, PaddleHit | Missed | Served | Damaged | Broken):
                self._progress_at = self.match.tick
        assert self._scores == self.match.scores, f"points came from nowhere {where}"
