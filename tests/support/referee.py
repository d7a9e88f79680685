"""Checks, tick by tick, what must hold in any match. Its geometry is its own, not the game's."""

from dataclasses import astuple
from math import hypot

from ecs_pong import (
    Ball,
    Bounce,
    Broken,
    Collider,
    Damaged,
    Flight,
    Goal,
    Missed,
    PaddleHit,
    Pickup,
    Portal,
    Position,
    Scored,
    Served,
)

TOLERANCE = 1e-6
LONGEST_STALL = 20 * 60  # ticks


def gap(ball_position, ball_radius, position, collider):
    """From a ball's edge to a solid's. Negative if they overlap."""
    half_width, half_height, radius = astuple(collider.shape())
    x = abs(ball_position.x - position.x) - half_width
    y = abs(ball_position.y - position.y) - half_height
    return hypot(max(x, 0), max(y, 0)) + min(max(x, y), 0) - radius - ball_radius


def hard_solids(match):
    game = match.game
    soft = {entity for kind in (Ball, Goal, Portal, Pickup) for entity in game.query(kind)}
    soft |= {entity for entity, (bounce,) in game.query(Bounce).items() if bounce.one_way}
    return {
        entity: row for entity, row in game.query(Position, Collider).items() if entity not in soft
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
                for _, position, collider in balls.values():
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
            elif isinstance(event, PaddleHit | Missed | Served | Damaged | Broken):
                self._progress_at = self.match.tick
        assert self._scores == self.match.scores, f"points came from nowhere {where}"
